import type { Situation } from "../../orders/order-state.ts";
import { Refusal } from "../../refusal.ts";
import { givenByAgent, stakeOf } from "../agent-cap.ts";
import { type Claim, isSettled } from "../claim.ts";
import { isPausedFor } from "../payment-gate.ts";
import type { ActionName } from "../statuses.ts";
import type { Action, Does } from "./action.ts";

/** Every action of an agent's is held to the owner's cap here, by what it changes and whichever button led to it. */

/** Somebody has agreed to it, or the limits have let it through, so going on with it is no new decision. */
const isCleared = (claim: Claim): boolean =>
  claim.status !== "awaiting_approval" &&
  (claim.reviewed || (claim.kind === "exchange" ? claim.applied : isSettled(claim)));

const clears = (before: Claim, after: Claim) => isCleared(after) && !isCleared(before);

function givenBy(action: Action, before: Claim, after: Claim, situation: Situation): number {
  if (action.type === "pay_postage") return after.postage?.amount ?? 0;
  if (action.type === "waive_fees") return stakeOf(after) - stakeOf(before);
  const liftsAStop = action.type === "retry" && (action.anyway || isPausedFor(before, situation));
  return liftsAStop || clears(before, after) ? stakeOf(after) : 0;
}

/** That goods have come or been stopped is a fact, which is recorded whatever the cap. An owner then decides. */
function forAnOwner(does: Does<ActionName>, claim: Claim, action: Action, situation: Situation): Claim | undefined {
  if (isSettled(claim)) return undefined;
  const held: Claim = { ...claim, rule: "owner_check" };
  if (action.type === "confirm")
    return does({ ...held, waits: [...claim.waits.slice(0, 1), "awaiting_approval"] }, action, situation);
  const waiting: Claim = { ...held, status: "awaiting_approval", waits: ["awaiting_approval"] };
  return action.type === "receive" ? does(waiting, { ...action, final: true }, situation) : undefined;
}

export const underCap =
  (does: Does<ActionName>): Does<ActionName> =>
  (claim, action, situation, agent) => {
    const after = does(claim, action, situation, agent);
    const given = givenByAgent(claim, after, givenBy(action, claim, after, situation), situation);
    if (!(given instanceof Refusal)) return clears(claim, after) ? { ...given, agent_agreed: true } : given;
    const recorded = forAnOwner(does, claim, action, situation);
    if (!recorded) throw given;
    return recorded;
  };
