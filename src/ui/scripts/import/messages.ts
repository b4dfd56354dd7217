import type { Column, ImportMemory } from "../../../importers/memory.ts";
import type { Counts, Saved } from "../../../importers/upload.ts";
import type { Locale } from "../../../locales/text.ts";

/** What passes between the page, which draws and calls the server, and its Web Worker, which reads. Words are ready to show. */

export type Shop = { currency: string; time_zone: string };

/** `earlier` is a map that the owner is changing: it suggests, and reads nothing. */
export type Request = ImportMemory & { files: File[]; earlier: Column[]; encoding: string; shop: Shop; locale: Locale };

export type Options = [value: string, label: string][];

/** `value` is blank where there is nothing to suggest, and `used` is the answer that the files were read with. */
export type Question = { id: string; label: string; hint?: string; options: Options; value: string; used: string };

export type UnknownColumn = { header: string; examples: string[]; likely?: Column["field"] };

/** The first few of a list of orders, and a file of them all. */
export type Listing = { count: number; first: { place: string; order?: string; cause: string }[]; file: Blob };

/** Amounts are one for each currency. */
export type Report = {
  orders: number;
  total: string[];
  refunded: string[];
  notes: string[];
  rejected: Listing;
  unmatched: Listing;
};

export type Example = { id: string; placed: string; status: string; buyer: string; goods: string; total: string };

export type Preview = Report & {
  questions: Question[];
  /** How each table was read. `map` is a place in the request's `maps`. */
  tables: { said: string; map?: number }[];
  paid: string[];
  dates?: string;
  examples: Example[];
};

/** With no `count`, how far there is to go is not known. */
export type Progress = { label: string; done: number; count?: number };

export type ToWorker = { type: "read"; request: Request } | { type: "save" } | { type: "saved"; saved: Saved };

export type FromWorker =
  | { type: "progress"; progress: Progress }
  | { type: "unreadable"; cause: string; columns?: UnknownColumn[] }
  | { type: "preview"; preview: Preview }
  | { type: "batch"; orders: object[] }
  | { type: "done"; report: Report & Counts };
