import { nameWords, spellingsOf, tokensOf } from "../input/name-words.ts";
import { normalContact, normalEmail, type Shopper, shopperAt } from "../people/contact.ts";
import { nameReference, RAILS } from "./order.ts";
import { clueKey, dialKey, exactKeys, FEWEST_DIALLED, keysOfOne } from "./search-keys.ts";

/** Reads what staff type or paste into the one search box. */

/** An order matches if it has every key. The first is the one to look under. */
export type Reading = string[];

export type Lookup = {
  /** What belongs to one order only: its id, its number or a payment's reference. */
  references: string[];
  claim_ids: string[];
  ticket_ids: string[];
  shoppers: Shopper[];
  readings: Reading[];
  /** It looks for only a part of the text. */
  partial?: boolean;
};

/** More than this is a sentence, and not a list of clues. */
const MOST_CLUES = 7;

const matches = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))];

const hasDigit = (token = "") => /\d/.test(token);

/** The first and last words may be one person's in either order, or the buyer's and the recipient's. */
function readingsOf(words: string[], numbers: string[]): Reading[] {
  const beside = (clue: string, others: string[]) => others.map((other) => clueKey(clue, other));
  const asOne = (clue: string, others: string[], also: string[] = []): Reading[] =>
    others.length ? [[...beside(clue, others), ...also]] : keysOfOne(clue).map((key) => [key, ...also]);
  const [first, ...rest] = words;
  const last = rest.pop();
  if (!first) return numbers[0] ? asOne(numbers[0], numbers.slice(1)) : [];
  if (!last) return asOne(first, numbers);
  const middle = rest.map((word) => clueKey(word));
  return [
    ...asOne(words.join(""), numbers),
    ...asOne(first + last, numbers, middle),
    ...asOne(last + first, numbers, middle),
    [clueKey(first, last), ...beside(first, numbers), ...middle],
  ];
}

/** A postcode may be written in two parts, as `SW1A 1AA` and `1012 AB` are. */
const groupingsOf = (tokens: string[]): string[][] => [
  tokens,
  ...tokens.flatMap((token, at) => {
    const next = tokens[at + 1];
    return hasDigit(token) && next && (hasDigit(next) || next.length === 2)
      ? [tokens.toSpliced(at, 2, token + next)]
      : [];
  }),
];

/** All before the last four digits of `138****8000` or `xxx-xxx-8000`. */
const MASK = /(?:\+\d{1,3} ?)?(?:(?<!\d)\d{1,3} ?)?(?:[*•]|\.\.\.|(?<!\p{L})x)[*•x() -]*(?=\d{4}(?!\d))/giu;

/** An order is filed under the first five digits of a ZIP+4. */
const ZIP_EXTENSION = /(?<=\b\d{5})-\d{4}\b/g;

function clueReadings(text: string): Reading[] {
  const groupings = spellingsOf(text.replace(MASK, " ").replace(ZIP_EXTENSION, ""))
    .map(tokensOf)
    .filter(({ length }) => length <= MOST_CLUES)
    .flatMap(groupingsOf);
  return groupings.flatMap((tokens) => {
    const words = tokens.filter((token) => !hasDigit(token));
    const numbers = [...new Set(tokens.filter(hasDigit))];
    return [...readingsOf(words.length ? [words.join("")] : [], numbers), ...readingsOf(nameWords(words), numbers)];
  });
}

