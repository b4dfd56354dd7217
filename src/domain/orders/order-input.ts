import * as z from "zod";
import { unreadable } from "../../locales/refusals/input.ts";
import {
  addressField,
  amountField,
  currencyField,
  idField,
  label,
  orderIdField,
  quantityField,
  text,
  timeField,
} from "../input/fields.ts";
import { formatAmount, parseAmount } from "../money/amounts.ts";
import { sum } from "../money/arithmetic.ts";
import { normalBuyer } from "../people/contact.ts";
import { Refusal } from "../refusal.ts";
import { type Bill, type BillLine, partsOf, taxesOf } from "./bill.ts";
import { ORDER_STATUSES, type Order, type Payment, RAILS, TENDERS, type Units } from "./order.ts";
import { type GoodsLabels, goodsLabelFields, labelsIn, tagsField } from "./tags.ts";

export const MAX_LINES = 1000;
const MAX_FEES = 50;

const units = z.array(z.object({ item_id: idField, quantity: quantityField.default(1) })).max(MAX_LINES);

const item = z.object({
  id: idField,
  sku: idField.optional(),
  name: label(500),
  quantity: quantityField,
  unit_price: amountField.describe("Before discounts"),
  product_id: idField.optional(),
  ...goodsLabelFields,
  discount: amountField.optional().describe("For the whole line"),
  tax: amountField.optional().describe("For the whole line"),
  included_tax: amountField
    .optional()
    .describe("Tax that is surely in its price, for the whole line. It changes no amount"),
  taxable: z.boolean().optional().describe("False keeps the order's tax off this line"),
  requires_shipping: z.boolean().default(true),
});

const payment = z.object({
  id: idField,
  rail: z.enum(RAILS).default("manual").describe("The one route by which this payment is refunded"),
  tender: z
    .enum(TENDERS)
    .optional()
    .describe("If it was not money, so earns no bonus. prepaid is refunded on its rail, and coupon as a new coupon"),
  reference: label(200).optional().describe("The provider's id for the payment"),
  method_id: idField.optional(),
  amount: amountField.describe("What was captured"),
});

const shipment = z.object({
  carrier: label(100).optional(),
  tracking_number: label(100).optional(),
  shipped_at: timeField.optional(),
  delivered_at: timeField.optional(),
  in_transit: z.boolean().optional().describe("The carrier says that it has not arrived"),
  items: units.optional().describe("Leave out when the parcel holds everything that no other parcel names"),
  events: z
    .array(z.object({ at: timeField, description: text(1000) }))
    .max(200)
    .default([]),
});

const refund = z.object({
  amount: amountField,
  reference: label(200).optional().describe("A provider reference or payout id of Aftercare's marks it as ours"),
  claim_id: idField.optional().describe("Marks it as Aftercare's own refund, so that it counts once"),
  payment_id: idField.optional(),
  items: units.optional(),
});

export const orderInput = z.object({
  id: orderIdField,
  number: orderIdField.optional().describe("What shoppers call the order, if that is not its id"),
  source: label(60).default("api"),
  status: z.enum(ORDER_STATUSES),
  currency: currencyField,
  placed_at: timeField,
  updated_at: timeField.optional().describe("An older snapshot never replaces a newer one"),
  roughly_dated: z.boolean().optional().describe("updated_at is only the earliest that this snapshot can be"),
  customer: z
    .object({
      id: idField.optional(),
      name: label(200).optional(),
      email: text(254).optional(),
      phone: text(40).optional(),
      tags: tagsField,
    })
    .default({})
    .describe("The buyer, never a gift's recipient"),
  tags: tagsField,
  shipping_address: addressField.optional(),
  items: z.array(item).min(1).max(MAX_LINES),
  total: amountField.describe("With shipping, fees, duties and tax, after discounts, before refunds"),
  shipping: amountField.optional().describe("After its own discounts"),
  shipping_tax: amountField.optional().describe("The part of tax that is on shipping"),
  included_shipping_tax: amountField.optional().describe("Tax that is surely in shipping. It changes no amount"),
  fees: z
    .array(z.object({ name: label(200), amount: amountField.describe("With its tax") }))
    .max(MAX_FEES)
    .default([])
    .describe("Charges that are not goods. They go back with the last unit"),
  duties: amountField.optional().describe("With their tax. Only a person gives them back"),
  tax: amountField.optional().describe("On goods and shipping, in their prices or on top. Inferred if left out"),
  discount: amountField.optional().describe("Shared among the goods. Inferred if left out"),
  payments: z.array(payment).max(20).default([]).describe("Only money that was captured"),
  shipments: z.array(shipment).max(100).default([]),
  refunds: z.array(refund).max(200).optional().describe("Refunds made elsewhere, one by one"),
  refunded: amountField.optional().describe("The shop's running total of refunds, which may include Aftercare's"),
  disputed: z.boolean().default(false),
  note: text(10_000).optional(),
});
export type OrderInput = z.output<typeof orderInput>;

const optionalTime = (time: string | undefined) => (time ? Date.parse(time) : undefined);

export function assertUnique(field: string, values: string[]): void {
  const seen = new Set<string>();
  for (const value of values) {
    if (seen.has(value)) throw new Refusal(unreadable.twice(field, value));
    seen.add(value);
  }
}

