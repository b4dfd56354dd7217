import * as z from "zod";
import zhCN from "zod/v4/locales/zh-CN.js";
import { unreadable } from "../../locales/refusals/input.ts";
import { t } from "../../locales/text.ts";
import { Refusal } from "../refusal.ts";
import { clean } from "./plain-text.ts";

export type JsonSchema = {
  type?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  additionalProperties?: JsonSchema | boolean;
  [keyword: string]: unknown;
};

const published = new WeakMap<z.ZodType, JsonSchema>();

/** A schema as it is published: all inline, with no `$schema`, which some hosts reject. */
export function jsonSchema(schema: z.ZodType): JsonSchema {
  let json = published.get(schema);
  if (!json) {
    const { $schema: _, ...plain } = z.toJSONSchema(schema, {
      io: "input",
      override: ({ jsonSchema: node }) => {
        // These are noise to a reader: zod's own safe-integer bounds, and patterns that repeat a format.
        if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
        if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
        if (node.minLength === 1) delete node.minLength;
        if (node.format) delete node.pattern;
        delete node.propertyNames;
      },
    });
    json = plain as JsonSchema;
    published.set(schema, json);
  }
  return json;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function fromText(value: string, type: string | undefined): unknown {
  if (type === "string" || !type) return value;
  try {
    return JSON.parse(type === "integer" || type === "boolean" ? value.normalize("NFKC").toLowerCase() : value);
  } catch {
    return value;
  }
}

export const isNullText = (value: unknown): boolean => typeof value === "string" && value.trim() === "null";

/** Where a value stands in the input. It is put into words only for a refusal. */
type Path = { up: Path; key: string | number } | undefined;

function written(path: Path): string {
  if (!path) return "";
  const { up, key } = path;
  return written(up) + (typeof key === "number" ? `[${key}]` : `${up ? "." : ""}${clean(key, 40)}`);
}

/** Whether the value of an optional field stands for none, beyond null and blank. */
type SaysNone = (value: unknown, schema: JsonSchema, path: Path) => boolean;

const nullTextSaysNone: SaysNone = (value, schema, path) => {
  if (!isNullText(value)) return false;
  // An optional list that may not be empty is one whose absence means everything, such as the items to cancel.
  if (schema.minItems) throw new Refusal(unreadable.nullList(written(path)));
  return true;
};

/** Marks a list within which blank text is a mistake, and does not stand for none. */
export const NO_BLANKS = "x-no-blanks";

function refuseBlanks(value: unknown, path: Path): void {
  if (typeof value === "string" && !value.trim()) throw new Refusal(unreadable.blank(written(path)));
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value))
    refuseBlanks(inner, { up: path, key: Array.isArray(value) ? Number(key) : key });
}

/** Undoes what hosts do to arguments: numbers for strings, strings for anything, null or blank for absent. */
function loosen(given: unknown, schema: JsonSchema, path: Path, saysNone?: SaysNone): unknown {
  if (given === null || (typeof given === "string" && !given.trim())) return undefined;
  const value = typeof given === "string" ? fromText(given, schema.type) : given;
  if (typeof value === "number" && schema.type === "string") {
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new Refusal(unreadable.lostDigits(written(path)));
    return String(value);
  }
  if (typeof value !== "object") return value;
  const { items, properties = {}, required = [], additionalProperties: rest } = schema;
  if (Array.isArray(value) && items) {
    // One member too many is enough to refuse a list, however long it is.
    const members = value.slice(0, Number(schema.maxItems ?? value.length) + 1);
    if (schema[NO_BLANKS]) refuseBlanks(members, path);
    return members.map((item, key) => loosen(item, items, { up: path, key }, saysNone));
  }
  if (!isRecord(value) || schema.type !== "object") return value;
  const loose: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const declared = Object.hasOwn(properties, key) ? properties[key] : rest;
    const inner = isRecord(declared) ? declared : {};
    const at = { up: path, key };
    if (saysNone && !required.includes(key) && saysNone(value[key], inner, at)) continue;
    const item = loosen(value[key], inner, at, saysNone);
    if (item === undefined) continue;
    // Assigning this one would change the prototype, and the schema would never see it.
    if (key === "__proto__") Object.defineProperty(loose, key, { value: item, enumerable: true });
    else loose[key] = item;
  }
  return loose;
}

const describe = (error: z.ZodError | undefined): string =>
  (error?.issues ?? [])
    .slice(0, 5)
    .map(({ path, message }) => clean(path.length ? `${z.core.toDotPath(path)}: ${message}` : message, 300))
    .join("; ");

function read<S extends z.ZodType>(schema: S, given: unknown, saysNone?: SaysNone): z.output<S> {
  const value = loosen(given, jsonSchema(schema), undefined, saysNone) ?? {};
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const inChinese = schema.safeParse(value, { error: zhCN().localeError });
  throw new Refusal(unreadable.fields(t(describe(parsed.error), describe(inChinese.error))));
}

/** Publishes strictly, parses kindly. Every entrance reads its input through here. */
export const readInput = <S extends z.ZodType>(schema: S, given: unknown): z.output<S> => read(schema, given);

/** The same for a tool, where models and hosts also write "null" for an optional argument. A shop's data never does. */
export const readArguments = <S extends z.ZodType>(schema: S, given: unknown): z.output<S> =>
  read(schema, given, nullTextSaysNone);
