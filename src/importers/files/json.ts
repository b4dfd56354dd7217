import { isRecord } from "../../domain/input/read-input.ts";
import { fileProblems } from "../../locales/import/files.ts";
import { BadFile, messageOf } from "../problems.ts";
import { linesOf, wholeText } from "./text.ts";

/** `row` is the line in JSON Lines, and otherwise the order's place in its list. `broken` says why it is not JSON. */
export type JsonEntry = { row: number; value?: unknown; broken?: string };

export const isJson = (file: string, start: string): boolean =>
  /\.(json|jsonl|ndjson)$/i.test(file) || /^\s*(?:\{\s*"|\[\s*\{)/.test(start);

const isJsonLines = (file: string, start: string) =>
  /^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(start) ||
  (/\.(jsonl|ndjson)$/i.test(file) && !/^\s*(?:\[|\{\s*[\r\n])/.test(start));

/** A number that a double might round is kept as it was written. */
const parse = (text: string): unknown =>
  JSON.parse(text, (_key, value, context?: { source?: string }) =>
    typeof value === "number" && !/^-?\d{1,15}(?:\.\d+)?$/.test(context?.source ?? "") ? context?.source : value,
  );

/** Takes the orders, or products, out of the envelopes that APIs put them in. */
function ordersIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const isEnvelope = isRecord(value) && !("id" in value) && !("record" in value);
  const inner = isEnvelope && (value.orders ?? value.order ?? value.products ?? value.product ?? value.data);
  return inner ? ordersIn(inner) : [value];
}

function entriesOfLine(line: string, row: number): JsonEntry[] {
  try {
    return line.trim() ? ordersIn(parse(line)).map((value) => ({ row, value })) : [];
  } catch (error) {
    return [{ row, broken: messageOf(error) }];
  }
}

function entriesOfDocument(file: string, text: string): JsonEntry[] {
  try {
    return ordersIn(parse(text)).map((value, index) => ({ row: index + 1, value }));
  } catch (error) {
    throw new BadFile("unreadable_file", fileProblems.notJson(file, messageOf(error)));
  }
}

export async function* jsonEntries(
  file: string,
  start: string,
  text: AsyncIterable<string>,
): AsyncGenerator<JsonEntry> {
  if (!isJsonLines(file, start)) return yield* entriesOfDocument(file, await wholeText(text));
  let row = 0;
  for await (const line of linesOf(text)) yield* entriesOfLine(line, ++row);
}
