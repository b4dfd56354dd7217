import * as iso4217 from "dinero.js/currencies";
import { symbolOf } from "../../locales/currency-symbols.ts";
import { unreadable } from "../../locales/refusals/input.ts";
import { Refusal } from "../refusal.ts";

// Amounts are integer minor units. ISO 4217 gives two decimals to the currencies that dinero counts in fifths.
const DIGITS = new Map<string, number>(
  Object.values(iso4217).map(({ code, base, exponent }) => [code, base === 10 ? exponent : 2]),
);

export const isCurrency = (code: string): boolean => DIGITS.has(code);

export function digitsOf(currency: string): number {
  const digits = DIGITS.get(currency);
  if (digits === undefined) throw new RangeError(`Unknown currency ${currency}`);
  return digits;
}

/** The wire form: `29900` in CNY is `"299.00"`. */
export function formatAmount(minor: number, currency: string): string {
  const digits = digitsOf(currency);
  const figures = String(Math.abs(minor)).padStart(digits + 1, "0");
  const point = figures.length - digits;
  return `${minor < 0 ? "-" : ""}${figures.slice(0, point)}${digits ? "." : ""}${figures.slice(point)}`;
}

/** For sentences: `¥299.00`. It has no grouping, so that a model can send it back as it is. */
export const showMoney = (minor: number, currency: string): string =>
  symbolOf(currency) + formatAmount(minor, currency);

/** Among other currencies, where `$` could be any of several: `CAD 40.00`. */
export const showWithCode = (minor: number, currency: string): string =>
  `${currency}\u00a0${formatAmount(minor, currency)}`;

const SPOKEN: Record<string, string[]> = {
  CNY: ["元", "块", "RMB", "人民币"],
  JPY: ["円", "日元"],
  USD: ["美元"],
  EUR: ["欧元"],
};

function namesCurrency(mark: string, currency: string): boolean {
  if (!mark) return true;
  const symbol = symbolOf(currency).toUpperCase();
  return ["", currency, symbol, currency + symbol, currency.slice(0, 2) + symbol, ...(SPOKEN[currency] ?? [])].includes(
    mark.replaceAll(" ", "").toUpperCase(),
  );
}

function splitFigure(figure: string, digits: number): [whole: string, fraction: string] | undefined {
  // A lone comma before three figures is grouping, except where a currency has three decimals and it could be either.
  if (digits === 3 && /^\d{1,3},\d{3}$/.test(figure)) return undefined;
  const match =
    /^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/.exec(figure) ??
    /^(\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),(\d{1,2})$/.exec(figure);
  return match ? [(match[1] ?? "").replace(/\D/g, ""), match[2] ?? ""] : undefined;
}

/** Twelve figures of minor units keep every sum of them exact in a double. */
const MAX_FIGURES = 12;
export const MOST_AMOUNT = 10 ** MAX_FIGURES - 1;

/** Reads an amount as people write it (`299`, `¥299`, `1,299.00`, `12,50`). It never rounds and never guesses. */
export function parseAmount(written: string, currency: string, field = "amount"): number {
  const digits = digitsOf(currency);
  const [, before = "", figure = "", after = ""] =
    /^([^\d.,()−-]*)(\d(?:[\d., ]*\d)?)([^\d.,()−-]*)$/.exec(written.normalize("NFKC").trim()) ?? [];
  const parts = splitFigure(figure, digits);
  if (!parts || parts[0].length + digits > MAX_FIGURES) {
    throw new Refusal(unreadable.amount(field, written, formatAmount(299 * 10 ** digits, currency)));
  }
  if (!namesCurrency(before, currency) || !namesCurrency(after, currency)) {
    throw new Refusal(unreadable.otherCurrency(field, written, currency));
  }
  const [whole, fraction] = parts;
  // "1.500" is one and a half to some people and fifteen hundred to others.
  const maybeThousands = fraction.length === 3 && digits < 3;
  if (maybeThousands || /[1-9]/.test(fraction.slice(digits))) {
    throw new Refusal(unreadable.decimals(field, written, currency, digits));
  }
  return Number(whole + fraction.slice(0, digits).padEnd(digits, "0"));
}

/** The same, with a sign before it if it is negative. */
export function parseSignedAmount(written: string, currency: string): number {
  const [sign = ""] = /^[-−+]/.exec(written) ?? [];
  const amount = parseAmount(written.slice(sign.length), currency);
  return sign && sign !== "+" ? -amount : amount;
}
