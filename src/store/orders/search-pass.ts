import * as z from "zod";
import { batch, each, json, type Statement, sql } from "../sql.ts";
import { fileAgain } from "./keys.ts";
import { readOrders } from "./order-rows.ts";
import { ORDER_VERSION } from "./orders.ts";

/** Files the orders of an earlier release under today's keys, newest first. There is no row once that is done. */

export const SEARCH_PASS = "search_pass";

export const searchPass = z.object({ after: z.object({ placed_at: z.number(), id: z.string() }).optional() });

export const IS_FILING: Statement = sql`EXISTS (SELECT 1 FROM settings WHERE name = ${SEARCH_PASS})`;

const ORDERS_A_PAGE = 400;

export async function filePage(db: D1Database, pass: z.infer<typeof searchPass>): Promise<void> {
  const { placed_at = Number.MAX_SAFE_INTEGER, id = "" } = pass.after ?? {};
  const page = await readOrders(
    db,
    (
      most,
    ) => sql`SELECT placed_at, order_id FROM order_keys WHERE key = 'all' AND (placed_at, order_id) < (${placed_at}, ${id})
      ORDER BY placed_at DESC, order_id DESC LIMIT ${most}`,
    ORDERS_A_PAGE,
    {
      select: sql`'placed_at', k.placed_at, 'version', ${ORDER_VERSION(sql`o.id`)}`,
      schema: z.object({ placed_at: z.number(), version: z.number() }),
    },
  );
  // Somebody may have been erased since the page was read. It is then read again.
  const isCurrent = sql`NOT EXISTS (SELECT 1 FROM ${each(page.map(({ order_id, version }) => [order_id, version]))} seen
    WHERE ${ORDER_VERSION(sql`(seen.value ->> 0)`)} != seen.value ->> 1)`;
  const isThere = sql`name = ${SEARCH_PASS} AND value ->> '$.after.id' IS ${pass.after?.id} AND ${isCurrent}`;
  const last = page.more || page.length === ORDERS_A_PAGE ? page.at(-1) : undefined;
  await batch(db, [
    ...fileAgain(
      page.flatMap((entry) => (entry.order ? entry : [])),
      isCurrent,
    ),
    last
      ? sql`UPDATE settings SET value = ${json({ after: { placed_at: last.placed_at, id: last.order_id } })} WHERE ${isThere}`
      : sql`DELETE FROM settings WHERE ${isThere}`,
  ]);
}
