import { TICKET_SORTS, type TicketQuery } from "../../desk/tickets/staff-views.ts";
import { KINDS, TICKET_STATUSES } from "../../domain/tickets/ticket.ts";
import { assigneeOf } from "../queue/filter-bar.tsx";
import { withQuery } from "../queue/places.ts";
import type { View } from "../view.ts";

/** Where a person is in the list of tickets. Every link and form carries it. */

export type Place = Partial<Omit<TicketQuery, "assignee">> & { who?: string; cursor?: string };

export const TICKETS = "/console/tickets";

export const readPlace = (query: Record<string, string | undefined>): Place => ({
  status: TICKET_STATUSES.find((it) => it === query.status),
  kind: KINDS.find((it) => it === query.kind),
  who: query.who || undefined,
  sort: TICKET_SORTS.find((it) => it === query.sort),
  cursor: query.cursor || undefined,
});

/** Only a ticket that waits is urgent. */
export const sortsFor = (status: TicketQuery["status"]): readonly TicketQuery["sort"][] =>
  status === "open" ? TICKET_SORTS : ["newest", "oldest"];

export function queryOf({ status = "open", kind, who, sort }: Place, view: View): TicketQuery {
  const usual = status === "open" ? "urgent" : "newest";
  return { status, kind, assignee: assigneeOf(who, view), sort: sortsFor(status).find((it) => it === sort) ?? usual };
}

export const listPath = (place: Place): string => withQuery(TICKETS, place);

/** `next` is the ticket to open once this one is closed, and `again` the reply to offer for sending again. */
export const ticketPath = (id: string, place: Place & { next?: string; again?: string } = {}): string =>
  withQuery(`${TICKETS}/${encodeURIComponent(id)}`, place);
