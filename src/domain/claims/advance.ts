import { addDays, dayOf, HOUR } from "../calendar.ts";
import { originOf } from "../orders/ledger/swaps.ts";
import type { Situation } from "../orders/order-state.ts";
import { dailyLimitOn } from "../policy/limits.ts";
import type { RuleName } from "../policy/rule-names.ts";
import { Refusal } from "../refusal.ts";
import { withRise } from "./agent-cap.ts";
import {
  type Claim,
  isCompensation,
  isHolding,
  isPaidOut,
  isSettled,
  type News,
  owesReplacement,
  type Payout,
  swapsUnits,
} from "./claim.ts";
import { payoutsFor } from "./new-payouts.ts";
import { checkGate, holdsReplacement, isPausedFor } from "./payment-gate.ts";
import { goodsIn, grossOf } from "./pricing.ts";
import type { ClaimStatus } from "./statuses.ts";

/** Carries a claim as far as it can go without anybody's help. */

/** It is priced less some compensation that may yet be refused, which would leave the shopper short. */
export function restsOnUndecided(claim: Claim, { state }: Situation): boolean {
  const { id, lines } = claim;
  const undecided = state.claims.filter((it) => it.id !== id && isHolding(it) && !isSettled(it) && isCompensation(it));
  const named = undecided.flatMap((it) => it.compensates.map(({ item_id }) => originOf(item_id)));
  const capped = !swapsUnits(claim) && grossOf(claim) < goodsIn(claim);
  return (
    (capped && undecided.length > 0) || lines.some((line) => line.markdown && named.includes(originOf(line.item_id)))
  );
}

/** What stops a payment that no person has agreed to. */
function limitOn(claim: Claim, situation: Situation): RuleName | undefined {
  const beingApproved = claim.reviewed && claim.status === "awaiting_approval";
  if (!beingApproved && restsOnUndecided(claim, situation)) return "compensation_pending";
  if (isPausedFor(claim, situation)) return "paused";
  return claim.approved ? undefined : dailyLimitOn(claim.amount + claim.bonus, situation);
}

/** Where a claim that has passed the gate stands: its money goes first, and then an exchange's replacement. */
function statusPastGate(claim: Claim): ClaimStatus {
  const any = (status: Payout["status"]) => claim.payouts.some((payout) => payout.status === status);
  if (any("awaiting_payout")) return "awaiting_payout";
  if (any("processing")) return "processing";
  if (claim.kind === "exchange" && !claim.applied) return "awaiting_return";
  if (owesReplacement(claim)) return "awaiting_shipment";
  return claim.replacement?.given_up_at === undefined ? "succeeded" : "unfulfilled";
}

export const pastGate = (claim: Claim): Claim => ({ ...claim, status: statusPastGate(claim) });

/** Nothing holds it back any longer. For an exchange, that clears its replacement to go. */
export const withApplied = (claim: Claim, now: number): Claim =>
  claim.kind === "exchange" && !claim.applied
    ? { ...claim, applied: true, replacement: { cleared_at: now } }
    : { ...claim, applied: true };

/** Starts the shopper's clock for sending goods back, if any are due. */
export function askForGoods(claim: Claim, { book: { policy }, now }: Situation): Claim {
  if (!claim.returns_goods || claim.goods) return claim;
  const send_by = addDays(dayOf(now, policy.time_zone), policy.return_send_days);
  const address = claim.return_address ?? policy.return_address;
  return { ...claim, goods: { send_by, address, received: [], complete: false } };
}

function nextStatus(claim: Claim, situation: Situation): Claim {
  const [wait] = claim.waits;
  if (wait) return { ...(wait === "awaiting_return" ? askForGoods(claim, situation) : claim), status: wait };
  const { ledger, stop, seen, ...found } = checkGate(claim, situation);
  const counted = withRise(claim, found.priced, situation);
  const priced = counted instanceof Refusal ? found.priced : counted;
  const asked = askForGoods(priced, situation);
  // A replacement leaves before the goods are back only if a person says so.
  const done = claim.kind !== "exchange" || claim.approved ? withApplied(asked, situation.now) : asked;
  const held = claim.kind === "exchange" && holdsReplacement(stop);
  if (claim.amount === 0 && priced.amount === 0 && !held) return pastGate(done);

  const rule = stop ?? (counted instanceof Refusal ? "owner_check" : limitOn(priced, situation));
  const applied = claim.applied && !held;
  if (rule) return { ...priced, applied, rule, status: "awaiting_approval", waits: ["awaiting_approval"] };
  const { payments, takings } = ledger;
  const topUps = takings.get(claim.id)?.topUps ?? [];
  return pastGate({
    ...done,
    seen: { ...claim.seen, prices: seen.prices, captured: seen.captured },
    limited_at: claim.approved ? undefined : situation.now,
    refunded_before: situation.state.order.refunded || undefined,
    payouts: payoutsFor(
      priced,
      { amount: priced.amount, bonus: priced.bonus, payments, topUps, series: "p" },
      situation,
    ),
  });
}

/** For what can happen more than once, and is news each time. */
export const withFreshNews = (claim: Claim, kind: News): Claim => ({
  ...claim,
  news: { kind, message_id: `${claim.id}_m${claim.moves}` },
});

export const withNews = (claim: Claim, kind: News): Claim =>
  kind === claim.news.kind ? claim : withFreshNews(claim, kind);

/** No news says that money moved until every payout has. */
export function announceSuccess(claim: Claim): Claim {
  if (isPaidOut(claim)) return withNews(claim, "paid");
  return claim.status === "succeeded" ? withNews(claim, "completed") : claim;
}

/** Gives each payout the time at which it succeeded, for the books, and a replacement the day by which it should leave. */
export function dated(claim: Claim, { book: { policy }, now }: Situation): Claim {
  const payouts = claim.payouts.map((payout) => ({
    ...payout,
    paid_at: payout.status === "succeeded" ? (payout.paid_at ?? now) : undefined,
  }));
  const { replacement, status } = claim;
  if (status !== "awaiting_shipment" || !replacement || replacement.ship_by) return { ...claim, payouts };
  const ship_by = dayOf(now + policy.stale_claim_hours * HOUR, policy.time_zone);
  return { ...claim, payouts, replacement: { ...replacement, ship_by } };
}

export const advance = (claim: Claim, situation: Situation): Claim =>
  dated(announceSuccess(nextStatus(claim, situation)), situation);
