import * as z from "zod";
import { CLAIM_KINDS, type Claim, isCompensation, type Payout, paysCredit } from "../claims/claim.ts";
import { REASONS } from "../claims/reasons.ts";
import { words } from "../input/stored-fields.ts";
import { allocate, spread, sum, totalOf } from "../money/arithmetic.ts";
import { ledgerOf } from "../orders/ledger/ledger.ts";
import { isMoney } from "../orders/ledger/payments.ts";
import { RAILS } from "../orders/order.ts";
import type { OrderState } from "../orders/order-state.ts";
import { taxIn } from "./tax.ts";

/** What a claim has really paid, a row for each sum. The accountant's file lists them, and the overview adds them up. */

const amount = z.number().default(0);

/** In every row, `refunded` is `goods` + `shipping` + `order_fees` − `fees`. `bonus` and `postage` are on top. */
export const storedRefundRow = z.object({
  id: z.string(),
  claim_id: z.string(),
  order: z.string(),
  paid_at: z.number(),
  kind: z.enum([...CLAIM_KINDS, "compensation", "waived_fees", "postage"]),
  reason: z.enum(REASONS),
  currency: z.string(),
  ...{ goods: amount, shipping: amount, order_fees: amount, fees: amount, refunded: amount },
  ...{ bonus: amount, postage: amount },
  /** Within `goods` and `shipping`. Absent if the shop never stated it. */
  tax: z.number().optional(),
  rail: z.enum(RAILS).optional(),
  is_credit: z.boolean().default(false),
  /** The part of `refunded` that was paid for in money, and that the shopper chose to take as credit. */
  kept_as_credit: amount,
  /** No person agreed to it or paid it. */
  is_unaided: z.boolean().default(false),
  reference: words,
  /** The provider's id for the payment that it goes back to. */
  payment: words,
});
export type RefundRow = z.output<typeof storedRefundRow>;
type Draft = Omit<z.input<typeof storedRefundRow>, "claim_id" | "order" | "reason" | "currency">;

/** `claims` are all of the order's, oldest first. */
export type Papers = Pick<OrderState, "order" | "claims">;

/** A payout keeps its problem when a person records it as paid. One that was in doubt may have been the provider's. */
const wasPaidByHand = ({ rail, problem, in_doubt }: Payout) => rail === "manual" || (!!problem && !in_doubt);

/** Where there was no account to put it in, a person paid it as money. */
const endedAsCredit = (payout: Payout) => !!payout.as_credit || (paysCredit(payout) && !wasPaidByHand(payout));

function keptAsCredit(claim: Claim, payout: Payout, { order, claims }: Papers): number {
  if (!claim.to_store_credit || !endedAsCredit(payout)) return 0;
  const inMoney = ledgerOf(order, claims).payments.filter(isMoney);
  const wasMoney = (id: string) => inMoney.some((it) => it.id === id || it.charges.includes(id));
  return sum(payout.shares ?? [payout], (share) => (wasMoney(share.payment_id) ? share.amount : 0));
}

function paidBy(claim: Claim, payout: Payout, papers: Papers) {
  const { id, amount, reference, payment_id, paid_at = claim.status_since } = payout;
  const is_credit = endedAsCredit(payout);
  return {
    ...{ id, paid_at, reference, is_credit, refunded: amount },
    rail: wasPaidByHand(payout) ? "manual" : payout.rail,
    kept_as_credit: keptAsCredit(claim, payout, papers),
    payment: is_credit ? undefined : papers.order.payments.find((payment) => payment.id === payment_id)?.reference,
  } as const;
}

/** The price is shared among the payouts, so that each row adds up. Fees that are `waived` later were kept at first. */
function priceRows(claim: Claim, payouts: Payout[], waived: number, papers: Papers): Draft[] {
  const { shipping, order_fees, approved, asked } = claim;
  const kind = isCompensation(claim) ? "compensation" : claim.kind;
  const fees = totalOf(claim.fees) + waived;
  const goods = totalOf(payouts) + fees - shipping - order_fees;
  const earlier = papers.claims.slice(0, papers.claims.indexOf(claim));
  const taxOf = () => taxIn(claim, goods, papers.order, earlier);
  if (payouts.length === 0) {
    if (fees === 0 || (claim.status !== "succeeded" && waived === 0)) return [];
    // The fees took all of it. A waiver would move `status_since`.
    const paid_at = Math.max(claim.goods?.receipts?.at(-1)?.at ?? 0, claim.approved_at ?? 0) || claim.status_since;
    return [{ id: claim.id, paid_at, kind, goods, shipping, order_fees, fees, tax: taxOf() }];
  }
  if (payouts.every(({ status }) => status !== "succeeded")) return [];

  const less = (amounts: number[], parts: number[]) => amounts.map((it, at) => it - (parts[at] ?? 0));
  const paid = payouts.map((payout) => payout.amount);
  const gross = allocate(totalOf(payouts) + fees, paid);
  const ofOrderFees = spread(order_fees, gross);
  const taxed = less(gross, ofOrderFees);
  const ofShipping = spread(shipping, taxed);
  const tax = taxOf();
  const ofTax = tax === undefined ? [] : spread(tax, taxed);
  const ownBonus = claim.bonus - sum(payouts, (payout) => payout.bonus ?? 0);
  const withBonus = payouts.find((payout) => payout.rail === "store_credit" && endedAsCredit(payout));
  const isStaffs = approved || (asked.by.role === "admin" && !!asked.by.person);
  return payouts.flatMap((payout, at) => {
    if (payout.status !== "succeeded") return [];
    return {
      ...paidBy(claim, payout, papers),
      ...{ kind, shipping: ofShipping[at], order_fees: ofOrderFees[at], tax: ofTax[at] },
      goods: less(taxed, ofShipping)[at],
      fees: less(gross, paid)[at],
      bonus: payout === withBonus ? ownBonus : payout.bonus,
      is_unaided: !isStaffs && payout.rail !== "manual" && !payout.problem,
    };
  });
}

function postageRows({ id, postage }: Claim): Draft[] {
  if (postage?.status !== "paid") return [];
  const { amount, reference, to_store_credit: is_credit, paid_at = postage.asked_at } = postage;
  const rail = is_credit ? "store_credit" : "manual";
  return [{ id: `${id}_postage`, kind: "postage", paid_at, postage: amount, tax: 0, rail, is_credit, reference }];
}

/** Oldest first. `claim` must be one of the papers' own. */
export function refundRowsOf(claim: Claim, papers: Papers): RefundRow[] {
  const { id: claim_id, order_name: order, reason, currency } = claim;
  const { first = [], waivers = [] } = Object.groupBy(claim.payouts, ({ id }) =>
    id.startsWith(`${claim_id}_w`) ? "waivers" : "first",
  );
  const waived = waivers
    .filter(({ status }) => status === "succeeded")
    .map((payout): Draft => ({ ...paidBy(claim, payout, papers), kind: "waived_fees", fees: -payout.amount, tax: 0 }));
  return [...priceRows(claim, first, totalOf(waivers), papers), ...waived, ...postageRows(claim)]
    .map((row) => storedRefundRow.parse({ ...row, claim_id, order, reason, currency }))
    .toSorted((a, b) => a.paid_at - b.paid_at);
}
