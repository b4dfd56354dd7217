import { type Claim, isCompensation, isHolding, isPaidOut, owesReplacement } from "../claims/claim.ts";
import { isStillLate } from "../claims/deadlines.ts";
import { totalOf } from "../money/arithmetic.ts";
import { ledgerOf } from "../orders/ledger/ledger.ts";
import type { Situation } from "../orders/order-state.ts";
import type { Crossing } from "../outbox/jobs.ts";
import type { Cause, Entry, Ticket } from "./ticket.ts";

/** Why Aftercare opened a ticket, and whether that is still so. */

/** `situation` and `claim` are the ticket's own, if it has them. */
export type Facts = { situation?: Situation; claim?: Claim; paused?: boolean };

const ofClaim =
  (holds: (claim: Claim, situation: Situation) => boolean) =>
  ({ claim, situation }: Facts) =>
    !claim || !situation || holds(claim, situation);

const late = (cause: Parameters<typeof isStillLate>[1]) =>
  ofClaim((claim, { book, now }) => isStillLate(claim, cause, book.policy, now));

const ledgerIn = ({ state }: Situation) => ledgerOf(state.order, state.claims);

function isUnrefunded(situation: Situation): boolean {
  const { paid, refunded } = ledgerIn(situation);
  return paid === 0 || refunded < paid;
}

const compensatedSince = (time: number, claims: Claim[]) =>
  totalOf(claims.filter((claim) => isCompensation(claim) && claim.created_at >= time && isPaidOut(claim)));

const HOLDS: Record<Cause, (facts: Facts) => boolean> = {
  goods: late("goods"),
  unopened: late("unopened"),
  postage: late("postage"),
  stale: late("stale"),
  shipment: ofClaim((claim) => claim.status === "awaiting_shipment" || owesReplacement(claim)),
  stranded_charge: ofClaim(
    ({ charge, status_since }, situation) =>
      isUnrefunded(situation) && compensatedSince(status_since, situation.state.claims) < (charge?.amount ?? 0),
  ),
  unconfirmed: ofClaim(({ status }) => status === "awaiting_shop"),
  replaced: ofClaim(
    ({ replacement }, { state }) => !state.claims.some((it) => it.id === replacement?.refunded_by && !isHolding(it)),
  ),
  unrefunded: ofClaim((_, situation) => isUnrefunded(situation)),
  credit_short: ({ situation }) => !situation || ledgerIn(situation).creditShort > 0,
  paused: ({ paused }) => paused !== false,
};

export const holds = (cause: Cause, facts: Facts): boolean => HOLDS[cause](facts);

/** The others are put right in the shop, at the carrier or with the shopper, so only a person can say when. */
export const CAUSE_OF_CROSSING: Partial<Record<Crossing["with"], Cause>> = {
  closed: "unrefunded",
  unrefunded: "unrefunded",
  shipped: "unconfirmed",
  replaced: "replaced",
  not_made: "shipment",
};

/** A shopper, an assistant or a colleague has written on it since staff last replied. */
function awaitsAnswer({ entries, notes = [] }: Ticket): boolean {
  const last = entries.findLast(({ from }) => from !== "system");
  return last ? last.from !== "staff" || notes.some(({ at }) => at >= last.at) : notes.length > 0;
}

const standingAlerts = ({ entries }: Ticket) => entries.filter(({ from, ended }) => from === "system" && !ended);

/** What will close a ticket that Aftercare opened. */
export function closedBy(ticket: Ticket): "itself" | "person" | "answer" {
  const standing = standingAlerts(ticket);
  if (standing.some(({ cause }) => !cause)) return "person";
  return standing.length ? "itself" : "answer";
}

/** Marks the alerts whose causes are over. The last of them closes the ticket, unless somebody waits there. */
export function withCausesEnded(ticket: Ticket, facts: Facts): Ticket {
  const isOver = ({ cause, ended }: Entry) => !!cause && !ended && !holds(cause, facts);
  if (!ticket.entries.some(isOver)) return ticket;
  const after = {
    ...ticket,
    entries: ticket.entries.map((entry) => (isOver(entry) ? { ...entry, ended: true } : entry)),
  };
  return standingAlerts(after).length || awaitsAnswer(after) ? after : { ...after, status: "closed" };
}
