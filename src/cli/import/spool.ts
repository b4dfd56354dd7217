import type { FoundOrder } from "../../importers/spool.ts";
import type { TableRow } from "../../importers/tables/table.ts";

/**
 * Holds rows and orders on disk, so that an order's rows may stand anywhere in a file of any size. SQLite removes a
 * database with no name by itself, however the process ends.
 */
export function openSpool() {
  // Loaded only here, because Node 22 warns of it and other commands have no need.
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const db = new DatabaseSync("");
  db.exec(`
    CREATE TABLE rows (sheet INTEGER, key TEXT, json TEXT);
    CREATE INDEX rows_by_order ON rows (sheet, key);
    CREATE TABLE orders (id TEXT PRIMARY KEY, json TEXT);
    BEGIN;
  `);
  const insertRow = db.prepare("INSERT INTO rows (sheet, key, json) VALUES (?, ?, ?)");
  const selectRows = db.prepare("SELECT json FROM rows WHERE sheet = ? AND key = ? ORDER BY rowid");
  const selectKeys = db.prepare("SELECT key FROM rows WHERE sheet = ? GROUP BY key ORDER BY min(rowid)");
  const upsertOrder = db.prepare("INSERT OR REPLACE INTO orders (id, json) VALUES (?, ?)");
  const selectOrder = db.prepare("SELECT json FROM orders WHERE id = ?");
  const selectIds = db.prepare("SELECT id FROM orders ORDER BY rowid");
  const parsed = ({ json }: Record<string, unknown>) => JSON.parse(String(json));

  return {
    addRow: (sheet: number, key: string, row: TableRow) => void insertRow.run(sheet, key, JSON.stringify(row)),
    rowsOf: (sheet: number, key: string): TableRow[] => selectRows.all(sheet, key).map(parsed),
    *keys(sheet: number): Generator<string> {
      for (const { key } of selectKeys.iterate(sheet)) yield String(key);
    },
    putOrder: (found: FoundOrder) => void upsertOrder.run(found.input.id, JSON.stringify(found)),
    order: (id: string): FoundOrder | undefined => selectOrder.all(id).map(parsed)[0],
    orderIds: () => selectIds.all().map(({ id }) => String(id)),
    close: () => db.close(),
  };
}
