import * as z from "zod";
import type { Sale } from "../../domain/figures/sales.ts";
import { words } from "../../domain/input/stored-fields.ts";
import { readOrders } from "../orders/order-rows.ts";
import { each, inSlices, parse, rows, type Statement, sql } from "../sql.ts";

/** How far the figures have caught up with the stored orders and claims, and how the sweep moves them on. */

const counting = z.object({
  /** Days and months are not in the shop's time zone, or nothing has been counted yet. */
  is_stale: z.number(),
  lacks_claims: z.number(),
  /** The last order whose sales are counted, unless all are. */
  sales_until: words,
  /** Some of the orders that could not be read, and whose claims are therefore left out. */
  unreadable: z.array(z.string()),
  /** The latest event. */
  mark: z.number(),
});
export type Counting = z.output<typeof counting>;

const WAITING = sql`SELECT order_id FROM uncounted_orders WHERE NOT is_unreadable`;

export const selectCounting = (zone: string): Statement => sql`
  SELECT json_object('is_stale', zone != ${zone} AND EXISTS (SELECT 1 FROM orders), 'sales_until', sales_until,
    'lacks_claims', EXISTS (${WAITING}), 'mark', (SELECT coalesce(max(seq), 0) FROM events),
    'unreadable', json((SELECT json_group_array(order_id) FROM (SELECT * FROM uncounted_orders LIMIT 10) WHERE is_unreadable))
  ) AS doc FROM counting`;

export const countingIn = ([row]: { doc?: string }[] = []): Counting => counting.parse(parse(row?.doc));

export const readCounting = async (db: D1Database, zone: string) => countingIn(await rows(db, selectCounting(zone)));

/** Before anything is counted in `zone`. If the rest was counted in another, all must be counted again. */
export const countIn = (zone: string): Statement =>
  sql`UPDATE counting SET zone = iif(EXISTS (SELECT 1 FROM orders), '', ${zone}) WHERE zone != ${zone}`;

export const COUNT_AGAIN = sql`UPDATE counting SET zone = ''`;

/** Of two runs that overlap, only the first does anything. */
export function beginCounting(zone: string): Statement[] {
  const isStale = sql`(SELECT zone FROM counting) != ${zone}`;
  return [
    sql`DELETE FROM sales WHERE ${isStale}`,
    sql`INSERT OR REPLACE INTO uncounted_orders (order_id, is_unreadable) SELECT DISTINCT order_id, 0 FROM claims WHERE ${isStale}`,
    sql`UPDATE counting SET zone = ${zone}, sales_until = '' WHERE zone != ${zone}`,
  ];
}

export const recountClaimsOf = (orderIds: string[]): Statement[] =>
  inSlices(
    orderIds,
    (ids) => sql`INSERT OR REPLACE INTO uncounted_orders (order_id, is_unreadable) SELECT value, 0 FROM ${ids}
      WHERE EXISTS (SELECT 1 FROM claims WHERE order_id = value)`,
  );

export const loadUncounted = (db: D1Database, limit: number) =>
  readOrders(db, (most) => sql`${WAITING} LIMIT ${most}`, limit, { select: sql``, schema: z.object({}) });

export const markCounted = (counted: string[], unreadable: string[]): Statement[] => [
  sql`DELETE FROM uncounted_orders WHERE order_id IN (SELECT value FROM ${each(counted)})`,
  sql`UPDATE uncounted_orders SET is_unreadable = 1 WHERE order_id IN (SELECT value FROM ${each(unreadable)})`,
];

/** Rolls its batch back as a conflict, if the count has moved or one of those orders has changed since it was `seen`. */
const unlessChanged = (seen: Counting, zone: string, isOurs: Statement): Statement => sql`
  UPDATE counting SET is_current = zone = ${zone} AND sales_until IS ${seen.sales_until}
    AND NOT EXISTS (SELECT 1 FROM events WHERE seq > ${seen.mark} AND ${isOurs})`;

export const unlessOrdersChanged = (seen: Counting, zone: string, ids: string[]): Statement =>
  unlessChanged(seen, zone, sql`+order_id IN (SELECT value FROM ${each(ids)})`);

/** With no `last` order, it has reached the end. An order that has come in among those that were read is a change too. */
export const moveSalesOn = (seen: Counting, zone: string, last: string | undefined): Statement[] => [
  unlessChanged(seen, zone, sql`+order_id > ${seen.sales_until} AND coalesce(order_id <= ${last}, 1)`),
  sql`UPDATE counting SET sales_until = ${last}`,
];

/** It leaves out the orders that the sweep has yet to reach. */
export const addSales = (sales: Sale[]): Statement[] =>
  inSlices(
    sales.map(({ order_id, product, month, name, units }) => [order_id, product, month, name, units]),
    (some) => sql`INSERT INTO sales (product, month, name, units)
      SELECT value ->> 1, value ->> 2, max(value ->> 3), sum(value ->> 4) FROM counting CROSS JOIN ${some}
      WHERE sales_until IS NULL OR value ->> 0 <= sales_until GROUP BY 1, 2
      ON CONFLICT DO UPDATE SET units = units + excluded.units, name = coalesce(excluded.name, name)`,
  );
