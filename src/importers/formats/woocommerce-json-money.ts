import * as z from "zod";
import { isCreditCode } from "../../domain/claims/coupon-codes.ts";
import { currencyField } from "../../domain/input/fields.ts";
import { formatAmount, parseAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { type Bill, itemised, netOf, withVoucher, worthOf } from "../../domain/orders/bill.ts";
import { byMeasure, discounted, type Line, priceFrom, unitsIn, withIds } from "../orders/draft.ts";
import { withoutEntities } from "../orders/labels.ts";
import { listOf, optional, picture } from "./json-fields.ts";
import { creditOn, inPrices, type Taxed } from "./woocommerce-credit.ts";

/** The money in an order of WooCommerce's JSON. Every part is stated without its tax, and after coupons. */

const lineItem = z.object({
  id: optional.catch(undefined),
  name: z.string(),
  sku: optional,
  product_id: optional,
  image: picture,
  quantity: z.number().min(0),
  subtotal: optional,
  subtotal_tax: optional,
  total: z.string(),
  total_tax: optional,
});

const giftCard = z.object({ code: optional, number: optional, amount: z.string() });

export const figures = z.object({
  currency: currencyField,
  total: z.string(),
  total_tax: optional,
  prices_include_tax: z.boolean().default(false),
  shipping_total: optional,
  shipping_tax: optional,
  line_items: z.array(lineItem),
  fee_lines: listOf(z.object({ name: z.string().default("Fee"), total: z.string(), total_tax: optional })),
  coupon_lines: listOf(z.object({ code: z.string().default(""), discount: optional, discount_tax: optional })),
  gift_cards: listOf(giftCard),
  pw_gift_cards_redeemed: listOf(giftCard),
  refunds: listOf(z.object({ id: optional, total: z.string() })),
});
type Figures = z.output<typeof figures>;

/** `line_id` is WooCommerce's own. */
type WooLine = Line & { id: string; line_id?: string };

type Reader = (field: string, written?: string) => number;

/** A shop may keep more decimals in its parts than its currency has. Any part may be below zero. */
export function readerOf(currency: string): Reader {
  const digits = formatAmount(0, currency).split(".")[1]?.length ?? 0;
  return (field, written = "0") => {
    const [, sign, figure = written] = /^(-?)(.*)$/.exec(written) ?? [];
    const isExact = /^\d{1,9}\.\d+$/.test(figure);
    const amount = isExact ? Math.round(Number(`${figure}e${digits}`)) : parseAmount(figure, currency, field);
    return sign ? 0 - amount : amount;
  };
}

/** What store credit paid of each line. */
function creditIn({ line_items, coupon_lines, prices_include_tax }: Figures, read: Reader): Taxed[] {
  const credit = sum(
    coupon_lines.filter(({ code }) => isCreditCode(code)),
    ({ discount, discount_tax }) => {
      const [net, tax] = [read("coupon_lines[].discount", discount), read("coupon_lines[].discount_tax", discount_tax)];
      return inPrices({ net, tax }, prices_include_tax);
    },
  );
  if (credit <= 0) return [];
  const discounts = line_items.map(({ quantity, total, total_tax, subtotal = total, subtotal_tax = total_tax }) => ({
    quantity,
    net: read("line_items[].subtotal", subtotal) - read("line_items[].total", total),
    tax: read("line_items[].subtotal_tax", subtotal_tax) - read("line_items[].total_tax", total_tax),
  }));
  return creditOn(discounts, credit, prices_include_tax);
}

/** A line's price is as the catalogue has it: before coupons, and with tax in a shop whose prices include it. */
function linesOf({ line_items, prices_include_tax }: Figures, read: Reader, credit: Taxed[]): WooLine[] {
  const lines = line_items.map(({ id, name, sku, product_id, quantity: measure, ...written }, index) => {
    const { total, total_tax, subtotal = total, subtotal_tax = total_tax } = written;
    const quantity = unitsIn(measure);
    const [net, tax] = [read("line_items[].total", total), read("line_items[].total_tax", total_tax)];
    const inPrice = (amount: number) => (prices_include_tax ? amount : 0);
    const listed = read("line_items[].subtotal", subtotal) + inPrice(read("line_items[].subtotal_tax", subtotal_tax));
    const paid = { net: net + (credit[index]?.net ?? 0), tax: tax + (credit[index]?.tax ?? 0) };
    const line = {
      ...{ sku, quantity, ...priceFrom(net, quantity), name: withoutEntities(name) },
      ...{ product_id: product_id === "0" ? undefined : product_id, tax },
      worth: {
        ...discounted(Math.round(listed / quantity), paid.net + inPrice(paid.tax), quantity),
        tax: paid.tax - inPrice(paid.tax),
        included_tax: inPrice(paid.tax),
      },
      line_id: id,
      image_url: written.image,
    };
    return byMeasure(line, measure);
  });
  return withIds(lines).map((line) => ({ ...line, ...line.worth }));
}

/** A fee below zero is how some plugins give a discount. Its tax comes off each line's in proportion. */
function withRebate<L extends Line>(lines: L[], rebate: number): L[] {
  if (rebate === 0) return lines;
  const gross = lines.map((line) => ({ ...line, discount: line.discount - (line.tax ?? 0) }));
  return withVoucher(gross, rebate).map((line, index) => {
    const before = lines[index] ?? line;
    const borne = ((before.tax ?? 0) + (before.included_tax ?? 0)) * (netOf(line) / (worthOf(before) || 1));
    const tax = Math.max(0, -line.discount);
    return { ...line, discount: Math.max(0, line.discount), tax, included_tax: Math.max(0, Math.round(borne) - tax) };
  });
}

/** `charged` is the order's own `total`, which leaves out what gift cards and store `credit` paid. */
export function moneyOf(order: Figures) {
  const read = readerOf(order.currency);
  const charged = parseAmount(order.total, order.currency, "total");
  const giftCards = [...order.gift_cards, ...order.pw_gift_cards_redeemed]
    .map(({ code, number = code, amount }) => ({
      // The whole code would spend the card.
      method_id: number && `gift-card-ending-${number.slice(-4)}`,
      amount: Math.abs(read("gift_cards[].amount", amount)),
    }))
    .filter(({ amount }) => amount > 0);
  const fees = order.fee_lines.map(({ name, total, total_tax }) => {
    const tax = read("fee_lines[].total_tax", total_tax);
    return { name: withoutEntities(name), amount: read("fee_lines[].total", total) + tax, tax };
  });
  const rebate = sum(fees, ({ amount }) => Math.max(0, -amount));
  const otherTax =
    sum(order.line_items, (line) => read("line_items[].total_tax", line.total_tax)) + sum(fees, (fee) => fee.tax);
  const shipping = read("shipping_total", order.shipping_total);
  const shippingTax =
    order.shipping_tax === undefined
      ? Math.min(shipping, Math.max(0, read("total_tax", order.total_tax) - otherTax))
      : read("shipping_tax", order.shipping_tax);
  const creditByLine = creditIn(order, read);
  const credit = sum(creditByLine, ({ net, tax }) => net + tax);
  const lines = linesOf(order, read, creditByLine);
  const offShipping = Math.max(0, rebate - sum(lines, worthOf));
  const shippingPaid = Math.max(0, shipping + shippingTax - offShipping);
  const bill: Bill<WooLine> = itemised({
    total: charged + credit + sum(giftCards, (card) => card.amount),
    lines: withRebate(lines, rebate),
    shipping: shippingPaid,
    included_shipping_tax: shippingPaid && Math.round((shippingTax * shippingPaid) / (shipping + shippingTax)),
    fees: fees.flatMap(({ name, amount }) => (amount > 0 ? { name, amount } : [])),
  });
  const refunds = order.refunds.map(({ id, total }) => ({
    reference: id,
    amount: Math.abs(read("refunds[].total", total)),
  }));
  return { bill, charged, credit, giftCards, refunds, refunded: sum(refunds, (part) => part.amount) };
}
