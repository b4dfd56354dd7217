import { productsWith } from "../../store/orders/products.ts";
import type { Desk } from "../desk.ts";

export type Options = Record<string, string>;

type Sold = { name: string; sku?: string; options?: Options };

/** Nothing, where the line's name says them already: many shops write the variant there, after a dash. */
export type OptionsOf = (line: Sold) => Options | undefined;

/** An order says what was bought, and only the catalogue says that it was green. */
export async function loadOptions(desk: Desk, lines: Sold[]): Promise<OptionsOf> {
  const skus = new Set(lines.flatMap(({ sku }) => sku ?? []));
  const found = new Map<string | undefined, Options>();
  for await (const { variants } of productsWith(desk.db, [], [...skus]))
    for (const { sku, options } of variants) if (skus.has(sku)) found.set(sku, options);
  return ({ name, sku, options: own = {} }) => {
    const options = found.get(sku) ?? own;
    return / [-–] /.test(name) && Object.values(options).every((value) => name.includes(value)) ? undefined : options;
  };
}
