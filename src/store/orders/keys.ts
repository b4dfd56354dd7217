import type { Claim } from "../../domain/claims/claim.ts";
import { CLAIM_STATUSES, type ClaimStatus } from "../../domain/claims/statuses.ts";
import type { Order } from "../../domain/orders/order.ts";
import { buyerKeys, keysOfClaim, keysOfOrder } from "../../domain/orders/search-keys.ts";
import { each, inSlices, type Statement, sql } from "../sql.ts";
import type { Opened } from "./order-rows.ts";

/** Keeps `order_keys` and `claim_keys` in step with orders and their claims. */

type Change = { before?: Order; after: Order };
type Row = [key: string, placed_at: number, order_id: string];

const rowsOf = (order: Order, keys: string[]): Row[] => keys.map((key) => [key, order.placed_at, order.id]);

function moved(changes: Change[], keysOf: (order: Order) => string[]): { gone: Row[]; added: Row[] } {
  const moves = changes.map(({ before, after }) => {
    const [was, is] = [before ? keysOf(before) : [], keysOf(after)];
    const kept = before?.placed_at === after.placed_at ? was.filter((key) => is.includes(key)) : [];
    const others = (keys: string[]) => keys.filter((key) => !kept.includes(key));
    return { gone: before ? rowsOf(before, others(was)) : [], added: rowsOf(after, others(is)) };
  });
  return { gone: moves.flatMap(({ gone }) => gone), added: moves.flatMap(({ added }) => added) };
}

const ALWAYS = sql`1`;

const addKeys = (rows: Row[], when = ALWAYS) =>
  inSlices(
    rows,
    (some) => sql`INSERT OR IGNORE INTO order_keys (key, placed_at, order_id)
      SELECT value ->> 0, value ->> 1, value ->> 2 FROM ${some} WHERE ${when}`,
  );

/** An order with a claim in this status, under its buyer's name or its postcode. */
export const withStatus = (status: Statement | ClaimStatus, key: Statement | string): Statement =>
  sql`('status:' || ${status} || ' ' || ${key})`;

const addStatuses = (rows: Row[], when = ALWAYS) =>
  inSlices(
    rows,
    (some) => sql`INSERT OR IGNORE INTO order_keys (key, placed_at, order_id)
      SELECT ${withStatus(sql`c.status`, sql`(k.value ->> 0)`)}, k.value ->> 1, c.order_id
      FROM ${some} k CROSS JOIN claims c ON c.order_id = k.value ->> 2 WHERE ${when}`,
  );

const dropStatuses = (rows: Row[], statuses: readonly ClaimStatus[], when = ALWAYS) =>
  inSlices(
    rows,
    (some) => sql`DELETE FROM order_keys WHERE (key, placed_at, order_id) IN (
      SELECT ${withStatus(sql`s.value`, sql`(k.value ->> 0)`)}, k.value ->> 1, k.value ->> 2
      FROM ${some} k CROSS JOIN ${each([...statuses])} s WHERE ${when})`,
  );

export function fileOrders(changes: Change[]): Statement[] {
  const keys = moved(changes, keysOfOrder);
  const buyers = moved(changes, buyerKeys);
  return [
    ...inSlices(
      keys.gone,
      (some) => sql`DELETE FROM order_keys
        WHERE (key, placed_at, order_id) IN (SELECT value ->> 0, value ->> 1, value ->> 2 FROM ${some})`,
    ),
    ...addKeys(keys.added),
    ...dropStatuses(buyers.gone, CLAIM_STATUSES),
    ...addStatuses(buyers.added),
  ];
}

const addClaimKeys = (rows: [...Row, claim_id: string][], when = ALWAYS) =>
  inSlices(
    rows,
    (some) => sql`INSERT OR IGNORE INTO claim_keys (key, placed_at, order_id, claim_id)
      SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM ${some} WHERE ${when}`,
  );

const claimRows = (order: Order, claim: Claim) =>
  rowsOf(order, keysOfClaim(claim)).map((row): [...Row, string] => [...row, claim.id]);

function refileStatus(order: Order, before: Claim | undefined): Statement[] {
  const rows = rowsOf(order, buyerKeys(order));
  const isLeft = sql`NOT EXISTS (SELECT 1 FROM claims WHERE order_id = ${order.id} AND +status = s.value)`;
  return [...(before ? dropStatuses(rows, [before.status], isLeft) : []), ...addStatuses(rows)];
}

/** After a step of the claim is saved. */
export function fileClaim(order: Order, before: Claim | undefined, after: Claim): Statement[] {
  const [was, is] = [before ? claimRows(order, before) : [], claimRows(order, after)];
  const dropped = was.length
    ? [sql`DELETE FROM claim_keys WHERE order_id = ${order.id} AND claim_id = ${after.id}`]
    : [];
  return [
    ...(before?.status === after.status ? [] : refileStatus(order, before)),
    ...(was.join() === is.join() ? [] : [...dropped, ...addClaimKeys(is)]),
  ];
}

/** Adds whatever keys these orders and their claims lack, provided that `when` holds. */
export const fileAgain = (stored: Opened[], when: Statement): Statement[] => [
  ...addKeys(
    stored.flatMap(({ order }) => rowsOf(order, keysOfOrder(order))),
    when,
  ),
  ...addStatuses(
    stored.flatMap(({ order, claims }) => (claims.length ? rowsOf(order, buyerKeys(order)) : [])),
    when,
  ),
  ...addClaimKeys(
    stored.flatMap(({ order, claims }) => claims.flatMap((claim) => claimRows(order, claim))),
    when,
  ),
];
