import * as fc from "fast-check";
import { expect, test } from "vitest";
import { refundRowsOf } from "../../../src/domain/figures/refund-rows.ts";
import { sum } from "../../../src/domain/money/arithmetic.ts";

const ORDER = { items: [{ id: "a", share: 3100, tax: 100 }], shipping: 550, shipping_tax: 50, payments: [] };

const paid = (amount, number = 1) => ({ id: `c_p${number}`, rail: "sandbox", status: "succeeded", amount, paid_at: 1 });
const line = (worth, rest = {}) => ({ item_id: "a", worth, share: 3100, ...rest });

const claimOf = (amount, rest = {}) => ({
  ...{ id: "c", order_name: "1", kind: "refund", reason: "other", currency: "EUR", status: "succeeded" },
  ...{ amount, shipping: 0, order_fees: 0, bonus: 0, fees: [], compensates: [], asked: { by: {} } },
  ...{ lines: [line(amount)], payouts: [paid(amount)], status_since: 9, ...rest },
});

const rowsOf = (claims, order = ORDER) => claims.flatMap((claim) => refundRowsOf(claim, { order, claims }));
const taxes = (...args) => rowsOf(...args).map(({ tax }) => tax);

test("a line that comes back unit by unit gives back exactly its tax", () => {
  const last = claimOf(1583, { lines: [line(1033)], shipping: 550 });
  expect(taxes([claimOf(1034), claimOf(1033), last])).toEqual([33, 34, 33 + 50]);
});

test.for([
  ["compensation for the whole order", claimOf(730, { lines: [] }), 30],
  ["compensation for a line", claimOf(620, { lines: [], compensates: [{ item_id: "a", amount: 620 }] }), 20],
  ["a cheaper swap", claimOf(310, { kind: "exchange", lines: [line(3100, { swap: { difference: -310 } })] }), 10],
  ["a refund cut to what was left", claimOf(1550, { lines: [line(3100)] }), 50],
  [
    "a line that the shop has dropped",
    claimOf(1200, { lines: [{ item_id: "z", worth: 1200, share: 1200, tax: 200 }] }),
    200,
  ],
  ["a line whose tax the shop has corrected", claimOf(3100, { lines: [line(3100, { tax: 7 })] }), 100],
])("the tax in %s", ([, claim, tax]) => expect(taxes([claim])).toEqual([tax]));

test("a claim whose fees took all of it has a row, and keeps it as it was when they are waived", () => {
  const kept = { lines: [line(400)], goods: { receipts: [{ at: 5 }] } };
  const [row] = rowsOf([claimOf(0, { ...kept, payouts: [], fees: [{ amount: 400 }] })]);
  expect(row).toMatchObject({ paid_at: 5, goods: 400, fees: 400, refunded: 0 });
  const waived = claimOf(400, { ...kept, payouts: [{ ...paid(400), id: "c_w1", paid_at: 8 }] });
  expect(rowsOf([waived])).toMatchObject([row, { paid_at: 8, goods: 0, fees: -400, refunded: 400 }]);
});

test("however a refund is split, each row adds up, and the rows come to its parts", () => {
  const amounts = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(amounts, fc.nat(300), fc.nat(550), fc.nat(200), (split, fee, shipping, order_fees) => {
      const amount = sum(split, Number);
      const goods = amount + fee - shipping - order_fees;
      fc.pre(goods >= 0);
      const parts = { lines: [line(goods)], shipping, order_fees, fees: [{ amount: fee }] };
      const rows = rowsOf([claimOf(amount, { ...parts, payouts: split.map(paid) })]);
      for (const row of rows) {
        expect(row.goods + row.shipping + row.order_fees - row.fees).toBe(row.refunded);
        expect(Math.min(row.goods, row.shipping, row.order_fees, row.fees, row.tax)).toBeGreaterThanOrEqual(0);
      }
      const totals = ["goods", "shipping", "order_fees", "fees", "tax"].map((name) => sum(rows, (row) => row[name]));
      expect(totals).toEqual([goods, shipping, order_fees, fee, Math.round(goods / 31) + Math.round(shipping / 11)]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
