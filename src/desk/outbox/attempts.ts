import { HOUR, MINUTE } from "../../domain/calendar.ts";
import { type Action, applyAction } from "../../domain/claims/actions/apply.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import { system } from "../../domain/people/caller.ts";
import { finish, type Outcome, record } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import { noStep, type Progress, planStep } from "../claims/consequences.ts";
import type { Checked } from "../claims/journal/copy.ts";
import { openChecked, stillGood } from "../claims/journal/recover.ts";
import type { Desk, Overheard } from "../desk.ts";
import { claimIn, ITSELF } from "../orders/open-order.ts";
import { write } from "../write.ts";

/** What every kind of job shares: when to try again, and how an attempt is recorded. */

/** About four hours in all. */
const BACKOFF = [15_000, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR];

/** Between a call that may have arrived and the next. Alipay wants 10 seconds before a query. */
export const LEAST_GAP = 12_000;

export const triesOf = ({ attempts, spared = 0 }: Job): number => Math.max(1, attempts - spared);

export const retryAt = (desk: Desk, job: Job): number =>
  Math.max(job.retry_at ?? desk.now() + (BACKOFF[triesOf(job) - 1] ?? 4 * HOUR), desk.now() + LEAST_GAP);

export const isLastTry = (job: Job): boolean => triesOf(job) > BACKOFF.length;

export async function note(desk: Desk, job: Job, outcome: Outcome): Promise<undefined> {
  await batch(desk.db, record(job, outcome));
}

const NO_REPLY = { state: "unknown", problem: "no_reply" } as const;

/** Every call to a provider goes through here. One that throws is what it is: an outcome that nobody knows. */
export async function attempt<Answer extends Overheard>(
  desk: Desk,
  call: () => Promise<Answer>,
): Promise<Answer | { state: "unknown"; problem: string }> {
  let answer: Answer | typeof NO_REPLY;
  try {
    answer = await call();
  } catch {
    answer = NO_REPLY;
  }
  desk.overhear?.(answer);
  return answer;
}

type Conclusion = {
  claim_id: string;
  outcome: Outcome;
  /** Nothing, if the claim has moved on and the answer is no news. */
  actionFor(claim: Claim): Action | undefined;
  /** The order as this request last saw it, if that will do for a first try. */
  known?: Checked;
  watched?: boolean;
};

/**
 * Applies an outside answer to its claim and notes it on the job in the same commit. If that commit never happens, the
 * lease runs out and it is asked again, so no answer is lost.
 */
export function conclude(
  desk: Desk,
  job: Job,
  { claim_id, outcome, actionFor, known, watched = false }: Conclusion,
): Promise<Progress> {
  return write(
    desk,
    async (tries) =>
      (known && tries === 0 && (await stillGood(desk, known))) || openChecked(desk, ITSELF, { claim_id }),
    (situation) => {
      const before = claimIn(situation.state, claim_id);
      const action = actionFor(before);
      if (!action) return noStep(situation, before);
      const after = applyAction(before, action, situation);
      const plan = planStep(desk, {
        ...situation,
        before,
        after,
        type: action.type,
        actor: system(job.route),
        watched,
      });
      const noted = outcome.status === "pending" ? record(job, outcome) : [finish(job.doc.id, outcome)];
      return { ...plan, statements: [...plan.statements, ...noted] };
    },
  );
}
