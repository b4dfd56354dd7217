import * as z from "zod";
import { LOCALES } from "../locales/text.ts";
import { docs, json, type Statement, sql } from "./sql.ts";

const SETTINGS = {
  paused: z.boolean(),
  /** Set once the launcher has opened this database on loopback. */
  sandbox: z.object({ demo: z.boolean(), locale: z.enum(LOCALES).optional() }),
  client_documents: z.boolean(),
  swept_at: z.number(),
  /** Where the Worker was last administered. The cron has no URL of its own to give providers for their notices. */
  origin: z.string(),
};
type Settings = { [K in keyof typeof SETTINGS]: z.infer<(typeof SETTINGS)[K]> };
const SCHEMAS: { [K in keyof Settings]: z.ZodType<Settings[K]> } = SETTINGS;

export const readNamed = async <T>(db: D1Database, name: string, schema: z.ZodType<T>): Promise<T | undefined> =>
  (await docs(db, sql`SELECT value AS doc FROM settings WHERE name = ${name}`, schema))[0];

export const saveNamed = (name: string, value: unknown): Statement =>
  sql`INSERT INTO settings (name, value) VALUES (${name}, ${json(value)}) ON CONFLICT DO UPDATE SET value = excluded.value`;

export const readSetting = <K extends keyof Settings>(db: D1Database, name: K): Promise<Settings[K] | undefined> =>
  readNamed(db, name, SCHEMAS[name]);

export const saveSetting = <K extends keyof Settings>(name: K, value: Settings[K]): Statement => saveNamed(name, value);
