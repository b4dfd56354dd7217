import { type Statement, sql } from "../sql.ts";

/** It stays if anybody has ever tried to send it, or an assistant has asked for it. */
export const dropUnsent = (id: string): Statement =>
  sql`DELETE FROM outbox WHERE id = ${id} AND kind = 'message' AND attempts = 0
    AND NOT EXISTS (SELECT 1 FROM events WHERE order_id = outbox.order_id AND data ->> 'message_id' = outbox.id)`;

/** Ends a waiting message's backoff. The attempt is on top of its tries. */
export const hurry = (id: string, now: number): Statement =>
  sql`UPDATE outbox SET due_at = ${now}, spared = spared + 1 WHERE id = ${id} AND status = 'queued' AND +due_at > ${now}`;
