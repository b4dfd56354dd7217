import { type RefundRow, storedRefundRow } from "../../domain/figures/refund-rows.ts";
import { docs, sql } from "../sql.ts";

/** Those that come `after` one, and were paid before `until`, oldest first. */
export const refundRowsAfter = (
  db: D1Database,
  after: Pick<RefundRow, "paid_at" | "id">,
  until: number,
  limit: number,
) =>
  docs(
    db,
    sql`SELECT doc FROM refund_rows WHERE (paid_at, id) > (${after.paid_at}, ${after.id}) AND paid_at < ${until}
      ORDER BY paid_at, id LIMIT ${limit}`,
    storedRefundRow,
  );
