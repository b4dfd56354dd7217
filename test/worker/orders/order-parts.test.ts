import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../../src/domain/money/arithmetic.ts";
import { partsOf } from "../../../src/domain/orders/bill.ts";
import { item, order } from "../../support/orders.ts";
import { api, put, useShop } from "../../support/shop.ts";

useShop();

const two = (a = {}, b = {}) => [item("a", "100", a), item("b", "100", b)];

async function stored(figures) {
  await put(order("1", { items: two(), ...figures }));
  const { items, shipping, unmatched } = (await api("GET", "/export/orders")).records[0].doc;
  return [items.map(({ share }) => share / 100), shipping / 100, unmatched && unmatched / 100];
}

test.for([
  ["a fee", { total: "230", fees: [{ name: "Assembly", amount: "30" }] }, [100, 100], 0],
  ["duties", { total: "224", duties: "24" }, [100, 100], 0],
  ["tax on shipping", { total: "231", shipping: "10", shipping_tax: "1", tax: "21" }, [110, 110], 11],
  ["tax that is in the prices", { total: "210", shipping: "10", shipping_tax: "1", tax: "19" }, [100, 100], 10],
  ["tax beyond the lines'", { total: "232", shipping: "10", tax: "22", items: two({ tax: "20" }) }, [120, 100], 12],
  ["an untaxed line", { total: "210", tax: "10", items: two({}, { taxable: false }) }, [110, 100], 0],
  ["a voucher before tax", { total: "198", discount: "20", items: two({ tax: "18" }, { tax: "0" }) }, [108, 90], 0],
  ["a discount with the lines'", { total: "150", discount: "50", items: two({ discount: "50" }) }, [50, 100], 0],
  ["a discount besides theirs", { total: "120", discount: "30", items: two({ discount: "50" }) }, [40, 80], 0],
  ["a discount larger than the goods", { total: "4", shipping: "10", discount: "206" }, [0, 0], 4],
  ["a cent of rounding", { total: "200.01", discount: "0", tax: "0" }, [100.01, 100], 0],
  ["a discount that is left out", { total: "180" }, [90, 90], 0],
  ["tax that is left out", { total: "220" }, [110, 110], 0],
])("an order with %s adds up", async ([, figures, shares, shipping]) => {
  expect(await stored(figures)).toEqual([shares, shipping, undefined]);
});

test.for([
  ["falls short of its lines", { total: "120", discount: "0" }, [100, 100], -80],
  ["is more than its stated tax explains", { total: "250", tax: "20" }, [110, 110], 30],
  ["is more than any tax explains", { total: "300" }, [100, 100], 100],
  ["has tax that no line bears", { total: "220", tax: "20", items: two({ tax: "0" }, { tax: "0" }) }, [100, 100], 20],
])("a total that %s is not spread over the goods", async ([, figures, shares, unmatched]) => {
  expect(await stored(figures)).toEqual([shares, 0, unmatched]);
});

test.for([
  ["on top", { total: "231", shipping: "10", shipping_tax: "1", tax: "21" }, [10, 10, 1]],
  ["in the prices", { total: "210", shipping: "10", shipping_tax: "1", tax: "19" }, [9, 9, 1]],
  ["in the prices and the shipping", { total: "210", shipping: "10", tax: "21" }, [10, 10, 1]],
  ["in one line's price", { total: "200", tax: "10", items: two({}, { taxable: false }) }, [10, 0, 0]],
  ["partly in a price", { total: "205", items: two({ included_tax: "7", tax: "5" }, { tax: "0" }) }, [12, 0, 0]],
  ["left out, and on top", { total: "220" }, [10, 10, 0]],
  ["stated as none", { total: "200", tax: "0" }, [0, 0, 0]],
  ["not spoken of", { total: "200" }, [undefined, undefined, undefined]],
])("tax that is %s is kept by line", async ([, figures, taxes]) => {
  await put(order("1", { items: two(), ...figures }));
  const { items, shipping_tax } = (await api("GET", "/export/orders")).records[0].doc;
  expect([...items.map(({ tax }) => tax), shipping_tax].map((tax) => tax && tax / 100)).toEqual(taxes);
});

test("whatever the figures, no part is negative and the parts come to the total", () => {
  const amount = fc.oneof(fc.nat(3), fc.nat(5000));
  const maybe = (value) => fc.option(value, { nil: undefined });
  const line = fc.record({
    ...{ quantity: fc.integer({ min: 1, max: 4 }), price: amount, discount: amount },
    ...{ tax: maybe(amount), taxable: fc.boolean() },
  });
  const bills = fc.record({
    ...{ total: amount, lines: fc.array(line, { minLength: 1, maxLength: 4 }), shipping: amount },
    ...{ shipping_tax: maybe(amount), duties: amount, tax: maybe(amount), discount: maybe(amount) },
  });
  fc.assert(
    fc.property(bills, (bill) => {
      const { shares, shipping, unmatched = 0 } = partsOf(bill);
      expect(Math.min(shipping, ...shares)).toBeGreaterThanOrEqual(0);
      expect(sum(shares, (share) => share) + shipping + bill.duties + unmatched).toBe(bill.total);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
