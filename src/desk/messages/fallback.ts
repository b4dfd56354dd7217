import type { JobOf } from "../../domain/outbox/jobs.ts";
import { isEmail, shopperAt } from "../../domain/people/contact.ts";
import { ticketOfMessage } from "../../domain/tickets/deliveries.ts";
import { copyFailed } from "../../store/messages/copies.ts";
import { hasOptedOut } from "../../store/messages/opt-outs.ts";
import { loadOrders } from "../../store/orders/orders.ts";
import type { Statement } from "../../store/sql.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { hashOf } from "../secrets.ts";
import { senderFor } from "./choose-sender.ts";

/** A text that has failed goes by email. People share phones, so only its own order says whose email that is. */

async function emailFor(desk: Desk, { order_id, doc }: JobOf<"message">): Promise<string | undefined> {
  // A code proves the contact that was typed, so it goes to no other.
  if (!order_id || doc.secret_until || doc.pinned || isEmail(doc.to)) return undefined;
  const [stored] = await loadOrders(desk.db, [order_id]);
  const { phone, email } = stored?.order?.customer ?? {};
  if (!email || phone !== doc.to || (await hasOptedOut(desk.db, hashOf(phone)))) return undefined;
  const id = ticketOfMessage(doc.id);
  // A ticket stays its writer's when its order passes to another buyer.
  return !id || (await loadTicket(desk.db, { id }))?.ticket.shoppers.includes(shopperAt(email)) ? email : undefined;
}

/** For the commit that records the failure, after it. */
export async function fallBack(desk: Desk, job: JobOf<"message">): Promise<Statement[]> {
  const to = await emailFor(desk, job);
  const route = to && senderFor(desk, to);
  return to && route ? copyFailed({ id: job.doc.id, from: job.doc.to, to, route }, desk.now()) : [];
}
