import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";

/** No look-alike letters, so that an id can be read out over the phone. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

const random = (length: number) => Array.from(randomBytes(length), (byte) => ALPHABET[byte % 32]).join("");

export const newId = (prefix: string): string => `${prefix}_${random(14)}`;

export const newSecret = (prefix: string): string => `${prefix}_${random(40)}`;

/** For secrets that are random already, so that a copy of the database opens nothing. */
export const hashOf = (secret: string): string => hash("sha256", secret);

/** For what could be guessed, or must not be forged. The first part names the purpose. */
export const sign = (key: string, ...parts: string[]): string =>
  createHmac("sha256", key).update(JSON.stringify(parts)).digest("hex").slice(0, 32);

export const sameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(new TextEncoder().encode(hashOf(given)), new TextEncoder().encode(hashOf(expected)));
