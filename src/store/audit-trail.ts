import * as z from "zod";
import type { AuditEvent, StoredEvent } from "../domain/audit-event.ts";
import { words } from "../domain/input/stored-fields.ts";
import type { Mark } from "../domain/orders/order-state.ts";
import { KEY_ROLES } from "../domain/people/caller.ts";
import { docs, each, type Paging, rows, type Statement, sql, where } from "./sql.ts";

export const versionOf = (subject: string | Statement): Statement =>
  sql`(SELECT coalesce(max(version), 0) FROM events WHERE subject = ${subject})`;

export const addEvents = (events: AuditEvent[], operation: string, at: number): Statement => sql`
  INSERT INTO events (subject, version, operation, type, order_id, actor, data, at)
  SELECT value ->> 'subject', value ->> 'version', ${operation}, value ->> 'type', value ->> 'order_id',
    value -> 'actor', value -> 'data', ${at}
  FROM ${each(events)} RETURNING seq`;

/** Which operation took this version of the subject, if any has. */
export async function markAt(db: D1Database, { subject, version }: AuditEvent): Promise<Mark | undefined> {
  const found = sql`SELECT seq, operation FROM events WHERE subject = ${subject} AND version = ${version}`;
  return (await rows<Mark>(db, found))[0];
}

export const lastMarkOf = (subject: Statement): Statement =>
  sql`json((SELECT json_object('seq', seq, 'operation', operation) FROM events WHERE subject = ${subject} ORDER BY version DESC LIMIT 1))`;

/** Finds a row if there is a mark, and the database lacks it. */
export const lacking = (mark: Mark | undefined): Statement =>
  sql`SELECT 1 WHERE ${!!mark} AND NOT EXISTS (SELECT 1 FROM events WHERE seq = ${mark?.seq} AND operation = ${mark?.operation})`;

export const storedActor = z.object({
  role: z.enum([...KEY_ROLES, "shopper", "system"]),
  id: z.string(),
  name: z.string(),
  person: words,
});

const storedEvent: z.ZodType<StoredEvent> = z.object({
  seq: z.number(),
  subject: z.string(),
  version: z.number(),
  type: z.string(),
  order_id: words,
  actor: storedActor,
  data: z.record(z.string(), z.unknown()),
  at: z.number(),
});

const EVENT = sql`json_object('seq', seq, 'subject', subject, 'version', version, 'type', type, 'order_id', order_id,
  'actor', json(actor), 'data', json(data), 'at', at) AS doc`;

export const latestEvent = async (db: D1Database, subject: string): Promise<StoredEvent | undefined> =>
  (await historyOf(db, subject, 1))[0];

export const listEvents = (db: D1Database, orderId: string | undefined, { before, limit }: Paging) =>
  docs(
    db,
    sql`SELECT ${EVENT} FROM events ${where(orderId && sql`order_id = ${orderId}`, before && sql`seq < ${before}`)}
      ORDER BY seq DESC LIMIT ${limit}`,
    storedEvent,
  );

/** Newest first. */
export const eventsOfClaim = (db: D1Database, orderId: string, claimId: string, limit: number) =>
  docs(
    db,
    sql`SELECT ${EVENT} FROM events WHERE order_id = ${orderId} AND data ->> 'claim_id' = ${claimId}
      ORDER BY seq DESC LIMIT ${limit}`,
    storedEvent,
  );

/** Newest first. */
export const historyOf = (db: D1Database, subject: string, limit: number, before = Number.MAX_SAFE_INTEGER) =>
  docs(
    db,
    sql`SELECT ${EVENT} FROM events WHERE subject = ${subject} AND version < ${before}
      ORDER BY version DESC LIMIT ${limit}`,
    storedEvent,
  );

export async function readVersion(db: D1Database, subject: string): Promise<number> {
  return (await rows<{ version: number }>(db, sql`SELECT ${versionOf(subject)} AS version`))[0]?.version ?? 0;
}
