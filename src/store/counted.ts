/** The database, and a count of the statements that have gone through it. D1 allows an invocation only so many. */
export function counted(db: D1Database): { db: D1Database; queries(): number } {
  let count = 0;
  const counting: Pick<D1Database, "prepare" | "batch"> = {
    prepare(text) {
      count++;
      return db.prepare(text);
    },
    batch: (statements) => db.batch(statements),
  };
  return { db: counting as D1Database, queries: () => count };
}
