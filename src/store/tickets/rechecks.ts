import { type Delivery, isLost, ticketOfMessage, withCopies } from "../../domain/tickets/deliveries.ts";
import { inSlices, parse, rows, type Statement, sql } from "../sql.ts";

/** A commit that may bear on a ticket only marks it, at no cost in round trips. The ticket is looked at afterwards. */

/** Each mark differs, so that one made while the ticket is being looked at is not cleared with the one before. */
const mark = (which: Statement): Statement => sql`UPDATE tickets SET recheck = random() % 1000000000 WHERE ${which}`;

export const recheckTicket = (id: string): Statement => mark(sql`id = ${id}`);

export const recheckAlertsOn = (orderIds: string[]): Statement[] =>
  inSlices(orderIds, (ids) =>
    mark(sql`order_id IN (SELECT value FROM ${ids}) AND +kind = 'alert' AND +status != 'closed'`),
  );

export const recheckRestores = (): Statement => mark(sql`topic GLOB 'restore:*' AND status != 'closed'`);

export function recheckIfLost(messageId: string, outcome: Pick<Delivery, "status" | "due_at">): Statement[] {
  const id = isLost(outcome) && ticketOfMessage(messageId);
  return id ? [recheckTicket(id)] : [];
}

export const clearRecheck = (id: string, seen: number): Statement =>
  sql`UPDATE tickets SET recheck = NULL WHERE id = ${id} AND +recheck = ${seen}`;

export async function deliveriesOf(db: D1Database, ticketId: string): Promise<Delivery[]> {
  const found = await rows<{ facts: string }>(
    db,
    sql`SELECT json_object('id', id, 'to', doc ->> 'to', 'status', status, 'due_at', due_at, 'reference', reference,
      'problem', problem, 'created_at', created_at) AS facts
      FROM outbox WHERE id > ${`${ticketId}_m`} AND id < ${`${ticketId}_n`} ORDER BY +seq`,
  );
  return withCopies(found.map(({ facts }) => parse(facts) as Delivery).filter(({ id }) => ticketOfMessage(id)));
}
