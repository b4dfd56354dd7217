import * as fc from "fast-check";
import { jsx } from "hono/jsx";
import { expect, test } from "vitest";
import { Items } from "../../../src/console/order/items.tsx";
import { Payments } from "../../../src/console/order/sums.tsx";
import { ViewContext } from "../../../src/console/view.ts";
import { sum } from "../../../src/domain/money/arithmetic.ts";
import { ledgerOf } from "../../../src/domain/orders/ledger/ledger.ts";
import { STEP, sumWords } from "../../../src/locales/console/orders.ts";
import { SCALE } from "../../support/fuzz.ts";
import { histories, statesIn } from "./histories.ts";

const view = { say: (text) => text.en, time: () => "" };

/** The rows of a card as they are drawn, with each figure read back into minor units. */
function rowsOf(Card, props) {
  const html = jsx(ViewContext.Provider, { value: view }, jsx(Card, props)).toString();
  return [...html.matchAll(/<tr( class="result")?><th[^>]*>([^<]*).*?<td[^>]*>(−?)([^<]*)/g)].map(
    ([, isResult, label, minus, figure]) => ({
      isResult: !!isResult,
      label: label.replaceAll("&#39;", "'"),
      amount: Number(figure.replace(/\D/g, "")) * (minus ? -1 : 1),
    }),
  );
}

/** The bold rows that are not what the rows above them come to. */
function wrongIn(rows) {
  let running = rows[0].amount;
  return rows.slice(1).filter(({ isResult, amount }) => {
    if (!isResult) running += amount;
    return isResult && amount !== running;
  });
}

const under = (rows, ...labels) => sum(rows, (row) => (labels.some(({ en }) => en === row.label) ? row.amount : 0));

test("the order page adds up, from its lines to what is left to refund, whatever has happened to the order", async () => {
  const seen = new Set();
  const property = fc.property(histories, (history) => {
    for (const { order, claims } of statesIn(history)) {
      const ledger = ledgerOf(order, claims);
      const bill = rowsOf(Items, { order, claims, ledger, optionsOf: () => undefined });
      const money = rowsOf(Payments, { order, claims, ledger });
      for (const { label } of [...bill, ...money]) seen.add(label);
      expect({
        wrong: [...wrongIn(bill), ...wrongIn(money)],
        carried: [bill.at(-1).amount, money[0].amount],
        paid: under(money, sumWords.paid),
        refunded: 0 - under(money, STEP.refunded, STEP.outside, STEP.unexplained),
        left: money.at(-1).amount,
        backwards: money.filter(({ label, amount }) => /^(Held|Kept)/.test(label) && amount > 0),
      }).toEqual({
        wrong: [],
        carried: [order.total, order.total],
        paid: ledger.paid,
        refunded: ledger.refunded,
        left: ledger.refundable,
        backwards: [],
      });
      expect(Math.abs(under(bill, sumWords.rounding))).toBeLessThan(12);
    }
  });
  await fc.assert(property, { seed: 20261231, numRuns: 120 * SCALE });
  const { discount, shipping, tax, duties, rounding, unmatched } = sumWords;
  const labels = [discount, shipping, tax, duties, rounding, unmatched, ...Object.values(STEP)].map(({ en }) => en);
  expect(labels.filter((label) => !seen.has(label))).toEqual([]);
});
