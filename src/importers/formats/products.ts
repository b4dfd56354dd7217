import * as z from "zod";
import { isRecord, readInput } from "../../domain/input/read-input.ts";
import { FORMAT_NAMES } from "../../locales/import/files.ts";
import { inCategories, listIn, withoutEntities } from "../orders/labels.ts";
import type { ListedProduct } from "../orders/product-labels.ts";
import type { Format } from "../tables/format.ts";
import type { Row } from "../tables/row.ts";
import { labelsOf } from "../tables/table-lines.ts";
import { listOf, optional, picture } from "./json-fields.ts";

/** Files of products. In a table, `order_id` is whatever holds a product's rows together. */

export const shopifyProducts: Format = {
  name: FORMAT_NAMES.shopifyProducts,
  listsProducts: true,
  defaults: {},
  statuses: {},
  required: ["order_id", "item_name", "item_tags"],
  unpack(cells, others) {
    const named = new Map(others);
    return [{ ...cells, variant_image: named.get("variantimage") ?? named.get("variantimageurl") }];
  },
  columns: {
    order_id: ["Handle", "URL handle"],
    item_name: "Title",
    item_sku: ["Variant SKU", "SKU"],
    item_category: "Type",
    item_image: ["Image Src", "Product image URL"],
    item_tags: "Tags",
  },
};

export const wooProducts: Format = {
  name: FORMAT_NAMES.wooProducts,
  listsProducts: true,
  defaults: {},
  statuses: {},
  required: ["order_id", "item_name", "item_categories", "item_tags"],
  // A variation names its parent by sku, or else as `id:12`.
  unpack(cells, others) {
    const [item_image] = cells.item_image?.split(/, */) ?? [];
    if (cells.order_id) return [{ order_id: cells.order_id, item_sku: cells.item_sku, variant_image: item_image }];
    const product_id = new Map(others).get("id");
    return [{ ...cells, item_image, product_id, order_id: cells.item_sku || `id:${product_id ?? cells.item_name}` }];
  },
  columns: {
    order_id: "Parent",
    item_name: "Name",
    item_sku: "SKU",
    item_categories: "Categories",
    item_image: "Images",
    item_tags: "Tags",
  },
};

/** Nothing for variants whose product has no row. */
export function tableProduct(rows: Row[]): ListedProduct | undefined {
  const head = rows.find((row) => row.text("item_name") ?? row.text("item_tags"));
  const variants = rows.map((row) => ({ sku: row.text("item_sku"), image_url: row.text("variant_image") }));
  return head && { id: head.text("product_id"), name: head.text("item_name"), variants, ...labelsOf([head]) };
}

const shopifyJson = z.object({
  id: z.string(),
  title: z.string(),
  product_type: optional,
  tags: z.string().default(""),
  image: picture,
  images: listOf(z.object({ id: optional, src: optional })).catch([]),
  variants: listOf(z.object({ sku: optional, image_id: optional.catch(undefined) })),
});

const terms = listOf(z.object({ name: z.string().overwrite(withoutEntities) }));
const wooJson = z.object({
  id: z.string(),
  name: z.string(),
  sku: optional,
  tags: terms,
  categories: terms,
  images: listOf(picture).catch([]),
});

/** A product of Shopify's or WooCommerce's REST API; nothing if the value is neither. */
export function jsonProduct(value: unknown): ListedProduct | undefined {
  if (!isRecord(value) || "line_items" in value || "items" in value) return undefined;
  if ("product_type" in value) {
    const { id, title, product_type, tags, image, images, variants } = readInput(shopifyJson, value);
    return {
      ...{ id, name: title, category: product_type?.slice(0, 100), tags: listIn(tags), image_url: image },
      variants: variants.map(({ sku, image_id }) => ({ sku, image_url: images.find((it) => it.id === image_id)?.src })),
    };
  }
  if (!("categories" in value)) return undefined;
  const { id, name, sku, tags, categories, images } = readInput(wooJson, value);
  return {
    ...{
      id,
      name: withoutEntities(name),
      variants: [{ sku }],
      tags: tags.map((tag) => tag.name),
      image_url: images[0],
    },
    ...inCategories(categories.map((category) => category.name)),
  };
}
