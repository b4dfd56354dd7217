import type { Job } from "../../domain/outbox/jobs.ts";
import { HELD_AFTER, PROBE_EVERY, type Route, storedRoute } from "../../domain/outbox/routes.ts";
import { batch, docs, type Statement, sql } from "../sql.ts";
import { IS_DOWN, ROUTE, type Wake, wakeEach, wakeFor } from "./wakes.ts";

/** What a provider's answers make of its route, and of the jobs that wait on it. */

export const readRoutes = (db: D1Database): Promise<Route[]> =>
  docs(db, sql`SELECT ${ROUTE} AS doc FROM routes ORDER BY name`, storedRoute);

/** Nobody holds its lease. */
export const IS_WAITING = sql`due_at IS NOT NULL AND status NOT IN ('sending', 'checking')`;

const asLeft = ({ doc, attempts }: Job) => sql`id = ${doc.id} AND attempts = ${attempts} AND ${IS_WAITING}`;

/** Once a job has been brought forward, `due_at` no longer says. */
export const BACKOFF_ENDS = sql`coalesce(retry_at, due_at)`;

/** Its backoff runs on meanwhile. */
const bringForward = (which: Statement, now: number): Statement => sql`
  UPDATE outbox SET retry_at = ${BACKOFF_ENDS}, due_at = max(ready_at, ${now}), ready_at = NULL
  WHERE seq IN (${which}) AND due_at > max(ready_at, ${now})`;

/** For trouble that is one job's alone. */
export const putOff = (job: Job, until: number): Statement =>
  sql`UPDATE outbox SET due_at = max(due_at, ${until}) WHERE ${asLeft(job)}`;

type Failure = {
  problem: string | undefined;
  not_before: number | undefined;
  /** When a call that may have arrived can be asked about. */
  settled_at: number;
};

/** A job that was turned away until a named time goes at that time, once in each of its backoffs. */
export function noteFailure(job: Job, { problem, not_before, settled_at }: Failure, now: number): Statement[] {
  const { route, kind, doc } = job;
  const alike = sql`(SELECT count(*) FROM json_each(routes.failed) WHERE value = ${kind})`;
  const turnedAway = sql`SELECT seq FROM outbox WHERE ${asLeft(job)} AND status = 'queued' AND retry_at IS NULL`;
  return [
    sql`INSERT OR IGNORE INTO routes (name) VALUES (${route})`,
    sql`UPDATE routes SET failed = iif(${alike} < ${HELD_AFTER}, json_patch(failed, json_object(${doc.id}, ${kind})), failed),
      problem = ${problem}, failing_since = coalesce(failing_since, ${now}), closed_until = max(closed_until, ${not_before ?? 0}),
      probe_at = coalesce(${not_before}, iif(probe_at > ${now}, probe_at, ${now + PROBE_EVERY})) WHERE name = ${route}`,
    sql`UPDATE outbox SET ready_at = iif(status = 'queued', ${not_before ?? settled_at}, ${settled_at}) WHERE ${asLeft(job)}`,
    ...(not_before ? [bringForward(turnedAway, now)] : []),
    ...wakeFor(route),
  ];
}

/**
 * A call got through, so what the provider failed is due now. Unless the route was down, a job that has had this favour
 * and failed again is left to its backoff. `disproved` is a closure that the call was made in spite of.
 */
export function noteRecovery(route: string, now: number, disproved: number | undefined): Statement[] {
  const wasDown = sql`(SELECT ${IS_DOWN} FROM routes WHERE name = ${route})`;
  const failed = sql`SELECT seq FROM outbox INDEXED BY outbox_ready
    WHERE route = ${route} AND ready_at IS NOT NULL AND ${IS_WAITING} AND (retry_at IS NULL OR ${wasDown})`;
  return [
    bringForward(failed, now),
    sql`UPDATE routes SET failed = '{}', problem = NULL, failing_since = NULL, probe_at = 0,
      closed_until = iif(closed_until = ${disproved}, 0, closed_until) WHERE name = ${route}`,
    ...wakeFor(route),
  ];
}

/** Every route with unfinished jobs, found by stepping through the index and not by reading the jobs. */
const BUSY = sql`(WITH RECURSIVE step (value) AS (
    SELECT min(route) FROM outbox WHERE due_at IS NOT NULL
    UNION ALL
    SELECT (SELECT min(route) FROM outbox WHERE due_at IS NOT NULL AND route > step.value) FROM step WHERE value IS NOT NULL
  ) SELECT value FROM step WHERE value IS NOT NULL)`;

/** Asks for any message that was never asked for, and gives those that should have come by now. */
export async function lateWakes(db: D1Database, now: number): Promise<Wake[]> {
  const [, late = []] = await batch<Wake>(db, [
    wakeEach(BUSY),
    sql`SELECT name AS route, wake_at AS at FROM routes WHERE wake_at <= ${now} ORDER BY wake_at`,
  ]);
  return late;
}
