import * as z from "zod";
import { rows, sql } from "./sql.ts";

const flag = z.number().transform(Boolean);
const setUp = z.object({ policy: flag, orders: flag, refund: flag, assistant: flag });

/** What a new shop has done so far. */
export async function loadSetUp(db: D1Database) {
  const [row] = await rows(
    db,
    sql`SELECT EXISTS (SELECT 1 FROM documents WHERE name = 'policy') AS policy,
      EXISTS (SELECT 1 FROM orders) AS orders,
      EXISTS (SELECT 1 FROM claims WHERE status = 'succeeded' AND held > 0) AS refund,
      EXISTS (SELECT 1 FROM credentials WHERE kind IN ('key', 'connection') AND used_at IS NOT NULL) AS assistant`,
  );
  return setUp.parse(row);
}
