import { why } from "../../../locales/refusals.ts";
import { label, scan } from "../../carriers/actions.ts";
import type { Situation } from "../../orders/order-state.ts";
import type { Caller } from "../../people/caller.ts";
import { can } from "../../people/permissions.ts";
import { Refusal } from "../../refusal.ts";
import { dated } from "../advance.ts";
import { allows, type Claim, isSettled } from "../claim.ts";
import { withMilestone } from "../milestones.ts";
import { type ActionName, outcomesOf } from "../statuses.ts";
import type { Action, Does } from "./action.ts";
import { amend } from "./amend.ts";
import { approve } from "./approve.ts";
import { reject, remind, withdraw } from "./close.ts";
import { confirm } from "./confirm.ts";
import { track, write_off } from "./goods.ts";
import { shop_report } from "./in-shop.ts";
import { mark_paid, retry, settle } from "./payouts.ts";
import { ask_postage, pay_postage, reject_postage } from "./postage.ts";
import { receive } from "./receive.ts";
import { refund_instead, ship } from "./replacement.ts";
import { underCap } from "./under-cap.ts";
import { waive_fees } from "./waive.ts";

export type { Action } from "./action.ts";

const ACTIONS: { [M in ActionName]: Does<M> } = {
  approve,
  reject,
  withdraw,
  confirm,
  receive,
  track,
  settle,
  mark_paid,
  retry,
  write_off,
  waive_fees,
  amend,
  ship,
  refund_instead,
  ask_postage,
  pay_postage,
  reject_postage,
  label,
  scan,
  shop_report,
  remind,
};

export function applyAction(claim: Claim, action: Action, situation: Situation, caller?: Caller): Claim {
  const allowed = outcomesOf(claim.status, action.type);
  if (!allows(claim, action.type)) throw new Refusal(why.wrongClaimStatus(claim.id, claim.status, action.type));
  const plainly = ACTIONS[action.type] as Does<ActionName>;
  const does = caller && can(caller, "give_within_cap") ? underCap(plainly) : plainly;
  const done = does({ ...claim, moves: claim.moves + 1 }, action, situation, caller);
  const next = withMilestone(dated(done, situation), action.type, situation.now);
  if (!allowed.includes(next.status)) throw new Error(`${action.type} led from ${claim.status} to ${next.status}`);
  if (isSettled(claim) && next.waits.length > 0) throw new Error(`${action.type} reopened a claim that was settled`);
  return next.status === claim.status ? next : { ...next, status_since: situation.now, reminded: false };
}
