import { DAY } from "../../domain/calendar.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import { rankOf } from "../../domain/outbox/routes.ts";
import { noteFailure, noteRecovery, putOff } from "../../store/outbox/routes.ts";
import { batch, type Statement } from "../../store/sql.ts";
import type { Desk, Overheard } from "../desk.ts";
import { logFault } from "../faults.ts";
import { LEAST_GAP } from "./attempts.ts";

/** What a job's last answer says of its provider. While all is well, it costs no query. */

/** A provider that names a later time is asked again after this. */
const LONGEST_CLOSURE = DAY;

function findings(desk: Desk, job: Job, answer: Overheard, ignored: number | undefined): Statement[] {
  const now = desk.now();
  if (answer.state !== "retry" && answer.state !== "unknown") {
    const { failed = {} } = desk.routes.get(job.route) ?? {};
    // Only a code is sent in spite of a closure. Any other call was under way before it.
    const disproved = rankOf(job) === 0 ? ignored : undefined;
    return disproved || Object.keys(failed).length ? noteRecovery(job.route, now, disproved) : [];
  }
  const named = Math.ceil(answer.not_before ?? 0);
  const not_before = named > now ? Math.min(named, now + LONGEST_CLOSURE) : undefined;
  if (answer.only_this) return not_before ? [putOff(job, not_before)] : [];
  return noteFailure(job, { problem: answer.problem, not_before, settled_at: now + LEAST_GAP }, now);
}

/** Does a job's work, and tells its route of the last answer. `called` is false if the provider was asked nothing. */
export async function overhearing<T>(desk: Desk, job: Job, work: (desk: Desk) => Promise<T>) {
  let last: Overheard | undefined;
  const overhear = (answer: Overheard) => {
    last = answer;
  };
  const closure = desk.routes.get(job.route)?.closed_until ?? 0;
  const ignored = closure > desk.now() ? closure : undefined;
  const result = await work({ ...desk, overhear });
  if (last) await batch(desk.db, findings(desk, job, last, ignored)).catch((error) => logFault(error, "outbox route"));
  return { result, called: !!last };
}
