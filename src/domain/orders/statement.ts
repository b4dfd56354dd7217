import { type Claim, isHolding, swapsUnits } from "../claims/claim.ts";
import { sum, totalOf } from "../money/arithmetic.ts";
import type { Ledger } from "./ledger/ledger.ts";
import { outsideRefunds } from "./ledger/outside-refunds.ts";
import { capturedPayments, type Order } from "./order.ts";

/** An order's money as a person adds it up: from its goods to its total, to what was paid, to what is left to refund. */

/**
 * `goods` − `discount` + `tax` + `shipping` + `rounding`, with the order's fees, duties and unmatched part, is its
 * total. `includedTax` is inside those figures.
 */
export function billOf({ items, shipping, shipping_tax = 0 }: Order) {
  const goods = sum(items, (item) => item.unit_price * item.quantity);
  const listed = sum(items, (item) => item.discount ?? 0);
  const stated = sum(items, (item) => item.tax ?? 0);
  const gap = sum(items, (item) => item.share) - goods + listed;
  const units = sum(items, (item) => item.quantity);
  const isRounding = (amount: number) => Math.abs(amount) <= items.length + 1 + Math.min(100, units) / 2;
  // Orders from earlier releases state neither their tax nor their discount, so the gap is one or the other.
  const unstated = isRounding(gap) ? 0 : gap;
  const added = stated < 2 * gap && isRounding(gap - stated) ? stated : unstated;
  const onGoods = Math.max(0, added);
  const onShipping = onGoods > 0 || stated === 0 ? shipping_tax : 0;
  return {
    goods,
    discount: listed + onGoods - added,
    tax: onGoods + onShipping,
    shipping: shipping - onShipping,
    rounding: gap - added,
    includedTax: Math.max(0, stated - onGoods) + shipping_tax - onShipping,
  };
}

type StepKind =
  | "unpaid"
  | "overpaid"
  | "credit_short"
  | "collected"
  | "refunded"
  | "outside"
  | "unexplained"
  | "held"
  | "reserved"
  | "returning"
  | "kept"
  | "excess";

/** `amount` is below zero where it takes away. `name` is a fee's, or an outside refund's reference. */
export type Step = { kind: StepKind; amount: number; claim?: Claim; name?: string };

const moving = (steps: Step[]) => steps.filter(({ amount }) => amount !== 0);

/** From the order's total to the ledger's `paid`. */
export function stepsToPaid(order: Order, claims: Claim[], { payments, creditShort }: Ledger): Step[] {
  const surplus = totalOf(capturedPayments(order)) - order.total;
  const apart = claims.filter(({ id }) => payments.some((it) => it.id === id && it.charges.includes(id)));
  return moving([
    { kind: surplus < 0 ? "unpaid" : "overpaid", amount: surplus },
    { kind: "credit_short", amount: -creditShort },
    ...apart.map((claim): Step => ({ kind: "collected", amount: claim.charge?.amount ?? 0, claim })),
  ]);
}

const sentBy = ({ payouts }: Claim) => totalOf(payouts.filter(({ status }) => status === "succeeded"));

/** What was collected for a swap that may yet be withdrawn. */
const reservedBy = (claim: Claim) =>
  swapsUnits(claim) && !claim.applied && claim.charge?.collected ? claim.charge.amount : 0;

/** From the ledger's `paid` to its `refundable`. Each claim shows in full, so any `excess` over what was paid comes last. */
export function stepsToRefundable(order: Order, claims: Claim[], ledger: Ledger): Step[] {
  const holding = claims.filter(isHolding);
  const each = (kind: StepKind, amountOf: (claim: Claim) => number) =>
    holding.map((claim): Step => ({ kind, amount: -amountOf(claim), claim }));
  const { listed } = outsideRefunds(order, holding);
  return moving([
    ...each("refunded", sentBy),
    ...listed.map(({ amount, reference }): Step => ({ kind: "outside", amount: -amount, name: reference })),
    { kind: "unexplained", amount: -ledger.unexplained },
    ...each("held", (claim) => claim.amount - sentBy(claim)),
    ...each("reserved", reservedBy),
    { kind: "returning", amount: ledger.refundable - Math.max(0, ledger.balance) },
    ...holding.flatMap((claim) =>
      claim.fees.map(({ name, amount }): Step => ({ kind: "kept", amount: -amount, claim, name })),
    ),
    { kind: "excess", amount: Math.max(0, -ledger.balance) },
  ]);
}

/** What the shop has given besides, which takes nothing of the order's payments. */
export function givenBesides(claims: Claim[]) {
  const paid = claims.filter((claim) => isHolding(claim) && sentBy(claim) > 0);
  return {
    bonus: sum(paid, (claim) => claim.bonus),
    postage: sum(claims, ({ postage }) => (postage?.status === "paid" ? postage.amount : 0)),
  };
}
