import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import type { Log } from "../log.ts";
import type { Write } from "../model/facts.ts";
import { InjectedFault, type Turns } from "../scheduler.ts";

/** As much of D1 as the store uses. Like D1, `node:sqlite` binds numbers as REAL and enforces foreign keys. */

const MIGRATIONS = join(import.meta.dirname, "../../../migrations");
const SCHEMA = readdirSync(MIGRATIONS)
  .toSorted()
  .map((name) => readFileSync(join(MIGRATIONS, name), "utf8"));

const CLAIM = "'to', 'claims', 'claim', json(new.doc)";
const JOB = "'to', 'outbox', 'id', new.id, 'order_id', new.order_id, 'leased'";
const ENTRY = ["kind", "customer_id", "amount", "balance", "reference", "order_id"];
const TAKEN_UP = "WHEN new.kind = 'payout' AND new.attempts > 0";
const SENT_BACK = "(new.status = 'checking' AND new.attempts <= old.attempts)";

/** A reply can be lost, so the model is shown these rows as they are committed. */
const WATCHED = [
  ["INSERT ON events", "'to', 'events', 'type', new.type, 'claim_id', new.data ->> 'claim_id'"],
  ["INSERT ON orders", "'to', 'orders'"],
  ["UPDATE OF doc ON orders", "'to', 'orders'"],
  ["INSERT ON provider_reports", "'to', 'reports'"],
  ["UPDATE OF doc ON trackers", "'to', 'scans', 'order_id', new.order_id, 'number', new.number"],
  [
    "INSERT ON credit_entries WHEN new.kind <> 'opening'",
    `'to', 'credit', ${ENTRY.map((name) => `'${name}', new.${name}`)}`,
  ],
  ["INSERT ON claims", CLAIM],
  ["UPDATE OF doc ON claims", CLAIM],
  [`INSERT ON outbox ${TAKEN_UP}`, `${JOB}, 0`],
  [`UPDATE OF attempts ON outbox ${TAKEN_UP}`, `${JOB}, old.due_at IS NOT NULL AND NOT ${SENT_BACK}`],
];

type Query = { text: string; values: (string | number | null)[] };

export class Database {
  readonly #sqlite = new DatabaseSync(":memory:");
  readonly #prepared = new Map<string, StatementSync>();
  readonly #log: Log;
  #written: string[] = [];

  constructor(log: Log) {
    this.#log = log;
    // The store asks only for a number that is new, and then takes rows in its order.
    let drawn = 0;
    this.#sqlite.function("random", () => BigInt(++drawn));
    for (const migration of SCHEMA) this.#sqlite.exec(migration);
    this.#sqlite.function("written", (row) => this.#written.push(String(row)));
    for (const [index, [when, row]] of WATCHED.entries())
      this.#sqlite.exec(
        `CREATE TEMP TRIGGER watch_${index} AFTER ${when} BEGIN SELECT written(json_object(${row})); END`,
      );
    this.#sqlite.exec("ATTACH ':memory:' AS backup");
  }

  rows<Row>(text: string, values: Query["values"] = []): Row[] {
    const statement = this.#prepared.get(text) ?? this.#sqlite.prepare(text);
    this.#prepared.set(text, statement);
    return statement.all(...values) as Row[];
  }

  #tables(): string[] {
    return this.rows<{ name: string }>("SELECT name FROM main.sqlite_schema WHERE type = 'table'").map(
      ({ name }) => name,
    );
  }

  /** Marks the moment to which `restore` goes back, as Time Travel can. */
  backUp(): void {
    for (const name of this.#tables())
      this.#sqlite.exec(
        `DROP TABLE IF EXISTS backup.${name}; CREATE TABLE backup.${name} AS SELECT * FROM main.${name}`,
      );
  }

  restore(): void {
    this.#sqlite.exec("PRAGMA foreign_keys = OFF");
    for (const name of this.#tables())
      this.#sqlite.exec(`DELETE FROM main.${name}; INSERT INTO main.${name} SELECT * FROM backup.${name}`);
    this.#sqlite.exec("PRAGMA foreign_keys = ON");
  }

  close(): void {
    this.#sqlite.close();
  }

  /** The binding that one request sees. */
  binding(turns: Turns, onCommit: (writes: Write[]) => void): D1Database {
    const batch = async (queries: Query[]) => {
      await turns.next();
      const reads = queries.every(({ text }) => /^\s*(SELECT|WITH)/.test(text));
      const fault = turns.fault(reads ? ["read failed"] : ["write failed", "write committed, then failed"]);
      if (fault && fault !== "write committed, then failed") throw new InjectedFault(`D1_ERROR: ${fault}`);
      const results = this.#transact(queries);
      if (this.#written.length) onCommit(this.#written.map((row) => JSON.parse(row)));
      turns.lostTrack ||= !!fault;
      if (fault) throw new InjectedFault(`D1_ERROR: ${fault}`);
      return results;
    };
    const prepare = (text: string) => ({
      bind: (...values: Query["values"]) => ({ text, values, all: async () => (await batch([{ text, values }]))[0] }),
    });
    return { prepare, batch } as unknown as D1Database;
  }

  #transact(queries: Query[]) {
    this.#written = [];
    const isBatch = queries.length > 1;
    if (isBatch) this.rows("BEGIN");
    try {
      const results = queries.map(({ text, values }) => ({
        results: this.rows(text, values),
        meta: { size_after: 0 },
      }));
      if (isBatch) this.rows("COMMIT");
      return results;
    } catch (error) {
      if (isBatch) this.rows("ROLLBACK");
      const { message } = error as Error;
      const constraint = /constraint failed: (\w+)/.exec(message)?.[1];
      if (constraint) this.#log.count(`conflict: ${constraint === "events" ? "version" : constraint}`);
      throw new Error(`D1_ERROR: ${message}: ${constraint ? "SQLITE_CONSTRAINT" : "SQLITE_ERROR"}`);
    }
  }
}
