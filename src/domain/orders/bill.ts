import { allocate, sum } from "../money/arithmetic.ts";

/** The one place where an order's figures are held to its total, and each line gets its share. In minor units. */

/** What is `included` is known to be in the price already, so it has no part in adding up. */
export type BillLine = {
  quantity: number;
  price: number;
  discount: number;
  tax?: number;
  included_tax?: number;
  taxable?: boolean;
};

/** A `discount` or `tax` that is absent is not known, and may be inferred. One that is stated is held to. */
export type Bill<Line extends BillLine = BillLine> = {
  total: number;
  lines: Line[];
  shipping: number;
  shipping_tax?: number;
  included_shipping_tax?: number;
  fees?: { name: string; amount: number }[];
  duties?: number;
  tax?: number;
  discount?: number;
};

/** With the bill's fees and duties, these add up to its total. `discounts` are what has come off each line's price. */
export type Parts = { shares: number[]; discounts: number[]; shipping: number; unmatched?: number };

/** One way to take a bill: what comes off the whole order, and how much tax is on top of its prices. */
type Reading = { voucher: number; tax: number };

/** More than any common sales tax: a larger gap is something else. */
const HIGHEST_TAX_RATE = 0.28;

const mayBeTaxOn = (base: number, tax: number) => tax <= Math.ceil(base * HIGHEST_TAX_RATE);

export const netOf = ({ price, quantity, discount }: BillLine): number => Math.max(0, price * quantity - discount);

/** For a line whose tax is on top. */
export const worthOf = (line: BillLine): number => netOf(line) + (line.tax ?? 0);

const goodsOf = ({ lines }: Bill) => sum(lines, netOf);
const lineTaxOf = ({ lines }: Bill) => sum(lines, (line) => line.tax ?? 0);
const extrasOf = ({ fees = [], duties = 0 }: Bill) => sum(fees, (fee) => fee.amount) + duties;

/** How far rounding can take a sum from its total: shops round each part, and some a unit's price too. */
function roundingIn({ lines }: Bill): number {
  const units = sum(lines, (line) => line.quantity);
  return lines.length + 1 + Math.floor(Math.min(100, units) / 2);
}

const gapIn = (bill: Bill, { voucher, tax }: Reading) =>
  bill.total - (goodsOf(bill) + bill.shipping + extrasOf(bill) - voucher + tax);

/** Shops differ on whether prices include tax, and on whether the order's discount includes its lines'. */
function statedReadings(bill: Bill): Reading[] {
  const { discount = 0, shipping_tax = 0, tax = 0 } = bill;
  const itemised = lineTaxOf(bill) + shipping_tax;
  const vouchers = [Math.max(0, discount - sum(bill.lines, (line) => line.discount)), discount];
  return vouchers.flatMap((voucher) =>
    [0, Math.max(tax, itemised), itemised].map((onTop) => ({
      voucher: Math.min(voucher, goodsOf(bill) + bill.shipping),
      tax: onTop,
    })),
  );
}

/** What a figure that was left out must be, if it can explain the gap. */
function inferredReading(bill: Bill, stated: Reading): Reading | undefined {
  const gap = gapIn(bill, stated);
  if (gap < 0) {
    const voucher = stated.voucher - gap;
    return bill.discount === undefined && voucher <= goodsOf(bill) + bill.shipping ? { ...stated, voucher } : undefined;
  }
  const untaxed = sum(bearersOf(bill), netOf) + (bill.shipping_tax === undefined ? bill.shipping : 0);
  return bill.tax === undefined && mayBeTaxOn(untaxed, gap) ? { ...stated, tax: stated.tax + gap } : undefined;
}

/** The lines that bear whatever tax is not itemised. */
const bearersOf = ({ lines }: Bill) => lines.filter((line) => line.tax === undefined && isTaxable(line));

/** `amount` in proportion to the lines' worth, or to their units if they are all free. */
function spread(amount: number, lines: BillLine[]): Map<BillLine, number> {
  const weights = lines.map(lines.some(netOf) ? netOf : (line) => line.quantity);
  const parts = lines.length ? allocate(amount, weights) : [];
  return new Map(lines.map((line, index) => [line, parts[index] ?? 0]));
}

/** The lines with `voucher` shared among those that `takes` picks, as their own discounts. */
export function withVoucher<Line extends BillLine>(lines: Line[], voucher: number, takes = (_: Line) => true): Line[] {
  const takers = lines.filter(takes);
  const kept = spread(Math.max(0, sum(takers, netOf) - voucher), takers);
  return lines.map((line) => ({ ...line, discount: line.price * line.quantity - (kept.get(line) ?? netOf(line)) }));
}

/** The lines with `tax` shared among those that `bears` picks, as their own. */
export function withTax<Line extends BillLine>(lines: Line[], tax: number, bears: (line: Line) => boolean): Line[] {
  const borne = spread(tax, lines.filter(bears));
  return lines.map((line) => ({ ...line, tax: (line.tax ?? 0) + (borne.get(line) ?? 0) }));
}

