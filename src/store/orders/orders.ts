import * as z from "zod";
import { storedBuyer, words } from "../../domain/input/stored-fields.ts";
import { nameReference, type Order, referencesOf, storedOrder } from "../../domain/orders/order.ts";
import type { Mark, OrderState } from "../../domain/orders/order-state.ts";
import { storedCustomer } from "../../domain/people/customer.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { lacking, lastMarkOf, versionOf } from "../audit-trail.ts";
import { returnsBy } from "../claims/returns.ts";
import { byId, fitting, open, readPage, type Stored, sizeOf, whole, withParts } from "../parts.ts";
import { creditBalance } from "../people/credit.ts";
import { docs, each, inSlices, json, rows, type Statement, sql } from "../sql.ts";
import { fileOrders } from "./keys.ts";
import { countLabels } from "./labels.ts";
import { BUYER, BUYER_ID, ORDER_DOC, REPORTS, readOrder } from "./order-rows.ts";

export const orderSubject = (id: string): string => `order:${id}`;

export const ORDER_VERSION = (id: Statement): Statement => versionOf(sql`'order:' || ${id}`);

const CURRENCY = sql`o.doc ->> 'currency'`;

/** An order by its id or number, or by one of its claims. */
export type OrderRef = { order_id: string } | { claim_id: string };

const fileFacts = z.object({
  version: z.number(),
  mark: z.object({ seq: z.number(), operation: z.string() }),
  rewound: z.boolean(),
  customer: storedCustomer.optional(),
  credit: z.number(),
  spent: z.object({ shop: z.number(), shopper: z.number() }),
  paused: z.boolean(),
  overdue: z.boolean(),
  returns: z.number().optional(),
});

/** One statement, so that everything in the file is from the same moment. */
export function loadOrderState(
  db: D1Database,
  ref: OrderRef,
  { day, expected, returnsUntil }: { day: string; expected?: Mark; returnsUntil?: number },
): Promise<OrderState | undefined> {
  const id =
    "claim_id" in ref
      ? sql`SELECT order_id FROM claims WHERE id = ${ref.claim_id}`
      : sql`SELECT order_id FROM order_references WHERE reference = ${nameReference(ref.order_id)}`;
  const spentBy = (spenders: Statement) =>
    sql`(SELECT coalesce(max(spent), 0) FROM budgets WHERE day = ${day} AND spender IN ${spenders} AND currency = (${CURRENCY}))`;
  const flag = (found: Statement) => sql`json(iif(EXISTS (${found}), 'true', 'false'))`;
  const select = sql`
      'reports', ${REPORTS},
      'version', ${ORDER_VERSION(sql`o.id`)},
      'mark', ${lastMarkOf(sql`'order:' || o.id`)},
      'rewound', ${flag(lacking(expected))},
      'customer', json((SELECT doc FROM customers WHERE id = (${BUYER_ID}))),
      'returns', ${returnsUntil === undefined ? sql`NULL` : returnsBy(BUYER, sql`${returnsUntil}`)},
      'credit', ${creditBalance(BUYER_ID, CURRENCY)},
      'spent', json_object('shop', ${spentBy(sql`('shop')`)}, 'shopper', ${spentBy(BUYER)}),
      'paused', ${flag(sql`SELECT 1 FROM settings WHERE name = 'paused' AND value = 'true'`)},
      'overdue', ${flag(sql`SELECT 1 FROM overdue_goods WHERE shopper IN ${BUYER}`)}`;
  return readOrder(db, id, { select, schema: fileFacts });
}

export type StoredOrder = {
  id: string;
  /** Nothing, if it cannot be read. */
  order?: Order;
  version: number;
  /** The currency of its claims, if it has any. */
  claimed_in: string | null;
};

/** Several times what one request can send. */
const MOST_LOADED = 12_000_000;

const STORED = sql`SELECT o.id, o.doc, ${ORDER_VERSION(sql`o.id`)} AS version,
  (SELECT doc ->> 'currency' FROM claims WHERE order_id = o.id AND json_valid(doc) LIMIT 1) AS claimed_in FROM orders o`;

function openStored({ doc, bulk, ...known }: StoredOrder & Stored): StoredOrder {
  try {
    return { ...known, order: open(storedOrder, { doc, bulk }) };
  } catch {
    return known;
  }
}

