import * as z from "zod";
import { saveNamed } from "./settings.ts";
import { docs, type Statement, sql } from "./sql.ts";

/** The last time that an owner tried each provider. */

const providerTest = z.object({
  name: z.string(),
  of: z.enum(["credentials", "message"]),
  at: z.number(),
  problem: z.string().optional(),
});

export type ProviderTest = z.infer<typeof providerTest>;

export const saveProviderTest = (test: ProviderTest): Statement => saveNamed(`tested:${test.name}`, test);

export const loadProviderTests = (db: D1Database): Promise<ProviderTest[]> =>
  docs(db, sql`SELECT value AS doc FROM settings WHERE name GLOB 'tested:*'`, providerTest);
