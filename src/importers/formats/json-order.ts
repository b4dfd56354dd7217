import { isRecord } from "../../domain/input/read-input.ts";
import { cellProblems, inCell, orderProblems } from "../../locales/import/orders.ts";
import type { JsonEntry } from "../files/json.ts";
import type { ImportOptions } from "../options.ts";
import { BadOrder } from "../problems.ts";
import { shopifyOrder } from "./shopify-json.ts";
import { readWooOrder } from "./woocommerce-json.ts";

/** For a rejection to name. */
export function orderNamedBy({ value }: JsonEntry): string | undefined {
  const name = isRecord(value) ? (value.name ?? ("line_items" in value ? value.number : undefined) ?? value.id) : null;
  return typeof name === "string" || typeof name === "number" ? String(name).replace(/^#/, "") : undefined;
}

/** Recognises an order by its shape, and gives it in ours. */
export function jsonOrder({ value, broken }: JsonEntry, options: ImportOptions): unknown {
  if (broken) throw new BadOrder(orderProblems.notJson(broken));
  if (!isRecord(value)) throw new BadOrder(orderProblems.notAnObject);
  const has = (...keys: string[]) => keys.some((key) => key in value);
  if (has("record")) throw new BadOrder(orderProblems.exported);
  if (!has("items", "line_items", "placed_at")) {
    throw new BadOrder(orderProblems.unknownShape);
  }
  const stated = { ...value, currency: value.currency || (options.currency ?? options.ask?.currency()) };
  if (!stated.currency) throw new BadOrder(inCell("currency", undefined, cellProblems.noCurrency));
  if (!has("line_items")) return stated;
  return has("financial_status", "total_price") ? shopifyOrder(stated) : readWooOrder(stated, options).draft;
}
