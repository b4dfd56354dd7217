import { clean } from "../../../../domain/input/plain-text.ts";
import { template } from "../../../../importers/formats/template.ts";
import type { Column } from "../../../../importers/memory.ts";
import type { Excerpt } from "../../../../importers/problems.ts";
import { likelyField, withColumns } from "../../../../importers/tables/column-map.ts";
import { type Field, type Format, nameKey } from "../../../../importers/tables/format.ts";
import { FORMAT_NAMES } from "../../../../locales/import/files.ts";
import type { UnknownColumn } from "../messages.ts";

/** Tables whose columns the owner picks. */

/** Stands for the status of a table that has none, so that it is asked about like any other word. */
export const EVERY_ORDER = "*";

type Columns = Pick<Format, "columns">;

const hasAny = ({ columns }: Columns, ...fields: Field[]) => fields.some((field) => columns[field]);

export const showsPayment = (format: Columns): boolean => hasAny(format, "payment_status", "paid", "paid_at");

function unsaid(format: Columns): Format["defaults"] {
  if (hasAny(format, "status")) return {};
  if (!hasAny(format, "shipped_at", "delivered_at")) return { status: EVERY_ORDER };
  return showsPayment(format) ? {} : { payment_status: EVERY_ORDER };
}

/** It knows no status words: in her own table, only she can say whether "shipped" means paid. */
export function pickedFormat(columns: Column[]): Format {
  const mapped = withColumns(columns);
  return { name: FORMAT_NAMES.picked, ...mapped, statuses: {}, defaults: { ...template.defaults, ...unsaid(mapped) } };
}

const LONGEST_HEADER = 200;

/** `earlier` is what she has said of other tables, which is a better guess than ours. */
export function columnsToPick({ header, rows }: Excerpt, earlier: Column[]): UnknownColumn[] {
  const columns = header.flatMap((name, at) => {
    if (!name || name.length > LONGEST_HEADER) return [];
    const examples = [...new Set(rows.map((row) => clean(row[at] ?? "", 40)))].filter(Boolean).slice(0, 3);
    const likely = earlier.find((it) => nameKey(it.header) === nameKey(name))?.field ?? likelyField(name);
    return { header: name, examples, likely };
  });
  return columns.map((column) =>
    columns.find(({ likely }) => likely === column.likely) === column ? column : { ...column, likely: undefined },
  );
}
