import * as z from "zod";
import type { Claim } from "../../domain/claims/claim.ts";
import { contactOf, type Shopper } from "../../domain/people/contact.ts";
import { chatsOf } from "../chats.ts";
import { PARCEL_REPORTS, readOrders } from "../orders/order-rows.ts";
import { headingsOf, ORDER_VERSION } from "../orders/orders.ts";
import { byId, dropStaleParts, withParts } from "../parts.ts";
import { batch, each, inSlices, json, rows, type Statement, sql } from "../sql.ts";
import { readTickets } from "../tickets/tickets.ts";

/** Finding and removing one person. It is rare, so some of these read a whole table. */

const among = (values: unknown[]) => sql`(SELECT value FROM ${each(values)})`;

export async function buyersOf(db: D1Database, shoppers: Shopper[]) {
  const slices = inSlices(
    shoppers,
    (keys) => sql`SELECT DISTINCT order_id FROM order_keys WHERE key IN (SELECT value FROM ${keys})`,
  );
  const found = await Promise.all(slices.map((ids) => headingsOf(db, ids)));
  return [...new Map(found.flat().map((order) => [order.id, order])).values()];
}

/** The first of these orders, in their order, as many as there is room for. Each has its carriers' dates in it. */
export async function loadWithClaims(db: D1Database, ids: string[]) {
  const page = (most: number) => sql`SELECT value AS order_id FROM ${each(ids)} LIMIT ${most}`;
  const found = await readOrders(db, page, ids.length, {
    select: sql`'version', ${ORDER_VERSION(sql`o.id`)}, 'reports', ${PARCEL_REPORTS}`,
    schema: z.object({ version: z.number() }),
  });
  return found.map((entry) => {
    if (!entry.order) throw entry.fault;
    return entry;
  });
}

const onOrders = (ids: Statement) => sql`order_id IN (SELECT value FROM ${ids})`;

type Person = { shoppers: Shopper[]; account?: string };

const buyerOn = (orderId: Statement, field: string) =>
  sql`(SELECT iif(json_valid(doc), doc ->> ${`$.customer.${field}`}, NULL) FROM orders WHERE id = ${orderId})`;

/**
 * Of a list of `[shopper, contact]`. A ticket stays hers when its order passes to another buyer. But people share
 * contacts, so one that another account has on an order is left alone, as that order is.
 */
function fromShoppers(pairs: Statement, account: string | undefined): Statement {
  const keys = sql`(SELECT value ->> 0 FROM ${pairs})`;
  const isAnothers = sql`EXISTS (SELECT 1 FROM ticket_readers WHERE ticket_seq = t.seq AND ${
    account
      ? sql`shopper GLOB 'id:*' AND shopper != ${`id:${account}`}`
      : sql`shopper = 'id:' || ${buyerOn(sql`t.order_id`, "id")}`
  })`;
  const isReader = sql`EXISTS (SELECT 1 FROM ticket_readers
    WHERE ticket_seq = t.seq AND shopper IN ('email:' || (doc ->> 'callback'), 'phone:' || (doc ->> 'callback')))`;
  return sql`((seq IN (SELECT ticket_seq FROM ticket_readers WHERE shopper IN ${keys}) AND (order_id IS NULL OR NOT ${isAnothers}))
    OR seq IN (SELECT ticket_seq FROM ticket_people WHERE shopper IN ${keys})
    OR ((doc ->> 'callback') IN (SELECT value ->> 1 FROM ${pairs}) AND NOT ${isReader}))`;
}

const withContacts = (shoppers: Shopper[]) => shoppers.map((shopper) => [shopper, contactOf(shopper)]);

