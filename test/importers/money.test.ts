import { describe, expect, test } from "vitest";
import { importFiles } from "../../src/cli/import/import-files.ts";
import { unseen } from "../../src/cli/import/progress.ts";
import { filesOf, orderIn, readFiles } from "./import-fixture.ts";
import {
  HARD_CASES,
  inEuros,
  orderExport,
  PENDING,
  removal,
  shopifyCsv,
  shopifyJson,
  template,
  tmall,
  UNTAXED,
  webToffee,
  wooJson,
} from "./money-fixture.ts";
import { restRefund } from "./shopify-fixture.ts";

/** Every part of the order that is not zero, each line under its sku. `paid` is left out when it is the total. */
async function figuresIn(texts: string | string[]) {
  const { items, shipping, fees = [], duties, unmatched, payments, total } = await orderIn(texts);
  const sum = (parts) => parts.reduce((all, { amount }) => all + amount, 0);
  const figures = {
    ...Object.fromEntries(items.map(({ sku, name, share }) => [sku ?? name, share])),
    ...{ shipping, fees: sum(fees), duties, unmatched, paid: sum(payments) !== total && sum(payments) },
  };
  return Object.fromEntries(
    Object.entries(figures).flatMap(([name, amount]) => (amount ? [[name, amount / 100]] : [])),
  );
}

const check = (cases: Record<string, [texts: string | string[], figures: object]>) =>
  test.each(Object.entries(cases))("%s", async (_, [texts, figures]) =>
    expect(await figuresIn(texts)).toEqual(figures),
  );

describe("Shopify's CSV", () => {
  const csv = (order, ...lines) => shopifyCsv("#1", order, ...lines);
  const taxes = (...named: [string, string][]) =>
    Object.fromEntries(
      named.flatMap(([name, value], at) => [
        [`Tax ${at + 1} Name`, name],
        [`Tax ${at + 1} Value`, value],
      ]),
    );
  const tip = { ...UNTAXED, "Lineitem name": "Tip", "Lineitem sku": "", "Lineitem fulfillment status": "not_eligible" };
  check({
    "tax that is in the prices": [
      csv({ Shipping: "10", Taxes: "10", Total: "110" }, ["A", "60"], ["B", "40", UNTAXED]),
      { A: 60, B: 40, shipping: 10 },
    ],
    "a tip has no discount and no tax": [
      csv({ Subtotal: "80", "Discount Amount": "20", Taxes: "8", Total: "93" }, ["A", "100"], ["", "5", tip]),
      { A: 88, Tip: 5 },
    ],
    "a free-shipping code": [
      csv({ Subtotal: "90", Shipping: "15", "Discount Amount": "15", Total: "90" }, ["A", "90"]),
      { A: 90 },
    ],
    "a line's own discount": [
      csv(
        { Subtotal: "80", "Discount Amount": "20", Total: "80" },
        ["A", "50", { "Lineitem discount": "20" }],
        ["B", "50"],
      ),
      { A: 30, B: 50 },
    ],
    "a rate that shows tax on shipping": [
      csv({ Shipping: "10", Taxes: "8.80", Total: "118.80", ...taxes(["State Tax 8%", "8.80"]) }, ["A", "100"]),
      { A: 108, shipping: 10.8 },
    ],
    "a rate that shows none on shipping": [
      csv({ Shipping: "10", Taxes: "8", Total: "118", ...taxes(["State Tax 8%", "8"]) }, ["A", "100"]),
      { A: 108, shipping: 10 },
    ],
    "two rates, each on its own line": [
      csv({ Taxes: "9", Total: "69", ...taxes(["VAT 20%", "8"], ["VAT 5%", "1"]) }, ["A", "40"], ["B", "20"]),
      { A: 48, B: 21 },
    ],
    "two rates that could each be on either line": [
      csv({ Taxes: "10", Total: "90", ...taxes(["VAT 20%", "8"], ["VAT 5%", "2"]) }, ["A", "40"], ["B", "40"]),
      { A: 40, B: 40, unmatched: 10 },
    ],
    "tax on duties": [
      csv({ Duties: "10", Taxes: "22", Total: "132", ...taxes(["VAT 20%", "22"]) }, ["A", "100"]),
      { A: 120, duties: 12 },
    ],
    "an edit, with tax and a discount": [
      csv(
        { "Discount Amount": "10", Taxes: "9", Total: "99", "Outstanding Balance": "39.60" },
        ["A", "40", PENDING],
        ["B", "60"],
      ),
      { B: 59.4 },
    ],
    "an edit that the total already shows": [csv({ Total: "60" }, ["A", "40", PENDING], ["B", "60"]), { B: 60 }],
    "an edit that does not show which line went": [
      csv(
        { "Fulfillment Status": "unfulfilled", Total: "80", "Outstanding Balance": "40" },
        ["A", "40", PENDING],
        ["B", "40", PENDING],
      ),
      { A: 40, B: 40, unmatched: -40 },
    ],
    "a balance that is really owed": [
      csv(
        { "Financial Status": "partially_paid", Total: "100", "Outstanding Balance": "40" },
        ["A", "40", PENDING],
        ["B", "60"],
      ),
      { A: 40, B: 60, paid: 60 },
    ],
  });
});

