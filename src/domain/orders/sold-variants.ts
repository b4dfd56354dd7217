import * as z from "zod";
import { words } from "../input/stored-fields.ts";
import { digestOf, type Order } from "./order.ts";

/** What orders show of the catalogue: names and skus, but neither stock nor today's prices. No decision reads it. */

/** The `product_id` of a line that was sold by the metre or the kilo, which is no variant's match. */
export const BY_MEASURE = "sold-by-measure";

export type SoldVariant = {
  id: string;
  sku?: string;
  product_id: string;
  name: string;
  variant?: string;
  sold_at: number;
};

export const soldProduct = z.object({
  id: z.string(),
  name: z.string(),
  sold: z.array(z.object({ sku: z.string(), variant: words })),
});
export type SoldProduct = z.infer<typeof soldProduct>;

/** `Shirt - Blue / M`, as Shopify and WooCommerce write it, or Taobao's `衬衫 颜色：蓝色;尺码：M`. */
export function nameParts(line: string): { name: string; variant?: string } {
  const [, name = line, variant] =
    /^(.+) [-–] (.+)$/.exec(line) ?? /^(.+?) (\p{Script=Han}+[:：].+)$/u.exec(line) ?? [];
  return { name, variant };
}

/**
 * A line with neither a sku nor a product was typed by hand, and may name a person. A connector's orders add nothing to
 * the catalogue that it reads itself.
 */
export function soldVariants(orders: Order[]): SoldVariant[] {
  const sold = new Map<string, SoldVariant>();
  for (const { items, placed_at: sold_at } of orders.filter(({ live_id }) => !live_id)) {
    for (const { sku, product_id, name: line } of items) {
      const id = sku ?? (product_id && `product:${product_id}`);
      if (!id || product_id === BY_MEASURE || (sold.get(id)?.sold_at ?? Number.NEGATIVE_INFINITY) >= sold_at) continue;
      const { name, variant } = nameParts(line);
      sold.set(id, {
        id,
        sku,
        product_id: product_id ?? `sold-${digestOf(name).toString(36)}`,
        name,
        variant,
        sold_at,
      });
    }
  }
  return [...sold.values()];
}
