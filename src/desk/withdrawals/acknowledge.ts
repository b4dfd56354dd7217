import { DAY, localTime } from "../../domain/calendar.ts";
import { type Order, orderName } from "../../domain/orders/order.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import { Refusal } from "../../domain/refusal.ts";
import { acknowledgementId } from "../../domain/tickets/deliveries.ts";
import type { Withdrawal } from "../../domain/tickets/ticket.ts";
import { mailboxOf, mayQuoteName } from "../../domain/tickets/withdrawal.ts";
import { acknowledgementWords as words } from "../../locales/withdrawal.ts";
import { type Hit, limitRate } from "../access/rate-limits.ts";
import { standingWithdrawal } from "../claims/claim-withdrawal.ts";
import { type Desk, say } from "../desk.ts";
import { senderFor } from "../messages/choose-sender.ts";
import { content } from "../messages/message-text.ts";
import { leasedNow, messageJob } from "../outbox/new-jobs.ts";

/**
 * The email that acknowledges a withdrawal. Anybody can type any address, so only an order's own buyer is sent
 * anything that was typed, and nobody is sent many.
 */

/** A repeat has its acknowledgement, unless that is old or its claim has since been taken back. */
function isDue({ acknowledged, submission, at }: Withdrawal, state: OrderState | undefined): boolean {
  if (!acknowledged) return true;
  if (acknowledged.submission === submission) return false;
  const isTakenBack = !!state?.claims.some(({ withdrawal }) => withdrawal) && !standingWithdrawal(state);
  return isTakenBack || at - acknowledged.at > DAY;
}

/** A buyer's count is her order's own, so that statements about other orders cannot use it up. */
const hitsFor = (email: string, order: Order | undefined): Hit[] =>
  order
    ? [["acknowledgementsPerOrder", order.id]]
    : [
        ["acknowledgementsPerMailbox", mailboxOf(email)],
        ["acknowledgementsUnmatched", "shop"],
      ];

/** `state` is the order's, if the address is its buyer's. A yes is counted. */
export async function mayAcknowledge(desk: Desk, stated: Withdrawal, state: OrderState | undefined): Promise<boolean> {
  if (!isDue(stated, state) || !senderFor(desk, stated.email)) return false;
  try {
    await limitRate(desk, ...hitsFor(stated.email, state?.order));
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export function acknowledgement(desk: Desk, ticketId: string, stated: Withdrawal, order: Order | undefined): Job[] {
  const { shop_name, time_zone } = desk.book.policy;
  const { name, email, at, submission } = stated;
  const facts = { at: localTime(at, time_zone), reference: ticketId };
  const body = order
    ? words.toBuyer({
        ...facts,
        email,
        order: orderName(order),
        name: mayQuoteName(name, order.customer) ? name : undefined,
        portal: `${desk.origin ?? ""}/returns`,
      })
    : words.toAnybody(facts);
  const message = {
    ...content(desk, body, {}),
    subject: say(desk, words.subject(shop_name)),
    id: acknowledgementId(ticketId, submission),
    to: email,
    order_id: order?.id,
  };
  return messageJob(desk, message, leasedNow(desk.now()));
}
