import { differences } from "../../domain/claims/actions/amend.ts";
import { type Action, applyAction } from "../../domain/claims/actions/apply.ts";
import { isPostageDone } from "../../domain/claims/actions/postage.ts";
import { isReceivedAlready } from "../../domain/claims/actions/receive.ts";
import { isShippedAlready } from "../../domain/claims/actions/replacement.ts";
import { setAsideBy, withOverride } from "../../domain/claims/by-staff/overrides.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import type { Desk } from "../desk.ts";
import { claimIn } from "../orders/open-order.ts";
import { dispatch } from "../outbox/run.ts";
import { write } from "../write.ts";
import { noStep, planStep } from "./consequences.ts";
import { openChecked } from "./journal/recover.ts";
import { planRefundInstead } from "./refund-instead.ts";

/** Models and programs retry, so these are harmless the second time. */
function isDoneAlready(claim: Claim, action: Action, situation: Situation): boolean {
  const { status, goods } = claim;
  if (action.type === "amend")
    return differences(claim, action, action.caller, situation).length === 0 && !(action.method && claim.charge);
  if (action.type === "write_off") return goods?.written_off === action.reason;
  if (action.type === "receive") return isReceivedAlready(claim, action);
  if (action.type === "ship") return isShippedAlready(claim, action);
  if (action.type === "refund_instead") return claim.replacement?.given_up_at !== undefined;
  if (action.type === "ask_postage" || action.type === "pay_postage" || action.type === "reject_postage")
    return isPostageDone(claim, action);
  if (action.type === "withdraw") return status === "withdrawn";
  if (action.type !== "track" || !goods) return false;
  const { carrier = goods.carrier, tracking_number = goods.tracking_number } = action;
  return carrier === goods.carrier && tracking_number === goods.tracking_number;
}

/** With a `version`, it acts only if the order is as the person saw it. */
export async function actOnClaim(desk: Desk, caller: Caller, claim_id: string, action: Action, version?: number) {
  const progress = await write(
    desk,
    () => openChecked(desk, caller, { claim_id }),
    (situation) => {
      const before = claimIn(situation.state, claim_id);
      if (version !== undefined && version !== situation.state.version) throw new Refusal(why.stale());
      if (isDoneAlready(before, action, situation)) return noStep(situation, before);
      if (action.type === "refund_instead") return planRefundInstead(desk, caller, situation, before);
      const done = applyAction(before, action, situation, caller);
      const exceptions = can(caller, "override_with_reason") ? setAsideBy(action, before, situation) : [];
      const after = withOverride(done, exceptions, "why" in action ? action.why : undefined, caller);
      return planStep(desk, { ...situation, before, after, type: action.type, actor: actorOf(caller), watched: false });
    },
  );
  const { claim, situation } = await dispatch(desk, progress);
  return { claim, version: situation.state.version, duplicate: progress.unchanged };
}
