import { type Claim, isCompensation, swapsUnits } from "../claims/claim.ts";
import { bonusOn, type Extras, extrasFor, goodsIn, type Price, priceOf, withPrice } from "../claims/pricing.ts";
import type { Wait } from "../claims/statuses.ts";
import { sum } from "../money/arithmetic.ts";
import type { Ledger } from "../orders/ledger/ledger.ts";
import { topUpsOn } from "../orders/ledger/lines.ts";
import type { Situation } from "../orders/order-state.ts";
import { windowOf } from "../orders/return-window.ts";
import { Refusal } from "../refusal.ts";
import { type ClaimTerms, claimTerms, type Draft, type Setting } from "./claim-terms.ts";
import type { LineTerms } from "./line-terms.ts";
import { termsAt } from "./policy.ts";
import type { RuleName } from "./rule-names.ts";
import { type Case, type Course, type Rule, rulesFor } from "./rules.ts";

/** What the policy says of a request. Claims, quotes and previews all read this value, and none works it out again. */
export type Decision = {
  outcome: Refusal | Pick<Claim, "waits" | "allowance">;
  price: Price;
  /** What its goods, shipping and order fees come to, which the order may no longer have left. */
  worth: number;
  /** The rule that decided it, and then any others that would have stopped it too. */
  rules: [RuleName, ...RuleName[]];
  /** What the shop's own rules come to. */
  terms: ClaimTerms;
  /** The one of those that bars it, if that is what decided it. */
  barredBy?: string;
  setAside?: LineTerms["setAside"];
  /** The last day to ask for all of these goods. */
  deadline?: { day: string; assumed: boolean };
};

export type Question = {
  draft: Draft;
  byStaff: boolean;
  /** The order without this claim. */
  ledger: Ledger;
  /** For a claim that exists: the window is judged on its day, and it takes no more of the order than it has. */
  asked?: Extras & { at: number; most: number };
  /** For a past claim, the rule that decided it. Its order has moved on, so only this says how things stood. */
  decidedBy?: RuleName;
};

/** What the shop must do or confirm first. For a change, collecting the difference confirms the change too. */
export function shopsPart(draft: Draft, { state }: Situation): Wait[] {
  if (isCompensation(draft)) return [];
  if (draft.charge && !draft.charge.collected) return ["awaiting_payment"];
  const mustStop = draft.kind === "change" || draft.lines.some((line) => line.unshipped > 0);
  return mustStop && state.order.status !== "cancelled" ? ["awaiting_shop"] : [];
}

function outcomeOf(course: Course, first: Wait[]): Decision["outcome"] {
  if (course instanceof Refusal) return course;
  if (course === "person") return { waits: ["awaiting_approval", ...first] };
  if (course === "on_receipt") return { waits: [...first, "awaiting_return"] };
  return { waits: first, allowance: course === "ahead" ? undefined : course };
}

/** Compensation and the difference on a swap are what was asked for. Goods are priced here. */
function priceFor(
  draft: Draft & ClaimTerms,
  asked: Question["asked"],
  { ledger, terms }: Setting,
  { state }: Situation,
) {
  if (draft.lines.length === 0 || swapsUnits(draft))
    return { price: priceOf({ ...draft, shipping: 0, order_fees: 0, fees: [], bonus: 0 }), worth: draft.amount };
  const unclaimed = sum(ledger.lines, (line) => line.open) - sum(draft.lines, (line) => line.quantity);
  const extras = asked ?? extrasFor(draft, unclaimed, state, terms);
  const priced = withPrice(draft, extras, asked?.most ?? ledger.refundable);
  return {
    price: priceOf({ ...priced, bonus: bonusOn(priced, ledger.payments, topUpsOn(draft.lines, ledger.lines)) }),
    worth: goodsIn(draft) + extras.shipping + extras.order_fees,
  };
}

function deadlineOf(shipped: LineTerms[], { window, terms }: Setting): Decision["deadline"] {
  const days = shipped.flatMap(({ window, delivery }) =>
    window && delivery ? { day: window.deadline, assumed: delivery.assumed } : [],
  );
  const [first] = days.toSorted((a, b) => a.day.localeCompare(b.day));
  return first ?? (window && { day: window.after(terms.return_window_days), assumed: window.assumed });
}

function setAsideIn(shipped: LineTerms[]): Decision["setAside"] {
  const all = shipped.flatMap(({ setAside }) => (setAside?.rules.length ? setAside : []));
  return all[0] && { days: all[0].days, rules: [...new Set(all.flatMap(({ rules }) => rules))] };
}

export function decide({ draft, byStaff, ledger, asked, decidedBy }: Question, situation: Situation): Decision {
  const { state, book, now } = situation;
  const terms = termsAt(book, state.order.placed_at);
  const setting = { ledger, terms, window: windowOf(state, terms, book.policy.time_zone, asked?.at ?? now) };
  const { set, shipped, keeps } = claimTerms(draft, setting, situation);
  const { price, worth } = priceFor({ ...draft, ...set }, asked, setting, situation);
  const it: Case = {
    ...situation,
    ...setting,
    draft: { ...draft, ...set, amount: price.amount },
    byStaff,
    shipped,
    keeps,
  };

  const { rules, otherwise } = rulesFor(it);
  const holding = rules.filter((rule) => (decidedBy && rule.circumstance ? rule.name === decidedBy : rule.holds(it)));
  const courseOf = ({ course }: Pick<Rule, "course">) => (typeof course === "function" ? course(it) : course);
  const stops = (rule: Pick<Rule, "course">) => courseOf(rule) === "person" || courseOf(rule) instanceof Refusal;
  const [first = otherwise, ...others] = holding.length ? [...holding, otherwise] : [];
  return {
    outcome: outcomeOf(courseOf(first), shopsPart(draft, situation)),
    price,
    worth,
    terms: set,
    barredBy: holding[0]?.cites?.(it),
    setAside: setAsideIn(shipped),
    deadline: deadlineOf(shipped, setting),
    rules: [first.name, ...others.filter(stops).map(({ name }) => name)],
  };
}

/** What a claim keeps of its decision's price and terms. */
export const figuresIn = ({ price: { goods: _, ...price }, terms }: Decision) => ({ ...price, ...terms });

/** What a claim keeps of its decision's outcome. It throws a refusal. */
export function courseIn({ outcome, rules: [rule] }: Decision): Pick<Claim, "rule" | "waits" | "allowance"> {
  if (outcome instanceof Refusal) throw outcome;
  return { rule, allowance: undefined, ...outcome };
}
