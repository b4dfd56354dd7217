import { why } from "../../../locales/refusals.ts";
import { ledgerOf } from "../../orders/ledger/ledger.ts";
import type { OrderState, Situation } from "../../orders/order-state.ts";
import type { Caller } from "../../people/caller.ts";
import { can } from "../../people/permissions.ts";
import { courseIn, type Decision, decide, figuresIn } from "../../policy/decision.ts";
import { orRefusal, Refusal } from "../../refusal.ts";
import { advance } from "../advance.ts";
import { type Claim, isReturn, swapsUnits } from "../claim.ts";
import { checkGate } from "../payment-gate.ts";
import { choiceOf, namesStoreCredit } from "../payment-method.ts";
import { grossOf } from "../pricing.ts";
import type { Reason } from "../reasons.ts";
import type { Does } from "./action.ts";

/** Changes what was asked for, until money moves. */

const MOST_NOTE = 4000;

/** The order as it would stand had the claim never been made. */
export const stateBeside = (state: OrderState, { id }: Claim): OrderState => ({
  ...state,
  claims: state.claims.map((claim) => (claim.id === id ? { ...claim, status: "withdrawn" } : claim)),
});

const hasNote = ({ note }: Claim, words: string): boolean => !!note?.split("\n").includes(words);

function withNote(claim: Claim, words: string | undefined): Claim {
  if (!words || hasNote(claim, words)) return claim;
  const note = [claim.note, words].filter(Boolean).join("\n");
  if (note.length > MOST_NOTE) throw new Refusal(why.noteFull(MOST_NOTE));
  return { ...claim, note };
}

/** Whether `method` means store credit, as it would in a new request. */
function meansCredit(claim: Claim, method: string, caller: Caller, situation: Situation): boolean {
  const { order, claims } = situation.state;
  return namesStoreCredit(choiceOf(method, caller, situation), ledgerOf(order, claims), swapsUnits(claim));
}

type Details = { reason?: Reason; method?: string; note?: string };

/** Which of a request's details the claim does not have. */
export function differences(
  claim: Claim,
  { reason, method, note }: Details,
  caller: Caller,
  situation: Situation,
): string[] {
  const otherMethod = (named: string) =>
    claim.charge
      ? (named === "original" ? undefined : named) !== claim.charge.method_id
      : claim.amount > 0 && orRefusal(() => meansCredit(claim, named, caller, situation)) !== claim.to_store_credit;
  return Object.entries({
    reason: reason && reason !== claim.reason,
    [claim.charge ? "payment_method_id" : "refund_to"]: method && otherMethod(method),
    note: note && !hasNote(claim, note),
  }).flatMap(([field, differs]) => (differs ? field : []));
}

/** What anybody has agreed to or done was for the claim as it was, so a person looks again. */
function backToPerson(claim: Claim, situation: Situation): Claim {
  const rest = claim.waits.filter((wait) => wait !== "awaiting_approval" && wait !== "awaiting_return");
  return advance(
    { ...claim, approved: false, reviewed: false, rule: "amended", waits: ["awaiting_approval", ...rest] },
    situation,
  );
}

/** What the policy would have said of the claim as it now is, on the day that it was made. */
export function decideAgain(before: Claim, now: Claim, situation: Situation, byStaff = false): Decision {
  const draft = checkGate(now, situation).priced;
  const returns = before.asked.returns ?? Math.max(0, (situation.state.returns ?? 0) - Number(isReturn(before)));
  const state = { ...stateBeside(situation.state, now), returns };
  const question = {
    draft,
    byStaff,
    ledger: ledgerOf(state.order, state.claims),
    asked: { at: now.created_at, shipping: draft.shipping, order_fees: draft.order_fees, most: grossOf(draft) },
  };
  return decide(question, { ...situation, state });
}

function withDecision(claim: Claim, decision: Decision, situation: Situation): Claim {
  const next = { ...claim, ...figuresIn(decision) };
  const begun = claim.approved || claim.by_staff || claim.applied || claim.charge?.collected;
  if (begun || claim.goods?.received.length || claim.goods?.complete)
    return backToPerson({ ...next, returns_goods: next.returns_goods || !!claim.goods }, situation);
  const course = courseIn(decision);
  const returns_goods = next.returns_goods || !!claim.goods?.tracking_number;
  const asked = claim.goods ?? claim.goods_set_aside;
  const [goods, goods_set_aside] = returns_goods
    ? [asked, undefined]
    : [undefined, asked && { ...asked, carrier: undefined }];
  return advance({ ...next, ...course, returns_goods, goods, goods_set_aside }, situation);
}

/** Where the money goes can change which of the shop's rules hold, and what they come to on each line. */
const termsKey = ({ shop_rules, review_rule, lines }: Decision["terms"]) =>
  JSON.stringify([shop_rules, review_rule, lines.map(({ restocking, bonus }) => [restocking?.rule, bonus?.rule])]);

const offerKey = ({ rules }: Decision) => rules.find((rule) => rule === "not_offered" || rule === "credit_unavailable");

export const amend: Does<"amend"> = (claim, { caller, reason = claim.reason, method, note }, situation) => {
  if (method && grossOf(claim) === 0) throw new Refusal(why.nothingToRedirect());
  const to_store_credit = method ? meansCredit(claim, method, caller, situation) : claim.to_store_credit;
  const next = withNote({ ...claim, reason, to_store_credit }, note);
  if (reason === claim.reason && to_store_credit === claim.to_store_credit) return next;
  const decision = decideAgain(claim, next, situation, can(caller, "ask_for_exceptions"));
  const offerDiffers = () => offerKey(decision) !== offerKey(decideAgain(claim, claim, situation));
  if (reason !== claim.reason || termsKey(decision.terms) !== termsKey(claim) || offerDiffers())
    return withDecision(next, decision, situation);
  return claim.reviewed && !to_store_credit ? backToPerson(next, situation) : next;
};
