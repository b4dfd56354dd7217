import { createHash } from "node:crypto";
import type * as z from "zod";
import { bytesIn } from "../domain/claims/size-limits.ts";
import { isRecord } from "../domain/input/read-input.ts";
import { batch, each, inSlices, json, type Listed, parse, rows, Statement, sql } from "./sql.ts";

/**
 * D1 restores no row of more than 100 KB from an export. So a large document keeps in `doc` only the fields that SQL
 * reads, and a pointer to the rest, which is cut into rows of `parts`. Any other document is whole in `doc`.
 */

/** An export doubles each apostrophe. The `…_too_large` indexes repeat this figure. */
const MOST_WHOLE = 48_000;

/** In UTF-16 units, each of which takes at most three bytes in an export. */
const PART = 30_000;

/** A list ends early once its documents come to this many bytes. */
const PAGE_BYTES = 4_000_000;

type Fields = { [name: string]: true | Fields };
type Doc = Record<string, unknown>;

const fields = (...names: string[]): Fields => Object.fromEntries(names.map((name) => [name, true]));

/** What stays in `doc`. An event keeps all that names a person, so that an erasure need not read its parts. */
const KEPT = {
  orders: fields("id", "number", "placed_at", "currency", "customer", "payments"),
  claims: fields("id", "order_id", "customer_id", "currency", "kind", "reason", "created_at"),
  products: fields("id", "category", "other_categories", "tags"),
  tickets: fields("id", "callback"),
  outbox: {
    ...fields("id", "type", "claim_id", "at", "to", "secret_until"),
    data: fields(
      "customer_id",
      "message",
      "shipping_address",
      "carrier",
      "tracking_number",
      "replacement",
      "label",
      "receipts",
      "postage",
    ),
  },
  documents: fields(),
};
export type Source = keyof typeof KEPT;

const tableOf = (source: Source) => new Statement(source, []);
const idIn = (source: Source) => (source === "documents" ? sql`name || ':' || version` : sql`${tableOf(source)}.id`);

type Pointer = { source: Source; id: string; stamp: string; bytes: number };

const POINTS = '{"parts":';

/** Nothing for a damaged document, which fails only when it is opened. */
function pointerIn(doc: string): Pointer | undefined {
  try {
    return doc.startsWith(POINTS) ? JSON.parse(doc).parts : undefined;
  } catch {
    return undefined;
  }
}

/** The size of a whole document, without reading its parts. */
export const BYTES = (doc: Statement): Statement =>
  sql`iif(${doc} GLOB '{"parts":*' AND json_valid(${doc}), ${doc} ->> '$.parts.bytes', length(CAST(${doc} AS BLOB)))`;

function split(doc: Doc, kept: Fields): [head: Doc, bulk: Doc] {
  const [head, bulk]: [Doc, Doc] = [{}, {}];
  for (const [name, value] of Object.entries(doc)) {
    const inner = kept[name];
    if (inner === true) head[name] = value;
    else if (inner && isRecord(value)) [head[name], bulk[name]] = split(value, inner);
    else bulk[name] = value;
  }
  return [head, bulk];
}

function join(head: unknown, bulk: unknown): unknown {
  if (!isRecord(head) || !isRecord(bulk)) return head ?? bulk;
  return { ...head, ...Object.fromEntries(Object.keys(bulk).map((name) => [name, join(head[name], bulk[name])])) };
}

/** Never between the halves of a surrogate pair. */
function* cut(text: string): Generator<string> {
  for (let from = 0; from < text.length; ) {
    const to = from + PART + Number((text.codePointAt(from + PART - 1) ?? 0) > 0xffff);
    yield text.slice(from, to);
    from = to;
  }
}

function pack(source: Source, id: string, doc: Doc): { doc: Doc; parts: unknown[] } {
  const bytes = bytesIn(json(doc));
  if (bytes <= MOST_WHOLE) return { doc, parts: [] };
  const [head, bulk] = split(doc, KEPT[source]);
  const text = json(bulk);
  const stamp = createHash("sha256").update(text).digest("hex").slice(0, 16);
  const pointer: Pointer = { source, id, stamp, bytes };
  return { doc: { parts: pointer, ...head }, parts: [...cut(text)].map((part, at) => [id, stamp, at, part]) };
}

/** Deletes the parts that these documents no longer point to. */
export const dropStaleParts = (source: Source, ids: Statement): Statement => sql`
  DELETE FROM parts WHERE source = ${source} AND id IN (${ids})
    AND stamp IS NOT (SELECT doc ->> '$.parts.stamp' FROM ${tableOf(source)} WHERE ${idIn(source)} = parts.id)`;

