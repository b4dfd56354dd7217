import { sum } from "../../domain/money/arithmetic.ts";
import { type Bill, firstThatAddsUp, netOf } from "../../domain/orders/bill.ts";
import type { Text } from "../../locales/text.ts";
import { discounted } from "../orders/draft.ts";
import type { Row } from "./row.ts";
import { isPriced, pricedLines, type TableLine, wholeOrderLine } from "./table-lines.ts";

/** An order's figures, from its rows. A column that is there is held to, even when empty. */

/** `doubt` says why it cannot add up, where the figures alone do not show that. */
export type TableBill = Bill<TableLine> & { isOneLine?: true; doubt?: Text };

/** A fee below zero is how some plugins give a discount. */
function chargesOf(head: Row, currency: string) {
  const feeTax = head.signed("fee_tax", currency);
  const fee = head.signed("fee", currency) + feeTax;
  return {
    feeTax,
    rebate: Math.max(0, -fee),
    total: head.amount("total", currency) ?? 0,
    shipping: head.amount("shipping", currency) ?? 0,
    shipping_tax: head.stated("shipping_tax", currency),
    fees: fee > 0 ? [{ name: "Fee", amount: fee }] : [],
    duties: head.amount("duties", currency),
  };
}

function wholeOrderBill(head: Row, rows: Row[], currency: string): TableBill {
  const { total, shipping, shipping_tax = 0, fees, feeTax, duties = 0 } = chargesOf(head, currency);
  const goods = total - shipping - shipping_tax - sum(fees, (fee) => fee.amount) - duties;
  const lines = [wholeOrderLine(head, rows, Math.max(0, goods))];
  const stated = head.stated("tax", currency);
  const tax = stated && Math.max(0, stated - feeTax);
  const taxes = { tax, shipping_tax: head.stated("shipping_tax", currency) };
  return { total, lines, shipping: shipping + shipping_tax, fees, duties, ...taxes, isOneLine: true };
}

/** The order's discount is in the prices already. A lone line had all of it, which gives its list price. */
function withNetPrices(bill: TableBill, discount: number): TableLine[] {
  const [only, another] = bill.lines;
  if (!only || another) return bill.lines;
  const listPrice = Math.max(only.price, Math.round((netOf(only) + discount) / only.quantity));
  return [{ ...only, ...discounted(listPrice, netOf(only), only.quantity) }];
}

/** What a line was due stands in where what was paid for it includes postage, or has had a refund taken off. */
const asDue = (line: TableLine): TableLine =>
  line.due === undefined ? line : { ...line, ...discounted(line.price, line.due, line.quantity) };

/** Tax that is on no line and not on shipping is the fee's. */
function withFeeTaxed(bill: TableBill): TableBill {
  const { lines, shipping_tax = 0, tax = 0, fees = [] } = bill;
  if (fees.length === 0 || lines.some((line) => line.tax === undefined)) return bill;
  const rest = Math.max(0, tax - shipping_tax - sum(lines, (line) => line.tax ?? 0));
  return { ...bill, tax: tax - rest, fees: fees.map((fee) => ({ ...fee, amount: fee.amount + rest })) };
}

export function tableBill(head: Row, rows: Row[], currency: string): TableBill {
  const lines = rows.every(isPriced) ? pricedLines(head, rows, currency) : [];
  if (lines.length === 0) return wholeOrderBill(head, rows, currency);
  const { feeTax, rebate, ...charges } = chargesOf(head, currency);
  const tax = head.stated("tax", currency);
  const discount = head.stated("discount", currency);
  const { amend, hasNetPrices } = head.table.format;
  const isNet = hasNetPrices || lines.every((line) => (line.paid ?? line.due) !== undefined);
  const bill: TableBill = {
    ...{ ...charges, lines },
    tax: tax === undefined ? undefined : Math.max(0, tax - feeTax),
    discount: discount === undefined && !isNet && rebate === 0 ? undefined : (discount ?? 0) + rebate,
  };
  if (amend) return amend(bill, head);
  const net = isNet ? [{ ...bill, lines: withNetPrices(bill, discount ?? 0), discount: rebate }] : [];
  const [first = bill, ...others] = [...net, bill, { ...bill, lines: lines.map(asDue) }].flatMap((reading) => [
    reading,
    withFeeTaxed(reading),
  ]);
  return firstThatAddsUp(first, ...others);
}
