import * as z from "zod";
import { FIELD_NAMES } from "./tables/format.ts";

const column = z.object({ header: z.string().max(200), field: z.enum(FIELD_NAMES) });
export type Column = z.infer<typeof column>;

/** What an owner said of her files, kept for the next ones: her own tables' columns, and each question's answer. */
export const importMemory = z.object({
  maps: z.array(z.array(column).max(FIELD_NAMES.length)).max(10).default([]),
  answers: z
    .array(z.object({ id: z.string().max(100), value: z.string().max(100) }))
    .max(100)
    .default([]),
});
export type ImportMemory = z.infer<typeof importMemory>;
