import { sum, worthOfUnits } from "../money/arithmetic.ts";
import {
  type Bill,
  type BillLine,
  firstThatAddsUp,
  isTaxable,
  itemised,
  withTax,
  withVoucher,
  worthOf,
} from "./bill.ts";

/** How Shopify's figures are meant. Its JSON and its live API are both read through this, so they cannot differ. */

/** `removed` units were taken out by an edit or an exchange. They are still in its quantity, discount and tax. */
export type SoldLine = BillLine & { removed: number };

export type Sale<Line extends SoldLine> = {
  /** With everything that was ever on the order: an edit takes nothing off it. */
  total: number;
  /** What the removed units were worth, where Shopify says. */
  removedWorth?: number;
  /** The total after edits, where no refund has lowered it too. */
  currentTotal?: number;
  lines: Line[];
  /** `price` is after discounts. */
  shipping: { price: number; tax: number; isRemoved: boolean }[];
  taxesIncluded: boolean;
  tax: number;
  /** On goods. Old orders put it on no line. */
  discount: number;
  /** With import fees, unless they are in the prices. */
  duties: number;
  tip: number;
};

/** The lines and the duties, each with its own discount and with the tax that is on top of it. */
export function asSold<Line extends SoldLine>(sale: Sale<Line>): { lines: Line[]; duties: number; loose: number } {
  const { duties } = sale;
  const lines = withVoucher(sale.lines, Math.max(0, sale.discount - sum(sale.lines, (line) => line.discount)));
  const onLines = sum(lines, (line) => line.tax ?? 0);
  const loose = Math.max(0, sale.tax - onLines - sum(sale.shipping, (part) => part.tax));
  const taxed = onLines > 0 ? lines : withTax(lines, loose, isTaxable);
  if (sale.taxesIncluded)
    return { lines: taxed.map((line) => ({ ...line, tax: 0, included_tax: line.tax })), duties, loose: 0 };
  if (duties > 0) return { lines, duties: duties + loose, loose: 0 };
  return { lines: taxed, duties, loose: onLines > 0 ? loose : 0 };
}

function withoutRemoved<Line extends SoldLine>(line: Line): Line {
  const quantity = Math.max(0, line.quantity - line.removed);
  const left = (amount = 0) => worthOfUnits(amount, line.quantity, quantity);
  return {
    ...line,
    quantity,
    discount: left(line.discount),
    tax: left(line.tax),
    included_tax: left(line.included_tax),
  };
}

export function billOfSale<Line extends SoldLine>(sale: Sale<Line>): Bill<Line> {
  const { lines: sold, duties, loose } = asSold(sale);
  const lines = sold.map(withoutRemoved).filter(({ quantity }) => quantity > 0);
  const charged = ({ price, tax }: Sale<Line>["shipping"][number]) => price + (sale.taxesIncluded ? 0 : tax);
  const removedShipping = sum(sale.shipping, (part) => (part.isRemoved ? charged(part) : 0));
  const removedGoods = sale.removedWorth ?? sum(sold, worthOf) - sum(lines, worthOf);
  const shipping = sum(sale.shipping, charged) - removedShipping;
  const included_shipping_tax = sum(sale.shipping, (part) => (part.isRemoved ? 0 : part.tax));
  const bill = itemised<Bill<Line>>({ total: 0, lines, shipping, included_shipping_tax, duties });
  const totalling = (total: number) => ({ ...bill, total: Math.max(0, total), tax: (bill.tax ?? 0) + loose });
  const likeliest = totalling(sale.currentTotal ?? sale.total - removedGoods - removedShipping);
  return firstThatAddsUp(
    likeliest,
    // A tip is usually a line.
    { ...likeliest, fees: [{ name: "Tip", amount: sale.tip }] },
    totalling(sale.currentTotal ?? sale.total - removedGoods),
  );
}

/** What Shopify says of a fulfilment when no carrier has spoken, or when it has arrived. */
const NOT_ON_ITS_WAY = ["fulfilled", "marked_as_fulfilled", "submitted", "delivered", "picked_up"];

export const isOnItsWay = (status: string | undefined): boolean =>
  !!status && !NOT_ON_ITS_WAY.includes(status.toLowerCase());
