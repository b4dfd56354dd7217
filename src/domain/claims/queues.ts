import { type Claim, liesUnopened, owesGoods } from "./claim.ts";
import type { ClaimStatus } from "./statuses.ts";

/** Where a claim waits for staff, and how soon it needs them. */

export const QUEUES = ["decision", "shipment", "goods"] as const;
export type Queue = (typeof QUEUES)[number];

export const DECISIONS = ["awaiting_approval", "awaiting_shop", "awaiting_payment", "awaiting_payout"] as const;

export const needsDecision = (status: ClaimStatus): boolean => DECISIONS.some((it) => it === status);

/** The part of the staff's inbox that it belongs in, if any. */
export function queueOf(claim: Claim): Queue | undefined {
  if (claim.status === "awaiting_shipment") return "shipment";
  if (needsDecision(claim.status) || claim.postage?.status === "requested") return "decision";
  return owesGoods(claim) ? "goods" : undefined;
}

/** Since when it has waited there. */
export function queuedAt(claim: Claim): number {
  const { goods, postage, status, status_since } = claim;
  const queue = queueOf(claim);
  if (queue === "goods" && goods?.arrived_at && liesUnopened(claim)) return goods.arrived_at;
  return queue === "decision" && postage && !needsDecision(status) ? postage.asked_at : status_since;
}

/** A parcel can leave within the hour. The others are money that the shopper has a right to expect. */
const URGENCIES = { before_shipping: 0, withdrawal: 1, held_up: 1, arrived: 1 };
const ORDINARY = 2;

/** Why it goes before the rest of its queue, if it does. */
export function urgentFor(claim: Claim): keyof typeof URGENCIES | undefined {
  const { kind, status, withdrawal, payouts } = claim;
  const queue = queueOf(claim);
  if (queue !== "decision") return queue === "goods" && liesUnopened(claim) ? "arrived" : undefined;
  const isUndecided = status === "awaiting_approval" || status === "awaiting_payment";
  if (status === "awaiting_shop" || (isUndecided && (kind === "cancellation" || kind === "change")))
    return "before_shipping";
  if (withdrawal) return "withdrawal";
  return payouts.some((payout) => payout.status === "awaiting_payout" && payout.problem) ? "held_up" : undefined;
}

/** Lowest first. */
export function urgencyOf(claim: Claim): number {
  const cause = urgentFor(claim);
  return cause ? URGENCIES[cause] : ORDINARY;
}
