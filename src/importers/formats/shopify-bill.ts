import { parseAmount } from "../../domain/money/amounts.ts";
import { allocate, sum } from "../../domain/money/arithmetic.ts";
import { addsUp, firstThatAddsUp, isTaxable, itemised, netOf, withTax, withVoucher } from "../../domain/orders/bill.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { doubts } from "../../locales/import/orders.ts";
import { paymentIn } from "../orders/draft.ts";
import { type Cells, nameKey } from "../tables/format.ts";
import type { Row } from "../tables/row.ts";
import type { TableBill } from "../tables/table-bill.ts";
import type { TableLine } from "../tables/table-lines.ts";

/** Shopify's CSV gives one discount and a few taxes for the whole order, and keeps the lines that an edit removed. */

type Tax = { rate: number; amount: number };

/** Every subset of this many parts is tried. */
const MOST_PARTS = 12;

/** Keeps each `Tax N Name` (`State Tax 6.25%`) and its value, a line each. */
export function withTaxRates(cells: Cells, others: [string, string][]): Cells[] {
  const taxes = others.flatMap(([header, name]) => {
    const value = /^tax\dname$/.test(header) && others.find(([other]) => other === header.replace("name", "value"));
    return value ? `${/(\d+(?:[.,]\d+)?)\s*%/.exec(name)?.[1] ?? ""} ${value[1]}` : [];
  });
  return [taxes.length ? { ...cells, tax_rates: taxes.join("\n") } : cells];
}

/** The taxes one by one, or all as one with no rate if they do not come to `total`. */
function taxesOf(head: Row, total: number): Tax[] {
  const taxes = (head.text("tax_rates")?.split("\n") ?? []).map((entry) => {
    const [rate = "", ...value] = entry.split(" ");
    const amount = orRefusal(() => parseAmount(value.join(" "), head.currency()));
    return { rate: Number(rate.replace(",", ".")) / 100, amount: amount instanceof Refusal ? 0 : amount };
  });
  return sum(taxes, (tax) => tax.amount) === total ? taxes : [{ rate: 0, amount: total }];
}

/** The ways in which a tax can have been charged on these parts: each has a part's worth, or zero if it was exempt. */
function basesOf({ rate, amount }: Tax, goods: number[], others: number[]): number[][] {
  const fits = (base: number[]) =>
    Math.abs(sum(base, (part) => part) * rate - amount) <= base.filter(Boolean).length / 2 + 0.01;
  const subsets = (parts: number[]) =>
    parts.reduce<number[][]>(
      (all, part) => all.flatMap((base) => [...new Set([0, part])].map((taken) => [...base, taken])),
      [[]],
    );
  const usual = subsets(others).find((base) => fits([...goods, ...base]));
  if (usual) return [[...goods, ...usual]];
  return rate && goods.length + others.length <= MOST_PARTS ? subsets([...goods, ...others]).filter(fits) : [];
}

/** The same bill, with its tax in its prices and not on top of them. */
const asIncluded = ({ lines, shipping_tax, ...bill }: TableBill): TableBill => ({
  ...bill,
  lines: lines.map((line) => ({ ...line, tax: undefined, included_tax: line.tax })),
  included_shipping_tax: shipping_tax,
  tax: 0,
});

