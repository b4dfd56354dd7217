import { Buffer } from "node:buffer";
import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import * as z from "zod";

/** RSA with SHA-256, and its keys as people paste them. */

/** The label is ignored, because a key is often wrapped in the wrong one. */
export const bytesOf = (pasted: string): Buffer =>
  Buffer.from(pasted.replace(/-----[^-]+-----|\\[nr]|[\s"']/g, ""), "base64");

export function tryReading<From, Read>(read: (from: From) => Read, from: From): Read | undefined {
  try {
    return read(from);
  } catch {
    return undefined;
  }
}

const keySetting = (message: string, readers: ((key: Buffer) => KeyObject)[]) =>
  z.string().transform((pasted, context) => {
    const key = readers.map((read) => tryReading(read, bytesOf(pasted))).find((it) => it?.asymmetricKeyType === "rsa");
    if (!key) context.addIssue(message);
    return key ?? z.NEVER;
  });

export const privateKeySetting = keySetting("is not an unencrypted RSA private key, in PEM or base64", [
  (key) => createPrivateKey({ key, format: "der", type: "pkcs8" }),
  (key) => createPrivateKey({ key, format: "der", type: "pkcs1" }),
]);

export const publicKeySetting = keySetting("is not an RSA public key, in PEM or base64", [
  (key) => createPublicKey({ key, format: "der", type: "spki" }),
  (key) => createPublicKey({ key, format: "der", type: "pkcs1" }),
]);

/** Each part ends in a newline, the last one too. */
export const lines = (...parts: string[]): string => parts.map((part) => `${part}\n`).join("");

export const signText = (key: KeyObject, text: string): string =>
  Buffer.from(sign("sha256", Buffer.from(text), key)).toString("base64");

export function isSignedBy(key: KeyObject, text: string, signature: string): boolean {
  try {
    return verify("sha256", Buffer.from(text), key, Buffer.from(signature, "base64"));
  } catch {
    return false;
  }
}

/** The usual slip in setting up is to give one's own public key where the provider's belongs. */
export const isPair = (privateKey: KeyObject, publicKey: KeyObject): boolean =>
  isSignedBy(publicKey, "pair", signText(privateKey, "pair"));
