import * as z from "zod";
import type { ClaimStatus } from "../../domain/claims/statuses.ts";
import { nameReference } from "../../domain/orders/order.ts";
import { type ExactClues, exactKeys, nameAtPostcode } from "../../domain/orders/search-keys.ts";
import type { Lookup, Reading } from "../../domain/orders/search-text.ts";
import type { Shopper } from "../../domain/people/contact.ts";
import { each, rows, type Statement, sql, where } from "../sql.ts";
import { withStatus } from "./keys.ts";
import { ORDER_DOC, REPORTS, readOrders } from "./order-rows.ts";
import { headingsOf } from "./orders.ts";
import { IS_FILING } from "./search-pass.ts";

/** Finding orders, newest first. Each search looks under one key, and stops when its page is full. */

export type Place = { placed_at: number; id: string };

export type OrderSearch = ExactClues & {
  /** Every one of these must be the order's buyer. */
  shoppers: Shopper[];
  claim_status?: ClaimStatus;
  /** An id or number. */
  number?: string;
  after?: Place;
};

const isAfter = (place: Place | undefined) =>
  place && sql`(k.placed_at, k.order_id) < (${place.placed_at}, ${place.id})`;

const hasKey = (table: Statement, key: Statement | string) =>
  sql`EXISTS (SELECT 1 FROM ${table} WHERE key = ${key} AND placed_at = k.placed_at AND order_id = k.order_id)`;

const NEWEST_FIRST = sql`ORDER BY k.placed_at DESC, k.order_id DESC`;

const placesOf = (ids: Statement) =>
  sql`SELECT coalesce(${ORDER_DOC} ->> 'placed_at', 0) AS placed_at, id AS order_id FROM orders o WHERE id IN (${ids})`;

/** The key that the fewest orders should have. One for two clues is of no use until every order is filed under it. */
function wayIn(search: OrderSearch): Statement | string | undefined {
  const { shoppers, tracking_number, claim_status } = search;
  const [first] = [...shoppers, ...exactKeys(search)];
  if (!first || shoppers.length || tracking_number) return first;
  const both = nameAtPostcode(search) ?? (claim_status && withStatus(claim_status, first));
  return both ? sql`iif(${IS_FILING}, ${first}, ${both})` : first;
}

/** Selects the `placed_at` and `order_id` of those that match. */
function matching(search: OrderSearch, limit: number): Statement {
  const { shoppers, claim_status, number, after } = search;
  const key = number === undefined ? wayIn(search) : undefined;
  // With no other clue, the few claims in a status are a shorter way in than every order.
  const candidates =
    number !== undefined
      ? placesOf(sql`SELECT order_id FROM order_references WHERE reference = ${nameReference(number)}`)
      : !key && claim_status
        ? sql`SELECT order_id, placed_at FROM claims WHERE status = ${claim_status}`
        : sql`SELECT order_id, placed_at FROM order_keys WHERE key = ${key ?? "all"}`;
  const conditions = where(
    ...[...shoppers, ...exactKeys(search)].map((other) => (other === key ? "" : hasKey(sql`order_keys`, other))),
    claim_status && sql`EXISTS (SELECT 1 FROM claims WHERE order_id = k.order_id AND +status = ${claim_status})`,
    isAfter(after),
  );
  return sql`SELECT DISTINCT k.placed_at, k.order_id FROM (${candidates}) k ${conditions} ${NEWEST_FIRST} LIMIT ${limit}`;
}

const listOrders = (db: D1Database, page: (limit: number) => Statement, limit: number) =>
  readOrders(db, page, limit, {
    select: sql`'placed_at', k.placed_at, 'reports', ${REPORTS}`,
    schema: z.object({ placed_at: z.number() }),
  });

export const searchOrders = (db: D1Database, search: OrderSearch, limit: number) =>
  listOrders(db, (most) => matching(search, most), limit);

export const latestOrders = (db: D1Database, shoppers: Shopper[], limit: number) =>
  headingsOf(db, matching({ shoppers }, limit));

/** Selects a page for each reading, from `order_keys` or `claim_keys`. */
function underReadings(table: Statement, readings: Reading[], after: Place | undefined, limit: number): Statement {
  const hasTheRest = sql`(json_array_length(reading.value) = 1
    OR NOT EXISTS (SELECT 1 FROM json_each(reading.value) other WHERE NOT ${hasKey(table, sql`other.value`)}))`;
  return sql`SELECT hit.value ->> 0 AS placed_at, hit.value ->> 1 AS order_id FROM ${each(readings)} reading,
    json_each((SELECT json_group_array(json_array(placed_at, order_id)) FROM (SELECT DISTINCT k.placed_at, k.order_id FROM ${table} k
      ${where(sql`k.key = reading.value ->> 0`, isAfter(after), hasTheRest)} ${NEWEST_FIRST} LIMIT ${limit}))) hit`;
}

/** Those that match any of the readings. */
export const ordersUnder = (db: D1Database, readings: Reading[], after: Place | undefined, limit: number) =>
  listOrders(
    db,
    (most) => sql`${underReadings(sql`order_keys`, readings, after, most)}
      UNION ${underReadings(sql`claim_keys`, readings, after, most)} ORDER BY 1 DESC, 2 DESC LIMIT ${most}`,
    limit,
  );

/** Those that have one of the references, or one of the claims. */
export function ordersNamed(db: D1Database, { references, claim_ids }: Lookup, limit: number) {
  const ids = sql`SELECT order_id FROM order_references WHERE reference IN (SELECT value FROM ${each(references)})
    UNION SELECT order_id FROM claims WHERE id IN (SELECT value FROM ${each(claim_ids)})`;
  return listOrders(db, (most) => sql`${placesOf(ids)} ORDER BY 1 DESC, 2 DESC LIMIT ${most}`, limit);
}

export const isFiling = async (db: D1Database): Promise<boolean> =>
  (await rows(db, sql`SELECT 1 WHERE ${IS_FILING}`)).length > 0;
