import type { Format, Meaning } from "./tables/format.ts";
import type { DateOrder } from "./tables/time.ts";

/** Is asked last, about what neither a file nor the options settle. `written` is the cell that is in doubt. */
export type Ask = {
  currency(): string;
  timeZone(written: string): string;
  dateOrder(written: string, parts: string[]): DateOrder;
  /** Nothing rejects the order. */
  status(written: string, format: Format): Meaning[] | undefined;
};

/** What the user says where a file does not. */
export type ImportOptions = {
  currency?: string;
  timeZone?: string;
  dateOrder?: DateOrder;
  encoding?: string;
  /** The kinds of table to look for, in place of those that we know. */
  formats?: Format[];
  ask?: Ask;
};