/** How many tickets are theirs, and which chats. */
export async function conversationsOf(db: D1Database, orderIds: string[], { shoppers, account }: Person) {
  const conditions = [
    ...inSlices(orderIds, onOrders),
    ...inSlices(withContacts(shoppers), (pairs) => fromShoppers(pairs, account)),
  ];
  const found = await batch<{ seq?: number; chat_id?: string }>(db, [
    ...conditions.map((theirs) => sql`SELECT seq FROM tickets t WHERE ${theirs}`),
    ...chatsOf(shoppers),
  ]);
  return {
    tickets: new Set(found.flat().flatMap(({ seq }) => seq ?? [])).size,
    chats: new Set(found.flat().flatMap(({ chat_id }) => chat_id ?? [])),
  };
}

/** Oldest first. */
export const ticketsOf = (
  db: D1Database,
  orderIds: string[],
  { shoppers, account }: Person,
  after: number,
  limit: number,
) =>
  readTickets(
    db,
    sql`WHERE (${onOrders(each(orderIds))} OR ${fromShoppers(each(withContacts(shoppers)), account)}) AND +seq > ${after}
      ORDER BY +seq LIMIT ${limit}`,
  );

export const replaceClaims = (claims: Claim[]): Statement[] =>
  withParts("claims", byId(claims), (packed) =>
    inSlices(
      packed,
      (some) =>
        sql`UPDATE claims SET doc = given.value -> 'doc' FROM ${some} given WHERE claims.id = given.value ->> 'id'`,
    ),
  );

const ENDED = sql`status = iif(status = 'queued', 'failed', iif(status IN ('sending', 'checking'), 'unknown', status)), due_at = NULL`;

/** Any that has not gone never will, unless it is about a claim. That goes without the person: the shop's books depend on it. */
function forgetEvents(theirs: Statement): Statement[] {
  const owed = sql`(due_at IS NOT NULL AND (doc ->> 'claim_id') IS NOT NULL)`;
  return [
    sql`UPDATE outbox SET ${ENDED}, doc = json_remove(doc, '$.data', '$.parts')
      WHERE kind = 'event' AND ${theirs} AND NOT ${owed}`,
    sql`UPDATE outbox SET doc = json_remove(doc, '$.data.message', '$.data.shipping_address', '$.data.carrier', '$.data.tracking_number',
        '$.data.replacement', '$.data.label', '$.data.receipts', '$.data.postage')
      WHERE kind = 'event' AND ${theirs} AND ${owed}`,
  ];
}

/** What is stored beside these claims of one order. The parcels that are `kept` are somebody else's. */
export function forgetClaims(orderId: string, claimIds: string[], kept: string[]): Statement[] {
  const jobs = sql`(order_id = ${orderId} AND (doc ->> 'claim_id') IN ${among(claimIds)})`;
  return [
    ...forgetEvents(jobs),
    sql`DELETE FROM outbox WHERE ${jobs} AND +kind = 'parcel'`,
    dropStaleParts("outbox", sql`SELECT id FROM outbox WHERE order_id = ${orderId}`),
    sql`DELETE FROM trackers WHERE order_id = ${orderId} AND number NOT IN ${among(kept)}`,
    ...[sql`claim_keys`, sql`claim_notes`, sql`photo_keys`].map(
      (table) => sql`DELETE FROM ${table} WHERE order_id = ${orderId} AND claim_id IN ${among(claimIds)}`,
    ),
    sql`DELETE FROM former_buyers WHERE claim_id IN ${among(claimIds)}`,
  ];
}

