import { clean } from "../../domain/input/plain-text.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { netOf } from "../../domain/orders/bill.ts";
import { categoriesOf, type GoodsLabels } from "../../domain/orders/tags.ts";
import { cellProblems } from "../../locales/import/orders.ts";
import { byMeasure, discounted, type Line, priceFrom, unitsIn, withIds } from "../orders/draft.ts";
import { inCategories } from "../orders/labels.ts";
import type { Meaning } from "./format.ts";
import type { Row } from "./row.ts";

/** `paid` and `due` are for the whole line after discounts, where its row says. */
export type TableLine = Line & { id: string; meanings: Meaning[]; status?: string; paid?: number; due?: number };

const NAME_LENGTH = 500;

export const isPriced = (row: Row): boolean =>
  row.has("item_quantity") && (row.has("item_price") || row.has("item_total"));

const nameOf = (row: Row): string =>
  [row.text("item_name") ?? row.text("item_sku"), row.text("item_options")].filter(Boolean).join(" ");

/** Rows that make one line give it all their labels. */
export function labelsOf(rows: Row[]): GoodsLabels {
  const named = rows.flatMap((row) => row.text("item_category") ?? []);
  const listed = inCategories(rows.flatMap((row) => row.list("item_categories") ?? []));
  const [category, ...rest] = new Set([...named, ...categoriesOf(listed)]);
  const tags = rows.map((row) => row.list("item_tags")).filter((list) => list !== undefined);
  return {
    category,
    other_categories: rest.length ? rest : undefined,
    tags: tags.length ? tags.flat() : undefined,
    image_url: rows[0]?.text("item_image"),
  };
}

/** The price of one unit, which for a measure is all of it. */
function unitPrice(row: Row, field: "item_price" | "item_list_price", measure: number, currency: string) {
  const price = row.amount(field, currency);
  return price === undefined || Number.isInteger(measure) ? price : Math.round(price * measure);
}

function priceOf(row: Row, measure: number, currency: string) {
  const lineTotal = row.amount("item_total", currency);
  if (lineTotal !== undefined) return priceFrom(lineTotal, unitsIn(measure));
  return {
    price:
      unitPrice(row, "item_price", measure, currency) ??
      row.missing(row.has("item_price") ? "item_price" : "item_total"),
    discount: row.amount("item_discount", currency) ?? 0,
  };
}

function listPriceOf(row: Row, measure: number, currency: string): number | undefined {
  const subtotal = row.amount("item_subtotal", currency);
  return (
    unitPrice(row, "item_list_price", measure, currency) ??
    (subtotal === undefined ? unitPrice(row, "item_price", measure, currency) : Math.round(subtotal / unitsIn(measure)))
  );
}

function paidOf(row: Row, measure: number, currency: string): number | undefined {
  const paid = row.amount("item_paid", currency) ?? row.amount("item_total", currency);
  const price = row.table.format.hasNetPrices ? row.amount("item_price", currency) : undefined;
  // A quantity that is less its refunds is not what the line's total paid for.
  return price !== undefined && (paid ?? 0) > (price + 1) * measure ? undefined : paid;
}

function lineOf(row: Row, currency: string) {
  const measure = row.quantity() ?? row.missing("item_quantity");
  const line = {
    name: clean(nameOf(row), NAME_LENGTH) || row.missing("item_name"),
    sku: row.id("item_sku"),
    category: row.text("item_category"),
    quantity: unitsIn(measure),
    ...priceOf(row, measure, currency),
    tax: row.amount("item_tax", currency),
    requires_shipping: row.flag("item_requires_shipping"),
    meanings: row.meanings("item_status"),
    status: row.text("item_status"),
    taxable: row.flag("item_taxable"),
    listPrice: listPriceOf(row, measure, currency),
    paid: paidOf(row, measure, currency),
    due: row.amount("item_due", currency),
    measure,
    ...labelsOf([row]),
  };
  return byMeasure(line, measure);
}

/** A lost row is a fault in the file, which exporting again will mend, so its order is not kept. */
export function pricedLines(head: Row, rows: Row[], currency: string): TableLine[] {
  const read = withIds(rows.map((row) => lineOf(row, currency)));
  const lines = read.map((line) => ({
    ...line,
    ...discounted(line.listPrice ?? 0, line.paid ?? line.due ?? netOf(line), line.quantity),
  }));
  const listed = sum(lines, ({ price, quantity }) => price * quantity);
  if (listed < (head.amount("subtotal", currency) ?? 0)) {
    head.reject("subtotal", cellProblems.overLines(formatAmount(listed, currency)));
  }
  const units = sum(read, ({ measure }) => measure);
  if (Number.isInteger(units) && units !== (head.count("units") ?? units)) {
    head.reject("units", cellProblems.otherUnits(units));
  }
  return lines;
}

/** With no prices, any split of the total would be a guess, so the whole order is one line. */
export function wholeOrderLine(head: Row, rows: Row[], goods: number): TableLine {
  const names = [...new Set(rows.map(nameOf).filter(Boolean))].sort();
  const only = rows.length === 1 ? rows[0] : undefined;
  const quantity = unitsIn(only?.quantity() || 1);
  return {
    id: "all",
    name: clean(names.join("; ") || (head.text("order_id") ?? ""), NAME_LENGTH),
    sku: only?.id("item_sku"),
    ...labelsOf(rows),
    quantity,
    ...priceFrom(goods, quantity),
    meanings: [],
  };
}
