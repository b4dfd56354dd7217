import type { Order } from "../../domain/orders/order.ts";
import type { Caller } from "../../domain/people/caller.ts";
import { shoppersOf } from "../../domain/people/contact.ts";
import { isSamePerson } from "../../domain/people/erasure.ts";
import { historyOf, listEvents } from "../../store/audit-trail.ts";
import { orderSubject } from "../../store/orders/orders.ts";
import { ordersUnder } from "../../store/orders/search.ts";
import { listMessages } from "../../store/outbox/jobs.ts";
import { listTickets } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { openOrder } from "./open-order.ts";
import { loadOptions } from "./variant-options.ts";

const MOMENTS = 200;
const OTHER_ORDERS = 5;
const TICKETS = 10;

/** Her latest. Another account's are left out, though they share a phone or an email. */
async function otherOrders(desk: Desk, { id, customer }: Order) {
  const readings = shoppersOf(customer).map((shopper) => [shopper]);
  const found = await ordersUnder(desk.db, readings, undefined, OTHER_ORDERS + 2);
  const hers = found.filter((it) => it.order_id !== id && (!it.order || isSamePerson(it.order.customer, customer.id)));
  return { rows: hers.slice(0, OTHER_ORDERS), more: !!found.more || found.length > OTHER_ORDERS + 1 };
}

/** An order, with the latest that happened to it and was said about it, and its buyer's other orders. */
export async function openOrderFile(desk: Desk, caller: Caller, order_id: string) {
  const situation = await openOrder(desk, caller, { order_id });
  const { order } = situation.state;
  const { id } = order;
  const [events, messages, tickets, others, optionsOf] = await Promise.all([
    listEvents(desk.db, id, { limit: MOMENTS }),
    listMessages(desk.db, id, { limit: MOMENTS }),
    listTickets(desk.db, { order_id: id }, { limit: TICKETS }),
    otherOrders(desk, order),
    loadOptions(desk, order.items),
  ]);
  return { situation, events, messages, tickets: tickets.map(({ ticket }) => ticket), others, optionsOf };
}

export type OrderFile = Awaited<ReturnType<typeof openOrderFile>>;

/** The first thing that happened after a person saw the order is what got there before her. */
export async function firstChangeSince(desk: Desk, orderId: string, seen: number) {
  const latest = await historyOf(desk.db, orderSubject(orderId), 20);
  return latest.findLast(({ version }) => version > seen) ?? latest[0];
}
