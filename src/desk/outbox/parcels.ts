import { parcelOf } from "../../domain/carriers/tracking.ts";
import { addressOf } from "../../domain/orders/ledger/ledger.ts";
import type { JobOf } from "../../domain/outbox/jobs.ts";
import { loadTracker, timesFollowed } from "../../store/carriers/trackers.ts";
import { scanClaims } from "../carriers/scan-claims.ts";
import { takeTracking } from "../carriers/scans.ts";
import type { Progress } from "../claims/consequences.ts";
import type { Desk } from "../desk.ts";
import { ITSELF, openOrder } from "../orders/open-order.ts";
import { attempt, isLastTry, note, retryAt } from "./attempts.ts";

/** Each pair of a number and a carrier is charged for, and a shopper can give pair after pair. */
const MOST_FOR_RETURNS = 10;

/** Asks a carrier to follow a parcel, which is safe to repeat. */
export async function askToFollow(desk: Desk, job: JobOf<"parcel">): Promise<Progress[] | undefined> {
  const { order_id = "", route, doc } = job;
  const { claim_id, number, carrier } = doc;
  const { state } = await openOrder(desk, ITSELF, { order_id });
  const claim = state.claims.find(({ id }) => id === claim_id);
  const [isReturn, isReplacement] = [claim?.goods, claim?.replacement].map((it) => parcelOf(it)?.number === number);
  const drop = (problem: string) => note(desk, job, { status: "failed", problem });
  if (claim && !isReturn && !isReplacement) return drop("no_longer_due");
  const known = await loadTracker(desk.db, { order_id, number });
  if (!known) return drop("too_many_parcels");
  const accepted = (steps: Progress[]) => note(desk, job, { status: "accepted" }).then(() => steps);
  if (known.tracking) {
    // One parcel can hold two returns, and the second may be named after the last scan.
    return accepted(await scanClaims(desk, state, { from: route, number, tracking: known.tracking }));
  }
  if (isReturn && (await timesFollowed(desk.db, order_id)) >= MOST_FOR_RETURNS) return drop("too_many_parcels");
  const follow = desk.connectors.carriers[route]?.follow;
  const phone = addressOf(state.order, state.claims)?.phone ?? state.order.customer.phone;
  const answer = follow
    ? await attempt(desk, () => follow({ number, carrier, phone }))
    : { state: "retry" as const, problem: "carrier_not_set_up" };
  if (answer.state === "following")
    return accepted(answer.tracking ? (await takeTracking(desk, route, number, answer.tracking)).steps : []);
  if (answer.state === "failed" || isLastTry(job)) return drop(answer.problem);
  return note(desk, job, { status: "queued", problem: answer.problem, due_at: retryAt(desk, job) });
}
