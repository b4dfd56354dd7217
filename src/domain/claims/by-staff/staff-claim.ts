import { type Decision, shopsPart } from "../../policy/decision.ts";
import type { RuleName } from "../../policy/rule-names.ts";
import { orRefusal, Refusal } from "../../refusal.ts";
import { type Action, applyAction } from "../actions/apply.ts";
import { withGoodsKept } from "../actions/approve.ts";
import { askForGoods, restsOnUndecided } from "../advance.ts";
import type { Claim } from "../claim.ts";
import { type Asking, type Assessment, assess, type ClaimRequest, newClaim } from "../new-claim.ts";
import { checkGate } from "../payment-gate.ts";
import { type Choices, EXCEPTIONS, type Exception } from "./choices.ts";
import { mustComeBack } from "./overrides.ts";

/**
 * A person's own claim is an ordinary one that she approves in the same step, by the actions that the inbox uses. So it
 * can set aside only what an approval can: the ledger, a dispute and the gate refuse it as they would any other.
 */

export type StaffClaim = {
  claim: Claim;
  /** What the policy says of the request, before any of her choices. */
  decision: Decision;
  /** All that she should know of before she confirms. */
  rules: RuleName[];
  /** What she would be overriding, which takes a reason. */
  exceptions: Exception[];
  /** Why it will wait for an owner. */
  overCap?: Refusal;
};

function exceptionsIn({ asked, decision, ledger }: Assessment, { goods, waive_fees }: Choices): Exception[] {
  const { rules, outcome, terms, price } = decision;
  const holds: Record<Exception, boolean | undefined> = {
    not_returnable: rules.includes("not_returnable"),
    window_closed: rules.includes("window_closed"),
    not_offered: rules.includes("not_offered"),
    in_transit: rules[0] === "in_transit" && outcome instanceof Refusal,
    photo_required: terms.photo_required,
    fees: price.fees.length > 0 && (waive_fees || goods === "kept"),
    goods: goods === "kept" && mustComeBack({ ...asked, returns_goods: terms.returns_goods }, ledger),
  };
  return EXCEPTIONS.filter((name) => holds[name]);
}

/** Her choices that need nobody's approval. Without a `caller`, no cap counts them, since an owner will see the sum. */
function prepared(asked: Claim, choices: Choices, asking: Asking, caller?: Asking["caller"]): Claim {
  const act = (claim: Claim, action: Action) => applyAction(claim, action, asking, caller);
  const claim = choices.waive_fees && asked.fees.length > 0 ? act(asked, { type: "waive_fees" }) : asked;
  if (choices.goods === "kept") return checkGate(withGoodsKept(claim), asking).priced;
  return choices.goods === "back" && claim.returns_goods ? act(askForGoods(claim, asking), { type: "receive" }) : claim;
}

function approved(asked: Claim, choices: Choices, asking: Asking): Claim {
  const act = (claim: Claim, action: Action) => applyAction(claim, action, asking, asking.caller);
  const ready = prepared(asked, choices, asking, asking.caller);
  const pay = choices.goods === "on_receipt" && ready.returns_goods ? "on_receipt" : "now";
  const claim = act(ready, { type: "approve", pay });
  return choices.done_in_shop && claim.status === "awaiting_shop" ? act(claim, { type: "confirm" }) : claim;
}

export function staffClaim(request: ClaimRequest, choices: Choices, asking: Asking): StaffClaim {
  const assessed = assess(request, asking);
  const { decision } = assessed;
  const outcome = { waits: ["awaiting_approval" as const, ...shopsPart(assessed.asked, asking)] };
  const made = newClaim(request, asking, { ...assessed, decision: { ...decision, outcome } });
  const rule = made.rule === "not_shipped" ? made.rule : "by_staff";
  const asked: Claim = { ...made, rule, by_staff: { goods: choices.goods } };

  const tried = orRefusal(() => approved(asked, choices, asking));
  const overCap = tried instanceof Refusal ? tried : undefined;
  if (overCap && overCap.code !== "over_cap") throw overCap;
  const claim: Claim = tried instanceof Refusal ? { ...prepared(asked, choices, asking), rule: "owner_check" } : tried;
  return {
    // To the shopper it is one step, so she hears of it as of any new claim.
    claim: ["paid", "completed"].includes(claim.news.kind) ? claim : { ...claim, news: made.news },
    decision,
    rules: restsOnUndecided(made, asking) ? [...decision.rules, "compensation_pending"] : decision.rules,
    exceptions: exceptionsIn(assessed, choices),
    overCap,
  };
}
