import type * as z from "zod";
import { bytesIn } from "../domain/claims/size-limits.ts";

type Value = string | number | boolean | undefined;

/** SQL and its bound values. Nothing is ever spliced into the text but other statements. */
export class Statement {
  readonly text: string;
  readonly values: (string | number | null)[];

  constructor(text: string, values: (string | number | null)[]) {
    this.text = text;
    this.values = values;
  }
}

export function sql(strings: TemplateStringsArray, ...parts: (Value | Statement)[]): Statement {
  let text = strings[0] ?? "";
  const values: Statement["values"] = [];
  for (const [index, part] of parts.entries()) {
    if (part instanceof Statement) values.push(...part.values);
    else values.push(typeof part === "boolean" ? Number(part) : (part ?? null));
    text += (part instanceof Statement ? part.text : "?") + strings[index + 1];
  }
  return new Statement(text, values);
}

export const json = (value: unknown): string => JSON.stringify(value);

/** A list as a table with one column, `value`. One statement over it is far quicker than a statement a row. */
export const each = (values: unknown[]): Statement => sql`json_each(${json(values)})`;

/** Half of what D1 takes in one value. */
const SLICE_BYTES = 1_000_000;

/** For a list that may be too large to bind: a statement for each slice of it, and none if it is empty. */
export function inSlices(values: unknown[], statement: (slice: Statement) => Statement): Statement[] {
  if (values.length === 0) return [];
  const all = json(values);
  if (bytesIn(all) <= SLICE_BYTES) return [statement(sql`json_each(${all})`)];
  const slices: string[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const text of values.map(json)) {
    const size = bytesIn(text) + 1;
    bytes += size;
    if (bytes > SLICE_BYTES) {
      slices.push([]);
      bytes = size;
    }
    slices.at(-1)?.push(text);
  }
  return slices.map((slice) => statement(sql`json_each(${`[${slice.join()}]`})`));
}

/** A `WHERE` clause of those conditions that are present. */
export const where = (...conditions: (Statement | "" | 0 | undefined)[]): Statement =>
  conditions.reduce<Statement>((all, condition) => (condition ? sql`${all} AND ${condition}` : all), sql`WHERE 1`);

const prepare = (db: D1Database, { text, values }: Statement) => db.prepare(text).bind(...values);

/** Runs statements as one transaction in one round trip, and gives each one's rows. */
export async function batch<Row>(db: D1Database, statements: Statement[]): Promise<Row[][]> {
  if (statements.length === 0) return [];
  const results = await db.batch<Row>(statements.map((statement) => prepare(db, statement)));
  return results.map((result) => result.results);
}

/** Set only while `together` runs its `start`, which cannot be interrupted, so no other request ever sees it. */
let gather: ((statement: Statement) => Promise<unknown[] | undefined>) | undefined;

/**
 * The reads that `start` begins before it first waits go as one batch. If that fails, each is made alone, so that one's
 * fault is not another's.
 */
export function together<T>(db: D1Database, start: () => T): T {
  const statements: Statement[] = [];
  const answers = Promise.resolve()
    .then(() => batch(db, statements))
    .catch(() => []);
  gather = (statement) => {
    const index = statements.push(statement) - 1;
    return answers.then((all) => all[index]);
  };
  try {
    return start();
  } finally {
    gather = undefined;
  }
}

export async function rows<Row>(db: D1Database, statement: Statement): Promise<Row[]> {
  const gathered = gather && (await gather(statement));
  if (gathered) return gathered as Row[];
  return (await prepare(db, statement).all<Row>()).results;
}

/** The `doc` column of each row, for documents that are always small. `parts.ts` reads the others. */
export async function docs<Doc>(db: D1Database, statement: Statement, schema: z.ZodType<Doc>): Promise<Doc[]> {
  return (await rows<{ doc: string }>(db, statement)).map((row) => schema.parse(parse(row.doc)));
}

/** SQL's NULL, which `json_object` writes out, is `undefined` everywhere else. */
export const parse = (text = "{}"): unknown =>
  JSON.parse(text, text.includes("null") ? (_, value) => value ?? undefined : undefined);

/** A rival's commit, or a guard on money, rolled the batch back. */
export const isConflict = (error: unknown): boolean =>
  error instanceof Error && /(UNIQUE|CHECK) constraint failed/.test(error.message);

/** Where a list goes on from, newest first, and how many rows it may give. */
export type Paging = { before?: number; limit: number };

/** With `more`, a list has stopped short of its limit because its rows are large. */
export type Listed<Row> = Row[] & { more?: boolean };

export type Numbered<T> = T & { seq: number };
