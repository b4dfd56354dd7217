import type { Current } from "../../connectors/shops/shop.ts";
import { DAY } from "../../domain/calendar.ts";
import type { Action } from "../../domain/claims/actions/apply.ts";
import { wantedOfShop } from "../../domain/claims/actions/in-shop.ts";
import { stopBeforeShipping } from "../../domain/claims/actions/replacement.ts";
import { type Claim, owesReplacement } from "../../domain/claims/claim.ts";
import type { Job, JobOf } from "../../domain/outbox/jobs.ts";
import { saveCrossing } from "../../store/claims/crossings.ts";
import type { Outcome } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import type { Progress } from "../claims/consequences.ts";
import { openChecked } from "../claims/journal/recover.ts";
import { type Desk, isConnected } from "../desk.ts";
import { claimIn, ITSELF, openOrder } from "../orders/open-order.ts";
import { attempt, conclude, isLastTry, note, retryAt } from "./attempts.ts";

/** An event is safe to repeat, so it is tried for longer than a weekend's outage. */
const TRIED_FOR = 3 * DAY;

/** A request to ship can wait for days. It is not made of a shop once it is needless, or a person should look first. */
async function isOvertaken(desk: Desk, { doc: { type, claim_id, data } }: JobOf<"event">): Promise<boolean> {
  if (type !== "claim.awaiting_shipment" || !claim_id) return false;
  const situation = await openChecked(desk, ITSELF, { claim_id });
  const claim = claimIn(situation.state, claim_id);
  return !owesReplacement(claim) || (!data.stopped_by && !!stopBeforeShipping(claim, situation));
}

export function outcomeOfFailure(
  desk: Desk,
  job: Job,
  { state, problem }: { state: string; problem: string },
): Outcome {
  if (state === "failed" || (isLastTry(job) && desk.now() - job.created_at > TRIED_FOR))
    return { status: "failed", problem };
  const inDoubt = state === "unknown" && isConnected(desk, job.route);
  return { status: inDoubt ? "unknown" : "queued", due_at: retryAt(desk, job), problem };
}

async function current(desk: Desk, claim_id = ""): Promise<Current> {
  const situation = await openOrder(desk, ITSELF, { claim_id });
  const claim = claimIn(situation.state, claim_id);
  return { ...situation.state, claim, replacement: wantedOfShop(claim, situation) };
}

/** For a shop that acts on each event as it is worded. `bookings.ts` serves a connected one. */
export async function tellShop(desk: Desk, job: JobOf<"event">, after?: Progress): Promise<Progress | undefined> {
  const { claim_id, type } = job.doc;
  if (!after && (await isOvertaken(desk, job)))
    return note(desk, job, { status: "failed", problem: "no_longer_wanted" });
  const shop = desk.connectors.shops[job.route];
  const answer = shop
    ? await attempt(desk, () => shop.tell(job.doc, () => current(desk, claim_id)))
    : { state: "retry" as const, problem: "shop_not_set_up" };
  if ("problem" in answer) {
    const failure = outcomeOfFailure(desk, job, answer);
    // A shop that was connected when the event was made may have lost its settings since.
    const unbooked =
      !shop && claim_id && failure.status === "failed" && (await current(desk, claim_id)).order.source === job.route;
    if (unbooked) await batch(desk.db, [saveCrossing({ claim_id, with: "not_booked", problem: answer.problem })]);
    return note(desk, job, failure);
  }
  const outcome = { status: "accepted" } as const;
  if (answer.state === "accepted" || !claim_id) return note(desk, job, outcome);
  const progress = await conclude(desk, job, {
    claim_id,
    outcome,
    watched: after?.watched,
    actionFor(claim: Claim): Action | undefined {
      if (answer.state !== "shipped") return type === `claim.${claim.status}` ? { type: "confirm" } : undefined;
      const { carrier, tracking_number } = answer;
      return owesReplacement(claim) ? { type: "ship", carrier, tracking_number, anyway: true } : undefined;
    },
  });
  if (!progress.unchanged) return progress;
  if (answer.state === "shipped" && progress.claim.replacement?.shipped_at === undefined)
    await batch(desk.db, [saveCrossing({ claim_id, with: "replaced" })]);
  await note(desk, job, outcome);
  return progress;
}
