import { why } from "../../../locales/refusals.ts";
import type { Ledger } from "../../orders/ledger/ledger.ts";
import { actorOf, type Caller } from "../../people/caller.ts";
import { Refusal } from "../../refusal.ts";
import type { Action } from "../actions/action.ts";
import { withGoodsKept } from "../actions/approve.ts";
import type { Claim } from "../claim.ts";
import { type Books, checkGate } from "../payment-gate.ts";
import { isShopsFault } from "../reasons.ts";
import type { Exception } from "./choices.ts";

/** A person who sets a rule aside says why, whether she is starting a claim or deciding one. */

/** Whether faulty goods are worth having back is for staff to say, so no rule asks for those. */
export const mustComeBack = (claim: Pick<Claim, "returns_goods" | "reason" | "lines">, { lines }: Ledger): boolean =>
  claim.returns_goods &&
  !isShopsFault(claim.reason) &&
  lines.some(({ id, requires_shipping }) => requires_shipping && claim.lines.some(({ item_id }) => item_id === id));

export function setAsideBy(action: Action, claim: Claim, books: Books): Exception[] {
  if (action.type === "waive_fees") return ["fees"];
  if (action.type !== "approve" || !action.keep_goods || withGoodsKept(claim).returns_goods) return [];
  const { priced, ledger } = checkGate(claim, books);
  const losesFees = checkGate(withGoodsKept(claim), books).priced.fees.length < priced.fees.length;
  return [losesFees && ("fees" as const), mustComeBack(claim, ledger) && ("goods" as const)].filter((it) => !!it);
}

export function withOverride(claim: Claim, of: Exception[], reason: string | undefined, caller: Caller): Claim {
  if (of.length === 0) return claim;
  if (!reason) throw new Refusal(why.overrideNeedsReason());
  return { ...claim, overrides: [...(claim.overrides ?? []), { of, reason, by: actorOf(caller) }] };
}

/** What a step has set aside, for the audit trail. Her words stay with the claim, where an erasure reaches them. */
export const overriddenIn = (before: Claim | undefined, { overrides }: Claim): Exception[] | undefined =>
  overrides?.[before?.overrides?.length ?? 0]?.of;
