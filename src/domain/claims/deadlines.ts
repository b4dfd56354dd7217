import { addDays, HOUR, startOfDay } from "../calendar.ts";
import type { Policy } from "../policy/policy.ts";
import { type Claim, isHolding, isSettled, liesUnopened, owesGoods } from "./claim.ts";
import { needsDecision } from "./queues.ts";

/** Nothing waits for ever: when a claim next needs looking at, and why. */

/** A parcel with a tracking number is given this much longer to turn up. */
const TRACKED_GRACE_DAYS = 14;

const afterAWhile = (since: number, policy: Policy) => since + policy.stale_claim_hours * HOUR;

const endOfDay = (day: string, daysLater: number, policy: Policy) =>
  startOfDay(addDays(day, daysLater + 1), policy.time_zone);

/** By cause, in the order in which they are taken up. */
const DEADLINES = {
  goods(claim, policy) {
    const { goods } = claim;
    if (!goods || !owesGoods(claim) || goods.overdue || liesUnopened(claim)) return undefined;
    const days = policy.assumed_transit_days + (goods.tracking_number ? TRACKED_GRACE_DAYS : 0);
    return endOfDay(goods.send_by, days, policy);
  },
  unopened(claim, policy) {
    const { arrived_at, reminded } = claim.goods ?? {};
    return arrived_at && liesUnopened(claim) && !reminded ? afterAWhile(arrived_at, policy) : undefined;
  },
  postage: ({ postage }, policy) =>
    postage?.status === "requested" && !postage.reminded ? afterAWhile(postage.asked_at, policy) : undefined,
  shipment: ({ status, replacement, reminded }, policy) =>
    status === "awaiting_shipment" && replacement?.ship_by && !reminded
      ? endOfDay(replacement.ship_by, 0, policy)
      : undefined,
  stale: ({ status, status_since, reminded }, policy) =>
    (status === "processing" || needsDecision(status)) && !reminded ? afterAWhile(status_since, policy) : undefined,
  stranded_charge: (claim) =>
    !isHolding(claim) && claim.charge?.collected && !claim.reminded ? claim.status_since : undefined,
} satisfies Record<string, (claim: Claim, policy: Policy) => number | undefined>;

export type Cause = keyof typeof DEADLINES;

export function dueAt(claim: Claim, policy: Policy): number | undefined {
  const times = Object.values(DEADLINES).flatMap((deadline) => deadline(claim, policy) ?? []);
  return times.length ? Math.min(...times) : undefined;
}

/** Why it has fallen due, if it has. */
export const dueFor = (claim: Claim, policy: Policy, now: number): Cause | undefined =>
  (Object.keys(DEADLINES) as Cause[]).find(
    (cause) => (DEADLINES[cause](claim, policy) ?? Number.POSITIVE_INFINITY) <= now,
  );

/** Whether what staff were reminded of is still so. */
export function isStillLate(
  claim: Claim,
  cause: "goods" | "unopened" | "postage" | "stale",
  policy: Policy,
  now: number,
): boolean {
  const isDue = (DEADLINES[cause](claim, policy) ?? Number.POSITIVE_INFINITY) <= now;
  switch (cause) {
    case "goods":
      return isDue || (owesGoods(claim) && !!claim.goods?.overdue && !liesUnopened(claim));
    case "unopened":
      return liesUnopened(claim);
    case "postage":
      return claim.postage?.status === "requested";
    case "stale":
      return isDue || (claim.reminded && (claim.status === "processing" || needsDecision(claim.status)));
  }
}

/** Whether a claim whose goods have fallen due simply ends: an unpaid return with no sign that it was sent. */
export function expires(claim: Claim): boolean {
  const { status, goods, applied, postage } = claim;
  const sent = goods?.tracking_number || goods?.received.length || (postage && postage.status !== "rejected");
  return status === "awaiting_return" && !applied && !isSettled(claim) && !sent;
}

/** Money has gone out for goods that are overdue, which ends that shopper's instant refunds. */
export const paidForOverdueGoods = (claim: Claim): boolean => !!claim.goods?.overdue && claim.payouts.length > 0;
