import { type Claim, isHolding } from "../../domain/claims/claim.ts";
import { queuedAt, queueOf, urgencyOf } from "../../domain/claims/queues.ts";
import type { ClaimStatus } from "../../domain/claims/statuses.ts";
import { storedClaim } from "../../domain/claims/stored-claim.ts";
import type { Shopper } from "../../domain/people/contact.ts";
import { ORDER_VERSION } from "../orders/orders.ts";
import { byId, open, readAll, readPage, withParts } from "../parts.ts";
import { each, json, type Numbered, type Paging, rows, type Statement, sql, where } from "../sql.ts";

/** With a `ceiling`, the database itself refuses a claim that would hold more than that together with the others. */
export function saveClaim(claim: Claim, dueAt: number | undefined, ceiling?: number): Statement[] {
  const held = isHolding(claim) ? claim.amount : 0;
  const save = ({
    doc,
  }: {
    doc: object;
  }) => sql`INSERT INTO claims (id, order_id, placed_at, status, held, headroom, due_at, queue, queued_at, urgency, doc)
    VALUES (${claim.id}, ${claim.order_id}, (SELECT doc ->> 'placed_at' FROM orders WHERE id = ${claim.order_id}),
      ${claim.status}, ${held},
      ${ceiling} - ${held} - (SELECT coalesce(sum(held), 0) FROM claims WHERE order_id = ${claim.order_id} AND id != ${claim.id}),
      ${dueAt}, ${queueOf(claim)}, ${queuedAt(claim)}, ${urgencyOf(claim)}, ${json(doc)})
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, held = excluded.held, due_at = excluded.due_at,
      queue = excluded.queue, queued_at = excluded.queued_at, urgency = excluded.urgency, doc = excluded.doc`;
  return withParts("claims", byId([claim]), (packed) => packed.map(save));
}

export const markOverdue = (claimId: string, shoppers: Shopper[]): Statement =>
  sql`INSERT OR IGNORE INTO overdue_goods (shopper, claim_id) SELECT value, ${claimId} FROM ${each(shoppers)}`;

export const clearOverdue = (claimId: string): Statement => sql`DELETE FROM overdue_goods WHERE claim_id = ${claimId}`;

export type ClaimFilter = { order_id?: string; status?: ClaimStatus };

/** A claim that cannot be read keeps its place, with its `fault`. */
export type ListedClaim = Numbered<{ id: string; version: number; claim?: Claim; fault?: unknown }>;

export const listClaims = (db: D1Database, { order_id, status }: ClaimFilter, { before, limit }: Paging) =>
  readPage<ListedClaim, ListedClaim>(
    db,
    sql`SELECT c.seq, c.id, c.doc, ${ORDER_VERSION(sql`c.order_id`)} AS version FROM claims c
      ${where(order_id && sql`c.order_id = ${order_id}`, status && sql`c.status = ${status}`, before && sql`c.seq < ${before}`)}
      ORDER BY c.seq DESC LIMIT ${limit}`,
    ({ seq, id, version, ...row }) => {
      try {
        return { seq, id, version, claim: open(storedClaim, row) };
      } catch (fault) {
        return { seq, id, version, fault };
      }
    },
  );

async function claimsWhere(db: D1Database, condition: Statement): Promise<Claim[]> {
  return (await readAll(db, sql`SELECT doc FROM claims WHERE ${condition}`)).map((row) => open(storedClaim, row));
}

export const loadClaim = async (db: D1Database, id: string): Promise<Claim | undefined> =>
  (await claimsWhere(db, sql`id = ${id}`))[0];

export const loadClaims = (db: D1Database, ids: string[]): Promise<Claim[]> =>
  claimsWhere(db, sql`id IN (SELECT value FROM ${each(ids)})`);

export const claimsToShip = (db: D1Database, orderIds: string[]): Promise<Claim[]> =>
  claimsWhere(db, sql`order_id IN (SELECT value FROM ${each(orderIds)}) AND +status = 'awaiting_shipment'`);

export async function dueClaimIds(db: D1Database, now: number, limit: number): Promise<string[]> {
  const due = sql`SELECT id FROM claims WHERE due_at <= ${now} ORDER BY due_at LIMIT ${limit}`;
  return (await rows<{ id: string }>(db, due)).map(({ id }) => id);
}

/** With `seenVersion`, only if its order has not changed since. */
export const postponeClaim = (id: string, dueAt: number | undefined, seenVersion?: number): Statement =>
  sql`UPDATE claims SET due_at = ${dueAt} WHERE id = ${id} AND coalesce(${ORDER_VERSION(sql`claims.order_id`)} = ${seenVersion}, 1)`;
