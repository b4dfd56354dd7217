import type { LabelSeller, Sold, Trouble } from "../../connectors/carriers/carrier.ts";
import { dayOf, MINUTE } from "../../domain/calendar.ts";
import { type Label, labelWithoutPerson, type Purchase } from "../../domain/carriers/label.ts";
import { addressesFor, chooseRate, needsLabel, taskOf } from "../../domain/carriers/label-rules.ts";
import { applyAction } from "../../domain/claims/actions/apply.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { isErased } from "../../domain/claims/without-person.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import type { JobOf } from "../../domain/outbox/jobs.ts";
import { system } from "../../domain/people/caller.ts";
import { labelsBoughtOn } from "../../store/carriers/label-count.ts";
import { type Outcome, record } from "../../store/outbox/jobs.ts";
import { noStep, type Progress, planStep } from "../claims/consequences.ts";
import { type Checked, copyToJournal } from "../claims/journal/copy.ts";
import { openChecked } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { claimIn, ITSELF } from "../orders/open-order.ts";
import { write } from "../write.ts";
import { attempt, isLastTry, note, retryAt, triesOf } from "./attempts.ts";

/**
 * A label is bought in two jobs. The first makes a shipment, which is free, and commits its id with the claim. The
 * second buys that shipment and no other, so no failure can buy a second label.
 */

type Job = JobOf<"label">;

type Turn = { desk: Desk; job: Job; seller: LabelSeller; known: Checked; claim: Claim; after?: Progress };

/** How an attempt ends, and what it makes of the label as that stands at the commit. */
type Result = {
  outcome: Outcome;
  change?(label: Label, now: Situation & { claim: Claim; boughtToday: number }): Label | undefined;
};

const PAUSE_CHECKED_EVERY = MINUTE;

/** These take about eight minutes. */
const TRIES_TO_BE_SURE = 5;

/** An earlier purchase that went unanswered may still go through. */
const mayYetSell = (job: Job) => job.status !== "sending" && triesOf(job) <= TRIES_TO_BE_SURE;

const DONE = { status: "succeeded" } as const;

/** Only if the claim still waits for this job: another run of it may have got there first. */
const ifStillDue =
  (job: Job, change: NonNullable<Result["change"]>): Result["change"] =>
  (label, now) =>
    taskOf(now.claim, now.state.order) === job.doc.task ? change(label, now) : undefined;

const giveUp = ({ job }: Turn, problem: string, status: Label["status"] = "failed"): Result => ({
  outcome: { status: "failed", problem },
  change: ifStillDue(job, (label) => ({ ...label, status, problem })),
});

function later({ desk, job, claim }: Turn, { state, problem }: Trouble): Result {
  const next =
    problem === "paused" ? { due_at: desk.now() + PAUSE_CHECKED_EVERY, untried: true } : { due_at: retryAt(desk, job) };
  return {
    outcome: { status: state === "retry" && job.status === "sending" ? "queued" : "unknown", problem, ...next },
    change: claim.label?.problem === problem ? undefined : ifStillDue(job, (label) => ({ ...label, problem })),
  };
}

const PAUSED: Trouble = { state: "retry", problem: "paused" };

const isOver = ({ job }: Turn, { state }: Trouble) => state === "failed" || isLastTry(job);

async function quote(turn: Turn): Promise<Result> {
  const { desk, job, seller, known, claim } = turn;
  const { policy } = known.book;
  const addresses = needsLabel(claim) ? addressesFor(claim, known.state, policy) : { problem: "not_needed" };
  if ("problem" in addresses) return giveUp(turn, addresses.problem);
  if (known.state.paused) return later(turn, PAUSED);
  const { currency, label_weight_grams: grams } = policy;
  const answer = await attempt(desk, () => seller.quote({ ...addresses, claim_id: claim.id, grams, currency }));
  if (answer.state !== "quoted") return isOver(turn, answer) ? giveUp(turn, answer.problem) : later(turn, answer);
  const rate = chooseRate(answer.rates, policy);
  if ("problem" in rate) return giveUp(turn, rate.problem);
  const purchase = { ...rate, shipment_id: answer.shipment_id, currency };
  return {
    outcome: DONE,
    change: ifStillDue(job, ({ route }, { boughtToday, now }) =>
      boughtToday < desk.book.policy.labels_per_day
        ? { route, status: "buying", purchase: { ...purchase, at: now } }
        : { route, status: "failed", problem: "daily_count" },
    ),
  };
}

/** A label that turns up after we gave up on it is kept too, so that it is used or voided. */
const keep = ({ label: printed, voided }: Sold): Result => ({
  outcome: DONE,
  change(label, { state, claim }) {
    if (label.url) return undefined;
    const isNew = label.status === "buying" || label.status === "failed";
    const status = voided ? "voided" : isNew ? "bought" : label.status;
    const sold = { ...label, ...printed, status, problem: undefined };
    return isErased(claim, state.order) ? labelWithoutPerson(sold) : sold;
  },
});

