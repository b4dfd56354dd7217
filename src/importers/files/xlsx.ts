import readExcelFile from "read-excel-file/universal";
import { fileProblems } from "../../locales/import/files.ts";
import { BadFile, messageOf } from "../problems.ts";
import type { Format } from "../tables/format.ts";
import { bestMatch, HEADER_WITHIN_ROWS, unknownTable } from "../tables/header.ts";
import type { Sheet } from "../tables/table.ts";
import { bytesOf, type ImportFile } from "./file.ts";

/** A spreadsheet keeps 15 digits of a number. A longer one is shown as it would be there, which no id may look like. */
function numberText(stored: string): string {
  const number = Number(stored);
  return Math.abs(number) >= 1e15 ? number.toExponential(5).toUpperCase() : String(Number(number.toPrecision(15)));
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  // A date cell has no zone, and is a fraction of a day that falls just short of its second.
  return (new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() ?? "#VALUE!").slice(0, 19);
}

export const isWorkbook = (file: string): boolean => /\.xls[xm]?$/i.test(file);

/** The workbook's sheets of orders, and the names of its other sheets that are not empty. */
export async function xlsxSheets(file: ImportFile, formats: Format[]): Promise<{ sheets: Sheet[]; skipped: string[] }> {
  const book = await readExcelFile(await bytesOf(file), { parseNumber: numberText }).catch((error) => {
    throw new BadFile("unreadable_file", fileProblems.notAWorkbook(file.name, messageOf(error)));
  });
  const all = book
    .filter(({ data }) => data.length > 0)
    .map(({ sheet, data }) => {
      const records = data.map((row) => row.map(cellText));
      const rows = records.slice(0, HEADER_WITHIN_ROWS).map((cells) => ({ grid: sheet, cells }));
      return {
        name: book.length > 1 ? `${file.name} (${sheet})` : file.name,
        records,
        rows,
        match: bestMatch(rows, formats),
      };
    });
  const sheets = all.flatMap(({ name, records, match }) =>
    match?.absent.length === 0 ? [{ name, format: match.format, records }] : [],
  );
  if (sheets.length === 0)
    throw unknownTable(
      file.name,
      all.flatMap(({ rows }) => rows),
      formats,
    );
  return { sheets, skipped: all.filter(({ match }) => match?.absent.length !== 0).map(({ name }) => name) };
}
