import { fileProblems } from "../../locales/import/files.ts";
import { BadFile, type Excerpt } from "../problems.ts";
import { mapAdvice } from "./column-map.ts";
import { FIELD_NAMES, type Field, type Format, headersOf, nameKey } from "./format.ts";

export const HEADER_WITHIN_ROWS = 30;

/** Where a format's fields stand in a table. */
export type Header = {
  names: string[];
  keys: string[];
  positions: [Field, number[]][];
  /** The positions that no field names. */
  others: number[];
};

const positionsOf = (keys: string[], format: Format, field: Field): number[] =>
  headersOf(format, field)
    .map((name) => keys.indexOf(nameKey(name)))
    .filter((at) => at >= 0);

const absentFrom = (keys: string[], format: Format): Field[] =>
  format.required.filter((field) => positionsOf(keys, format, field).length === 0);

/** Nothing, if the row is not a header of this format. */
export function headerOf(file: string, row: string[], format: Format): Header | undefined {
  const keys = row.map(nameKey);
  if (absentFrom(keys, format).length > 0) return undefined;
  const positions = FIELD_NAMES.map((field): [Field, number[]] => [field, positionsOf(keys, format, field)]).filter(
    ([, found]) => found.length > 0,
  );
  const used = positions.flatMap(([, found]) => found);
  const twice = used.find((at) => keys.lastIndexOf(keys[at] ?? "") !== at);
  if (twice !== undefined) {
    throw new BadFile("unreadable_file", fileProblems.columnTwice(file, row[twice] ?? ""));
  }
  const others = [...keys.keys()].filter((at) => keys[at] && !used.includes(at));
  return { names: row.map((name) => name.trim()), keys, positions, others };
}

/** Of a table's first rows, the one that is most like some format's header. */
export function bestMatch<Row extends { cells: string[] }>(rows: Row[], formats: Format[]) {
  const matches = rows.flatMap((row) => {
    const keys = row.cells.map(nameKey);
    return formats.map((format) => ({
      row,
      format,
      absent: absentFrom(keys, format),
      known: FIELD_NAMES.filter((field) => positionsOf(keys, format, field).length > 0).length,
    }));
  });
  return matches
    .filter(({ format, absent }) => absent.length < format.required.length / 2)
    .sort((a, b) => Math.sign(a.absent.length) - Math.sign(b.absent.length) || b.known - a.known)[0];
}

/** One of a table's first rows. Those of one `grid` were cut at the same delimiter, or are of the same sheet. */
type FirstRow = { grid: string; cells: string[] };

const EXAMPLE_ROWS = 10;

function excerptFrom(header: FirstRow, rows: FirstRow[]): Excerpt {
  const below = rows.slice(rows.indexOf(header) + 1).filter(({ grid }) => grid === header.grid);
  return {
    header: header.cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")),
    rows: below.slice(0, EXAMPLE_ROWS).map(({ cells }) => cells),
  };
}

/** Why no format fits these first rows, and what to do about it. */
export function unknownTable(file: string, rows: FirstRow[], formats: Format[]): BadFile {
  const near = bestMatch(rows, formats);
  if (near) {
    const excerpt = excerptFrom(near.row, rows);
    const columns = near.absent.map((field) => headersOf(near.format, field).join(" / "));
    const problem = fileProblems.missingColumns(file, near.format.name, columns, mapAdvice(excerpt.header));
    return new BadFile("missing_column", problem, excerpt);
  }
  const words = ({ cells }: FirstRow) => cells.filter((cell) => /^\W*\p{L}/u.test(cell)).length;
  const [widest] = rows.toSorted((a, b) => words(b) - words(a));
  const names = formats.map(({ name }) => name);
  // An archive or a picture can decode to something with letters and commas in it.
  if (!widest || words(widest) < 2 || widest.cells.some((cell) => /[^\P{Cc}\s]/u.test(cell)))
    return new BadFile("unknown_format", fileProblems.notATable(file, names));
  const excerpt = excerptFrom(widest, rows);
  return new BadFile("unknown_format", fileProblems.unknownColumns(file, names, mapAdvice(excerpt.header)), excerpt);
}
