import type { FoundOrder, Spool } from "../../../../importers/spool.ts";

/** Keeps rows and orders as JSON, which takes a fraction of the memory that objects would. */
export function memorySpool(): Spool & { dropRows(): void; orders(): Iterable<FoundOrder> } {
  const sheets: Map<string, string[]>[] = [];
  const orders = new Map<string, string>();
  return {
    addRow(sheet, key, row) {
      sheets[sheet] ??= new Map();
      const rows = sheets[sheet].get(key) ?? [];
      rows.push(JSON.stringify(row));
      sheets[sheet].set(key, rows);
    },
    rowsOf: (sheet, key) => sheets[sheet]?.get(key)?.map((row) => JSON.parse(row)) ?? [],
    keys: (sheet) => sheets[sheet]?.keys() ?? [],
    dropRows: () => void sheets.splice(0),
    putOrder: (found) => void orders.set(found.input.id, JSON.stringify(found)),
    order(id) {
      const found = orders.get(id);
      return found && JSON.parse(found);
    },
    *orders() {
      for (const found of orders.values()) yield JSON.parse(found);
    },
    orderIds: () => [...orders.keys()],
  };
}