/** That a repeat was turned away says nothing of the first try. */
function purchaseFailed(turn: Turn, trouble: Trouble): Result {
  if (!isOver(turn, trouble) || mayYetSell(turn.job)) return later(turn, trouble);
  const isSure = trouble.state === "failed" || (trouble.state === "retry" && turn.job.status === "sending");
  return giveUp(turn, isSure ? trouble.problem : "in_doubt");
}

async function buy(turn: Turn, purchase: Purchase): Promise<Result> {
  const { desk, job, seller, known, claim, after } = turn;
  const isFirstTry = job.status === "sending" && !!after?.copied;
  if (!isFirstTry) {
    const found = await attempt(desk, () => seller.lookUp(purchase.shipment_id));
    if (found.state === "sold") return keep(found);
    // That a look-up was refused says nothing of the purchase.
    if (found.state !== "unsold") return purchaseFailed(turn, { ...found, state: "unknown" });
  }
  if (!needsLabel(claim) || "problem" in addressesFor(claim, known.state, known.book.policy))
    return purchaseFailed(turn, { state: "failed", problem: "not_needed" });
  if (known.state.paused) return later(turn, PAUSED);
  if (!isFirstTry && !(await copyToJournal(desk, known, [claim.id])))
    return later(turn, { state: "retry", problem: "no_journal" });
  const answer = await attempt(desk, () => seller.buy(purchase.shipment_id, purchase.rate_id));
  return answer.state === "sold" ? keep(answer) : purchaseFailed(turn, answer);
}

async function fetchAgain(turn: Turn, { shipment_id }: Purchase): Promise<Result> {
  const found = await attempt(turn.desk, () => turn.seller.lookUp(shipment_id));
  if (found.state === "sold") return keep(found);
  const trouble: Trouble = found.state === "unsold" ? { state: "failed", problem: "vanished" } : found;
  return isOver(turn, trouble) ? { outcome: { status: "failed", problem: trouble.problem } } : later(turn, trouble);
}

/** The carrier is asked first, because the push that told of the label's use may have been lost. */
async function voidUnused(turn: Turn, { shipment_id }: Purchase): Promise<Result> {
  const { desk, job, seller } = turn;
  const endAs = (status: Label["status"]): Result => ({
    outcome: DONE,
    change: ifStillDue(job, (label) => ({ ...label, status, problem: undefined })),
  });
  const found = await attempt(desk, () => seller.lookUp(shipment_id));
  if (found.state === "sold" && found.tracking) return endAs("used");
  if (found.state === "unsold" || (found.state === "sold" && found.voided)) return endAs("voided");
  const answer = found.state === "sold" ? await attempt(desk, () => seller.void(shipment_id)) : found;
  if (answer.state === "voided") return endAs("voided");
  return isOver(turn, answer) ? giveUp(turn, answer.problem, "not_voided") : later(turn, answer);
}

/** The label and its job move in one commit. If that never happens, the lease runs out and it is asked again. */
async function commit({ desk, job, after }: Turn, { outcome, change }: Result): Promise<Progress | undefined> {
  if (!change) return note(desk, job, outcome);
  const { claim_id, task } = job.doc;
  const progress = await write(
    desk,
    async () => {
      const situation = await openChecked(desk, ITSELF, { claim_id });
      const today = dayOf(situation.now, desk.book.policy.time_zone);
      return { situation, boughtToday: task === "quote" ? await labelsBoughtOn(desk.db, today) : 0 };
    },
    ({ situation, boughtToday }) => {
      const before = claimIn(situation.state, claim_id);
      const label = before.label && change(before.label, { ...situation, claim: before, boughtToday });
      if (!label) return noStep(situation, before);
      const plan = planStep(desk, {
        ...situation,
        before,
        after: applyAction(before, { type: "label", label }, situation),
        type: "label",
        actor: system(job.route),
        watched: after?.watched ?? false,
      });
      return { ...plan, statements: [...plan.statements, ...record(job, outcome)] };
    },
  );
  if (progress.unchanged) await note(desk, job, outcome);
  return progress;
}

const notSetUp = async (): Promise<Trouble> => ({ state: "retry", problem: "carrier_not_set_up" });
const NO_SELLER: LabelSeller = { quote: notSetUp, buy: notSetUp, lookUp: notSetUp, void: notSetUp };

const TASKS = { buy, fetch: fetchAgain, void: voidUnused };

export async function workOnLabel(desk: Desk, job: Job, after?: Progress): Promise<Progress | undefined> {
  const { claim_id, task } = job.doc;
  const known = after?.situation ?? (await openChecked(desk, ITSELF, { claim_id }));
  const claim = claimIn(known.state, claim_id);
  if (taskOf(claim, known.state.order) !== task) return note(desk, job, { status: "failed", problem: "no_longer_due" });
  const turn = { desk, job, seller: desk.connectors.carriers[job.route]?.labels ?? NO_SELLER, known, claim, after };
  const { purchase } = claim.label ?? {};
  return commit(turn, await (task === "quote" || !purchase ? quote(turn) : TASKS[task](turn, purchase)));
}
