import { parse as parseAll } from "csv-parse/browser/esm/sync";
import { CsvError, parse } from "#csv-parse";
import { fileProblems } from "../../locales/import/files.ts";
import { BadFile } from "../problems.ts";
import type { Format } from "../tables/format.ts";
import { bestMatch, HEADER_WITHIN_ROWS, unknownTable } from "../tables/header.ts";
import type { Sheet } from "../tables/table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const LENIENT = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true, ltrim: true };

async function* csvRecords(file: string, text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[]> {
  const records: string[][] = [];
  const parser = parse({ ...LENIENT, delimiter, on_record: (record) => void records.push(record) });
  const broken = new Promise<never>((_, reject) => parser.on("error", reject));
  try {
    for await (const chunk of text) {
      await Promise.race([broken, new Promise((resolve) => parser.write(chunk, resolve))]);
      yield* records.splice(0);
    }
    await Promise.race([broken, new Promise((resolve) => parser.on("end", resolve).resume().end())]);
    yield* records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new BadFile("unreadable_file", fileProblems.brokenQuotes(file, Number(error.records) + 1, error.code));
  }
}

/** The header, which is somewhere in `start`, settles the delimiter as well as the format. */
export function csvSheet(file: string, start: string, text: AsyncIterable<string>, formats: Format[]): Sheet {
  const rows = start.split(/\r\n|\n|\r/, HEADER_WITHIN_ROWS).flatMap((line) =>
    DELIMITERS.filter((delimiter) => line.includes(delimiter)).map((delimiter) => ({
      grid: delimiter,
      cells: parseAll(line, { ...LENIENT, delimiter, skip_records_with_error: true })[0] ?? [],
    })),
  );
  const match = bestMatch(rows, formats);
  if (!match || match.absent.length) throw unknownTable(file, rows, formats);
  return { name: file, format: match.format, records: csvRecords(file, text, match.row.grid) };
}
