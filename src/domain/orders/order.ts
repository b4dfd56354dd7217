import * as z from "zod";
import { storedAddress, storedBuyer, words } from "../input/stored-fields.ts";

export const ORDER_STATUSES = ["unpaid", "paid", "shipped", "delivered", "cancelled"] as const;

export const RAILS = [
  "stripe",
  "alipay",
  "wechat_pay",
  "shopify",
  "woocommerce",
  "webhook",
  "manual",
  "store_credit",
  "sandbox",
] as const;
export type RailName = (typeof RAILS)[number];

const time = z.number().optional();

const tags = z.array(z.string()).optional();

const units = z.object({ item_id: z.string(), quantity: z.number() });
export type Units = z.output<typeof units>;

const item = z.object({
  id: z.string(),
  sku: words,
  name: z.string(),
  quantity: z.number(),
  unit_price: z.number(),
  product_id: words,
  category: words,
  other_categories: tags,
  tags,
  image_url: words,
  /** What came off its list price, with its part of the order's discount. */
  discount: z.number().optional(),
  requires_shipping: z.boolean(),
  /** What was paid for these goods, after discounts and with their own tax. */
  share: z.number(),
  /** The tax within its share, whether in its price or on top. Absent if the shop did not say. */
  tax: z.number().optional(),
});
export type Item = z.output<typeof item>;

/** What paid, if not money: a gift card or the shop's own credit, which can take a refund, or a coupon, which cannot. */
export const TENDERS = ["prepaid", "coupon"] as const;

const payment = z.object({
  id: z.string(),
  rail: z.enum(RAILS),
  tender: z.enum(TENDERS).optional(),
  reference: words,
  method_id: words,
  amount: z.number(),
});
export type Payment = z.output<typeof payment>;

const shipment = z.object({
  carrier: words,
  tracking_number: words,
  shipped_at: time,
  delivered_at: time,
  /** The carrier says that it has not arrived. */
  in_transit: z.boolean().optional(),
  /** Absent when the parcel holds whatever no other parcel names. */
  items: z.array(units).optional(),
  events: z.array(z.object({ at: z.number(), description: z.string() })),
});
export type Shipment = z.output<typeof shipment>;

const reportedRefund = z.object({
  amount: z.number(),
  reference: words,
  claim_id: words,
  payment_id: words,
  items: z.array(units).optional(),
});
export type ReportedRefund = z.output<typeof reportedRefund>;

/**
 * The shop's own account of an order, in minor units and epoch milliseconds. Aftercare never edits it.
 * The items' shares, `shipping`, `fees`, `duties` and `unmatched` add up to `total`.
 */
export const storedOrder = z.object({
  id: z.string(),
  number: words,
  source: z.string(),
  status: z.enum(ORDER_STATUSES),
  currency: z.string(),
  placed_at: z.number(),
  updated_at: time,
  customer: storedBuyer,
  tags,
  customer_tags: tags,
  shipping_address: storedAddress.optional(),
  items: z.array(item),
  total: z.number(),
  /** With its tax, as each fee is. */
  shipping: z.number(),
  shipping_tax: z.number().optional(),
  fees: z.array(z.object({ name: z.string(), amount: z.number() })).default([]),
  /** No quote includes them: only a person gives them back. */
  duties: z.number().optional(),
  /** The total less its parts, when they do not add up. */
  unmatched: z.number().optional(),
  payments: z.array(payment),
  shipments: z.array(shipment),
  refunds: z.array(reportedRefund),
  /** The shop's running total of refunds, which is at least the sum of `refunds`. */
  refunded: z.number(),
  disputed: z.boolean(),
  note: words,
  /** When we heard of `refunded`, if the snapshot that told of it was only roughly dated. */
  refunded_by: time,
  /** How much of its payments in store credit a balance has paid. Absent if the order has no part in that ledger. */
  credit_covered: z.number().optional(),
  /** The shop's own key for an order that was read through its connector. No import can set it. */
  live_id: words,
  /** The shop's own key for each item, where that is not its id. No import can set it. */
  live_lines: z.record(z.string(), z.string()).optional(),
  /** Units that somebody else is taking back through the shop, and that no refund names yet. No import can set it. */
  returns: z.array(z.object({ reference: z.string(), items: z.array(units) })).optional(),
  /** Where its buyer's store credit is kept, if not in our own ledger. No import can set it. */
  credit_at: z.enum(["shop", "nowhere"]).optional(),
  /** Its buyer has been erased, and stays so whatever the shop sends later. */
  erased: z.literal(true).optional(),
});
export type Order = z.output<typeof storedOrder>;

export const capturedPayments = (order: Order): Payment[] => (order.status === "unpaid" ? [] : order.payments);

/** What people call the order. */
export const orderName = (order: Order): string => order.number ?? order.id;

export const nameReference = (name: string): string => `name:${name.toUpperCase()}`;

/** Everything that may belong to one order only: its id, its number, and its payments at a provider. */
export function referencesOf(order: Order): string[] {
  const atProviders = order.payments
    .filter(({ rail, reference }) => reference && rail !== "manual" && rail !== "store_credit")
    .map(({ rail, reference }) => `${rail}:${reference}`);
  return [...new Set([nameReference(order.id), nameReference(orderName(order)), ...atProviders])];
}

/**
 * What `other` says was refunded, in `order`'s currency: Shopify's CSV is in the shop's, and its JSON in the buyer's.
 * Rates move, so a converted figure counts only if it is clearly more.
 */
export function refundedIn(order: Order, other: Order): number {
  if (order.currency === other.currency) return other.refunded;
  const converted = other.total && Math.round((other.refunded * order.total) / other.total);
  return converted > order.refunded * 1.1 ? converted : 0;
}

/** A short digest (FNV-1a), which shows whether facts have changed. */
export function digestOf(facts: unknown): number {
  const text = JSON.stringify(facts);
  let digest = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) digest = Math.imul(digest ^ text.charCodeAt(at), 0x01000193);
  return digest >>> 0;
}

/** Of what was bought. Claims store it, so what goes into it cannot change. */
export const basisOf = ({ items, total }: Order): number =>
  digestOf([items.map(({ id, sku, quantity, unit_price }) => [id, sku, quantity, unit_price]).toSorted(), total]);