const EMAIL = /\w[\w.'+%-]*@[\w-]+(?:\.[\w-]+)+/g;
const PHONE = /(?<![a-z\d])[+(]*\d[\d ()./-]*\d(?![a-z\d])/gi;
const MOST_DIALLED = 17;

/** It may begin with a country code of up to three digits, whatever the shop's country. */
function dialReadings(written: string): Reading[] {
  const digits = written.replace(/\D/g, "").replace(/^0+/, "");
  const national = digits.length > MOST_DIALLED ? [] : [0, 1, 2, 3].map((code) => digits.slice(code));
  return national.filter(({ length }) => length >= FEWEST_DIALLED).map((number) => [dialKey(number)]);
}

/** Ids have no i, l or o, so one that was heard so is a digit. Alone, an id needs no prefix. */
function idsIn(text: string, prefix: string): string[] {
  const alone = new RegExp(`^(?:${prefix}_?)?([a-z\\d]{14})$`).exec(text.toLowerCase().replace(/[ -]/g, ""));
  const within = text.toLowerCase().matchAll(new RegExp(`${prefix}[_ -]([a-z\\d]{14})`, "g"));
  return (alone ? [alone] : [...within]).map(
    ([, id = ""]) => `${prefix}_${id.replace(/[il]/g, "1").replace(/o/g, "0")}`,
  );
}

const referencesTo = (name: string) => [nameReference(name), ...RAILS.map((rail) => `${rail}:${name}`)];

const once = (readings: Reading[]) => [...new Map(readings.map((reading) => [reading.join(), reading])).values()];

/** An id, a contact or a `#number` counts wherever it stands. Names and other numbers must all match. */
function lookupOf(text: string, country: string | undefined): Lookup {
  const whole = text.replace(/^[\s#:"'“‘«「(<[]+|[\s.,;:!?。、"'”’»」)>\]]+$/g, "");
  const emails = [whole, ...matches(text, EMAIL)].flatMap((written) => normalEmail(written) ?? []);
  const phones = matches(text.replace(EMAIL, ""), PHONE);
  const contacts = [...emails, ...phones.flatMap((written) => normalContact(written, country) ?? [])];
  const shoppers = [...new Set(contacts)].map(shopperAt);
  const exact = [...shoppers, `id:${whole}`, ...exactKeys({ name: text, tracking_number: whole, postal_code: whole })];
  const numbered = matches(text, /(?<=# ?)[\w-]+/g);
  return {
    references: [...new Set([...referencesTo(whole), ...[text, ...numbered].map(nameReference)])],
    // The link to a return's slip begins with its claim's id.
    claim_ids: idsIn(whole.replace("/slip/", " clm_"), "clm"),
    ticket_ids: idsIn(whole, "tkt"),
    shoppers,
    readings: once([
      ...exact.map((key) => [key]),
      ...phones.flatMap(dialReadings),
      ...(emails.length || text.startsWith("#") ? [] : clueReadings(text)),
    ]),
  };
}

/** What people say around a clue. Some of these are names too, so the text is first tried with them. */
const LABELS = new RegExp(
  [
    "(?<![\\p{L}\\d])(?:order|number|no|nr|name|surname|recipient|tel|phone|mobile|ending|ends|in|with|last (?:4|four)",
    "digits|zip|postcode|postal|code|tracking|and|for|to|from)(?![\\p{L}\\d])[.:]?",
    "(?:订单|运单|快递单|物流单|手机|电话)(?:编号|号码|号)?|单号|尾号|后[四4]位|邮编|收件人|收货人|姓名|姓",
  ].join("|"),
  "giu",
);

const MOST_PIECES = 12;

/** For a sentence, an address or a link: any one number in it, or any two words that may be a name. */
function partsLookup(text: string): Lookup {
  const pieces = matches(text, /\w[\w-]+\w/g)
    .filter(hasDigit)
    .slice(0, MOST_PIECES);
  const words = nameWords(tokensOf(text))
    .filter((word) => !hasDigit(word))
    .slice(0, MOST_PIECES);
  const names = words.slice(1).flatMap((word, at) => [words[at] + word, words[0] + word]);
  const unspaced = words.filter((word) => /^\p{Script=Han}{2,4}$/u.test(word));
  const keys = [
    ...pieces.flatMap((piece) => exactKeys({ tracking_number: piece })),
    ...[...names, ...unspaced].flatMap(keysOfOne),
  ];
  const none = { claim_ids: [], ticket_ids: [], shoppers: [] };
  return { ...none, references: pieces.flatMap(referencesTo), readings: once(keys.map((key) => [key])), partial: true };
}

/** The ways to take the text, strictest first. The first that finds anything is the answer. */
export function lookupsFor(typed: string, country: string | undefined): Lookup[] {
  const text = typed.normalize("NFKC").replace(/[\p{Pd}−]/gu, "-");
  const unlabelled = text.replace(LABELS, " ").replace(/ +/g, " ").trim();
  const texts = unlabelled && unlabelled !== text ? [text, unlabelled] : [text];
  return [...texts.map((it) => lookupOf(it, country)), partsLookup(unlabelled)];
}
