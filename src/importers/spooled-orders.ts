import { isReplacement } from "./formats/woocommerce.ts";
import type { ImportOptions } from "./options.ts";
import { checkOrder } from "./orders/check-order.ts";
import { type ProductLabels, withProductLabels } from "./orders/product-labels.ts";
import type { Rejection } from "./problems.ts";
import type { FoundOrder, Spool } from "./spool.ts";
import { Row } from "./tables/row.ts";
import type { Table } from "./tables/table.ts";
import { tableOrder } from "./tables/table-order.ts";

/** Puts each order together from all that the files said of it, so that it is final as soon as it is given. */

/** A table's rows are spooled under its index in `tables`. */
export type Spooled = {
  spool: Spool;
  options: ImportOptions;
  tables: Table[];
  rejected: Rejection[];
  products: ProductLabels;
  /** Free orders that Aftercare made itself, which are no sales. */
  replacements: Set<unknown>;
};

/** Rows that name no order have nothing to do with each other, so each has a key that no order can have. */
export const NAMELESS = "\n";

export const placeOf = (table: Table, key: string, row = 0) => ({
  file: table.name,
  row,
  order: key.startsWith(NAMELESS) ? undefined : key,
});

const orderTables = (tables: Table[]) =>
  [...tables.entries()].filter(([, { format }]) => !format.itemsOf && !format.listsProducts);

/** Item files may overlap, so an order takes its lines from one of them only. */
const itemRowsOf = ({ spool, tables, options }: Spooled, { format }: Table, key: string): Row[] =>
  tables
    .map((items, at) =>
      items.format.itemsOf === format ? spool.rowsOf(at, key).map((row) => new Row(row, items, options)) : [],
    )
    .findLast((rows) => rows.length > 0) ?? [];

function labelled(found: FoundOrder, products: ProductLabels): FoundOrder {
  const { input, unlisted } = withProductLabels(found.input, products);
  return { ...found, input, notes: unlisted ? [...found.notes, "unlisted"] : found.notes };
}

/** Nothing, if every account of it is rejected or is a replacement. */
export function orderUnder(spooled: Spooled, key: string): FoundOrder | undefined {
  const { spool, options, tables, rejected, products, replacements } = spooled;
  let found = spool.order(key);
  for (const [index, table] of orderTables(tables)) {
    const [first, ...rest] = spool.rowsOf(index, key);
    if (!first) continue;
    if ([first, ...rest].some(({ cells }) => isReplacement(cells.payment_method))) {
      replacements.add(key);
      continue;
    }
    const read = () =>
      tableOrder(
        [new Row(first, table, options), ...rest.map((row) => new Row(row, table, options))],
        itemRowsOf(spooled, table, key),
      );
    const checked = checkOrder(placeOf(table, key, first.number), read, () => found);
    if ("cause" in checked) rejected.push(checked);
    else found = checked;
  }
  return found && products.size > 0 ? labelled(found, products) : found;
}

/** Each once, in order of arrival: those from JSON, and then those from tables. */
export const orderKeys = ({ spool, tables }: Spooled): Set<string> =>
  new Set([...spool.orderIds(), ...orderTables(tables).flatMap(([index]) => [...spool.keys(index)])]);
