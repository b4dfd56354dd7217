import { isRecord } from "../domain/input/read-input.ts";
import { fileNotes, fileProblems, steps } from "../locales/import/files.ts";
import { cellProblems, inCell } from "../locales/import/orders.ts";
import type { Text } from "../locales/text.ts";
import { csvSheet } from "./files/csv.ts";
import type { ImportFile } from "./files/file.ts";
import { isJson, jsonEntries } from "./files/json.ts";
import { openText } from "./files/text.ts";
import { isWorkbook, xlsxSheets } from "./files/xlsx.ts";
import { FORMATS } from "./formats/index.ts";
import { jsonOrder, orderNamedBy } from "./formats/json-order.ts";
import { jsonProduct, tableProduct } from "./formats/products.ts";
import { isReplacement } from "./formats/woocommerce.ts";
import type { ImportOptions } from "./options.ts";
import { checkOrder, rejectionOf } from "./orders/check-order.ts";
import { addProduct, type ListedProduct } from "./orders/product-labels.ts";
import type { Rejection } from "./problems.ts";
import { BadFile } from "./problems.ts";
import type { Track } from "./progress.ts";
import type { FoundOrder, Spool } from "./spool.ts";
import { NAMELESS, orderKeys, orderUnder, placeOf, type Spooled } from "./spooled-orders.ts";
import type { Format } from "./tables/format.ts";
import { Row } from "./tables/row.ts";
import type { Sheet } from "./tables/table.ts";
import { orderKey, readTable, type Table } from "./tables/table.ts";

type Reading = Spooled & { track: Track; notes: Text[] };

async function spoolSheet({ spool, track, tables, notes }: Reading, sheet: Sheet): Promise<void> {
  const records = track(steps.reading(sheet.name), sheet.records);
  const table = await readTable({ ...sheet, records }, (row) =>
    spool.addRow(tables.length, orderKey(row.cells) || NAMELESS + row.number, row),
  );
  tables.push(table);
  if (table.format.typedByHand && table.unread.length) {
    notes.push(fileNotes.unreadColumns(table.name, table.unread));
  }
}

/** Says whether there was a product to read. */
function keepProduct(
  { products, rejected }: Reading,
  place: Omit<Rejection, "cause">,
  read: () => ListedProduct | undefined,
): boolean {
  try {
    const product = read();
    if (product) addProduct(products, product);
    return !!product;
  } catch (error) {
    rejected.push(rejectionOf(error, place));
    return true;
  }
}

async function readFile(reading: Reading, source: ImportFile, formats: Format[]): Promise<void> {
  const file = source.name;
  const { spool, options, track, rejected, notes } = reading;
  if (isWorkbook(file)) {
    const { sheets, skipped } = await xlsxSheets(source, formats);
    for (const sheet of sheets) await spoolSheet(reading, sheet);
    notes.push(...skipped.map(fileNotes.unreadSheet));
    return;
  }
  const { start, text } = await openText(source, options.encoding);
  if (!start.trim()) throw new BadFile("no_orders", fileProblems.empty(file));
  if (!isJson(file, start)) return spoolSheet(reading, csvSheet(file, start, text, formats));
  let isEmpty = true;
  for await (const entry of track(steps.reading(file), jsonEntries(file, start, text))) {
    isEmpty = false;
    if (keepProduct(reading, { file, row: entry.row }, () => jsonProduct(entry.value))) continue;
    const place = { file, row: entry.row, order: orderNamedBy(entry) };
    if (isRecord(entry.value) && isReplacement(entry.value.payment_method)) {
      reading.replacements.add(place.order);
      continue;
    }
    const checked = checkOrder(place, () => ({ draft: jsonOrder(entry, options) }), spool.order);
    if ("cause" in checked) rejected.push(checked);
    else spool.putOrder(checked);
  }
  if (isEmpty) throw new BadFile("no_orders", fileProblems.noOrders(file));
}

function rejectStrayItems({ spool, tables, rejected }: Reading, table: Table, index: number, of: Format): void {
  const owners = [...tables.keys()].filter((at) => tables[at]?.format === of);
  if (owners.length === 0)
    throw new BadFile("missing_file", fileProblems.onlyItems(table.name, table.format.name, of.name));
  for (const key of spool.keys(index)) {
    if (!key.startsWith(NAMELESS) && owners.some((at) => spool.rowsOf(at, key).length > 0)) continue;
    const cause = inCell(table.headers.order_id ?? "", undefined, cellProblems.strayItem);
    rejected.push({ ...placeOf(table, key, spool.rowsOf(index, key)[0]?.number), cause });
  }
}

function readProductTable(reading: Reading, table: Table, index: number): void {
  const { spool, options } = reading;
  for (const key of spool.keys(index)) {
    const rows = spool.rowsOf(index, key);
    keepProduct(reading, { file: table.name, row: rows[0]?.number ?? 0 }, () =>
      tableProduct(rows.map((row) => new Row(row, table, options))),
    );
  }
}

async function* checkedOrders(reading: Reading, keys: Set<string>, step: Text): AsyncGenerator<FoundOrder> {
  for await (const key of reading.track(step, keys, keys.size)) {
    const found = orderUnder(reading, key);
    if (found) yield found;
  }
  const { rejected, notes, tables, replacements } = reading;
  const tableOf = ({ file }: Rejection) => tables.findIndex(({ name }) => name === file);
  rejected.sort((a, b) => tableOf(a) - tableOf(b) || (tableOf(a) < 0 ? 0 : a.row - b.row));
  if (replacements.size > 0) notes.push(fileNotes.replacements(replacements.size));
}

/**
 * Reads every file into the spool, or throws. `orders` then checks and gives each order once, under the name of `step`.
 * `rejected` and `notes`, which are about whole files, are complete when it ends.
 */
export async function readOrders(files: ImportFile[], options: ImportOptions, spool: Spool, track: Track) {
  const reading: Reading = {
    spool,
    options,
    track,
    tables: [],
    rejected: [],
    notes: [],
    products: new Map(),
    replacements: new Set(),
  };
  for (const file of files) await readFile(reading, file, options.formats ?? FORMATS);
  for (const [index, table] of reading.tables.entries()) {
    if (table.format.itemsOf) rejectStrayItems(reading, table, index, table.format.itemsOf);
    else if (table.format.listsProducts) readProductTable(reading, table, index);
  }
  const { rejected, notes, tables, products, replacements } = reading;
  const keys = orderKeys(reading);
  if (products.size > 0 && keys.size + rejected.length + replacements.size === 0)
    throw new BadFile("missing_file", fileProblems.onlyProducts());
  return { orders: (step: Text) => checkedOrders(reading, keys, step), rejected, notes, tables };
}
