import { digitsOf, formatAmount } from "../../../../domain/money/amounts.ts";
import type { Rejection } from "../../../../importers/problems.ts";
import type { FoundOrder } from "../../../../importers/spool.ts";
import type { Summary } from "../../../../importers/summary.ts";
import { previewWords as words } from "../../../../locales/console/import.ts";
import { ORDER_STATUS } from "../../../../locales/console/names.ts";
import type { Locale } from "../../../../locales/text.ts";
import type { Example, Listing, Preview, Report, Request } from "../messages.ts";

/** What was read, in the owner's language, and small enough for a page to draw at once. */

const LISTED = 10;
const EXAMPLES = 3;

/** With its code, since a wrong currency is one of the things to be noticed. */
const money = (amount: string, currency: string, locale: Locale) =>
  `${currency} ${Number(amount).toLocaleString(locale, { minimumFractionDigits: digitsOf(currency) })}`;

const amounts = (byCurrency: Record<string, string>, locale: Locale) =>
  Object.entries(byCurrency).map(([currency, amount]) => money(amount, currency, locale));

/** A spreadsheet would run a cell that starts like a formula. */
const cell = (text: string) => `"${text.replace(/^[\s=+\-@]/, "'$&").replaceAll('"', '""')}"`;

function listing(all: Rejection[], locale: Locale): Listing {
  const rows = [
    words.listHeader.map((name) => name[locale]),
    ...all.map(({ file, row, order = "", cause }) => [file, String(row), order, cause[locale]]),
  ];
  return {
    count: all.length,
    first: all
      .slice(0, LISTED)
      .map(({ file, row, order, cause }) => ({ place: words.place(file, row)[locale], order, cause: cause[locale] })),
    // Excel needs the mark to take it for UTF-8.
    file: new Blob(["\ufeff", rows.map((cells) => `${cells.map(cell).join()}\r\n`).join("")], { type: "text/csv" }),
  };
}

export const reportOf = ({ orders, total, refunded, notes, rejected, unmatched }: Summary, locale: Locale): Report => ({
  orders,
  total: amounts(total, locale),
  refunded: amounts(refunded, locale),
  notes: notes.map((note) => note[locale]),
  rejected: listing(rejected, locale),
  unmatched: listing(unmatched, locale),
});

function buyerOf({ input: { customer, shipping_address } }: FoundOrder): string {
  const name = customer.name ?? shipping_address?.name;
  return [name, customer.email ?? customer.phone ?? customer.id].filter(Boolean).join(" · ");
}

const goodsOf = ({ input }: FoundOrder) => input.items.map(({ name, quantity }) => `${name} × ${quantity}`).join(", ");

function exampleOf(found: FoundOrder, { shop, locale }: Request): Example {
  const { id, placed_at, status, currency } = found.input;
  return {
    id,
    placed: new Date(placed_at).toLocaleString(locale, {
      timeZone: shop.time_zone,
      dateStyle: "long",
      timeStyle: "short",
    }),
    status: ORDER_STATUS[status][locale],
    buyer: buyerOf(found),
    goods: goodsOf(found).slice(0, 200),
    total: money(formatAmount(found.total, currency), currency, locale),
  };
}

/** The examples are the first orders, and the first with letters that a wrong encoding would garble. */
export function glanceAt(orders: Iterable<FoundOrder>, request: Request): Pick<Preview, "paid" | "dates" | "examples"> {
  const { shop, locale } = request;
  const paid = new Map<string, number>();
  const [plain, telling]: [FoundOrder[], FoundOrder[]] = [[], []];
  let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const found of orders) {
    const { currency, placed_at, customer, shipping_address, items } = found.input;
    paid.set(currency, (paid.get(currency) ?? 0) + found.paid);
    [first, last] = [Math.min(first, Date.parse(placed_at)), Math.max(last, Date.parse(placed_at))];
    const names = [customer.name ?? shipping_address?.name, ...items.map(({ name }) => name)];
    const kind = /\P{ASCII}/u.test(names.join()) ? telling : plain;
    if (kind.length < EXAMPLES) kind.push(found);
  }
  const day = (time: number) =>
    new Date(time).toLocaleDateString(locale, { timeZone: shop.time_zone, dateStyle: "long" });
  return {
    paid: [...paid].sort().map(([currency, amount]) => money(formatAmount(amount, currency), currency, locale)),
    dates: paid.size ? words.dates(day(first), day(last))[locale] : undefined,
    examples: [...plain, ...telling].map((found) => exampleOf(found, request)),
  };
}
