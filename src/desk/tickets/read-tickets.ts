import type { Caller } from "../../domain/people/caller.ts";
import { reaches } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import { why } from "../../locales/refusals.ts";
import { listTickets, loadTicket, type TicketState } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { type ListQuery, listByOrder } from "../orders/list-by-order.ts";
import { reachOf } from "../people/shoppers.ts";

export async function openTicketState(desk: Desk, caller: Caller, id: string): Promise<TicketState> {
  const own = reachOf(caller).shopper;
  const state = await loadTicket(desk.db, { id });
  if (!state || !reaches(caller, state.ticket.order_id) || (own && !state.ticket.shoppers.includes(own)))
    throw new Refusal(why.ticketNotFound(id));
  return state;
}

/** Those that the caller may see, newest first. */
export const findTickets = (
  desk: Desk,
  caller: Caller,
  { status, ...query }: ListQuery & { status?: Ticket["status"] },
) =>
  listByOrder(desk, query, async (named, paging) => {
    const { shopper, order_id = named } = reachOf(caller);
    return named && named !== order_id ? [] : listTickets(desk.db, { shopper, order_id, status }, paging);
  });
