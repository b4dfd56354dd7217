import { categoryLabel } from "../../locales/categories.ts";
import type { Wording } from "../../locales/refusals/wording.ts";
import { why } from "../../locales/refusals.ts";
import { offersLabel } from "../carriers/label-rules.ts";
import { hasShipped, isCompensation, owesGoods } from "../claims/claim.ts";
import { isShopsFault } from "../claims/reasons.ts";
import type { Situation } from "../orders/order-state.ts";
import { Refusal } from "../refusal.ts";
import { type ClaimTerms, type Draft, isWithheld, type Setting } from "./claim-terms.ts";
import { type Allowance, fitsAllowance } from "./limits.ts";
import { isReturnable, type LineTerms } from "./line-terms.ts";
import type { RuleName } from "./rule-names.ts";

/** The table of rules for a new claim. The first that holds decides its course. */

/** What the rules look at. `shipped` are the lines from which the claim takes units that have left. */
export type Case = Situation &
  Setting & {
    draft: Draft & ClaimTerms;
    byStaff: boolean;
    shipped: LineTerms[];
    /** The shop's rules let the shopper keep them all. */
    keeps: boolean;
  };

/** A `person` decides; or it goes `ahead`, `on_receipt` or at once under an allowance, once the shop has done its part. */
export type Course = "person" | "ahead" | "on_receipt" | Allowance | Refusal;

export type Rule = {
  name: RuleName;
  holds(it: Case): boolean;
  course: Course | ((it: Case) => Course);
  /** It rests on how the order stood at the time, and not on the policy. */
  circumstance?: true;
  /** The shop's own rule that is behind it. */
  cites?(it: Case): string | undefined;
};

const circumstance = (name: RuleName, holds: Rule["holds"], course: Rule["course"] = "person"): Rule => ({
  name,
  holds,
  course,
  circumstance: true,
});

/** A rule that bars a line. Staff can make an exception, so their assistant may ask for what a shopper is refused. */
const bar = (
  name: RuleName,
  bars: (line: LineTerms, it: Case) => boolean,
  cites: (line: LineTerms) => string | undefined,
  say: (line: LineTerms, it: Case) => Wording,
): Rule => ({
  name,
  cites: (it) => it.shipped.filter((line) => bars(line, it)).map(cites)[0],
  holds: (it) => it.shipped.some((line) => bars(line, it)),
  course(it) {
    const barred = it.shipped.find((line) => bars(line, it));
    return barred && !it.byStaff ? new Refusal(say(barred, it)) : "person";
  },
});

/** A replacement that was sent ahead is not refunded while the unit that it replaced is still owed. */
const couldBeInstant = (it: Case) =>
  it.draft.amount > 0 &&
  !it.state.claims.some((claim) => claim.kind === "exchange" && claim.applied && owesGoods(claim)) &&
  fitsAllowance(it.draft.amount, "instant", it);

const ABOUT_THE_ORDER: Rule[] = [
  circumstance("order_cancelled", ({ state }) => state.order.status === "cancelled"),
  circumstance("outside_refund", ({ ledger }) => ledger.unitsUnknown),
  circumstance("order_edited", ({ ledger }) => ledger.edited),
  circumstance("order_unmatched", ({ state }) => !!state.order.unmatched),
  circumstance("payments_unmatched", ({ ledger }) => ledger.paymentsUnmatched),
  circumstance("credit_short", ({ ledger }) => ledger.creditShort > 0),
];

const REVIEW: Rule = { name: "staff_check", holds: ({ draft }) => !!draft.review_rule, course: "person" };

/** Whoever knows an order's number and email can state a withdrawal, so by itself it may spend nothing and stop nothing. */
const WITHDRAWAL: Rule = { name: "withdrawal_check", holds: ({ draft }) => !!draft.withdrawal, course: "person" };

const COMPENSATION: Rule[] = [
  { name: "compensation", holds: ({ byStaff }) => !byStaff, course: "person" },
  {
    name: "goodwill_limit",
    holds: (it) => it.byStaff && !fitsAllowance(it.draft.amount, "goodwill", it),
    course: "person",
  },
];

