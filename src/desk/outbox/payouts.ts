import type { Rail, RefundAnswer } from "../../connectors/connector.ts";
import { DAY } from "../../domain/calendar.ts";
import type { Payout } from "../../domain/claims/claim.ts";
import { stopBeforeSending, wasStopped } from "../../domain/claims/payment-gate.ts";
import type { RailName } from "../../domain/orders/order.ts";
import type { JobOf } from "../../domain/outbox/jobs.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { endPayoutJob } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import type { Progress } from "../claims/consequences.ts";
import { type Checked, copyToJournal } from "../claims/journal/copy.ts";
import { openChecked } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { claimIn, ITSELF } from "../orders/open-order.ts";
import { attempt, conclude, isLastTry, note, retryAt } from "./attempts.ts";

type Job = JobOf<"payout">;
type Verdict = Extract<RefundAnswer, { state: "paid" | "failed" | "stuck" }>;

/** How long a refund that the provider has accepted may stay unfinished before a person takes it over. */
const PENDING_FOR = 14 * DAY;

/** The claim has moved on from its outbox row, as it can have after a restore. */
const NO_LONGER_DUE = "no_longer_due";

const railOf = (desk: Desk, job: Job): Rail | undefined => desk.connectors.rails[job.route as RailName];

const isVerdict = (answer: { state: string }): answer is Verdict => ["paid", "failed", "stuck"].includes(answer.state);

/** `known` is the order as the gate saw it. Settling reads nothing but the order's own events, so it can start from that. */
type Asked = { answer: RefundAnswer; known?: Checked };

/** Sends a payout that no provider has, if the gate lets it. A step that was committed a moment ago has just passed it. */
async function sendOnce(desk: Desk, rail: Rail, job: Job, fresh: Progress | undefined, unsure = false): Promise<Asked> {
  const { id, claim_id } = job.doc;
  const known = fresh?.situation ?? (await openChecked(desk, ITSELF, { claim_id }));
  const claim = claimIn(known.state, claim_id);
  if (!fresh) {
    const payout = claim.payouts.find((it) => it.id === id && it.status === "processing");
    // The gate comes after this, since what it stops counts as surely unpaid.
    if (payout && unsure) return { known, answer: { state: "stuck", problem: "no_record" } };
    const problem = payout ? stopBeforeSending(claim, payout, known) : NO_LONGER_DUE;
    if (problem) return { known, answer: { state: "failed", problem } };
    if (!(await copyToJournal(desk, known, [claim_id]))) return { answer: { state: "retry", problem: "no_journal" } };
  }
  return { known, answer: await attempt(desk, () => rail.refund(job.doc, { ...known.state, claim })) };
}

/** Of a payout that its rail does not show. A person's word that it was not paid is good for one attempt, even across a restore. */
async function mayHavePaid(desk: Desk, rail: Rail, { doc: { id, resent_in, credit } }: Job): Promise<boolean> {
  // Store credit passes through no gateway.
  if (!rail.forgets || credit) return false;
  return resent_in === undefined || !(await desk.journal.isNewAttempt(`${id}:${resent_in}`, 1));
}

async function askRail(desk: Desk, rail: Rail, job: Job, after: Progress | undefined): Promise<Asked> {
  if (job.status === "sending") {
    if (after?.copied) return sendOnce(desk, rail, job, after);
    if (await desk.journal.isNewAttempt(job.doc.id, job.attempts)) return sendOnce(desk, rail, job, undefined);
  }
  // An earlier attempt may have gone through, and a provider forgets its keys: ask before any resend.
  const found = await attempt(desk, () => rail.lookUp(job.doc));
  if (found.state === "absent" && job.reference) return { answer: { state: "unknown", problem: "vanished" } };
  const { answer, known }: Asked =
    found.state === "absent"
      ? await sendOnce(desk, rail, job, undefined, await mayHavePaid(desk, rail, job))
      : { answer: found };
  return { known, answer: answer.state === "retry" ? { ...answer, state: "unknown" } : answer };
}

