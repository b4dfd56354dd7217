import { copyId } from "../../domain/outbox/jobs.ts";
import { wakeFor } from "../outbox/wakes.ts";
import { type Statement, sql } from "../sql.ts";

export type Copy = { id: string; from: string; to: string; route: string };

/**
 * Queues a failed text's words for another contact. They are taken from its row within the commit, so one that has been
 * delivered or erased meanwhile has no copy, and none has two.
 */
export const copyFailed = ({ id, from, to, route }: Copy, now: number): Statement[] => [
  sql`INSERT OR IGNORE INTO outbox (id, kind, route, order_id, status, attempts, due_at, doc, created_at)
    SELECT ${copyId(id)}, kind, ${route}, order_id, 'queued', 0, ${now}, json_set(doc, '$.id', ${copyId(id)}, '$.to', ${to}), ${now}
    FROM outbox WHERE id = ${id} AND status = 'failed' AND problem IS NOT 'opted_out' AND doc ->> 'to' = ${from}`,
  ...wakeFor(route),
];
