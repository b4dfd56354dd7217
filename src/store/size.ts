/** In bytes. D1 reports it with every result. */
export const databaseSize = async (db: D1Database): Promise<number> =>
  (await db.prepare("SELECT 1").bind().all()).meta.size_after;
