import { monthOf } from "../calendar.ts";
import type { Item, Order } from "../orders/order.ts";
import { BY_MEASURE, nameParts } from "../orders/sold-variants.ts";

/** What was sold, which is what a return rate is a rate of. */

export const ALL_PRODUCTS = "";

/** A return rate is of the orders of this many months, so that slow returns are in it and it is never of one day's. */
export const MONTHS_RATED = 3;

/** Variants count together: by their product's id, or else by the product in a name such as `Shirt - Blue / M`. */
export const productKey = ({ product_id, name }: Pick<Item, "product_id" | "name">): string =>
  product_id && product_id !== BY_MEASURE ? product_id : nameParts(name).name;

export type Sale = { order_id: string; month: string; product: string; name?: string; units: number };

/** Some shops mark an order as cancelled when all of it has come back. */
const wasSold = ({ status, shipments }: Order) =>
  status !== "unpaid" && (status !== "cancelled" || shipments.length > 0);

export function salesOf(order: Order, zone: string): Sale[] {
  if (!wasSold(order)) return [];
  const placed = { order_id: order.id, month: monthOf(order.placed_at, zone) };
  return order.items.flatMap((item) => [
    { ...placed, product: productKey(item), name: nameParts(item.name).name, units: item.quantity },
    { ...placed, product: ALL_PRODUCTS, units: item.quantity },
  ]);
}

/** What to add to the sales when an order is saved. */
export function salesMoved(before: Order | undefined, after: Order, zone: string): Sale[] {
  const [was, is] = [before ? salesOf(before, zone) : [], salesOf(after, zone)];
  if (was.length && JSON.stringify(was) === JSON.stringify(is)) return [];
  return [...was.map((sale) => ({ ...sale, name: undefined, units: -sale.units })), ...is];
}

/** Whether the order's claims would now be counted under another month or product, or with another tax. */
export function movesItsClaims(before: Order, after: Order, zone: string): boolean {
  const known = new Map(before.items.map((item) => [item.id, item]));
  const hasMoved = (item: Item) => {
    const was = known.get(item.id);
    if (!was) return false;
    return productKey(was) !== productKey(item) || (was.share === item.share && (item.tax ?? was.tax) !== was.tax);
  };
  const isRedated = before.placed_at !== after.placed_at;
  return (
    (isRedated && monthOf(before.placed_at, zone) !== monthOf(after.placed_at, zone)) || after.items.some(hasMoved)
  );
}
