import * as z from "zod";
import { currencyField, timeField } from "../../domain/input/fields.ts";
import { parseAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { worthOf } from "../../domain/orders/bill.ts";
import { asSold, billOfSale, type Sale, type SoldLine } from "../../domain/orders/shopify-order.ts";
import { orderProblems } from "../../locales/import/orders.ts";
import { capturedOf, withIds } from "../orders/draft.ts";
import { BadOrder } from "../problems.ts";
import { listOf, optional, statusField } from "./json-fields.ts";
import { shopify } from "./shopify.ts";

/** The money in an order of Shopify's JSON, in the currency that the buyer paid in. */

const side = z.object({ amount: z.string() }).optional();
const set = z.object({ shop_money: side, presentment_money: side }).optional();
type MoneySet = z.output<typeof set>;

const allocations = listOf(z.object({ amount: z.string(), amount_set: set }));
const taxLines = listOf(z.object({ price: z.string(), price_set: set }));

const lineItem = z.object({
  id: z.string(),
  name: optional,
  title: optional,
  sku: optional,
  product_id: optional,
  quantity: z.int().min(0),
  current_quantity: z.int().min(0).optional(),
  price: z.string(),
  price_set: set,
  total_discount: optional,
  total_discount_set: set,
  discount_allocations: allocations,
  tax_lines: taxLines,
  taxable: z.boolean().optional(),
  requires_shipping: z.boolean().optional(),
});
type LineItem = z.output<typeof lineItem>;

const shippingLine = z.object({
  price: z.string(),
  price_set: set,
  discounted_price: optional,
  discounted_price_set: set,
  discount_allocations: allocations,
  tax_lines: taxLines,
  is_removed: z.boolean().default(false),
});

const refund = z.object({
  id: optional,
  refund_line_items: listOf(
    z.object({
      ...{ line_item_id: z.string(), quantity: z.int() },
      ...{ subtotal: optional, subtotal_set: set, total_tax: optional, total_tax_set: set },
    }),
  ),
  transactions: listOf(z.object({ kind: z.string(), status: z.string(), amount: z.string(), currency: optional })),
});
type Refund = z.output<typeof refund>;

export const figures = z.object({
  currency: currencyField,
  presentment_currency: currencyField.optional(),
  financial_status: statusField(shopify.statuses),
  cancelled_at: timeField.optional(),
  total_price: z.string(),
  total_price_set: set,
  current_total_price: optional,
  current_total_price_set: set,
  taxes_included: z.boolean().default(false),
  total_tax: optional,
  total_tax_set: set,
  total_discounts: optional,
  total_discounts_set: set,
  duties_included: z.boolean().default(false),
  original_total_duties_set: set,
  current_total_duties_set: set,
  original_total_additional_fees_set: set,
  current_total_additional_fees_set: set,
  total_tip_received: optional,
  total_outstanding: optional,
  line_items: z.array(lineItem),
  shipping_lines: listOf(shippingLine),
  refunds: listOf(refund),
});
type Figures = z.output<typeof figures>;

/** Reads a figure from its plain field, which is in the shop's currency, or from its `_set`. */
type Reader = (field: string, plain: string | undefined, both?: MoneySet) => number;

const inShops =
  (currency: string): Reader =>
  (field, plain, both) =>
    parseAmount(plain ?? both?.shop_money?.amount ?? "0", currency, field);

const inBuyers =
  (currency: string): Reader =>
  (field, plain, both) => {
    const written = both?.presentment_money?.amount;
    if (written !== undefined || !Number(plain ?? 0)) return parseAmount(written ?? "0", currency, field);
    throw new BadOrder(orderProblems.noPresentment(currency, field));
  };

const allocated = (parts: z.output<typeof allocations>, read: Reader) =>
  sum(parts, (part) => read("discount_allocations[].amount", part.amount, part.amount_set));

const taxIn = (parts: z.output<typeof taxLines>, read: Reader) =>
  sum(parts, (part) => read("tax_lines[].price", part.price, part.price_set));

const pricesOf = (line: LineItem, read: Reader) => ({
  price: read("line_items[].price", line.price, line.price_set),
  discount:
    allocated(line.discount_allocations, read) ||
    read("line_items[].total_discount", line.total_discount, line.total_discount_set),
  tax: taxIn(line.tax_lines, read),
});

const movesMoney = ({ transactions }: Refund) => transactions.length > 0;

/** An edit is a refund with no transactions. `current_quantity` is less both that and what was really refunded. */
function removedFrom({ id, quantity, current_quantity }: LineItem, refunds: Refund[]): number {
  const unitsIn = (some: Refund[]) =>
    sum(
      some.flatMap((part) => part.refund_line_items),
      (units) => (units.line_item_id === id ? units.quantity : 0),
    );
  if (current_quantity === undefined) return unitsIn(refunds.filter((part) => !movesMoney(part)));
  return Math.max(0, quantity - current_quantity - unitsIn(refunds.filter(movesMoney)));
}

/** Ids go by the shop's own currency, so that they are the CSV's. A cancellation's restock removes nothing. */
function linesOf(order: Figures, read: Reader) {
  const lines = withIds(
    order.line_items.map((line) => {
      const { id, name, title, sku, product_id, quantity, requires_shipping, taxable } = line;
      return {
        ...{ sku, product_id, quantity, requires_shipping, name: name ?? title ?? id },
        ...pricesOf(line, inShops(order.currency)),
        ...{ theirId: id, taxable, removed: removedFrom(line, order.refunds), paidIn: pricesOf(line, read) },
      };
    }),
  ).map((line) => ({ ...line, ...line.paidIn }));
  const isCalledOff = !!order.cancelled_at || lines.every((line) => line.removed >= line.quantity);
  return { lines: isCalledOff ? lines.map((line) => ({ ...line, removed: 0 })) : lines, isCalledOff };
}

function shippingOf({ shipping_lines }: Figures, read: Reader) {
  return shipping_lines.map((line) => {
    const listed = read("shipping_lines[].price", line.price, line.price_set);
    // A free-shipping code is in the allocations, and not always in `discounted_price`.
    const { discounted_price = line.price, discounted_price_set = line.price_set } = line;
    const stated = read("shipping_lines[].discounted_price", discounted_price, discounted_price_set);
    const price = Math.max(0, Math.min(stated, listed - allocated(line.discount_allocations, read)));
    return { price, discount: listed - price, tax: taxIn(line.tax_lines, read), isRemoved: line.is_removed };
  });
}

/** Nothing, unless the refunds give a figure for every removed unit. */
function removedWorthOf({ refunds, taxes_included }: Figures, lines: SoldLine[], read: Reader): number | undefined {
  const removals = refunds.flatMap((part) => (movesMoney(part) ? [] : part.refund_line_items));
  const isWhole = sum(removals, (it) => (it.subtotal ? it.quantity : 0)) === sum(lines, (line) => line.removed);
  const worth = (it: (typeof removals)[number]) =>
    read("refund_line_items[].subtotal", it.subtotal, it.subtotal_set) +
    (taxes_included ? 0 : read("refund_line_items[].total_tax", it.total_tax, it.total_tax_set));
  return isWhole ? sum(removals, worth) : undefined;
}

/** Only a transaction moves money: a refund may have none, and `financial_status` may not mention it. */
function refundedBy({ transactions }: Refund, currency: string): number {
  const paid = transactions.filter(({ kind, status }) => kind === "refund" && status === "success");
  const foreign = paid.find((part) => part.currency && part.currency.toUpperCase() !== currency);
  if (foreign?.currency) throw new BadOrder(orderProblems.foreignRefund(foreign.currency, currency));
  return sum(paid, ({ amount }) => parseAmount(amount, currency, "refunds[].transactions[].amount"));
}

/**
 * What the buyer was charged before an edit made the order cheaper. The difference is still owed to them, or went back
 * in a refund that names no lines. Such a refund may be goodwill, so it counts only if that leaves the order as it
 * stood at some point: an edit adds its lines at the end.
 */
function chargedFor(sale: Sale<SoldLine & { position: number }>, total: number, owedBack: number, givenBack: number) {
  const worths = asSold(sale)
    .lines.toSorted((a, b) => a.position - b.position)
    .map(worthOf);
  const stoodAt = worths.map((_, last) => sale.total - sum(worths.slice(last + 1), (worth) => worth));
  const charged = total + owedBack + (stoodAt.includes(total + owedBack + givenBack) ? givenBack : 0);
  return Math.min(charged, Math.max(total, sale.total));
}

export function moneyOf(order: Figures) {
  const { presentment_currency: currency = order.currency, financial_status: meanings } = order;
  const read = currency === order.currency ? inShops(currency) : inBuyers(currency);
  const total = read("total_price", order.total_price, order.total_price_set);
  // Shopify gives the tip and the balance in the shop's currency alone.
  const rate = total / (inShops(order.currency)("total_price", order.total_price) || 1);
  const converted = (field: string, plain?: string) => Math.round(inShops(order.currency)(field, plain) * rate);

  const { lines, isCalledOff } = linesOf(order, read);
  const shipping = shippingOf(order, read);
  const isCurrent = !!order.current_total_price && !isCalledOff && !order.refunds.some(movesMoney);
  const extra = (original: MoneySet, current: MoneySet) =>
    read("total_duties", undefined, isCurrent ? (current ?? original) : (original ?? current));
  const sale = {
    ...{ total, shipping, taxesIncluded: order.taxes_included },
    lines: lines.map((line) => ({ ...line, position: order.line_items.findIndex(({ id }) => id === line.theirId) })),
    removedWorth: removedWorthOf(order, lines, read),
    currentTotal: isCurrent
      ? read("current_total_price", order.current_total_price, order.current_total_price_set)
      : undefined,
    tax: read("total_tax", order.total_tax, order.total_tax_set),
    discount:
      read("total_discounts", order.total_discounts, order.total_discounts_set) -
      sum(shipping, (part) => part.discount),
    duties:
      (order.duties_included ? 0 : extra(order.original_total_duties_set, order.current_total_duties_set)) +
      extra(order.original_total_additional_fees_set, order.current_total_additional_fees_set),
    tip: converted("total_tip_received", order.total_tip_received),
  };
  const bill = billOfSale(sale);

  const refunds = order.refunds
    .map((part) => ({ ...part, amount: refundedBy(part, currency) }))
    .filter((part) => part.amount > 0);
  const refunded = sum(refunds, (part) => part.amount);
  if (meanings.includes("partially_refunded") && refunded === 0) {
    throw new BadOrder(orderProblems.noSuccessfulRefund);
  }
  const balance = converted("total_outstanding", order.total_outstanding?.replace(/^-/, ""));
  const [owed, owedBack] = order.total_outstanding?.startsWith("-") ? [0, balance] : [balance, 0];
  const givenBack = sum(refunds, (part) => (part.refund_line_items.length ? 0 : part.amount));
  const charged = chargedFor(sale, bill.total, owedBack, givenBack);
  // On an order that is paid, a balance is what an edit removed, which must not come off twice.
  const outstanding = meanings.includes("partially_paid") ? owed : Math.max(0, owed - Math.max(0, total - charged));
  return { currency, bill, refunds, captured: capturedOf({ meanings, total: charged, refunded, outstanding }) };
}
