import type { Kind, Ticket } from "../../domain/tickets/ticket.ts";
import { each, type Statement, sql, where } from "../sql.ts";
import { readTickets, type TicketState } from "./tickets.ts";

/** Staff's list of tickets. Each way of filtering and sorting it has an index, so a page reads only its own rows. */

export const TICKET_SORTS = ["urgent", "oldest", "newest"] as const;

export type TicketQuery = {
  status: Ticket["status"];
  /** An email, or "nobody". */
  assignee?: string;
  kind?: Kind;
  /** Closed tickets have no urgency. */
  sort: (typeof TICKET_SORTS)[number];
};

export function queuedTickets(
  db: D1Database,
  { status, assignee, kind, sort }: TicketQuery,
  after: { urgency: number; seq: number } | undefined,
  limit: number,
) {
  const matching = (rest: Statement | undefined) =>
    where(
      sql`status = ${status}`,
      assignee && sql`assignee IS ${assignee === "nobody" ? undefined : assignee}`,
      kind && sql`kind = ${kind}`,
      rest,
    );
  if (sort !== "urgent") {
    const [order, beyond] = sort === "oldest" ? [sql`seq`, sql`>`] : [sql`seq DESC`, sql`<`];
    return readTickets(db, sql`${matching(after && sql`seq ${beyond} ${after.seq}`)} ORDER BY ${order} LIMIT ${limit}`);
  }
  const byUrgency = sql`ORDER BY urgency, seq LIMIT ${limit}`;
  const first = (from: Statement) =>
    sql`SELECT seq FROM (SELECT seq FROM tickets ${matching(sql`status != 'closed' AND ${from}`)} ${byUrgency})`;
  // All that came overnight are promised the same time, and comparing the pair at once would read through those.
  const { urgency = -1, seq = 0 } = after ?? {};
  const ahead = sql`${first(sql`urgency = ${urgency} AND seq > ${seq}`)} UNION ALL ${first(sql`urgency > ${urgency}`)}`;
  return readTickets(db, sql`WHERE seq IN (${ahead}) ${byUrgency}`);
}

export const orderIdsIn = (tickets: TicketState[]): Statement =>
  sql`SELECT DISTINCT value AS order_id FROM ${each(tickets.flatMap(({ ticket }) => ticket.order_id ?? []))}`;