/** Whether a provider's verdict changes anything. What a person has marked paid, or what surely failed, stays so. */
function isNews(payout: Payout, { state, ...verdict }: Verdict): boolean {
  const { status, in_doubt, problem, reference } = payout;
  if ("problem" in verdict && verdict.problem === NO_LONGER_DUE) return false;
  if (status === "processing") return true;
  if (status === "awaiting_payout") return in_doubt ? state !== "stuck" : wasStopped(payout) && state === "paid";
  // A person who quoted the provider's own refund has paid nothing, so its failure is news.
  const vouchedFor = !!in_doubt && reference !== undefined && reference === verdict.reference;
  return (!problem || vouchedFor) && state !== "paid";
}

function settle(
  desk: Desk,
  job: Job,
  verdict: Verdict,
  from?: { known?: Checked; watched?: boolean },
): Promise<Progress> {
  const { id: payout_id, claim_id } = job.doc;
  const { state, reference } = verdict;
  const problem = verdict.state === "paid" ? undefined : verdict.problem;
  const coupon = verdict.state === "paid" ? verdict.coupon : undefined;
  const status = state === "paid" ? "succeeded" : state === "stuck" ? "unknown" : state;
  return conclude(desk, job, {
    claim_id,
    ...from,
    outcome: { status, reference, problem },
    actionFor: ({ payouts }) =>
      payouts.some((payout) => payout.id === payout_id && isNews(payout, verdict))
        ? { type: "settle", payout_id, paid: state === "paid", in_doubt: state === "stuck", reference, problem, coupon }
        : undefined,
  });
}

/** A person's turn comes when the tries have run out. Only a payout that was turned away every time surely failed. */
function verdictOn(desk: Desk, job: Job, answer: RefundAnswer): Verdict | undefined {
  if (isVerdict(answer)) return answer;
  if (answer.state === "retry") return isLastTry(job) ? { ...answer, state: "failed" } : undefined;
  const accepted = answer.state === "pending" || !!job.reference;
  const over = isLastTry(job) && (!accepted || desk.now() - job.created_at > PENDING_FOR);
  return over
    ? { state: "stuck", problem: "problem" in answer ? answer.problem : "still_pending", reference: job.reference }
    : undefined;
}

/** Until its claim has the reference, the shop's record of it passes for somebody else's refund, and stops other payouts. */
async function own(desk: Desk, job: Job, reference: string | undefined): Promise<Progress> {
  const { id: payout_id, claim_id } = job.doc;
  const outcome = { status: "pending", reference, due_at: retryAt(desk, job) } as const;
  const progress = await conclude(desk, job, {
    claim_id,
    outcome,
    actionFor: ({ payouts }) =>
      payouts.some((it) => it.id === payout_id && it.status === "processing" && !it.reference)
        ? { type: "settle", payout_id, paid: false, pending: true, in_doubt: false, reference }
        : undefined,
  });
  if (progress.unchanged) await note(desk, job, outcome);
  return progress;
}

export async function pay(desk: Desk, job: Job, after?: Progress): Promise<Progress | undefined> {
  const rail = railOf(desk, job);
  const { answer, known }: Asked = rail
    ? await askRail(desk, rail, job, after)
    : { answer: { state: job.status === "sending" ? "failed" : "unknown", problem: "rail_not_set_up" } };
  const verdict = verdictOn(desk, job, answer);
  if (!verdict && answer.state === "pending" && answer.unmarked) return own(desk, job, answer.reference);
  if (!verdict) {
    const status = answer.state === "retry" ? "queued" : answer.state === "pending" ? "pending" : "unknown";
    return note(desk, job, { ...answer, status, due_at: retryAt(desk, job) });
  }
  const progress = await settle(desk, job, verdict, { known, watched: after?.watched });
  const { version } = (known ?? progress.situation).state;
  if (progress.unchanged)
    await batch(desk.db, [endPayoutJob(job, verdict.state === "paid" ? "succeeded" : "failed", version)]);
  return progress;
}

/** Asks the rail about a payout now, as a notice prompts. It never sends one. */
export async function recheck(desk: Desk, job: Job): Promise<Progress | undefined> {
  const rail = railOf(desk, job);
  const found = rail && (await attempt(desk, () => rail.lookUp(job.doc)));
  if (found?.state === "unknown" || found?.state === "retry") throw new Refusal(why.busy());
  return found && isVerdict(found) ? settle(desk, job, found) : undefined;
}