export const isTaxable = (line: BillLine): boolean => line.taxable !== false;

/** Each line and the shipping as the reading has them. Tax that nothing can bear is left out. */
function valuesUnder(bill: Bill, { voucher, tax }: Reading): Parts {
  const offGoods = Math.min(voucher, goodsOf(bill));
  const discounted = spread(goodsOf(bill) - offGoods, bill.lines);
  const own = (amount = 0) => (tax > 0 ? amount : 0);
  const rest = tax - own(lineTaxOf(bill)) - own(bill.shipping_tax);
  const bearers = bearersOf(bill);
  const isItemised = lineTaxOf(bill) > 0 || bearers.length === 0;
  const onShipping = isItemised && bill.shipping_tax === undefined && mayBeTaxOn(bill.shipping, rest) ? rest : 0;
  const taxed = spread(sum(bearers, (line) => discounted.get(line) ?? 0) + rest - onShipping, bearers);
  return {
    shares: bill.lines.map((line) => taxed.get(line) ?? (discounted.get(line) ?? 0) + own(line.tax)),
    discounts: bill.lines.map((line) => line.price * line.quantity - (discounted.get(line) ?? 0)),
    shipping: bill.shipping - (voucher - offGoods) + own(bill.shipping_tax) + onShipping,
  };
}

/** The stated reading that is nearest to the total, unless it misses and a figure that was left out explains why. */
function readingOf(bill: Bill): Reading {
  const readings = statedReadings(bill);
  const miss = (reading: Reading) => Math.abs(gapIn(bill, reading));
  const nearest = readings.reduce((best, reading) => (miss(reading) < miss(best) ? reading : best));
  if (miss(nearest) <= roundingIn(bill)) return nearest;
  const [included = nearest, onTop = nearest] = readings;
  return inferredReading(bill, gapIn(bill, included) > 0 ? onTop : included) ?? nearest;
}

export function partsOf(bill: Bill): Parts {
  const parts = valuesUnder(bill, readingOf(bill));
  const { shares, shipping } = parts;
  const goods = bill.total - shipping - extrasOf(bill);
  const unmatched = goods - sum(shares, (share) => share);
  if (unmatched === 0) return parts;
  const isRounding = Math.abs(unmatched) <= roundingIn(bill) && goods >= 0 && shares.some(Boolean);
  return isRounding ? { ...parts, shares: allocate(goods, shares) } : { ...parts, unmatched };
}

/** The tax in each line and then the shipping, where the total shows it to be in the prices. What is not itemised is shared by whatever may bear it. */
function taxInPrices(bill: Bill, worths: number[]): number[] {
  const stated = [...bill.lines.map((line) => (isTaxable(line) ? line.tax : (line.tax ?? 0))), bill.shipping_tax];
  const bases = worths.map((worth, at) => (stated[at] === undefined ? worth : 0));
  const rest = Math.max(0, (bill.tax ?? 0) - sum(stated, (tax) => tax ?? 0));
  const borne = bases.some(Boolean) ? allocate(rest, bases) : [];
  return stated.map((tax, at) => tax ?? borne[at] ?? 0);
}

/** The tax within each line's share and within the shipping. Nothing, if the bill neither states any nor implies it. */
export function taxesOf(bill: Bill): { lines: number[]; shipping: number } | undefined {
  const reading = readingOf(bill);
  const included = [...bill.lines.map((line) => line.included_tax), bill.included_shipping_tax];
  const stated = [bill.tax, bill.shipping_tax, ...bill.lines.map((line) => line.tax), ...included];
  if (reading.tax === 0 && stated.every((tax) => tax === undefined)) return undefined;
  const worthsWith = (tax: number) => {
    const { shares, shipping } = valuesUnder(bill, { ...reading, tax });
    return [...shares, shipping];
  };
  const worths = worthsWith(reading.tax);
  const found = reading.tax ? worthsWith(0).map((net, at) => (worths[at] ?? 0) - net) : taxInPrices(bill, worths);
  const taxes = worths.map((worth, at) => Math.max(0, Math.min(worth, (found[at] ?? 0) + (included[at] ?? 0))));
  return { lines: taxes.slice(0, -1), shipping: taxes.at(-1) ?? 0 };
}

export const addsUp = (bill: Bill): boolean => partsOf(bill).unmatched === undefined;

/** Of the ways in which a format's figures may be meant, the first that adds up; or else the first of all. */
export const firstThatAddsUp = <B extends Bill>(first: B, ...others: B[]): B =>
  (others.length > 0 && [first, ...others].find(addsUp)) || first;

/** A bill whose every discount and tax is on a line or on the shipping, so that nothing more is inferred. */
export const itemised = <B extends Bill>(bill: B): B => ({
  ...bill,
  discount: sum(bill.lines, (line) => line.discount),
  tax: lineTaxOf(bill) + (bill.shipping_tax ?? 0),
});
