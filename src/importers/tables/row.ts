import { clean } from "../../domain/input/plain-text.ts";
import { isCurrency, parseAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { cellProblems, inCell, orderProblems } from "../../locales/import/orders.ts";
import type { Problem } from "../../locales/import/problem.ts";
import type { ImportOptions } from "../options.ts";
import { ANY_SEPARATOR, listIn } from "../orders/labels.ts";
import { BadOrder } from "../problems.ts";
import { type Field, type Meaning, meaningsOf } from "./format.ts";
import type { Table, TableRow } from "./table.ts";
import { readTime, Unreadable } from "./time.ts";

const YES = ["true", "yes", "y", "1", "wahr", "vrai", "verdadero", "是"];
const NO = ["false", "no", "n", "0", "falsch", "faux", "falso", "否"];

export const hasLostDigits = (text: string): boolean => /^\d(?:[.,]\d+)?e\+\d+$/i.test(text);

/** A row of a table. Each reader gives `undefined` for an empty cell, and rejects one that it cannot read. */
export class Row {
  readonly number: number;
  readonly table: Table;
  readonly #cells: TableRow["cells"];
  readonly #options: ImportOptions;

  constructor({ number, cells, overflows }: TableRow, table: Table, options: ImportOptions) {
    if (overflows) throw new BadOrder(orderProblems.tooManyCells, { file: table.name, row: number });
    this.number = number;
    this.table = table;
    this.#cells = cells;
    this.#options = options;
  }

  reject(field: Field, problem: Problem): never {
    const value = this.text(field);
    const column = this.table.headers[field] ?? field;
    const cause = inCell(column, value && clean(value, 60), problem);
    throw new BadOrder(cause, { file: this.table.name, row: this.number, column });
  }

  missing(field: Field): never {
    return this.reject(field, cellProblems.empty);
  }

  /** Whether the table has a place for the field, filled or not. */
  has(field: Field): boolean {
    return (this.#cells[field] ?? this.table.format.defaults[field]) !== undefined;
  }

  /** What the row itself holds, with no default. */
  cell(field: Field): string | undefined {
    return this.#cells[field] || undefined;
  }

  text(field: Field): string | undefined {
    return this.cell(field) ?? this.table.format.defaults[field];
  }

  id(field: Field): string | undefined {
    const id = this.text(field);
    if (id && hasLostDigits(id)) {
      this.reject(field, cellProblems.lostDigits);
    }
    return id;
  }

  /** What a status word says, whatever its case and spacing. */
  meanings(field: Field): Meaning[] {
    const { format } = this.table;
    const word = this.text(field);
    if (word === undefined) return [];
    return (
      meaningsOf(format.statuses, word) ??
      this.#options.ask?.status(word, format) ??
      this.reject(field, cellProblems.unknownStatus(Object.keys(format.statuses)))
    );
  }

  /** In an export, an empty cell says that there are none. A person may only have left it out. */
  list(field: Field): string[] | undefined {
    const { typedByHand } = this.table.format;
    const written = this.text(field) ?? (this.has(field) && !typedByHand ? "" : undefined);
    return written === undefined ? undefined : listIn(written, typedByHand ? ANY_SEPARATOR : undefined);
  }

  flag(field: Field): boolean | undefined {
    const written = this.text(field)?.toLowerCase();
    if (written === undefined) return undefined;
    return YES.includes(written) || (NO.includes(written) ? false : this.reject(field, cellProblems.notAFlag));
  }

  count(field: Field): number | undefined {
    const written = this.text(field)?.normalize("NFKC");
    if (written === undefined) return undefined;
    if (!/^\d+(?:[.,]00?)?$/.test(written)) this.reject(field, cellProblems.notACount);
    return Number.parseInt(written, 10);
  }

  /** A count, or a measure such as 1.5. `1,500` could be either. */
  quantity(): number | undefined {
    const written = this.text("item_quantity")?.normalize("NFKC") ?? "";
    const isMeasure = /^\d+[.,]\d+$/.test(written) && !/^[1-9]\d{0,2}[.,]\d{3}$/.test(written);
    return isMeasure && !this.table.format.wholeUnits ? Number(written.replace(",", ".")) : this.count("item_quantity");
  }

  currency(): string {
    const { currency, ask } = this.#options;
    const code = (this.cell("currency") ?? currency ?? this.text("currency") ?? ask?.currency())
      ?.normalize("NFKC")
      .toUpperCase();
    if (!code) return this.reject("currency", cellProblems.noCurrency);
    return isCurrency(code) ? code : this.reject("currency", cellProblems.notACurrency);
  }

  /** In minor units. */
  amount(field: Field, currency: string): number | undefined {
    const written = this.text(field);
    return written === undefined ? undefined : this.#minorUnits(field, written, currency);
  }

  /** Zero for an empty cell, and `undefined` only where the table has no such column. */
  stated(field: Field, currency: string): number | undefined {
    return this.has(field) ? (this.amount(field, currency) ?? 0) : undefined;
  }

  /** For a figure that may be below zero. An empty cell is zero. */
  signed(field: Field, currency: string): number {
    const written = this.text(field) ?? "0";
    const unsigned = written.replace(/^(\D*)[-−]|^\((.*)\)$/, "$1$2");
    return (unsigned === written ? 1 : -1) * this.#minorUnits(field, unsigned, currency);
  }

  /** Shops write a refund with either sign, and some list several in one cell. */
  refunded(currency: string): number {
    const parts = this.text("refunded")?.split("|") ?? [];
    return sum(parts, (part) => this.#minorUnits("refunded", part.replace(/^[-−]/, ""), currency));
  }

  time(field: Field): string | undefined {
    const written = this.text(field);
    const { timeZone = this.table.format.timeZone, dateOrder = this.table.dateOrder, ask } = this.#options;
    try {
      return written && readTime(written, { timeZone, dateOrder, ask });
    } catch (error) {
      if (error instanceof Unreadable) this.reject(field, error.problem);
      throw error;
    }
  }

  #minorUnits(field: Field, written: string, currency: string): number {
    const amount = orRefusal(() => parseAmount(written, currency));
    if (!(amount instanceof Refusal)) return amount;
    return this.reject(field, cellProblems.notAnAmount(currency));
  }
}