/** A tax goes on the parts that its rate shows it was charged on; where no rate fits, on the taxable lines. */
function withTaxPlaced(bill: TableBill, head: Row): TableBill {
  const { tax: total, shipping, duties = 0 } = bill;
  if (!total) return bill;
  const isIncluded = addsUp({ ...bill, tax: 0 });
  const goods = bill.lines.map((line) => (isTaxable(line) ? netOf(line) : 0));
  const placed = taxesOf(head, total)
    .filter(({ amount }) => amount > 0)
    .map((tax) => (isIncluded ? { ...tax, rate: tax.rate / (1 + tax.rate) } : tax))
    .map((tax) => ({ ...tax, bases: basesOf(tax, goods, [shipping, duties]).filter((base) => base.some(Boolean)) }));
  const shares = placed.map(({ amount, bases: [base, another] }) => (base && !another ? allocate(amount, base) : []));
  const taxOn = (part: number) => sum(shares, (share) => share.at(part) ?? 0);
  // Where it is in the prices, no refund depends on it, so a tax that fits in several ways is shared like one that fits in none.
  const unplaced = sum(placed, ({ amount, bases }) =>
    bases.length === 1 || (bases.length && !isIncluded) ? 0 : amount,
  );
  const lines = bill.lines.map((line, index) => ({ ...line, tax: taxOn(index) }));
  const isUnclear = placed.some(({ bases }) => bases.length > 1);
  const taxed = {
    ...bill,
    lines: withTax(lines, unplaced, isTaxable),
    shipping_tax: taxOn(-2) + (lines.some(isTaxable) || !shipping ? 0 : unplaced),
  };
  if (isIncluded) return asIncluded(taxed);
  return itemised({
    ...taxed,
    duties: duties + taxOn(-1),
    doubt: isUnclear ? doubts.taxedLines : undefined,
  });
}

/** A tip has no part in a discount or a tax, and `Subtotal` leaves it out. */
const isTip = ({ sku, name, status = "", taxable }: TableLine) =>
  !sku && !taxable && (nameKey(status) === "noteligible" || nameKey(name) === "tip");

/** What may have come off the goods and off the shipping, likeliest first. `Discount Amount` covers both. */
function discountsOf({ lines, shipping, discount }: TableBill, subtotal: number | undefined): [number, number][] {
  const own = sum(lines, (line) => line.discount);
  const stated: [number, number][] = [
    [Math.max(0, (discount ?? 0) - own), 0],
    [discount ?? 0, 0],
  ];
  const offGoods = sum(lines, (line) => (isTip(line) ? 0 : netOf(line))) - (subtotal ?? Number.POSITIVE_INFINITY);
  if (offGoods < 0 || offGoods > (discount ?? offGoods)) return stated;
  const offShipping = Math.min(shipping, Math.max(0, (discount ?? 0) - own - offGoods));
  return [[offGoods, offShipping], [offGoods, 0], ...stated];
}

function asPlaced(given: TableBill, head: Row): TableBill {
  const bill = { ...given, lines: given.lines.map((line) => (isTip(line) ? { ...line, taxable: false } : line)) };
  const subtotal = head.amount("subtotal", head.currency());
  if (subtotal === undefined && bill.discount === undefined) return bill;
  const [first = bill, ...others] = discountsOf(bill, subtotal).flatMap(([offGoods, offShipping]) => {
    const lines = withVoucher(bill.lines, offGoods, (line) => !isTip(line));
    const reading = { ...bill, lines, shipping: bill.shipping - offShipping, discount: 0 };
    // Duties may be in the prices, as tax may.
    return bill.duties ? [reading, { ...reading, duties: 0 }] : [reading];
  });
  return withTaxPlaced(firstThatAddsUp(first, ...others), head);
}

/**
 * An edit leaves what it removed in the rows, and in `Total`. The order is then paid and yet has a balance, and is
 * fulfilled though those lines are pending.
 */
export function amend(bill: TableBill, head: Row): TableBill {
  const payment = paymentIn(head.meanings("payment_status"));
  const isSettled = payment === "paid" || payment === "partially_refunded";
  const balance = isSettled ? Math.max(0, head.signed("outstanding", head.currency())) : 0;
  const total = Math.max(0, bill.total - balance);
  const whole = { ...asPlaced(bill, head), total };
  const isKept = (line: TableLine) => !line.meanings.includes("unshipped");
  const kept = bill.lines.filter(isKept);
  const mayHaveRemoved =
    head.meanings("status").includes("shipped") && kept.length > 0 && kept.length < bill.lines.length;
  const edited = mayHaveRemoved
    ? [itemised({ ...whole, lines: whole.lines.filter(isKept) }), asPlaced({ ...bill, lines: kept, total }, head)]
    : [];
  const doubt = balance ? doubts.edited : whole.doubt;
  // With a balance, a discount that the file leaves out must not be inferred from it.
  return firstThatAddsUp({ ...whole, discount: whole.discount ?? (balance ? 0 : undefined), doubt }, ...edited);
}
