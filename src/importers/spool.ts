import type { OrderInput } from "../domain/orders/order-input.ts";
import type { OrderNote } from "../locales/import/orders.ts";
import type { Text } from "../locales/text.ts";
import type { TableRow } from "./tables/table.ts";

/** An order as it is sent, with where it was found, its amounts in minor units, and what the user should know of it. */
export type FoundOrder = {
  file: string;
  row: number;
  input: OrderInput;
  total: number;
  paid: number;
  refunded: number;
  notes: OrderNote[];
  /** Why its parts do not add up, if they do not. */
  unmatched?: Text;
};

/** Where tables' rows and JSON's orders wait, since any file may say more of an order. Lists are in order of arrival. */
export type Spool = {
  addRow(sheet: number, key: string, row: TableRow): void;
  rowsOf(sheet: number, key: string): TableRow[];
  keys(sheet: number): Iterable<string>;
  /** Replaces any order with its id. */
  putOrder(found: FoundOrder): void;
  order(id: string): FoundOrder | undefined;
  orderIds(): string[];
};
