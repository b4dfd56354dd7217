import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js/min";
import { type Claim, isHolding } from "../claims/claim.ts";
import type { Address } from "../input/fields.ts";
import { nameWords, runTogether, spellingsOf, tokensOf, unspacedParts } from "../input/name-words.ts";
import { comparable } from "../input/plain-text.ts";
import { type Buyer, shoppersOf } from "../people/contact.ts";
import type { Order } from "./order.ts";

/**
 * What orders are filed under. Many people share a name, a postcode or the end of a phone number, so each two of those
 * have a key of their own, and a search for both reads only the orders that have both.
 *
 * Keys are removed by working them out again. So a change here needs a migration that deletes the `clue:` and `dial:`
 * keys, and asks for a `search_pass`.
 */

export type ExactClues = { name?: string; postal_code?: string; tracking_number?: string };

/** Rarest first. */
export const exactKeys = ({ tracking_number, name, postal_code }: ExactClues): string[] =>
  Object.entries({ tracking: tracking_number, name, postal: postal_code }).flatMap(([kind, clue]) =>
    clue ? `${kind}:${comparable(clue)}` : [],
  );

/** Of one clue, or of two in either order. */
export const clueKey = (...clues: string[]): string => `clue:${clues.toSorted().join(" ")}`;

/** One clue alone has no key of its own where it is the buyer's whole name, or the postcode. */
export const keysOfOne = (clue: string): string[] => [clueKey(clue), `name:${clue}`, `postal:${clue}`];

/** Of a phone number without its country code. */
export const dialKey = (digits: string): string => `dial:${digits.replace(/^0+/, "")}`;

/** Nobody says the last four digits of a ZIP+4. */
const postalClue = (code: string): string => runTogether(code).replace(/^(\d{5})\d{4}$/, "$1");

/** An order that has this buyer's name and this postcode has this key. */
export function nameAtPostcode({ name = "", postal_code = "" }: ExactClues): string | undefined {
  const clues = [runTogether(name), postalClue(postal_code)];
  return clues.every(Boolean) ? clueKey(...clues) : undefined;
}

const pairsOf = (list: string[]) => list.flatMap((one, at) => list.slice(at + 1).map((other) => [one, other]));

const across = (some: string[], others: string[]) => some.flatMap((one) => others.map((other) => [one, other]));

const distinct = (list: (string | undefined)[]) => [...new Set(list)].flatMap((it) => it || []);

/** Of a longer name, the first two words and the last three. */
const mainWords = (words: string[]) => words.filter((_, at) => at < 2 || at >= words.length - 3);

/** Its `words`, and the `forms` that it may be given in: one word, or two or all of them run together. */
function readName(name = "") {
  const spellings = spellingsOf(name).map((spelling) => {
    const spaced = mainWords(nameWords(tokensOf(spelling)));
    const words = [...spaced, ...unspacedParts(spaced)];
    return { words, forms: [...words, ...pairsOf(spaced).map((pair) => pair.join("")), runTogether(spelling)] };
  });
  return { words: spellings.flatMap(({ words }) => words), forms: spellings.flatMap(({ forms }) => forms) };
}

/** A recipient's number is stored as it was written, and may be masked. */
function nationalNumber(written = "", country = ""): string {
  const isParsed = written && !written.includes("*");
  const phone = isParsed && parsePhoneNumberFromString(written, isSupportedCountry(country) ? country : undefined);
  return phone ? phone.nationalNumber : written.replace(/^.*\*|\D/g, "");
}

export const FEWEST_DIALLED = 7;

function peopleKeys(buyer: Buyer, address: Address = {}): string[] {
  const [payer, recipient] = [readName(buyer.name), readName(address.name === buyer.name ? "" : address.name)];
  const forms = distinct([...payer.forms, ...recipient.forms]);
  const phones = distinct([buyer.phone, address.phone]).map((phone) => nationalNumber(phone, address.country));
  const numbers = distinct([postalClue(address.postal_code ?? ""), ...phones.map((it) => /\d{4}$/.exec(it)?.[0])]);
  const only = (one: typeof payer, other: typeof payer) => one.words.filter((word) => !other.words.includes(word));
  const exact = exactKeys({ name: buyer.name, postal_code: address.postal_code });
  return [
    ...[...forms, ...numbers].flatMap((clue) =>
      keysOfOne(clue).some((key) => exact.includes(key)) ? [] : clueKey(clue),
    ),
    ...[...across(forms, numbers), ...pairsOf(numbers), ...across(only(payer, recipient), only(recipient, payer))].map(
      (pair) => clueKey(...pair),
    ),
    ...phones.filter(({ length }) => length >= FEWEST_DIALLED).map(dialKey),
  ];
}

export const buyerKeys = ({ customer, shipping_address }: Order): string[] =>
  exactKeys({ name: customer.name, postal_code: shipping_address?.postal_code });

export const keysOfOrder = (order: Order): string[] =>
  distinct([
    "all",
    ...shoppersOf(order.customer),
    ...buyerKeys(order),
    ...order.shipments.flatMap(({ tracking_number }) => exactKeys({ tracking_number })),
    ...peopleKeys(order.customer, order.shipping_address),
  ]);

export function keysOfClaim(claim: Claim): string[] {
  const moved = isHolding(claim) ? claim.address?.to : undefined;
  // An erasure leaves a word in place of a number.
  const parcels = [claim.goods, claim.label, claim.replacement].filter((it) => /\d/.test(it?.tracking_number ?? ""));
  return distinct([
    ...parcels.flatMap((parcel) => exactKeys({ tracking_number: parcel?.tracking_number })),
    ...(moved ? [...exactKeys({ postal_code: moved.postal_code }), ...peopleKeys({}, moved)] : []),
  ]);
}
