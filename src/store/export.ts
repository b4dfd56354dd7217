import { documentIn, readPage, type Stored } from "./parts.ts";
import { Statement, sql } from "./sql.ts";

/** What an export holds: each kind of record, its table, and the columns that order it. Credentials are never among them. */
const SOURCES = {
  documents: ["documents", "name, version"],
  staff: ["staff", "email"],
  customers: ["customers", "id"],
  store_credit: ["credit_entries", "seq"],
  store_credit_uses: ["credit_uses", "seq"],
  products: ["products", "id"],
  orders: ["orders", "id"],
  provider_reports: ["provider_reports", "payment, reference"],
  trackers: ["trackers", "order_id, number"],
  claims: ["claims", "seq"],
  claim_notes: ["claim_notes", "seq"],
  tickets: ["tickets", "seq"],
  saved_replies: ["saved_replies", "id"],
  outbox: ["outbox", "seq"],
  opt_outs: ["opt_outs", "contact"],
  events: ["events", "seq"],
} as const;

export type ExportKind = keyof typeof SOURCES;
export const EXPORT_KINDS = Object.keys(SOURCES) as [ExportKind, ...ExportKind[]];

const JSON_COLUMNS = ["actor", "data", "address_change"];
const WITHOUT_DOC: ExportKind[] = ["staff", "store_credit", "store_credit_uses", "claim_notes", "opt_outs", "events"];

/** A damaged document goes out as the text that is there, so that it holds up no other. */
function documentOrText(row: Stored): unknown {
  try {
    return documentIn(row);
  } catch {
    return row.doc;
  }
}

/** Whole rows, oldest first. Each has the `cursor` that goes on from it. */
export function exportRows(db: D1Database, kind: ExportKind, after: string | undefined, limit: number) {
  const [table, key] = SOURCES[kind].map((names) => new Statement(names, []));
  const position = SOURCES[kind][1].includes(",") ? sql`${after} ->> 0, ${after} ->> 1` : sql`${after} ->> 0`;
  const from = after ? sql`(${key}) > (${position})` : sql`1`;
  // A message that carries a one-time code is nobody's record.
  const kept = kind === "outbox" ? sql`(doc ->> 'secret_until') IS NULL` : sql`1`;
  const hasDoc = !WITHOUT_DOC.includes(kind);
  return readPage<{ cursor: string }, { cursor: string; record: Record<string, unknown> }>(
    db,
    sql`SELECT ${hasDoc ? sql`*` : sql`*, '' AS doc`}, json_array(${key}) AS cursor FROM ${table}
      WHERE ${from} AND ${kept} ORDER BY ${key} LIMIT ${limit}`,
    ({ cursor, doc, bulk, ...row }) => {
      const columns = Object.entries(row)
        .filter(([, value]) => value !== null)
        .map(([name, value]) => [name, JSON_COLUMNS.includes(name) ? JSON.parse(String(value)) : value]);
      return {
        cursor,
        record: { ...Object.fromEntries(columns), doc: hasDoc ? documentOrText({ doc, bulk }) : undefined },
      };
    },
  );
}
