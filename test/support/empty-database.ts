import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";

const run = (text, ...values) => env.DB.prepare(text).bind(...values);

/** The statements that make the database again, as it now stands. */
async function dump() {
  const { results: parts } = await run(`SELECT type, name, sql FROM sqlite_master
    WHERE sql IS NOT NULL AND name NOT GLOB '_cf*' AND name NOT GLOB 'sqlite_*' ORDER BY type != 'table', rowid`).all();
  const tables = parts.filter(({ type }) => type === "table");
  const contents = await env.DB.batch(tables.map(({ name }) => run(`SELECT * FROM "${name}"`)));
  const rows = tables.flatMap(({ name }, at) =>
    contents[at].results
      .map(Object.values)
      .map((row) => [`INSERT INTO "${name}" VALUES (${row.map(() => "?")})`, ...row]),
  );
  return [...parts.map(({ sql }) => [sql]), ...rows];
}

let migrated;

/** Migrations run once. Later tests get a copy of what they made, in a quarter of the time. */
export async function makeTables() {
  if (migrated) return env.DB.batch(migrated.map((statement) => run(...statement)));
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  migrated = await dump();
}