/** The one way to write documents. `save` writes their rows, and gets each with the `doc` that belongs there. */
export function withParts<Entry extends { id: string; doc: Doc }>(
  source: Source,
  entries: Entry[],
  save: (entries: (Omit<Entry, "doc"> & { doc: Doc })[]) => Statement[],
): Statement[] {
  if (entries.length === 0) return [];
  const packed = entries.map((entry) => ({ entry, ...pack(source, entry.id, entry.doc) }));
  return [
    ...save(packed.map(({ entry, doc }) => ({ ...entry, doc }))),
    ...inSlices(
      packed.flatMap(({ parts }) => parts),
      (some) => sql`INSERT OR IGNORE INTO parts (source, id, stamp, position, text)
        SELECT ${source}, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM ${some}`,
    ),
    ...inSlices(
      entries.map(({ id }) => id),
      (ids) => dropStaleParts(source, sql`SELECT value FROM ${ids}`),
    ),
  ];
}

export const byId = <T extends Doc & { id: string }>(docs: T[]) => docs.map((doc) => ({ id: doc.id, doc }));

/** A row with a document. `facts` is the JSON of whatever else was selected with it. */
export type Stored = { doc: string; facts?: string; bulk?: string };

const TRIES = 3;

/** Adds each large document's bulk, and says whether all of it was still there. */
async function addBulk(db: D1Database, found: Stored[]): Promise<boolean> {
  const keyOf = ({ source, id, stamp }: Omit<Pointer, "bytes">) => json([source, id, stamp]);
  const large = found.flatMap((row) => {
    const pointer = pointerIn(row.doc);
    return pointer ? { row, key: keyOf(pointer) } : [];
  });
  if (large.length === 0) return true;
  const parts = await rows<Pointer & { position: number; text: string }>(
    db,
    sql`SELECT p.source, p.id, p.stamp, p.position, p.text FROM ${each([...new Set(large.map(({ key }) => key))])} k
      CROSS JOIN parts p ON p.source = k.value ->> 0 AND p.id = k.value ->> 1 AND p.stamp = k.value ->> 2`,
  );
  const bulks = new Map<string, string>();
  for (const part of parts.toSorted((a, b) => a.position - b.position))
    bulks.set(keyOf(part), (bulks.get(keyOf(part)) ?? "") + part.text);
  for (const { row, key } of large) row.bulk = bulks.get(key);
  return large.every(({ row }) => row.bulk);
}

/**
 * The one way to read documents. Large ones take a second round trip, and if one changed in between, all are loaded
 * again, so that they are always from one moment.
 */
export async function whole<Rows extends Stored[]>(db: D1Database, load: () => Promise<Rows>): Promise<Rows> {
  for (let tries = 1; ; tries++) {
    const found = await load();
    if ((await addBulk(db, found)) || tries === TRIES) return found;
  }
}

/** A row's document as it was written. */
export function documentIn({ doc, bulk }: Stored): unknown {
  if (!doc.startsWith(POINTS)) return parse(doc);
  if (!bulk) throw new Error("A document has lost its parts");
  return { ...(join(parse(doc), parse(bulk)) as Doc), parts: undefined };
}

export const open = <T>(schema: z.ZodType<T>, row: Stored): T => schema.parse(documentIn(row));

/** As many from the start as one page has room for, and always the first. */
export function fitting<Row>(found: Row[], bytesOf: (row: Row) => number, room = PAGE_BYTES): Listed<Row> {
  let bytes = 0;
  const end = found.findIndex((row, index) => {
    bytes += bytesOf(row);
    return index > 0 && bytes > room;
  });
  return end < 0 ? found : Object.assign(found.slice(0, end), { more: true });
}

export const sizeOf = ({ doc }: Stored) => pointerIn(doc)?.bytes ?? doc.length;

export const readAll = <Row = unknown>(db: D1Database, statement: Statement) =>
  whole(db, () => rows<Row & Stored>(db, statement));

export async function readPage<Row, T>(
  db: D1Database,
  statement: Statement,
  read: (row: Row & Stored) => T,
): Promise<Listed<T>> {
  const found = await whole(db, async () => fitting(await rows<Row & Stored>(db, statement), sizeOf));
  return Object.assign(found.map(read), { more: found.more });
}

const TOO_LARGE = new Statement(`length(CAST(doc AS BLOB)) > ${MOST_WHOLE}`, []);

/** Moves into parts the bulk of up to `most` large documents that were stored whole. */
export async function splitLargeDocuments(db: D1Database, most: number): Promise<void> {
  const sources = Object.keys(KEPT) as Source[];
  const found = await batch<{ source: Source; id: string }>(
    db,
    sources.map(
      (source) => sql`SELECT ${source} AS source, ${idIn(source)} AS id FROM ${tableOf(source)}
        WHERE ${TOO_LARGE} AND json_valid(doc) LIMIT ${most}`,
    ),
  );
  for (const { source, id } of found.flat().slice(0, most)) {
    const row = sql`${TOO_LARGE} AND ${idIn(source)} = ${id}`;
    const [stored] = await rows<Stored>(db, sql`SELECT doc FROM ${tableOf(source)} WHERE ${row}`);
    if (!stored) continue;
    await batch(
      db,
      withParts(source, [{ id, doc: JSON.parse(stored.doc) }], (packed) =>
        packed.map(
          ({ doc }) => sql`UPDATE ${tableOf(source)} SET doc = ${json(doc)} WHERE ${row} AND doc = ${stored.doc}`,
        ),
      ),
    );
  }
}
