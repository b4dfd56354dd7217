import { digitsOf } from "../../../domain/money/amounts.ts";
import type { Standing } from "../../../domain/orders/order-state.ts";
import type { RefundOrder } from "../../../domain/outbox/jobs.ts";
import { CallFailed, type Rail, type RefundAnswer, type Wait } from "../../connector.ts";
import { type Api, ShopError } from "./api.ts";
import { scaled, unrefunded } from "./cells.ts";
import { findCoupon, giveCoupon } from "./coupons.ts";
import { refundingGateways } from "./feed.ts";
import { wouldFillCard } from "./gift-cards.ts";
import { firstIdOf, markOf } from "./marks.ts";
import { type Books, fetchBooks, fetchRefunds, hasNews, isUnpaid, type Refund } from "./records.ts";
import { writePayout } from "./refunds.ts";

/**
 * Refunds through the order's own gateway. WooCommerce answers every failure with the same 500 and deletes its record,
 * even if the gateway paid. So whatever can be known to fail is found out before sending.
 */

function answerOf(found: Refund, { amount, currency }: RefundOrder): RefundAnswer {
  const reference = String(found.id);
  if (Math.round(found.amount * 10 ** digitsOf(currency)) !== amount)
    return { state: "stuck", problem: "amount_differs", reference };
  // The record is saved before the gateway is called, and stays if PHP dies meanwhile.
  const isPaid = found.refunded_payment || markOf(found)?.kind === "by_hand";
  return isPaid ? { state: "paid", reference } : { state: "unknown", problem: "gateway_unanswered" };
}

function answerIn(refunds: Refund[], order: RefundOrder): RefundAnswer | undefined {
  const own = refunds.find((it) => markOf(it)?.payout_id === order.id);
  if (own) return answerOf(own, order);
  const isEarlier = (it: Refund) => firstIdOf(markOf(it)?.payout_id) === firstIdOf(order.id);
  return refunds.some(isEarlier) ? { state: "stuck", problem: "paid_earlier" } : undefined;
}

function failure(error: unknown): { state: "retry" | "unknown"; problem: string } & Wait {
  if (!(error instanceof CallFailed)) throw error;
  return { state: error.outcome === "turned_away" ? "retry" : "unknown", problem: error.problem, ...error.wait };
}

async function obstacleIn(api: Api, books: Books, order: RefundOrder, standing: Standing): Promise<string | undefined> {
  const amount = scaled(books.order, order.amount);
  // Only a person's retry gives it a new id. This comes first, so that they have been told of it by then.
  if (order.id === firstIdOf(order.id) && wouldFillCard(books, standing.order, amount)) return "restores_gift_card";
  if (hasNews(books, standing)) return "refunded_meanwhile";
  if (isUnpaid(books.order)) return "payment_changed";
  if (books.order.currency !== order.currency) return "other_currency";
  if (!Number.isInteger(amount)) return "too_many_decimals";
  if (amount > unrefunded(books)) return "exceeds_order";
  return (await refundingGateways(api)).has(books.order.payment_method) ? undefined : "manual_gateway";
}

/** The books that a refund may be sent on, or why none is. */
async function lookFirst(api: Api, order: RefundOrder, standing: Standing): Promise<Books | RefundAnswer> {
  const books = order.live_id && (await fetchBooks(api, order.live_id));
  if (!books) return { state: "failed", problem: "order_not_found" };
  const settled = answerIn(books.refunds, order);
  if (settled) return settled;
  const problem = await obstacleIn(api, books, order, standing);
  return problem ? { state: "failed", problem } : books;
}

async function lookUp(api: Api, order: RefundOrder): Promise<RefundAnswer | { state: "absent" }> {
  if (!order.live_id) return { state: "unknown", problem: "order_not_found" };
  return answerIn(await fetchRefunds(api, order.live_id), order) ?? { state: "absent" };
}

async function send(api: Api, order: RefundOrder, standing: Standing): Promise<RefundAnswer> {
  // Nothing has been sent, however a look fails.
  const books = await lookFirst(api, order, standing).catch((error) => ({
    ...failure(error),
    state: "retry" as const,
  }));
  if ("state" in books) return books;
  try {
    const payout = { kind: "gateway" as const, payout_id: order.id, amount: scaled(books.order, order.amount) };
    return answerOf(await writePayout(api, books, standing, payout), order);
  } catch (error) {
    if (!(error instanceof ShopError) || error.outcome === "turned_away") throw error;
    if (error.code === "rest_invalid_param") return { state: "failed", problem: "refused" };
    // The request has ended. A plugin may have broken it after the refund was saved.
    const after = await lookUp(api, order).catch((cause) => ({ ...failure(cause), state: "unknown" as const }));
    return after.state === "absent" ? { state: "stuck", problem: "gateway_error" } : after;
  }
}

export const rail = (api: Api): Rail => ({
  forgets: true,
  refund: (order, standing) =>
    (order.credit ? giveCoupon(api, order, standing) : send(api, order, standing)).catch(failure),
  lookUp: (order) => (order.credit ? findCoupon(api, order) : lookUp(api, order)).catch(failure),
});
