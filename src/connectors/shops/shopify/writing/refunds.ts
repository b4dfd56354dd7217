import { isHolding } from "../../../../domain/claims/claim.ts";
import { sum } from "../../../../domain/money/arithmetic.ts";
import { CallFailed } from "../../../connector.ts";
import type { Refund } from "../graphql/shapes.ts";
import { claimNote, markOf, payoutNote, WITHOUT_LINES } from "../marks.ts";
import { moneyOf } from "../reading/books.ts";
import { isPartOf } from "../reading/own-work.ts";
import { type Change, type Money, refund, type Shipping } from "./changes.ts";
import { processings } from "./goods.ts";
import { matchReturn, unprocessed } from "./returns.ts";
import { InDoubt } from "./submit.ts";
import { isProcessed, looseLines } from "./units.ts";
import { lookAgain, make, makeOneOf, sendInTime, type Work } from "./work.ts";

/** Books a payout's money, with as much of what it is for as Shopify will take. */

type Paying = { id: string; money: Money; byHand: boolean };

/** Shopify adds the tax itself. */
function shippingOf({ order, warehouse, standing }: Work): Shipping {
  const { shipping, currency } = standing.claim;
  const { read } = moneyOf(order);
  const price = sum(order.shippingLines, (it) => (it.isRemoved ? 0 : read(it.discountedPriceSet)));
  const left = price - read(warehouse?.totalRefundedShippingSet ?? "0");
  if (shipping === 0 || left <= 0) return undefined;
  const amount = Math.round((price * shipping) / Math.max(shipping, standing.order.shipping));
  return amount >= left ? "all" : { amount, currency };
}

/** A claim's units go with the first of its payouts to reach Shopify. */
const hasPaid = ({ order, made, standing }: Work) =>
  order.refunds.some(
    (it) => it.transactions.length > 0 && (markOf(it)?.claim_id === standing.claim.id || isPartOf(it, made)),
  );

/** The ways to say it, best first, if Shopify has any. `bare` if there is nothing more to say than the amount. */
async function inDetail(work: Work, key: string, note: string, money?: Money): Promise<Change[] | "bare"> {
  const { order, made, standing } = work;
  const { claim } = standing;
  const open = made?.status === "OPEN" && !isProcessed(made) ? made : undefined;
  const isExchange = claim.kind === "exchange";
  if (isExchange && !open?.exchangeLineItems.nodes.length) return "bare";
  const lines = isExchange ? [] : looseLines(work, open ?? (isProcessed(made) ? made : undefined));
  const shipping = shippingOf(work);
  if (!lines) return [];
  if (!open)
    return lines.length || shipping
      ? [refund(order.id, claim.currency, { key, note, money, lines, shipping })]
      : "bare";
  if (lines.length) {
    const beside = { key: `${claim.id}_rest`, note: claimNote(claim.id), lines };
    await make(work, refund(order.id, claim.currency, beside));
    if (looseLines(work, work.made)?.length !== 0) return [];
  }
  const exchanges = work.replacement === "send" ? unprocessed(open.exchangeLineItems.nodes) : [];
  return processings(work, open, { exchanges, note, money, shipping });
}

/** Nothing, if Shopify refused it and shows no sign of it. A refusal may be of a repeat, so that is looked for too. */
async function attempt(work: Work, change: Change, id: string): Promise<Refund | undefined> {
  const before = work.order.refunds.map((it) => it.id);
  const taken = await sendInTime(work, change);
  if (taken?.refund) return taken.refund;
  await lookAgain(work).catch((error) => {
    throw error instanceof CallFailed ? new InDoubt(error.problem, error.wait) : error;
  });
  const isNew = (it: Refund) => !before.includes(it.id) && it.transactions.length > 0 && isPartOf(it, work.made);
  const found = work.order.refunds.find((it) => markOf(it)?.payout_id === id || (taken && isNew(it)));
  if (taken && !found) throw new InDoubt("in_progress");
  if (!found && work.order.refunds.some(isNew)) throw new InDoubt("refunded_meanwhile");
  return found;
}

/** Nothing, if Shopify refuses even the bare amount. */
export async function bookMoney(work: Work, { id, money, byHand }: Paying): Promise<Refund | undefined> {
  const { claim } = work.standing;
  const note = payoutNote(id, claim.id, byHand);
  // Shopify may remember a key with what it first came with, or with its refusal.
  const key = byHand ? `${id}_record` : id;
  const bare = (key: string, note: string) =>
    attempt(work, refund(work.order.id, money.currency, { key, note, money }), id);
  if (!work.warehouse || hasPaid(work)) return bare(key, note);
  await matchReturn(work);
  const detailed = await inDetail(work, key, note, money);
  if (detailed === "bare") return bare(key, note);
  for (const change of detailed) {
    const booked = await attempt(work, change, id);
    if (booked) return booked;
  }
  return bare(`${key}_bare`, note + WITHOUT_LINES);
}

/** A refund that fees have taken all of still has units to book. */
export async function bookWithoutMoney(work: Work): Promise<void> {
  const { claim } = work.standing;
  if (claim.kind === "exchange" || claim.status !== "succeeded" || claim.payouts.length > 0) return;
  const ways = await inDetail(work, `${claim.id}_free`, claimNote(claim.id));
  if (ways !== "bare") await makeOneOf(work, ways, "lines_not_booked");
}

export function checkRefunds({ order, made, standing: { claim }, problems }: Work): void {
  const ours = order.refunds.filter((it) => markOf(it)?.claim_id === claim.id);
  if (ours.some((it) => it.note?.endsWith(WITHOUT_LINES))) problems.unshift("lines_not_booked");
  // A gateway declined the money that was booked with them, and the claim was then rejected.
  const named = ours.some((it) => it.transactions.length > 0 && it.refundLineItems.nodes.length > 0);
  if (!isHolding(claim) && (named || (ours.length > 0 && isProcessed(made)))) problems.push("booked_not_paid");
}
