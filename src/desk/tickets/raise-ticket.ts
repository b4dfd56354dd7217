import { type Order, orderName } from "../../domain/orders/order.ts";
import { type Actor, actorOf, type Caller, system } from "../../domain/people/caller.ts";
import { contactOf, type Shopper, shoppersOf } from "../../domain/people/contact.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import {
  addEntry,
  type Cause,
  type Entry,
  hasten,
  openTicket,
  repeats,
  type Ticket,
  type TicketDraft,
} from "../../domain/tickets/ticket.ts";
import { alerts } from "../../locales/messages.ts";
import { why } from "../../locales/refusals.ts";
import type { Text } from "../../locales/text.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import { type Hit, limitRate } from "../access/rate-limits.ts";
import type { Desk } from "../desk.ts";
import { bestContact } from "../messages/choose-sender.ts";
import { openOrder } from "../orders/open-order.ts";
import { onFile, readContact } from "../people/shoppers.ts";
import { newId, sign } from "../secrets.ts";
import { inWords, planTicket, type Saved } from "./plan-ticket.ts";
import { writeTicket } from "./write-ticket.ts";

/** Opens a ticket, or adds to the one that is open on the topic. `hits` are counted only for something new. */
function raise(
  desk: Desk,
  actor: Actor,
  draft: Omit<TicketDraft, "id">,
  said: Omit<Entry, "at">,
  hits: Hit[] = [],
): Promise<Saved> {
  const { policy } = desk.book;
  const id = newId("tkt");
  return writeTicket(
    desk,
    async (tries) => {
      const state = await loadTicket(desk.db, { topic: draft.topic });
      if (tries === 0 && !state?.ticket.entries.some(({ text }) => text === said.text)) await limitRate(desk, ...hits);
      return state;
    },
    (state) => {
      const entry = { ...said, at: desk.now() };
      if (!state) return planTicket(desk, actor, "create", state, openTicket({ ...draft, id }, entry, policy));
      // A retry that arrives after staff have answered must not open the ticket again.
      const added = repeats(said, state.ticket.entries) ? state.ticket : addEntry(state.ticket, entry, policy);
      return planTicket(desk, actor, "update", state, hasten(added, draft.priority, policy, entry.at));
    },
  );
}

const aboutOrder = (order: Order) => ({ order_id: order.id, order_name: orderName(order) });

/** Where a reply goes, on a ticket that is about no order. */
export const contactFor = async (desk: Desk, shopper: Shopper): Promise<string | undefined> =>
  contactOf(shopper) ?? bestContact(desk, (await onFile(desk, shopper)).buyer ?? {}, { detailed: true });

export type TicketRequest = Pick<Ticket, "category" | "priority"> & {
  summary: string;
  order_id?: string;
  claim_id?: string;
  contact?: string;
};

export async function createTicket(desk: Desk, caller: Caller, request: TicketRequest): Promise<Saved> {
  const { summary, order_id = caller.only_order, claim_id, category, priority } = request;
  const callback = request.contact && readContact(desk, request.contact);
  const topic = (...about: string[]) => sign(desk.secret, "topic", category, ...about);
  const base = { category, priority, callback, shoppers: [] };
  const actor = actorOf(caller);

  if (!can(caller, "see_orders")) {
    if (!callback) throw new Refusal(why.callbackNeeded());
    // An unverified visitor learns nothing about an order, not even whether it exists.
    const said = order_id ? inWords(desk, alerts.unverifiedOrder(summary, order_id)) : { text: summary };
    const hits: Hit[] = [
      ["ticketsPerKey", caller.id],
      ["ticketsPerVisitor", callback],
    ];
    return raise(
      desk,
      actor,
      { ...base, topic: topic("visitor", callback, order_id ?? "") },
      { from: "shopper", ...said },
      hits,
    );
  }

  const { shopper } = caller;
  const said = { from: shopper ? "shopper" : "assistant", text: summary } as const;
  const hits: Hit[] = shopper ? [["ticketsPerShopper", shopper]] : [];
  const ref = claim_id ? { claim_id } : order_id && { order_id };
  if (ref) {
    const { order } = (await openOrder(desk, caller, ref)).state;
    const { customer } = order;
    const shoppers = shoppersOf(customer);
    const contact = bestContact(desk, customer, { detailed: true }) ?? customer.email ?? customer.phone;
    // The buyer is in the topic, so that if the shop corrects it, the new buyer never writes on the old one's ticket.
    const draft = {
      ...base,
      ...aboutOrder(order),
      claim_id,
      contact,
      shoppers,
      topic: topic("order", claim_id ?? order.id, ...shoppers),
    };
    return raise(desk, actor, draft, said, hits);
  }
  if (!shopper) return raise(desk, actor, { ...base, topic: topic("staff", callback ?? summary) }, said);
  const contact = await contactFor(desk, shopper);
  return raise(desk, actor, { ...base, contact, shoppers: [shopper], topic: topic("shopper", shopper) }, said, hits);
}

/** With a `cause`, the ticket closes by itself when that ends. */
export type Alert = { words: Text; cause?: Cause };

const alertEntry = (desk: Desk, { words, cause }: Alert) =>
  ({ from: "system", ...inWords(desk, words), cause }) as const;

/** Tells staff that a claim is stuck. The shopper does not see this ticket. */
export async function alertStaff(desk: Desk, order: Order, claim_id: string, alert: Alert): Promise<void> {
  const draft = { ...aboutOrder(order), claim_id, topic: `claim:${claim_id}`, shoppers: [] };
  await raise(desk, system("sweep"), { ...draft, category: "refund", priority: "high" }, alertEntry(desk, alert));
}

/** Tells staff of something that concerns the whole shop. */
export async function alertOwner(desk: Desk, topic: string, alert: Alert): Promise<void> {
  await raise(
    desk,
    system("sweep"),
    { topic, shoppers: [], category: "other", priority: "urgent" },
    alertEntry(desk, alert),
  );
}
