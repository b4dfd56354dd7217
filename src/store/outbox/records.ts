import type { JobOf } from "../../domain/outbox/jobs.ts";
import { batch, json, type Statement, sql } from "../sql.ts";
import { wakeFor } from "./wakes.ts";

/** Records that a shop's webhooks have named. Each has one row, until it has been read since it was last named. */

const NAMED_AGAIN = "named_again";

/** One that is being read is only marked, so that an older reading is never saved after a newer one. */
export function nameRecord({ doc, route, created_at: now }: JobOf<"record">): Statement[] {
  const isBeingRead = sql`(status IN ('sending', 'checking') AND due_at > ${now})`;
  const named = sql`INSERT INTO outbox (id, kind, route, status, attempts, due_at, doc, created_at)
    VALUES (${doc.id}, 'record', ${route}, 'queued', 0, ${now}, ${json(doc)}, ${now})
    ON CONFLICT (id) DO UPDATE SET problem = iif(${isBeingRead}, ${NAMED_AGAIN}, NULL),
      status = iif(${isBeingRead}, status, 'queued'), attempts = iif(${isBeingRead}, attempts, 0),
      due_at = iif(${isBeingRead}, due_at, ${now}), spared = iif(${isBeingRead}, spared, 0), ready_at = NULL, retry_at = NULL`;
  return [named, ...wakeFor(route)];
}

/** Says whether it was named again meanwhile, and so is due again. */
export async function endRecord(
  db: D1Database,
  { doc, attempts, route }: JobOf<"record">,
  now: number,
): Promise<boolean> {
  const isOurs = sql`id = ${doc.id} AND attempts = ${attempts} AND status IN ('sending', 'checking')`;
  const [again = []] = await batch(db, [
    sql`UPDATE outbox SET status = 'queued', attempts = 0, spared = 0, retry_at = NULL, due_at = ${now}, problem = NULL
      WHERE ${isOurs} AND problem = ${NAMED_AGAIN} RETURNING id`,
    sql`DELETE FROM outbox WHERE ${isOurs}`,
    ...wakeFor(route),
  ]);
  return again.length > 0;
}
