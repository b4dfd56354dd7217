import { describe, expect, test } from "vitest";
import { orderIn } from "./import-fixture.ts";
import {
  HARD_CASES,
  orderExport,
  PENDING,
  removal,
  shopifyCsv,
  shopifyJson,
  template,
  webToffee,
  wooJson,
} from "./money-fixture.ts";

describe("items keep the ids that version 0.1.0 gave them, which claims hold", () => {
  const alike: [string, string] = ["A", "9"];
  test.each([
    ["an edit", HARD_CASES["edited-json"], ["b49ecd33"]],
    ["another currency", HARD_CASES.presentment, ["f552f10c"]],
    ["a coupon", HARD_CASES.coupon, ["1de6d652"]],
    ["Tmall's payments", HARD_CASES.tmall, ["07ec3c03", "08eaf11a"]],
    [
      "the first of two alike removed",
      shopifyJson("#1", { total_price: "18", refunds: [removal(1)] }, alike, alike),
      ["93b0d4eb-2"],
    ],
    [
      "an edit in a CSV",
      shopifyCsv("#1", { Total: "18", "Outstanding Balance": "9" }, alike, [...alike, PENDING]),
      ["93b0d4eb"],
    ],
    [
      "prices with tax",
      wooJson("1", { total: "24", prices_include_tax: true }, ["A", "20", { total_tax: "4" }]),
      ["eb74f2c3"],
    ],
    ["a packed subtotal", webToffee({ order_total: "24" }, "name:A|quantity:1|total:24|sub_total:30"), ["ebbf2ba4"]],
    [
      "a line's total",
      orderExport({ "Order Total Amount": "29" }, ["A", "9.66", { Quantity: "3", "Order Line (w/o tax)": "29" }]),
      ["04479c8a"],
    ],
    [
      "a price and a total",
      template({ total: "24" }, { item_name: "A", item_price: "30", item_total: "24" }),
      ["ebbf2ba4"],
    ],
  ])("with %s", async (_, texts, ids) => {
    expect((await orderIn(texts)).items.map(({ id }) => id)).toEqual(ids);
  });
});