export async function loadOrders(db: D1Database, ids: string[]): Promise<StoredOrder[]> {
  const statement = sql`${STORED} WHERE o.id IN (SELECT value FROM ${each(ids)})`;
  const found = await whole(db, async () => {
    const some = fitting(await rows<StoredOrder & Stored>(db, statement), sizeOf, MOST_LOADED);
    if (some.more) throw new Refusal(why.storedOrdersTooLarge());
    return some;
  });
  return found.map(openStored);
}

/** In order of id, as many as a page has room for. */
export const ordersAfter = (db: D1Database, id: string, limit: number): Promise<StoredOrder[]> =>
  readPage(db, sql`${STORED} WHERE o.id > ${id} ORDER BY o.id LIMIT ${limit}`, openStored);

export async function ownersOf(db: D1Database, references: string[]): Promise<Map<string, string>> {
  const owned = sql`SELECT * FROM order_references WHERE reference IN (SELECT value FROM ${each(references)})`;
  return new Map(
    (await rows<{ reference: string; order_id: string }>(db, owned)).map((row) => [row.reference, row.order_id]),
  );
}

/** Claims and their keys carry their order's date. */
const redate = (orders: Order[]): Statement[] =>
  [sql`claims`, sql`claim_keys`].flatMap((table) =>
    inSlices(
      orders.map(({ id, placed_at }) => [id, placed_at]),
      (some) =>
        sql`UPDATE ${table} SET placed_at = given.value ->> 1 FROM ${some} given WHERE order_id = given.value ->> 0`,
    ),
  );

export function saveOrders(changes: { before?: Order; after: Order }[]): Statement[] {
  const owned = (order: Order | undefined) => (order ? referencesOf(order).map((it) => json([it, order.id])) : []);
  const was = new Set(changes.flatMap(({ before }) => owned(before)));
  const is = new Set(changes.flatMap(({ after }) => owned(after)));
  const redated = changes.filter(({ before, after }) => before && before.placed_at !== after.placed_at);
  return [
    ...withParts("orders", byId(changes.map(({ after }) => after)), (packed) =>
      inSlices(
        packed,
        (some) => sql`INSERT INTO orders (id, doc) SELECT value ->> 'id', value -> 'doc' FROM ${some}
          WHERE 1 ON CONFLICT (id) DO UPDATE SET doc = excluded.doc`,
      ),
    ),
    ...countLabels(changes),
    ...redate(redated.map(({ after }) => after)),
    ...inSlices(
      [...was.difference(is)],
      (some) => sql`DELETE FROM order_references WHERE reference IN (SELECT value ->> 0 FROM ${some})`,
    ),
    ...inSlices(
      [...is.difference(was)],
      (some) => sql`INSERT INTO order_references (reference, order_id) SELECT value ->> 0, value ->> 1 FROM ${some}`,
    ),
    ...fileOrders(changes),
  ];
}

/** Before an order that cannot be read is saved anew. Its keys are not known, so this reads whole tables. */
export const clearKeys = (order: Order): Statement[] => [
  sql`DELETE FROM order_references WHERE order_id = ${order.id}`,
  sql`DELETE FROM order_keys WHERE order_id = ${order.id}`,
  ...redate([order]),
];

const heading = z.object({ id: z.string(), number: words, customer: storedBuyer.default({}) });

/** Only the name and the buyer of each order that `ids` selects. */
export const headingsOf = (db: D1Database, ids: Statement) =>
  docs(
    db,
    sql`SELECT json_object('id', o.id, 'number', ${ORDER_DOC} -> 'number', 'customer', ${ORDER_DOC} -> 'customer') AS doc
      FROM (${ids}) k CROSS JOIN orders o ON o.id = k.order_id`,
    heading,
  );

export const headingOfClaim = async (db: D1Database, claimId: string) =>
  (await headingsOf(db, sql`SELECT order_id FROM claims WHERE id = ${claimId}`))[0];

export function ordersStartingWith(db: D1Database, prefix: string, limit: number) {
  const from = nameReference(prefix);
  return headingsOf(
    db,
    sql`SELECT DISTINCT order_id FROM order_references WHERE reference >= ${from} AND reference < ${`${from}\u{10ffff}`} LIMIT ${limit}`,
  );
}