describe("Shopify's JSON", () => {
  const json = (fields, ...lines) => shopifyJson("#1", fields, ...lines);
  const gone = { current_quantity: 0 };
  const refunded = (amount: string, ...earlier) => ({
    financial_status: "partially_refunded",
    refunds: [...earlier, restRefund(amount)],
  });
  check({
    "tax on the order alone": [
      json({ total_price: "106", total_tax: "6" }, ["A", "60"], ["B", "40", { taxable: false }]),
      { A: 66, B: 40 },
    ],
    "a free-shipping code": [
      json(
        {
          total_price: "60",
          total_discounts: "7",
          shipping_lines: [{ price: "7", discounted_price: "7", discount_allocations: [{ amount: "7" }] }],
        },
        ["A", "60"],
      ),
      { A: 60 },
    ],
    "an edit that is known only by current_quantity": [
      json({ total_price: "100", current_total_price: "60" }, ["A", "40", gone], ["B", "60"]),
      { B: 60 },
    ],
    "an edit that is known only by the current total": [
      json({ total_price: "100", current_total_price: "60" }, ["A", "40"], ["B", "60"]),
      { A: 40, B: 60, unmatched: -40 },
    ],
    "an edit that left a balance on a paid order": [
      json({ total_price: "100", total_outstanding: "40", refunds: [removal(1)] }, ["A", "40"], ["B", "60"]),
      { B: 60 },
    ],
    "an edit whose difference the shop still owes": [
      json({ total_price: "100", total_outstanding: "-40", refunds: [removal(1)] }, ["A", "40"], ["B", "60"]),
      { B: 60, paid: 100 },
    ],
    "an edit whose difference was refunded": [
      json({ total_price: "140", ...refunded("20", removal(1)) }, ["A", "80", gone], ["B", "60"]),
      { B: 60, paid: 80 },
    ],
    "goodwill after an even edit": [
      json({ total_price: "120", ...refunded("20", removal(1)) }, ["A", "60", gone], ["B", "60"]),
      { B: 60 },
    ],
    "a refunded line is not an edit": [
      json(
        { total_price: "100", current_total_price: "60", refunds: [{ ...removal(1), ...restRefund("40") }] },
        ["A", "40", gone],
        ["B", "60"],
      ),
      { A: 40, B: 60 },
    ],
    "a cancellation is not an edit": [
      json(
        { total_price: "40", current_total_price: "0", cancelled_at: "2026-04-01T00:00:00Z", refunds: [removal(1)] },
        ["A", "40", gone],
      ),
      { A: 40 },
    ],
  });

  test("a refund is in the buyer's currency, and a figure that is not given in it rejects the order", async () => {
    const paid = { presentment_currency: "EUR", ...inEuros("total_price", "50", "46") };
    const refunds = [{ transactions: [{ kind: "refund", status: "success", amount: "9.20", currency: "EUR" }] }];
    expect(await orderIn(json({ ...paid, refunds }, ["A", "50", inEuros("price", "50", "46")]))).toMatchObject({
      ...{ currency: "EUR", total: 4600, refunded: 920 },
    });
    expect((await readFiles(filesOf(json(paid, ["A", "50"])))).rejected).toMatchObject([
      { cause: expect.stringContaining("price_set") },
    ]);
  });

  test.each([
    ["in_transit", true],
    ["label_printed", true],
    ["failure", true],
    ["delivered", undefined],
    [null, undefined],
  ])("a parcel that is %s", async (shipment_status, inTransit) => {
    const { shipments } = await orderIn(json({ total_price: "5", fulfillments: [{ shipment_status }] }, ["A", "5"]));
    expect(shipments.map(({ in_transit }) => in_transit)).toEqual([inTransit]);
  });
});

