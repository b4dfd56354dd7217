import { dayOf } from "../calendar.ts";
import type { Claim } from "../claims/claim.ts";
import { grossOf } from "../claims/pricing.ts";
import { type Ledger, ledgerOf } from "../orders/ledger/ledger.ts";
import { sharesOf } from "../orders/ledger/payments.ts";
import type { Order } from "../orders/order.ts";
import type { OrderState, Situation } from "../orders/order-state.ts";
import { isStaff } from "../people/caller.ts";
import { shoppersOf } from "../people/contact.ts";
import { Refusal } from "../refusal.ts";
import { decide, figuresIn } from "./decision.ts";
import { dailyLimitOn } from "./limits.ts";
import { asIfAlways, type PolicyBook } from "./policy.ts";

/** `returns` are those before the claim. */
export type PastClaim = Pick<OrderState, "order" | "customer" | "returns"> & { claim: Claim };

const QUIET = { version: 0, mark: { seq: 0, operation: "" }, rewound: false, credit: 0, paused: false, overdue: false };

/** A payment on the manual rail is paid back by a person, whatever the policy says. */
function isByHand(amount: number, { payments }: Ledger, { credit_at }: Order): boolean {
  const shares = sharesOf(amount, payments, []);
  const drawn = payments.filter((_, index) => shares[index]);
  return drawn.some(({ rail, tender }) => (tender === "coupon" ? credit_at !== "shop" : rail === "manual"));
}

/** Decides past claims again, oldest first, and says what this policy would have paid with no person. */
export function paidWithNoPerson(past: PastClaim[], today: PolicyBook): { count: number; amount: number } {
  const book = asIfAlways(today);
  const paidOn = new Map<string, Claim[]>();
  const spent = new Map<string, number>();
  const paid = { count: 0, amount: 0 };
  // What a person started would have had her under any policy.
  for (const { claim, ...facts } of past.filter(({ claim }) => claim.status !== "withdrawn" && !claim.by_staff)) {
    const { order } = facts;
    const { created_at: now, asked, shipping, order_fees } = claim;
    const day = dayOf(now, book.policy.time_zone);
    const spenders = shoppersOf(order.customer).map((shopper) => `${day} ${shopper}`);
    const spentBy = (key: string) => spent.get(key) ?? 0;
    const claims = paidOn.get(order.id) ?? [];
    const budgets = { shop: spentBy(day), shopper: Math.max(0, ...spenders.map(spentBy)) };
    const situation: Situation = { state: { ...QUIET, ...facts, claims, spent: budgets }, book, now };
    const draft = { ...claim, fees_waived: false, deductions: undefined, replacement: undefined, amount: asked.amount };
    const ledger = ledgerOf(order, []);
    const question = { draft, byStaff: isStaff(asked.by), ledger, decidedBy: asked.rule };
    const decision = decide({ ...question, asked: { at: now, shipping, order_fees, most: grossOf(claim) } }, situation);
    const { outcome, price } = decision;
    const amount = price.amount + price.bonus;
    if (outcome instanceof Refusal || outcome.waits.some((wait) => wait !== "awaiting_shop")) continue;
    if (amount === 0 || dailyLimitOn(amount, situation)) continue;
    const done = { status: "succeeded", approved: false, applied: false } as const;
    paidOn.set(order.id, [...claims, { ...draft, ...figuresIn(decision), allowance: undefined, ...outcome, ...done }]);
    for (const key of [day, ...spenders]) spent.set(key, spentBy(key) + amount);
    if (!claim.to_store_credit && isByHand(price.amount, ledger, order)) continue;
    paid.count += 1;
    paid.amount += amount;
  }
  return paid;
}
