import type { Shopper } from "../../domain/people/contact.ts";
import { kindOf, storedTicket, type Ticket, ticketDueAt, urgencyOf } from "../../domain/tickets/ticket.ts";
import { versionOf } from "../audit-trail.ts";
import { byId, open, readPage, withParts } from "../parts.ts";
import { each, json, type Listed, type Numbered, type Paging, rows, type Statement, sql, where } from "../sql.ts";

export const ticketSubject = (id: string): string => `ticket:${id}`;

/** With a `recheck`, something has happened that it does not show yet. */
export type TicketState = Numbered<{ ticket: Ticket; version: number; recheck?: number }>;

/** The tickets that `rest` chooses. It is the part of the statement from `WHERE` on. */
export const readTickets = (db: D1Database, rest: Statement): Promise<Listed<TicketState>> =>
  readPage<Numbered<{ version: number; assignee: string | null; recheck: number | null }>, TicketState>(
    db,
    sql`SELECT t.seq, t.doc, t.assignee, t.recheck, ${versionOf(sql`'ticket:' || t.id`)} AS version FROM tickets t ${rest}`,
    (row) => ({
      seq: row.seq,
      version: row.version,
      recheck: row.recheck ?? undefined,
      // The column has the last word, since `unassignTickets` cannot reach into a large ticket's parts.
      ticket: { ...open(storedTicket, row), assignee: row.assignee ?? undefined },
    }),
  );

/** A ticket by its id, or the open one on a topic. */
export async function loadTicket(
  db: D1Database,
  ref: { id: string } | { topic: string },
): Promise<TicketState | undefined> {
  const matches = "id" in ref ? sql`id = ${ref.id}` : sql`topic = ${ref.topic} AND status != 'closed'`;
  return (await readTickets(db, sql`WHERE ${matches}`))[0];
}

/** Whether it is closed, and another is open on its topic. */
export const isTopicTaken = async (db: D1Database, { topic, status }: Ticket): Promise<boolean> =>
  status === "closed" &&
  (await rows(db, sql`SELECT 1 FROM tickets WHERE topic = ${topic} AND status != 'closed'`)).length > 0;

export const saveTicket = (ticket: Ticket): Statement[] => [
  ...withParts("tickets", byId([ticket]), (packed) =>
    packed.map(
      ({ doc }) => sql`INSERT INTO tickets (id, topic, order_id, status, due_at, kind, assignee, urgency, doc)
    VALUES (${ticket.id}, ${ticket.topic}, ${ticket.order_id}, ${ticket.status}, ${ticketDueAt(ticket)},
      ${kindOf(ticket)}, ${ticket.assignee}, ${urgencyOf(ticket)}, ${json(doc)})
    ON CONFLICT (id) DO UPDATE SET topic = excluded.topic, order_id = excluded.order_id, status = excluded.status,
      due_at = excluded.due_at, kind = excluded.kind, assignee = excluded.assignee, urgency = excluded.urgency,
      doc = excluded.doc`,
    ),
  ),
  sql`INSERT OR IGNORE INTO ticket_readers (shopper, ticket_seq)
    SELECT value, (SELECT seq FROM tickets WHERE id = ${ticket.id}) FROM ${each(ticket.shoppers)}`,
];

/** An erasure of any of these people then reaches these tickets, though they cannot read them. */
export const quotePeople = (ids: string[], shoppers: Shopper[]): Statement => sql`
  INSERT OR IGNORE INTO ticket_people (shopper, ticket_seq)
  SELECT person.value, t.seq FROM ${each(ids)} given CROSS JOIN tickets t ON t.id = given.value CROSS JOIN ${each(shoppers)} person`;

export const unassignTickets = (email: string): Statement => sql`
  UPDATE tickets SET assignee = NULL, doc = iif(json_valid(doc), json_remove(doc, '$.assignee'), doc)
  WHERE status IN ('open', 'answered', 'closed') AND assignee = ${email}`;

export type TicketFilter = { shopper?: Shopper; order_id?: string; status?: Ticket["status"] };

export const listTickets = (db: D1Database, { shopper, order_id, status }: TicketFilter, { before, limit }: Paging) =>
  readTickets(
    db,
    sql`${where(
      shopper && sql`seq IN (SELECT ticket_seq FROM ticket_readers WHERE shopper = ${shopper})`,
      order_id && sql`order_id = ${order_id}`,
      status && (shopper || order_id ? sql`+status = ${status}` : sql`status = ${status}`),
      before && sql`seq < ${before}`,
    )} ORDER BY seq DESC LIMIT ${limit}`,
  );

/** Up to `limit` that are due, and half as many that are marked for a recheck. */
export async function dueTicketIds(db: D1Database, now: number, limit: number): Promise<string[]> {
  const due = sql`SELECT id FROM (SELECT id FROM tickets WHERE due_at <= ${now} ORDER BY due_at LIMIT ${limit})
    UNION SELECT id FROM (SELECT id FROM tickets WHERE recheck IS NOT NULL LIMIT ${Math.ceil(limit / 2)})`;
  return (await rows<{ id: string }>(db, due)).map(({ id }) => id);
}
