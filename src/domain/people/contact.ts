import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js/min";

/** Phones put direction marks around what is copied from them, and pages add other characters that cannot be seen. */
export const asSeen = (written: string): string =>
  written
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim();

/** Inside an address they are left to be refused, since there they could make it look like another. */
const UNSEEN_ENDS = /^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu;

export function normalEmail(written: string): string | undefined {
  const email = written.normalize("NFKC").replace(UNSEEN_ENDS, "").toLowerCase();
  // An asterisk is how platforms mask an address; a masked one is nobody's.
  return /^[^\s@*<>(),;:"\p{C}]+@[^\s@*<>(),;:"\p{C}]+\.[\p{L}\d-]+$/u.test(email) ? email : undefined;
}

/** E.164, or nothing. A number without a country code counts only if it is a real one in `country`. */
export function normalPhone(written: string, country?: string): string | undefined {
  const text = asSeen(written).replace(/\p{Pd}/gu, "-");
  if (!/^[+(\d][\d\s().+-]*$/.test(text)) return undefined;
  const defaultCountry = country && isSupportedCountry(country) ? country : undefined;
  const phone = parsePhoneNumberFromString(text, { defaultCountry });
  return (text.startsWith("+") ? phone?.isPossible() : phone?.isValid()) ? phone?.number : undefined;
}

/** An email address or a phone number, in the one form that is stored and compared. */
export const normalContact = (written: string, country?: string): string | undefined =>
  normalEmail(written) ?? normalPhone(written, country);

export const isEmail = (contact: string): boolean => contact.includes("@");

export function mask(contact: string): string {
  if (isEmail(contact)) return contact.replace(/^(.)[^@]*/u, "$1***");
  const digits = parsePhoneNumberFromString(contact)?.nationalNumber ?? contact.replace(/\D/g, "");
  if (digits.length < 10) return `****${digits.slice(-2)}`;
  return `${digits.slice(0, 3)}****${digits.slice(-4)}`;
}

export type Buyer = { id?: string; name?: string; email?: string; phone?: string };

/** One identity that a credential can prove. Two keys are never taken for the same person. */
export type Shopper = `${"id" | "email" | "phone"}:${string}`;

export const shopperAt = (contact: string): Shopper => `${isEmail(contact) ? "email" : "phone"}:${contact}`;

export function shoppersOf({ id, email, phone }: Buyer): Shopper[] {
  const contacts = [email, phone].filter((contact) => contact !== undefined).map(shopperAt);
  return id ? [`id:${id}`, ...contacts] : contacts;
}

export const contactOf = (shopper: Shopper): string | undefined => /^(?:email|phone):(.+)/.exec(shopper)?.[1];

/** Shops file every guest under one of these, so it names nobody. */
export const isGuestId = (id: string): boolean => /^(0+|-1|guest|anonymous|null|none|undefined|游客|匿名)$/i.test(id);

export function normalBuyer({ id, name, email, phone }: Buyer, country: string | undefined): Buyer {
  return {
    id: id && !isGuestId(id) ? id : undefined,
    name,
    email: email && normalEmail(email),
    phone: phone && normalPhone(phone, country),
  };
}
