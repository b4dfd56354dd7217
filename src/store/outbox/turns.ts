import type { Job } from "../../domain/outbox/jobs.ts";
import { batch, json, type Statement, sql } from "../sql.ts";
import { wakeFor } from "./wakes.ts";

/** Whose turn it is to call a connected shop about an order. A turn is a row of `settings`, and runs out by itself. */

const nameOf = ({ order_id }: Job) => `turn:${order_id}`;
const rowOf = ({ doc }: Job) => sql`id = ${doc.id}`;
const endOfTurn = (job: Job) => sql`(SELECT value ->> 'until' FROM settings WHERE name = ${nameOf(job)})`;
const isHeldBy = (job: Job, holder: string) => sql`name = ${nameOf(job)} AND value ->> 'holder' = ${holder}`;

/** A job that waited behind another may have lost its lease, and have been done by another. */
const isLeased = (job: Job): Statement =>
  sql`${rowOf(job)} AND status = ${job.status} AND attempts = ${job.attempts} AND due_at IS NOT NULL`;

/**
 * Says whether the job has the turn, and its lease, until `until`. If not, it is put back untried until the turn ends, in
 * the same transaction, so that whoever ends it sooner finds the job waiting.
 */
export async function takeTurn(db: D1Database, job: Job, holder: string, now: number, until: number) {
  const isOurs = sql`EXISTS (SELECT 1 FROM settings WHERE ${isHeldBy(job, holder)})`;
  const [taken = []] = await batch(db, [
    sql`INSERT INTO settings (name, value) SELECT ${nameOf(job)}, ${json({ holder, until })} FROM outbox WHERE ${isLeased(job)}
      ON CONFLICT DO UPDATE SET value = excluded.value WHERE settings.value ->> 'until' <= ${now} RETURNING name`,
    sql`UPDATE outbox SET due_at = ${endOfTurn(job)}, attempts = attempts - NOT ${isOurs},
      spared = spared - (retry_at IS NOT NULL AND NOT ${isOurs}),
      status = iif(${isOurs}, status, iif(status = 'sending', 'queued', 'unknown')) WHERE ${isLeased(job)}`,
    ...wakeFor(job.route),
  ]);
  return taken.length > 0;
}

/**
 * Ends a turn `now`, or at `settled` if the job's outcome is unknown. Says whether any jobs were waiting for it, and are
 * now due.
 */
export async function endTurn(db: D1Database, job: Job, holder: string, now: number, settled: number) {
  const inDoubt = sql`EXISTS (SELECT 1 FROM outbox WHERE ${rowOf(job)} AND status = 'unknown' AND due_at IS NOT NULL)`;
  const end = sql`iif(${inDoubt}, ${settled}, ${now})`;
  const [waiting = []] = await batch<{ due_at: number }>(db, [
    sql`UPDATE outbox SET due_at = ${end}
      WHERE order_id = ${job.order_id} AND +route = ${job.route} AND status IN ('queued', 'unknown')
        AND +due_at = (SELECT value ->> 'until' FROM settings WHERE ${isHeldBy(job, holder)}) RETURNING due_at`,
    sql`UPDATE settings SET value = json_set(value, '$.until', ${end}) WHERE ${isHeldBy(job, holder)}`,
    sql`DELETE FROM settings WHERE ${isHeldBy(job, holder)} AND value ->> 'until' <= ${now}`,
    ...wakeFor(job.route),
  ]);
  return waiting.some(({ due_at }) => due_at <= now);
}