function billOf(input: OrderInput) {
  const amount = (written: string, field: string) => parseAmount(written, input.currency, field);
  const stated = (written: string | undefined, field: string) =>
    written === undefined ? undefined : amount(written, field);
  return {
    total: amount(input.total, "total"),
    lines: input.items.map((line, index) => ({
      ...line,
      price: amount(line.unit_price, `items[${index}].unit_price`),
      discount: stated(line.discount, `items[${index}].discount`) ?? 0,
      tax: stated(line.tax, `items[${index}].tax`),
      included_tax: stated(line.included_tax, `items[${index}].included_tax`),
    })),
    shipping: stated(input.shipping, "shipping") ?? 0,
    shipping_tax: stated(input.shipping_tax, "shipping_tax"),
    included_shipping_tax: stated(input.included_shipping_tax, "included_shipping_tax"),
    fees: input.fees.map((fee, index) => ({ ...fee, amount: amount(fee.amount, `fees[${index}].amount`) })),
    duties: stated(input.duties, "duties"),
    tax: stated(input.tax, "tax"),
    discount: stated(input.discount, "discount"),
  } satisfies Bill;
}

type Described = GoodsLabels & Pick<z.input<typeof item>, "id" | "name" | "sku" | "product_id" | "requires_shipping">;

/** A bill as `orderInput` takes it, for importers and connectors. */
export function writtenBill<Line extends BillLine & Described>(
  { total, lines, shipping, shipping_tax, included_shipping_tax, fees = [], duties, tax, discount }: Bill<Line>,
  currency: string,
) {
  const written = (amount: number) => formatAmount(amount, currency);
  const stated = (amount: number | undefined) => (amount === undefined ? undefined : written(amount));
  return {
    items: lines.map((line) => ({
      ...{ id: line.id, name: line.name, sku: line.sku, product_id: line.product_id, quantity: line.quantity },
      ...{ requires_shipping: line.requires_shipping, taxable: line.taxable },
      ...labelsIn(line),
      unit_price: written(line.price),
      discount: written(line.discount),
      tax: stated(line.tax),
      included_tax: stated(line.included_tax || undefined),
    })),
    total: written(total),
    shipping: written(shipping),
    shipping_tax: stated(shipping_tax),
    included_shipping_tax: stated(included_shipping_tax || undefined),
    fees: fees.map((fee) => ({ ...fee, amount: written(fee.amount) })),
    duties: stated(duties),
    tax: stated(tax),
    discount: stated(discount),
  };
}

function checkParts(order: Order): void {
  const itemIds = order.items.map(({ id }) => id);
  const paymentIds = order.payments.map(({ id }) => id);
  assertUnique("items[].id", itemIds);
  assertUnique("payments[].id", paymentIds);
  const known = new Set(itemIds);
  const named: Units[] = [...order.shipments, ...order.refunds].flatMap((part) => part.items ?? []);
  const strayItem = named.find(({ item_id }) => !known.has(item_id));
  if (strayItem) throw new Refusal(unreadable.unknownPart("item_id", strayItem.item_id));
  const strayPayment = order.refunds.find(({ payment_id }) => payment_id && !paymentIds.includes(payment_id));
  if (strayPayment) throw new Refusal(unreadable.unknownPart("refunds[].payment_id", strayPayment.payment_id ?? ""));
  for (const payment of order.payments) checkPayment(payment, order);
}

function checkPayment({ rail, reference }: Payment, order: Order): void {
  if (rail === "store_credit" && !order.customer.id) {
    throw new Refusal(unreadable.needs("customer.id", "rail = store_credit"));
  }
  if (!reference && ["stripe", "alipay", "wechat_pay", "shopify"].includes(rail)) {
    throw new Refusal(unreadable.needs("payments[].reference", `rail = ${rail}`));
  }
}

/** `country` settles phone numbers that have no country code. */
export function toOrder(input: OrderInput, country: string | undefined): Order {
  const amount = (written: string, field: string) => parseAmount(written, input.currency, field);
  const bill = billOf(input);
  const { shares, discounts, shipping, unmatched } = partsOf(bill);
  const taxes = taxesOf(bill);
  const refunds = (input.refunds ?? []).map((part, index) => ({
    ...part,
    amount: amount(part.amount, `refunds[${index}].amount`),
  }));
  const order: Order = {
    id: input.id,
    number: input.number,
    source: input.source,
    status: input.status,
    currency: input.currency,
    placed_at: Date.parse(input.placed_at),
    updated_at: optionalTime(input.updated_at),
    customer: normalBuyer(input.customer, country),
    tags: input.tags,
    customer_tags: input.customer.tags,
    shipping_address: input.shipping_address,
    items: bill.lines.map(({ id, sku, name, quantity, price, product_id, requires_shipping, ...line }, index) => ({
      ...{ id, sku, name, quantity, unit_price: price, product_id, requires_shipping },
      ...labelsIn(line),
      discount: discounts[index] || undefined,
      share: shares[index] ?? 0,
      tax: taxes?.lines[index],
    })),
    total: bill.total,
    shipping,
    shipping_tax: taxes?.shipping,
    fees: bill.fees.filter((fee) => fee.amount > 0),
    duties: bill.duties || undefined,
    unmatched,
    payments: input.payments.map((part, index) => ({
      ...part,
      amount: amount(part.amount, `payments[${index}].amount`),
    })),
    shipments: input.shipments.map((part) => ({
      ...part,
      items: part.items?.length ? part.items : undefined,
      shipped_at: optionalTime(part.shipped_at),
      delivered_at: optionalTime(part.delivered_at),
      in_transit: (part.in_transit && !part.delivered_at) || undefined,
      events: part.events.map((event) => ({ ...event, at: Date.parse(event.at) })),
    })),
    refunds,
    refunded: Math.max(
      amount(input.refunded ?? "0", "refunded"),
      sum(refunds, (part) => part.amount),
    ),
    disputed: input.disputed,
    note: input.note,
  };
  checkParts(order);
  return order;
}
