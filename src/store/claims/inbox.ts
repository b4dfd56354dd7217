import * as z from "zod";
import type { Queue } from "../../domain/claims/queues.ts";
import type { ClaimStatus } from "../../domain/claims/statuses.ts";
import { storedCustomer } from "../../domain/people/customer.ts";
import { BUYER, BUYER_ID, type Opened, ORDER_DOC, REPORTS, readOrder, readOrders } from "../orders/order-rows.ts";
import { ORDER_VERSION } from "../orders/orders.ts";
import { rows, type Statement, sql, where } from "../sql.ts";
import { returnsBy } from "./returns.ts";

/** What waits for a person. No query here reads more as the shop grows. */

/** Counts stop here, and are shown as "99+". */
export const COUNT_CAP = 100;

const capped = (found: Statement) => sql`(SELECT count(*) FROM (${found} LIMIT ${COUNT_CAP}))`;

export type Backlog = Record<Queue | "tickets" | "paused", number>;

export async function loadBacklog(db: D1Database): Promise<Backlog> {
  const [backlog] = await rows<Backlog>(
    db,
    sql`SELECT ${capped(sql`SELECT 1 FROM claims WHERE queue = 'decision'`)} AS decision,
      ${capped(sql`SELECT 1 FROM claims WHERE queue = 'shipment'`)} AS shipment,
      ${capped(sql`SELECT 1 FROM claims WHERE queue = 'goods'`)} AS goods,
      ${capped(sql`SELECT 1 FROM tickets WHERE status = 'open'`)} AS tickets,
      EXISTS (SELECT 1 FROM settings WHERE name = 'paused' AND value = 'true') AS paused`,
  );
  if (!backlog) throw new Error("The backlog gave no row");
  return backlog;
}

const CLAIM_ROWS = sql`SELECT seq, id, order_id, queued_at, urgency, held, assignee FROM claims`;

/** Each has an index for every filter. `rank` is what comes before the time. */
const SORTS = {
  urgent: { rank: sql`urgency`, descends: false },
  oldest: { rank: undefined, descends: false },
  newest: { rank: undefined, descends: true },
  largest: { rank: sql`held`, descends: true },
};

export type Sort = keyof typeof SORTS;
export const CLAIM_SORTS = Object.keys(SORTS) as Sort[];

/** An `assignee` is an email, or "nobody". */
export type Listing = { queue: Queue; status?: ClaimStatus; assignee?: string; sort: Sort };

const waitingFacts = z.object({
  claim_id: z.string(),
  version: z.number(),
  assignee: z.string().optional(),
  /** Where it stands in the list, for the next page to go on from. */
  place: z.array(z.number()),
});

export type Waiting = z.infer<typeof waitingFacts>;

const WAITING = sql`'claim_id', k.id, 'assignee', k.assignee, 'reports', ${REPORTS}, 'version', ${ORDER_VERSION(sql`o.id`)}`;

export function listWaiting(db: D1Database, listing: Listing, after: number[] | undefined, limit: number) {
  const { queue, status, assignee, sort } = listing;
  const { rank, descends } = SORTS[sort];
  const [beyond, way] = descends ? [sql`<`, sql`DESC`] : [sql`>`, sql`ASC`];
  const [first, since, seq] = after ?? [];
  const chosen = where(
    sql`queue = ${queue}`,
    status && sql`status = ${status}`,
    assignee && sql`assignee IS ${assignee === "nobody" ? undefined : assignee}`,
    after &&
      (rank
        ? sql`(${rank}, queued_at, seq) ${beyond} (${first}, ${since}, ${seq})`
        : sql`(queued_at, seq) ${beyond} (${since}, ${seq})`),
  );
  const order = sql`${rank ? sql`${rank} ${way},` : sql``} queued_at ${way}, seq ${way}`;
  return readOrders(db, (most) => sql`${CLAIM_ROWS} ${chosen} ORDER BY ${order} LIMIT ${most}`, limit, {
    schema: waitingFacts,
    select: sql`${WAITING}, 'place', json_array(${rank ?? 0}, k.queued_at, k.seq)`,
  });
}

const caseFacts = waitingFacts.omit({ place: true }).extend({
  /** Of the buyer's other recent orders. */
  history: z.object({ orders: z.number(), claims: z.number(), paid: z.number(), rejected: z.number() }),
});

export type Case = z.infer<typeof caseFacts> & Opened;

const RECENT_ORDERS = 20;

const OTHER_ORDERS = sql`SELECT order_id FROM order_keys WHERE order_id != o.id AND key = coalesce(
  'id:' || (${ORDER_DOC} ->> '$.customer.id'), 'email:' || (${ORDER_DOC} ->> '$.customer.email'),
  'phone:' || (${ORDER_DOC} ->> '$.customer.phone'))
  ORDER BY placed_at DESC LIMIT ${RECENT_ORDERS}`;

const CASE = {
  schema: caseFacts,
  select: sql`${WAITING},
    'history', json((SELECT json_object('orders', (SELECT count(*) FROM (${OTHER_ORDERS})), 'claims', count(*),
      'paid', count(*) FILTER (WHERE status = 'succeeded' AND held > 0), 'rejected', count(*) FILTER (WHERE status = 'rejected'))
      FROM claims WHERE order_id IN (${OTHER_ORDERS})))`,
};

export const loadCase = (db: D1Database, claimId: string): Promise<Case | undefined> =>
  readOrder(db, sql`${CLAIM_ROWS} WHERE id = ${claimId}`, CASE);

/** The newest event that staff should hear of. */
export async function latestCallForStaff(db: D1Database): Promise<number> {
  const latest = sql`SELECT max(seq) AS seq FROM events WHERE (data ->> 'needs_staff') IS NOT NULL`;
  return (await rows<{ seq: number | null }>(db, latest))[0]?.seq ?? 0;
}

const WHICH = {
  select: sql`'reports', ${REPORTS}, 'claim_id', k.id`,
  schema: z.object({ claim_id: z.string() }),
};

/** Newest first, each with its order, its buyer's record and, if they are to be `counted`, their returns before it. */
export function recentClaims(db: D1Database, limit: number, counted: boolean) {
  const before = sql`(SELECT iif(json_valid(doc), doc ->> 'created_at', 0) - 1 FROM claims WHERE seq = k.seq)`;
  return readOrders(db, (most) => sql`${CLAIM_ROWS} ORDER BY seq DESC LIMIT ${most}`, limit, {
    select: sql`${WHICH.select}, 'returns', ${counted ? returnsBy(BUYER, before) : sql`NULL`},
      'customer', json((SELECT doc FROM customers WHERE id = (${BUYER_ID}) AND json_valid(doc)))`,
    schema: WHICH.schema.extend({ returns: z.number().optional(), customer: storedCustomer.optional() }),
  });
}
