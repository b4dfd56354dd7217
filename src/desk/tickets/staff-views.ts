import type { Caller } from "../../domain/people/caller.ts";
import { type Buyer, shoppersOf } from "../../domain/people/contact.ts";
import { kindOf, type Ticket, urgencyOf } from "../../domain/tickets/ticket.ts";
import { historyOf } from "../../store/audit-trail.ts";
import { headingsOf } from "../../store/orders/orders.ts";
import { orderIdsIn, queuedTickets, TICKET_SORTS, type TicketQuery } from "../../store/tickets/queue.ts";
import { deliveriesOf } from "../../store/tickets/rechecks.ts";
import { listTickets, ticketSubject } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { openOrder } from "../orders/open-order.ts";
import { pageOf, readCursor } from "../paging.ts";
import { openTicketState } from "./read-tickets.ts";
import { recheck } from "./recheck.ts";
import { savedReplies } from "./saved-replies.ts";
import { destinationsOf } from "./staff-work.ts";

/** Tickets as the console shows them. */

export { TICKET_SORTS, type TicketQuery };

const PAGE = 20;
const OTHERS = 5;
const RECHECKS_A_PAGE = 5;

/** Nothing, if the shop has since given the order to another buyer. */
const nameOn = (ticket: Ticket, buyer: Buyer | undefined): string | undefined =>
  buyer && (kindOf(ticket) === "alert" || shoppersOf(buyer).some((key) => ticket.shoppers.includes(key)))
    ? buyer.name
    : undefined;

/** An order that cannot be read must not keep staff from its ticket. */
function passOver(error: unknown): undefined {
  logFault(error, "ticket");
}

/** A person who has just dealt with a claim should not find its alert still there, so this does not wait for the sweep. */
export async function ticketList(desk: Desk, query: TicketQuery, cursor: string | undefined) {
  const from = readCursor(cursor);
  const load = () => queuedTickets(desk.db, query, from && { urgency: from.at, seq: Number(from.id) || 0 }, PAGE + 1);
  const first = await load();
  const marked = first.filter((state) => state.recheck !== undefined).slice(0, RECHECKS_A_PAGE);
  // In turn, since each may load a whole order.
  for (const state of marked) await recheck(desk, state).catch(passOver);
  const found = marked.length ? await load() : first;
  const { rows, next_cursor } = pageOf(found, PAGE, ({ ticket, seq }) => `${urgencyOf(ticket)}_${seq}`);
  const orders = await headingsOf(desk.db, orderIdsIn(rows));
  const buyers = new Map(orders.map(({ id, customer }) => [id, customer]));
  return {
    rows: rows.map(({ ticket }) => ({ ticket, name: nameOn(ticket, buyers.get(ticket.order_id ?? "")) })),
    next_cursor,
  };
}
export type TicketList = Awaited<ReturnType<typeof ticketList>>;

/** A ticket with all that a person needs to answer it. */
export async function openConversation(desk: Desk, caller: Caller, id: string) {
  const state = await openTicketState(desk, caller, id);
  const ticket = (await recheck(desk, state).catch(passOver)) ?? state.ticket;
  const { order_id, shoppers } = ticket;
  const [shopper] = shoppers;
  const [deliveries, replies, situation, related] = await Promise.all([
    deliveriesOf(desk.db, id),
    savedReplies(desk),
    order_id ? openOrder(desk, caller, { order_id }).catch(passOver) : undefined,
    shopper || order_id ? listTickets(desk.db, shopper ? { shopper } : { order_id }, { limit: OTHERS + 1 }) : [],
  ]);
  return {
    ticket,
    deliveries,
    replies,
    destinations: destinationsOf(desk, ticket),
    state: situation?.state,
    name: nameOn(ticket, situation?.state.order.customer),
    others: related.flatMap((other) => (other.ticket.id === id ? [] : other.ticket)).slice(0, OTHERS),
  };
}
export type OpenTicket = Awaited<ReturnType<typeof openConversation>>;

const ASIDE = ["ticket.note", "ticket.assign", "ticket.prioritise", "ticket.escalate"];

/** What overtook a person who was replying. */
export const lastChangeToTicket = async (desk: Desk, id: string) =>
  (await historyOf(desk.db, ticketSubject(id), PAGE)).find(({ type }) => !ASIDE.includes(type));
