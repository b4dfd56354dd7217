import { rows, sql } from "./sql.ts";

export const LATEST_MIGRATION = "0015_former_buyers.sql";

export async function isMigrated(db: D1Database): Promise<boolean> {
  const [table] = await rows(db, sql`SELECT 1 FROM sqlite_master WHERE name = 'd1_migrations'`);
  return !!table && (await rows(db, sql`SELECT 1 FROM d1_migrations WHERE name = ${LATEST_MIGRATION}`)).length > 0;
}