/** Messages and events lose their words, and no message that has not gone ever will. */
export function forgetTraces(orderIds: string[], shoppers: Shopper[], ticketSeqs: number[]): Statement[] {
  const contacts = among(shoppers.map(contactOf));
  const ids = among(shoppers.filter((shopper) => !contactOf(shopper)).map((shopper) => shopper.slice("id:".length)));
  const theirs = sql`(order_id IN ${among(orderIds)}
    OR (order_id IS NULL AND ((doc ->> 'to') IN ${contacts} OR (doc ->> '$.data.customer_id') IN ${ids})))`;
  // A reply can go to a callback, which is no contact of theirs on file.
  const reply = sql`EXISTS (SELECT 1 FROM tickets t WHERE t.seq IN ${among(ticketSeqs)} AND outbox.id GLOB t.id || '_m*')`;
  const onFormerOrder = sql`((doc ->> 'to') IN ${contacts}
    AND (doc ->> 'to') IS NOT ${buyerOn(sql`outbox.order_id`, "email")} AND (doc ->> 'to') IS NOT ${buyerOn(sql`outbox.order_id`, "phone")})`;
  return [
    sql`UPDATE outbox SET ${ENDED}, doc = json_object('id', id, 'to', '', 'subject', '', 'text', '')
      WHERE kind = 'message' AND (${theirs} OR ${onFormerOrder} OR (id GLOB 'tkt_*' AND ${reply}))`,
    ...forgetEvents(theirs),
    sql`DELETE FROM outbox WHERE order_id IN ${among(orderIds)} AND +kind = 'parcel'`,
    sql`DELETE FROM claim_keys WHERE order_id IN ${among(orderIds)}`,
    sql`DELETE FROM trackers WHERE order_id IN ${among(orderIds)}`,
    sql`DELETE FROM claim_notes WHERE order_id IN ${among(orderIds)}`,
    sql`DELETE FROM photo_keys WHERE order_id IN ${among(orderIds)}`,
    sql`DELETE FROM former_buyers WHERE claim_id IN (SELECT id FROM claims WHERE order_id IN ${among(orderIds)})`,
    dropStaleParts("outbox", sql`SELECT id FROM outbox WHERE order_id IN ${among(orderIds)}`),
    sql`DELETE FROM ticket_readers WHERE ticket_seq IN ${among(ticketSeqs)}`,
    sql`DELETE FROM ticket_people WHERE ticket_seq IN ${among(ticketSeqs)}`,
    sql`DELETE FROM credentials WHERE shopper IN ${among(shoppers)}`,
    sql`DELETE FROM chat_people WHERE shopper IN ${among(shoppers)}`,
    sql`DELETE FROM budgets WHERE spender IN ${among(shoppers)}`,
    sql`DELETE FROM overdue_goods WHERE shopper IN ${among(shoppers)}`,
  ];
}

/** The account's store credit and trail go on under the alias. Its id is remembered only as a hash. */
export const forgetAccount = (id: string, alias: string, hash: string, now: number): Statement[] => [
  sql`UPDATE customers SET id = ${alias}, email = NULL, phone = NULL, address_change = NULL,
    doc = ${json({ id: alias, payment_methods: [] })} WHERE id = ${id}`,
  sql`DELETE FROM customer_tags WHERE customer_id = ${id}`,
  sql`UPDATE credit_entries SET customer_id = ${alias}, note = NULL,
    id = iif(id = 'opening:' || customer_id, 'opening:' || ${alias}, id)
    WHERE customer_id = ${id}`,
  sql`UPDATE events SET subject = 'customer:' || ${alias} WHERE subject = 'customer:' || ${id}`,
  sql`INSERT OR REPLACE INTO erased_customers (hash, at) VALUES (${hash}, ${now})`,
  sql`INSERT OR IGNORE INTO erased_aliases (hash, alias) VALUES (${hash}, ${alias})`,
];

export const rememberContacts = (hashes: string[], now: number): Statement =>
  sql`INSERT OR REPLACE INTO erased_contacts (hash, at) SELECT value, ${now} FROM ${each(hashes)}`;

/** When it was erased and, for an account, the alias that it goes on under, if that was kept. */
export type Erased = { at: number; alias?: string };

export async function erasedAmong(
  db: D1Database,
  ids: string[],
  contacts: string[] = [],
): Promise<Map<string, Erased>> {
  const found = await rows<{ hash: string; at: number; alias: string | null }>(
    db,
    sql`SELECT hash, at, alias FROM erased_customers LEFT JOIN erased_aliases USING (hash) WHERE hash IN ${among(ids)}
      UNION ALL SELECT hash, at, NULL FROM erased_contacts WHERE hash IN ${among(contacts)}`,
  );
  return new Map(found.map(({ hash, at, alias }) => [hash, { at, alias: alias ?? undefined }]));
}
