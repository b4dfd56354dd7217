import { describe, expect, test } from "vitest";
import { ordersIn, read, readFiles, saved } from "./import-fixture.ts";
import { csv, head, restOrder, restRefund } from "./shopify-fixture.ts";

const ordersOf = (value: unknown) => ordersIn(JSON.stringify(value), {}, "orders.json");

describe("Shopify's JSON", () => {
  test("gives the order that the CSV gives, in any envelope", async () => {
    const [fromCsv] = await ordersIn(csv([head("#1001")]));
    const { id, source, status, total, shipping, payments, placed_at } = fromCsv ?? {};
    // This CSV has no column for tax.
    const items = fromCsv.items.map((item) => ({ ...item, tax: 0 }));
    const order = restOrder("#1001");
    for (const value of [order, { order }, { orders: [order] }]) {
      expect(await ordersOf(value)).toMatchObject([
        { id, source, status, items, total, shipping, payments, placed_at },
      ]);
    }
  });

  test("counts only refunds and parcels that succeeded", async () => {
    const refunds = [restRefund("10.00"), restRefund("7.00", "failure"), { id: 78, transactions: [] }];
    const order = restOrder("#1", { refunds, fulfillment_status: null, fulfillments: [{ status: "failure" }] });
    expect(await ordersOf(order)).toMatchObject([{ status: "paid", refunded: 1000, shipments: [] }]);
  });

  test("rejects a refund in another currency", async () => {
    const text = JSON.stringify(restOrder("#1", { currency: "EUR", refunds: [restRefund("10.00")] }));
    expect((await read(text)).rejected).toMatchObject([{ order: "1", cause: expect.stringContaining("USD") }]);
  });

  test("does not hide a refund that a CSV in the same command shows", async () => {
    const files = [
      saved("a.json", JSON.stringify(restOrder("#1"))),
      saved("a.csv", csv([head("#1", { "Refunded Amount": "10.00" })])),
    ];
    for (const order of [files, files.toReversed()]) {
      expect((await readFiles(order)).orders).toMatchObject([{ refunded: 1000 }]);
    }
  });
});

test("WooCommerce's JSON is read in UTC, with its negative refunds, and completed is not delivered", async () => {
  const order = {
    id: 7,
    number: "W-7",
    status: "completed",
    currency: "USD",
    total: "39.00",
    customer_id: 0,
    date_created: "2026-03-21T16:16:00",
    date_created_gmt: "2026-03-21T19:16:00",
    date_paid: null,
    billing: { email: "jane@example.com", phone: "", country: "US" },
    shipping: { phone: "+16175550142" },
    line_items: [{ name: "Mug &ndash; blue", quantity: 3, total: "29.00", price: 9.666666666666666 }],
    refunds: [{ id: 8, total: "-10.00" }],
  };
  const owed = { ...order, number: "W-8", status: "processing", payment_method: "cod", refunds: [] };
  expect(await ordersOf({ data: [order, owed] })).toMatchObject([
    {
      id: "W-7",
      status: "shipped",
      placed_at: Date.parse("2026-03-21T19:16:00Z"),
      refunded: 1000,
      customer: { id: undefined, email: "jane@example.com", phone: undefined },
      items: [{ name: "Mug – blue", quantity: 3 }],
      payments: [{ rail: "manual", amount: 3900 }],
    },
    { status: "unpaid", payments: [] },
  ]);
});

describe("our own JSON", () => {
  const order = (id: string) =>
    `{"id":${id},"status":"paid","currency":"CNY","placed_at":"2026-03-01T09:30:00+08:00","total":299,` +
    `"items":[{"id":1,"name":"耳机","quantity":1,"unit_price":"299.00"}],` +
    `"payments":[{"id":"p","rail":"stripe","reference":"pi_1","amount":"299.00"}]}`;

  test("keeps its rail, and every digit of an id that is a number", async () => {
    expect(await ordersIn(`{"orders":[${order("35150000000000001")}]}`, {}, "orders.json")).toMatchObject([
      { id: "35150000000000001", total: 29900, payments: [{ rail: "stripe" }] },
    ]);
  });

  test("as lines loses only the line that is bad", async () => {
    const text = [
      order("1"),
      "",
      '{"id":',
      order("3").replace("{", '{"record":"orders",'),
      order("2.26179E+12"),
      order("2"),
    ].join("\r\n");
    expect(await read(text, {}, "orders.jsonl")).toMatchObject({
      orders: [{ id: "1" }, { id: "2" }],
      rejected: [
        { row: 3, cause: expect.stringContaining("not valid JSON") },
        { row: 4, cause: expect.stringContaining("aftercare export") },
        { row: 5, cause: expect.stringContaining("lost digits") },
      ],
    });
  });
});
