import type { Current, Reading, Shop, ShopAnswer } from "../../connectors/shops/shop.ts";
import { isWithShop, type Wanted, wantedOfShop } from "../../domain/claims/actions/in-shop.ts";
import { type Claim, isHolding } from "../../domain/claims/claim.ts";
import type { Crossing, JobOf } from "../../domain/outbox/jobs.ts";
import { saveCrossing } from "../../store/claims/crossings.ts";
import { record } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import type { Progress } from "../claims/consequences.ts";
import { copyToJournal } from "../claims/journal/copy.ts";
import { openChecked } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { claimIn, ITSELF } from "../orders/open-order.ts";
import { putReadings } from "../orders/save-readings.ts";
import { recordInShop, shipReplacements } from "../orders/shop-replacements.ts";
import { attempt, conclude } from "./attempts.ts";
import { outcomeOfFailure } from "./events.ts";

/** An event for a connected shop, which brings its books in line with the claim as it stands now. */

type Job = JobOf<"event">;

/** What was asked is no longer wanted, so nothing is amiss. */
const NEEDLESS = ["no_longer_wanted", "superseded"];

/** These say nothing of a replacement. */
const OF_THE_BOOKS = [
  "lines_not_booked",
  "payout_not_booked",
  "booked_differently",
  "booked_not_paid",
  "not_restocked",
  "return_not_changed",
];

/** The shop acts only on what a restore of D1 cannot take back. */
async function standing(desk: Desk, claim_id: string, copied: Progress | undefined): Promise<Current> {
  const situation = await openChecked(desk, ITSELF, { claim_id });
  const claim = claimIn(situation.state, claim_id);
  const isCopied = copied?.claim.id === claim_id && copied.claim.moves === claim.moves;
  if (!isCopied && !(await copyToJournal(desk, situation, [claim_id]))) throw new Error("The journal lacks the claim");
  return { ...situation.state, claim, replacement: wantedOfShop(claim, situation) };
}

/** Who has the replacement, by this answer. Once staff are told to send it, the shop is never asked again. */
function inShopAfter({ claim, replacement: wanted }: Current, answer: ShopAnswer, over: boolean): Claim["in_shop"] {
  if (wanted === "leave") return claim.in_shop;
  if (answer.replacement) return { replacement: "made", name: answer.replacement };
  if (!("problem" in answer)) return wanted === "send" ? { replacement: "by_hand" } : {};
  const stands = claim.in_shop?.replacement === "made" && answer.problem !== "replacement_cancelled";
  if (wanted !== "send" || stands) return claim.in_shop;
  return { replacement: over ? "by_hand" : "asked" };
}

/** What staff must hear of a problem that will not be tried again. A request that the shop has yet to confirm is in their inbox. */
function alertOn(claim: Claim, wanted: Wanted, problem: string): Crossing | undefined {
  const claim_id = claim.id;
  const unconfirmed = claim.status === "awaiting_shop" || (!isHolding(claim) && !claim.applied);
  if (problem === "shipped_meanwhile") return unconfirmed ? { claim_id, with: "shipped" } : undefined;
  if (claim.status === "awaiting_shop" || NEEDLESS.includes(problem)) return undefined;
  if (wanted === "send" && !isWithShop(claim)) return { claim_id, with: "not_made", problem };
  const mayLeave = isWithShop(claim) && (wanted === "hold" || wanted === "cancel") && !OF_THE_BOOKS.includes(problem);
  return { claim_id, with: mayLeave ? "not_stopped" : "not_booked", problem };
}

/** The shop has stopped or changed the goods. It may say so again on any later event. */
async function confirm(desk: Desk, job: Job, claim_id: string, watched: boolean | undefined): Promise<Progress[]> {
  const outcome = { status: "accepted" } as const;
  const progress = await conclude(desk, job, {
    claim_id,
    outcome,
    watched,
    actionFor: ({ status }) => (status === "awaiting_shop" ? { type: "confirm" } : undefined),
  });
  if (!progress.unchanged) return [progress];
  const crossed = !isHolding(progress.claim) && !progress.claim.applied;
  await batch(desk.db, [...(crossed ? [saveCrossing({ claim_id, with: "closed" })] : []), ...record(job, outcome)]);
  return [];
}

export async function keepBooks(desk: Desk, shop: Shop, job: Job, after?: Progress): Promise<Progress[]> {
  const { route, doc } = job;
  const { claim_id = "" } = doc;
  const steps: Progress[] = [];
  async function save(reading: Reading | undefined): Promise<boolean> {
    if (!reading) return true;
    const refused = await putReadings(desk, route, [reading]);
    steps.push(...(await shipReplacements(desk, route, [reading])));
    return refused.size === 0;
  }
  let seen: Current | undefined;
  async function current(reading?: Reading): Promise<Current> {
    if (!(await save(reading))) throw new Error("The order was not saved");
    seen = await standing(desk, claim_id, after?.copied ? after : undefined);
    return seen;
  }

  const given: ShopAnswer = await attempt(desk, () => shop.tell(doc, current));
  // The order is saved first, so that the claim is decided on any parcel, refund or dispute that the shop has just shown.
  const unsaved = !(await save(given.reading)) && given.state === "confirmed";
  const answer: ShopAnswer = unsaved ? { state: "failed", problem: "order_not_saved" } : given;
  if (answer.state === "confirmed") return [...steps, ...(await confirm(desk, job, claim_id, after?.watched))];

  const outcome = "problem" in answer ? outcomeOfFailure(desk, job, answer) : ({ status: "accepted" } as const);
  const over = outcome.status === "failed";
  const stood = seen ?? (over ? await current() : undefined);
  const in_shop = stood && inShopAfter(stood, answer, over);
  if (stood && in_shop) steps.push(...(await recordInShop(desk, route, stood.claim, in_shop)));
  const alert =
    stood && over && "problem" in answer && alertOn({ ...stood.claim, in_shop }, stood.replacement, answer.problem);
  await batch(desk.db, [...(alert ? [saveCrossing(alert)] : []), ...record(job, outcome)]);
  return steps;
}
