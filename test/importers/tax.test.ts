import { expect, test } from "vitest";
import { readFiles, saved } from "./import-fixture.ts";
import { shopifyCsv, shopifyJson, template, UNTAXED, wooJson } from "./money-fixture.ts";

const vat = (price: string) => ({ tax_lines: [{ price }] });
const named = (value: string) => ({ "Tax 1 Name": "VAT 20%", "Tax 1 Value": value, Taxes: value });
const post = (price: string, tax: string) => ({ shipping_lines: [{ price, ...vat(tax) }] });

test.for([
  [
    "Shopify's JSON, in the prices",
    shopifyJson("#1", { total_price: "132", total_tax: "22", taxes_included: true, ...post("12", "2") }, [
      "A",
      "120",
      vat("20"),
    ]),
    [20, 2],
  ],
  [
    "Shopify's JSON, on top",
    shopifyJson("#1", { total_price: "132", total_tax: "22", ...post("10", "2") }, ["A", "100", vat("20")]),
    [20, 2],
  ],
  [
    "Shopify's CSV, in the prices and the shipping",
    shopifyCsv("#1", { Shipping: "12", Total: "172", ...named("22") }, ["A", "120"], ["B", "40", UNTAXED]),
    [20, 0, 2],
  ],
  [
    "Shopify's CSV, in the prices alone",
    shopifyCsv("#1", { Shipping: "12", Total: "132", ...named("20") }, ["A", "120"]),
    [20, 0],
  ],
  ["Shopify's CSV, on top", shopifyCsv("#1", { Shipping: "10", Total: "132", ...named("22") }, ["A", "100"]), [20, 2]],
  ...[true, false].map((prices_include_tax) => [
    `WooCommerce's JSON, with prices_include_tax ${prices_include_tax}`,
    wooJson("1", { total: "132", shipping_total: "10", shipping_tax: "2", prices_include_tax }, [
      "A",
      "100",
      { total_tax: "20" },
    ]),
    [20, 2],
  ]),
  [
    "WooCommerce's JSON, after a fee below zero",
    wooJson("1", { total: "108", fee_lines: [{ total: "-10", total_tax: "-2" }] }, ["A", "100", { total_tax: "20" }]),
    [18, 0],
  ],
  ["a table with no lines", template({ total: "120", tax: "20" }, {}), [20, 0]],
  ["a table that has none", template({ total: "120" }, {}), [undefined, undefined]],
])("the tax in each line and in the shipping is kept from %s", async ([, text, taxes]) => {
  const { orders } = await readFiles([saved("orders", text)], { timeZone: "UTC" });
  const [{ items, shipping_tax, unmatched }] = orders;
  expect(unmatched).toBeUndefined();
  expect([...items.map(({ tax }) => tax), shipping_tax].map((tax) => tax && tax / 100)).toEqual(taxes);
});