const SHIPPED_GOODS: Rule[] = [
  bar(
    "not_returnable",
    (line) => !isReturnable(line),
    ({ won }) => won.returnable?.rule,
    ({ line, won }) =>
      won.returnable
        ? why.finalSale(line.name, won.returnable.rule)
        : why.notReturnable(line.name, categoryLabel(line.category ?? "")),
  ),
  bar(
    "window_closed",
    ({ window }) => window?.open === false,
    ({ window }) => window?.rule,
    ({ line, window: { deadline = "", days = 0, rule } = {}, delivery }) =>
      rule ? why.ruleWindowClosed(line.name, deadline, rule) : why.windowClosed(deadline, days, !!delivery?.assumed),
  ),
  bar(
    "not_offered",
    (line, { draft }) => isWithheld(draft, line),
    ({ won }) => won.offer?.rule,
    ({ line, won: { offer } }) => why.notOffered(line.name, offer?.rule ?? "", offer?.value ?? []),
  ),
  circumstance(
    "in_transit",
    ({ shipped }) => !shipped.every(({ line, delivery }) => delivery?.arrived(line.origin.id)),
    // Tracking can stop short of a delivery, so once the parcel is due a person looks.
    ({ draft, shipped }) =>
      draft.kind === "exchange" && !shipped.every(({ line, delivery }) => delivery?.due(line.origin.id))
        ? new Refusal(why.inTransit())
        : "person",
  ),
  {
    name: "credit_unavailable",
    holds: ({ draft, shipped }) => draft.amount > 0 && !draft.to_store_credit && shipped.some((it) => it.lacksCredit),
    course: "person",
  },
  { name: "partly_shipped", holds: ({ draft }) => draft.lines.some((line) => line.unshipped > 0), course: "person" },
  // A gift card or a download stays usable after its refund, unless a person disables it.
  {
    name: "nothing_to_return",
    holds: ({ shipped }) => shipped.some(({ line }) => !line.requires_shipping),
    course: "person",
  },
  { name: "photo_required", holds: ({ draft }) => !!draft.photo_required, course: "person" },
  REVIEW,
  { ...WITHDRAWAL, holds: (it) => WITHDRAWAL.holds(it) && (it.keeps || offersLabel(it.draft, it.book.policy)) },
  { name: "withdrawal", holds: WITHDRAWAL.holds, course: "on_receipt" },
  { name: "keep_goods_limit", holds: (it) => it.keeps && (it.state.overdue || !couldBeInstant(it)), course: "person" },
  { name: "keep_goods", holds: ({ keeps }) => keeps, course: "instant" },
  circumstance("overdue_return", (it) => it.state.overdue && couldBeInstant(it), "on_receipt"),
  { name: "instant", holds: couldBeInstant, course: "instant" },
];

function takesUnsent({ lines }: Draft, ledger: Setting["ledger"]): boolean {
  const unsent = new Set(ledger.lines.flatMap((line) => (line.unsent > 0 ? line.id : [])));
  return lines.some(({ item_id }) => unsent.has(item_id));
}

/** The rules for this sort of claim, and the course that it takes if none of them holds. */
export function rulesFor({ draft, ledger, state }: Case): { rules: Rule[]; otherwise: Pick<Rule, "name" | "course"> } {
  const notShipped = { name: "not_shipped", course: "ahead" } as const;
  if (draft.kind === "change" && draft.lines.length === 0) return { rules: [], otherwise: notShipped };
  if (isCompensation(draft))
    return {
      rules: [...ABOUT_THE_ORDER, ...COMPENSATION, REVIEW, WITHDRAWAL],
      otherwise: { name: "goodwill", course: "goodwill" },
    };
  if (!draft.lines.some(hasShipped)) return { rules: [...ABOUT_THE_ORDER, REVIEW, WITHDRAWAL], otherwise: notShipped };
  if (takesUnsent(draft, ledger)) {
    const owed = state.claims.some((claim) => claim.replacement?.given_up_at !== undefined && owesGoods(claim));
    return {
      rules: ABOUT_THE_ORDER,
      otherwise: { name: owed ? "unfulfilled_goods_owed" : "unfulfilled", course: "person" },
    };
  }
  if (isShopsFault(draft.reason))
    return { rules: ABOUT_THE_ORDER, otherwise: { name: "shop_fault", course: "person" } };
  return { rules: [...ABOUT_THE_ORDER, ...SHIPPED_GOODS], otherwise: { name: "return_first", course: "on_receipt" } };
}
