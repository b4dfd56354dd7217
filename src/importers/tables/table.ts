import { clean } from "../../domain/input/plain-text.ts";
import { fileProblems } from "../../locales/import/files.ts";
import { BadFile } from "../problems.ts";
import { type Cells, type Field, type Format, headersOf, nameKey, TIME_FIELDS } from "./format.ts";
import { type Header, headerOf } from "./header.ts";
import { type DateOrder, dateOrderShownBy } from "./time.ts";

/** `number` is as a spreadsheet counts it. A field is absent if it has no column, and `overflows` has too many cells. */
export type TableRow = { number: number; cells: Cells; overflows?: true };

/** What is known of a table once all its rows have gone by. */
export type Table = {
  name: string;
  format: Format;
  /** Each field's header, as this file spells it. */
  headers: Cells;
  unread: string[];
  /** Whether day or month comes first: one 31/12/2026 settles it, unless another date contradicts it. */
  dateOrder: DateOrder | undefined;
};

/** Undoes the ways in which a cell is kept as text in a spreadsheet, and the word that exports write for nothing. */
function unwrap(cell = ""): string {
  const text = cell.normalize().trim();
  if (!/^[=']|^null$|\r/i.test(text)) return text;
  return text
    .replace(/^="(.*)"$/s, "$1")
    .replace(/^'(?=[\d+#=@-]|null$)/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^null$/i, "")
    .trim();
}

const CODES: Field[] = [
  "order_id",
  "customer_id",
  "tracking_number",
  "ship_postal_code",
  "ship_phone",
  "customer_phone",
  "customer_other_phone",
];

/** A spreadsheet may dress an id as a quantity, `16,369` or `16369.0`, which would make it another order. */
const undress = (code: string): string =>
  /^(?:\d+|[1-9]\d{0,2}(?:[,.\s]\d{3})+)(?:[.,]00?)?$/.test(code) ? code.replace(/[.,]00?$|\D/g, "") : code;

const SUMS = ["total", "totals", "grandtotal", "sum", "合计", "总计"];

/** The row of sums that people add below a table. */
const isSumRow = (record: string[], cells: Cells): boolean =>
  !cells.placed_at && SUMS.includes(nameKey(cells.order_id || (record.find((cell) => cell.trim()) ?? "")));

export const orderKey = ({ order_id = "" }: Cells): string =>
  clean(order_id.normalize("NFKC"), 200).replace(/^#\s*/, "");

function cellsOf(record: string[], { keys, positions, others }: Header, { unpack }: Format): Cells[] {
  const cells: Cells = {};
  for (const [field, places] of positions) cells[field] = places.map((at) => unwrap(record[at])).find(Boolean) ?? "";
  for (const field of CODES) if (cells[field]) cells[field] = undress(cells[field]);
  if (isSumRow(record, cells)) return [];
  if (!unpack) return [cells];
  const rest = others.filter((at) => record[at]).map((at): [string, string] => [keys[at] ?? "", unwrap(record[at])]);
  return unpack(
    cells,
    rest.filter(([, cell]) => cell),
  );
}

/** Hands each row below the header to `keep`, so that no table need fit in memory. */
export async function readTable({ name, format, records }: Sheet, keep: (row: TableRow) => void): Promise<Table> {
  const idHeaders = headersOf(format, "order_id");
  const dateOrders = new Set<DateOrder | undefined>();
  let header: Header | undefined;
  let number = 0;
  let isEmpty = true;
  for await (const record of records) {
    number++;
    // A header may come again, where two exports were joined.
    const mayBeHeader =
      !header || header.keys[0] === nameKey(record[0] ?? "") || idHeaders.some((id) => record.includes(id));
    const next = mayBeHeader ? headerOf(name, record, format) : undefined;
    header = next ?? header;
    if (next || !header || !record.some((cell) => cell.trim())) continue;
    const overflows = record.slice(header.keys.length).some((cell) => cell.trim()) || undefined;
    for (const cells of cellsOf(record, header, format)) {
      for (const field of TIME_FIELDS) dateOrders.add(dateOrderShownBy(cells[field] ?? ""));
      keep({ number, cells, overflows });
    }
    isEmpty = false;
  }
  if (!header || isEmpty) throw new BadFile("no_orders", fileProblems.onlyHeader(name, !!format.listsProducts));
  dateOrders.delete(undefined);
  const { names, positions, others } = header;
  return {
    name,
    format,
    headers: Object.fromEntries(positions.map(([field, places]) => [field, places.map((at) => names[at]).join(" / ")])),
    unread: others.flatMap((at) => names[at] ?? []),
    dateOrder: dateOrders.size === 1 ? [...dateOrders][0] : undefined,
  };
}

/** A table whose format is known, as rows of text from its very first. */
export type Sheet = { name: string; format: Format; records: Iterable<string[]> | AsyncIterable<string[]> };
