import { addDays, localTime, startOfDay } from "../../domain/calendar.ts";
import { BYTE_ORDER_MARK, type Cell, csvLine, timeCell } from "../../domain/figures/csv.ts";
import type { RefundRow } from "../../domain/figures/refund-rows.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { COLUMN, PAID_AS, ROW_KIND } from "../../locales/console/export.ts";
import { RAIL, REASON } from "../../locales/console/names.ts";
import type { Locale } from "../../locales/text.ts";
import { refundRowsAfter } from "../../store/figures/refund-rows.ts";
import { readDays } from "../../store/figures/tallies.ts";
import type { Desk } from "../desk.ts";
import { gapsInFigures } from "./catch-up.ts";
import { byCurrency } from "./overview.ts";

/** The accountant's file: every sum that went back in a range of days, as CSV. */

/** Days on the shop's clock. Both are included. */
export type Range = { from: string; to: string };

/** A page is about 1 MB, and the longest file takes a tenth of the queries that a request may make. */
const ROWS_A_PAGE = 2000;
export const MOST_ROWS = 200_000;

/** What the file would add up to, from the overview's own counters. */
export async function previewRefundFile(desk: Desk, { from, to }: Range) {
  const gaps = await gapsInFigures(desk);
  const all = byCurrency(await readDays(desk.db, from, to), desk.book.policy.currency);
  const currencies = all.filter(({ total }) => total.rows);
  const rows = sum(currencies, ({ total }) => total.rows ?? 0);
  return { gaps, currencies, rows, isReady: !gaps.claims && rows <= MOST_ROWS };
}

export type FilePreview = Awaited<ReturnType<typeof previewRefundFile>>;

function cellsOf(row: RefundRow, locale: Locale, zone: string): Record<keyof typeof COLUMN, Cell> {
  const money = (minor: number | undefined) => ({
    figure: minor === undefined ? undefined : formatAmount(minor, row.currency),
  });
  return {
    ...row,
    paid_at: timeCell(localTime(row.paid_at, zone)),
    ...{ kind: ROW_KIND[row.kind][locale], reason: REASON[row.reason][locale] },
    ...{ goods: money(row.goods), shipping: money(row.shipping), order_fees: money(row.order_fees) },
    ...{ fees: money(row.fees), refunded: money(row.refunded), tax: money(row.tax) },
    ...{ bonus: money(row.bonus), postage: money(row.postage) },
    rail: row.rail && RAIL[row.rail][locale],
    paid_as: row.rail && PAID_AS[row.is_credit ? "credit" : "money"][locale],
    ...{ reference: row.reference, payment: row.payment },
  };
}

/** A page of lines at a time, so that no range is too long to hold. */
export async function* refundFile(desk: Desk, { from, to }: Range, locale: Locale): AsyncGenerator<string> {
  const zone = desk.book.policy.time_zone;
  const columns = Object.keys(COLUMN) as (keyof typeof COLUMN)[];
  const lineOf = (row: RefundRow) => {
    const cells = cellsOf(row, locale, zone);
    return csvLine(columns.map((column) => cells[column]));
  };
  yield BYTE_ORDER_MARK + csvLine(columns.map((column) => COLUMN[column][locale]));
  const until = startOfDay(addDays(to, 1), zone);
  let after: Pick<RefundRow, "paid_at" | "id"> | undefined = { paid_at: startOfDay(from, zone), id: "" };
  while (after) {
    const page: RefundRow[] = await refundRowsAfter(desk.db, after, until, ROWS_A_PAGE);
    yield page.map(lineOf).join("");
    after = page[ROWS_A_PAGE - 1];
  }
}
