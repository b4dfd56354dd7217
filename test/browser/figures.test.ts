import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { COLUMN, exportWords } from "../../src/locales/console/export.ts";
import { overviewWords as words } from "../../src/locales/console/overview.ts";
import { startShop } from "../support/harness.ts";
import { daysAgo, item, order, units } from "../support/orders.ts";
import { follow, goBack, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;

const goods = () => [
  item("shirt", "120", { name: "纯棉衬衫 - M", quantity: 4, tax: "48" }),
  item("lamp", "300", { name: "Brass reading lamp with a linen shade", category: "Lamps", tax: "30" }),
];

beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
  const rules = [{ name: "Lamps", when: { categories: ["lamps"] }, then: { restocking_fee_percent: 10 } }];
  await shop.api("PUT", "/policy", { rules, statutory_rights: "none", effective_from: "2000-01-01" });
  const figures = () => ({ total: "780", tax: "78", items: goods() });
  await shop.put(order("00123", figures()), order("2", figures()), order("3", { ...figures(), currency: "CHF" }));
  const refund = (order_id, id, amount, rest) =>
    shop.staff.call("process_refund", { order_id, items: units(id), amount, ...rest });
  await refund("00123", "shirt", 120, { reason: "wrong_size" });
  await refund("00123", "lamp", 270);
  await refund("2", "shirt", 120, { refund_to: "store_credit" });
  const { claim_id } = await refund("3", "shirt", 120, { reason: "defective" });
  await shop.api("POST", `/claims/${claim_id}/approve`, { keep_goods: true });
});

afterAll(() => browser.close().then(shop.close));

const wordsOf = async (locator) => (await locator.allTextContents()).map((text) => text.replace(/\s/g, " "));

test.for([
  ["en", undefined],
  ["zh-CN", PHONE],
])("in %s, an owner reads the figures and downloads the same refunds", async ([locale, viewport]) => {
  await shop.api("PUT", "/policy", { locale });
  const page = await newPage(browser, { delay: 100, viewport });
  const check = async (name) => expect(await faultsOf(page, locale, name)).toEqual([]);
  const link = (name) => page.locator("main").getByRole("link", { name, exact: true });
  const card = (title) => page.locator("section", { has: page.getByRole("heading", { name: title[locale] }) });
  await signInAsOwner(page, shop);

  await page.goto(`${shop.url}/console/overview`);
  const tiles = await wordsOf(page.locator("dd.figure-large"));
  expect(tiles.slice(0, 5)).toEqual(["CNY 510.00", "CHF 120.00", "CNY 150.00", "CHF 0.00", "75%"]);
  expect(await wordsOf(card(words.returns).locator("tbody td"))).toEqual(["12", "3", "25%", "3", "1", "33%"]);
  await check("overview");
  await follow(page, link("CHF"));
  expect(await wordsOf(card(words.byReason).locator(".money"))).toEqual(["CHF 120.00"]);

  await follow(page, link(exportWords.title[locale]));
  await page.fill("#to", daysAgo(60).slice(0, 10));
  await follow(page, exportWords.download[locale]);
  expect(await page.getByRole("alert").textContent()).toBe(exportWords.backwards[locale]);
  await goBack(page);
  await page.fill("#to", daysAgo(-2).slice(0, 10));
  await follow(page, exportWords.show[locale]);
  await check("export");

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: exportWords.download[locale] }).click(),
  ]);
  const bytes = await readFile(await file.path());
  expect([file.suggestedFilename(), bytes.toString("hex", 0, 3)]).toEqual([expect.stringMatching(/\.csv$/), "efbbbf"]);
  const cellsOf = (row) => ["order", "currency", "fees", "refunded", "tax"].map((name) => row[COLUMN[name][locale]]);
  expect(parse(bytes, { bom: true, columns: true }).map(cellsOf).toSorted()).toEqual([
    ["'00123", "CNY", "0.00", "120.00", "12.00"],
    ["'00123", "CNY", "30.00", "270.00", "30.00"],
    ["2", "CNY", "0.00", "120.00", "12.00"],
    ["3", "CHF", "0.00", "120.00", "12.00"],
  ]);
});