describe("WooCommerce", () => {
  const json = (fields, ...lines) => wooJson("1", fields, ...lines);
  check({
    "a fee below zero": [
      json(
        { total: "202.50", fee_lines: [{ total: "-20", total_tax: "-2.50" }] },
        ["A", "100", { total_tax: "20" }],
        ["B", "100", { total_tax: "5" }],
      ),
      { A: 108, B: 94.5 },
    ],
    "parts with more decimals than the currency": [
      json({ total: "10.00" }, ["A", "8.403361", { total_tax: "1.596639" }]),
      { A: 10 },
    ],
    "a cent lost to rounding": [json({ total: "20.01" }, ["A", "16.81", { total_tax: "3.19" }]), { A: 20.01 }],
    "a gift card that paid for everything": [
      json({ total: "0", pw_gift_cards_redeemed: [{ number: "1234", amount: "30" }] }, ["A", "30"]),
      { A: 30 },
    ],
    "a gift card that the file does not name": [json({ total: "3" }, ["A", "30"]), { A: 30, unmatched: -27 }],
    "WebToffee's fee and taxes": [
      webToffee(
        {
          order_total: "90.60",
          shipping_total: "8",
          shipping_tax_total: "1.60",
          fee_total: "10",
          fee_tax_total: "2",
          tax_total: "12.60",
        },
        "name:A|quantity:1|total:40|tax:8",
        "name:B|quantity:1|total:20|tax:1",
      ),
      { A: 48, B: 21, shipping: 9.6, fees: 12 },
    ],
    "WebToffee's coupon and measure": [
      webToffee(
        { order_total: "39", discount_total: "6" },
        "name:A|quantity:1|total:24|sub_total:30",
        "name:B|quantity:0.75|total:15",
      ),
      { A: 24, "B × 0.75": 15 },
    ],
    "Advanced Order Export's fee and taxes": [
      orderExport(
        {
          ...{ "Order Total Amount": "90.60", "Order Shipping Amount": "8", "Order Shipping Tax Amount": "1.60" },
          ...{ "Order Shipping + Tax Amount": "9.60", "Order Total Fee": "10", "Order Total Tax Amount": "12.60" },
        },
        ["A", "40", { "Order Line Tax": "8" }],
        ["B", "20", { "Order Line Tax": "1" }],
      ),
      { A: 48, B: 21, shipping: 9.6, fees: 12 },
    ],
    "Advanced Order Export's costs are after coupons": [
      orderExport({ "Order Total Amount": "54", "Cart Discount Amount": "6" }, ["A", "24"], ["B", "30"]),
      { A: 24, B: 30 },
    ],
    "a gift card that a table does not name": [
      orderExport({ "Order Total Amount": "3" }, ["A", "30"]),
      { A: 30, unmatched: -27 },
    ],
    "a quantity that is less its refunds": [
      orderExport({ "Order Total Amount": "60", "Order Total Tax Amount": "0" }, [
        "A",
        "30",
        { "Order Line (w/o tax)": "60" },
      ]),
      { A: 30, unmatched: 30 },
    ],
  });

  test.each([
    [
      "JSON",
      json({ total: "24", prices_include_tax: true }, [
        "A",
        "20",
        { total_tax: "4", subtotal: "25", subtotal_tax: "5" },
      ]),
    ],
    ["WebToffee", webToffee({ order_total: "24" }, "name:A|quantity:1|total:24|sub_total:30")],
    ["Advanced Order Export", orderExport({ "Order Total Amount": "24", "Cart Discount Amount": "6" }, ["A", "24"])],
    ["the template", template({ total: "24" }, { item_name: "A", item_price: "30", item_total: "24" })],
  ])("in %s a discounted line keeps the catalogue's price", async (_, text) => {
    expect((await orderIn(text)).items).toMatchObject([{ unit_price: 3000, share: 2400 }]);
  });
});

describe("Tmall and the template", () => {
  check({
    "a line's payment that includes the postage": [
      tmall("1", { 总金额: "68", 买家应付邮费: "8" }, ["A", "80", "60", "68"]),
      { A: 60, shipping: 8 },
    ],
    "a line's payment that is less its refund": [
      tmall(
        "1",
        { 总金额: "130", 买家实付金额: "80", 退款金额: "50" },
        ["A", "80", "80", "80"],
        ["B", "80", "50", "0"],
      ),
      { A: 80, B: 50 },
    ],
    "lines that do not come to the total": [
      tmall("1", { 总金额: "120" }, ["A", "80", "80", "80"], ["B", "80", "50", "50"]),
      { A: 80, B: 50, unmatched: -10 },
    ],
    "every charge": [
      template(
        { total: "129", shipping: "10", shipping_tax: "1", tax: "7", fee: "3", duties: "9" },
        { item_name: "A", item_price: "60", item_taxable: "yes" },
        { item_name: "B", item_price: "40", item_taxable: "no" },
      ),
      { A: 66, B: 40, shipping: 11, fees: 3, duties: 9 },
    ],
    "charges on an order with no prices": [
      template({ total: "63", shipping: "10", shipping_tax: "1", fee: "2" }, { item_name: "A" }),
      { A: 50, shipping: 11, fees: 2 },
    ],
    "an empty discount is none": [
      template({ total: "90", discount: "" }, { item_name: "A", item_price: "100" }),
      { A: 100, unmatched: -10 },
    ],
  });

  test("a parcel can be said to be on its way", async () => {
    expect(await orderIn(template({ total: "5", status: "运输中" }, { item_name: "A" }))).toMatchObject({
      status: "shipped",
      shipments: [{ in_transit: true }],
    });
  });
});

test("the summary names each order that does not add up, and why", async () => {
  const files = filesOf([...HARD_CASES.fee, ...HARD_CASES["lost-line"]]);
  expect(await importFiles(undefined, files, {}, unseen)).toMatchObject({
    orders: 2,
    rejected: [],
    unmatched: [{ row: 1, order: "lost-line", cause: "its total, 90.00, is 20.00 more than its parts (goods 70.00)." }],
  });
});
