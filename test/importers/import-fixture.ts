import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { written } from "../../src/cli/import/import-files.ts";
import { unseen } from "../../src/cli/import/progress.ts";
import { type FileOptions, readDiskFiles } from "../../src/cli/import/read-disk-files.ts";
import { openSpool } from "../../src/cli/import/spool.ts";
import { toOrder } from "../../src/domain/orders/order-input.ts";
import { ORDER_NOTES } from "../../src/locales/import/orders.ts";

const folder = mkdtempSync(join(tmpdir(), "aftercare-"));
afterAll(() => rmSync(folder, { recursive: true }));

export function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** The files' orders as the server would read them, by id. */
export async function readFiles(files: string[], options: FileOptions = {}) {
  const spool = openSpool();
  try {
    const { rejected, notes, orders: check } = await readDiskFiles(files, options, spool, unseen);
    const found = JSON.parse(JSON.stringify(await Array.fromAsync(check())));
    const said = [...notes, ...found.flatMap((order) => order.notes.map((note) => ORDER_NOTES[note]))];
    const orders = found.map(({ input }) => toOrder(input, undefined)).sort((a, b) => a.id.localeCompare(b.id));
    return { orders, rejected: rejected.map(written), notes: said.map(({ en }) => en).join("\n") };
  } finally {
    spool.close();
  }
}

export const read = (content: string | Uint8Array, options?: FileOptions, name = "orders.csv") =>
  readFiles([saved(name, content)], options);

export async function ordersIn(...args: Parameters<typeof read>) {
  const { orders, rejected } = await read(...args);
  expect(rejected).toEqual([]);
  return orders;
}

export const filesOf = (texts: string | string[]) => [texts].flat().map((text, index) => saved(`file-${index}`, text));

export async function orderIn(texts: string | string[]) {
  const { orders, rejected } = await readFiles(filesOf(texts), { timeZone: "UTC" });
  expect(rejected).toEqual([]);
  return orders[0];
}

/** A CSV whose header is the first row's keys. */
export function table(rows: Record<string, string>[], delimiter = ","): string {
  const header = Object.keys(rows[0] ?? {});
  const quote = (cell = "") => (cell.startsWith('="') ? cell : `"${cell.replaceAll('"', '""')}"`);
  return [header, ...rows.map((row) => header.map((name) => row[name]))]
    .map((cells) => `${cells.map((cell) => quote(cell)).join(delimiter)}\n`)
    .join("");
}
