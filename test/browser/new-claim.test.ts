import { afterAll, beforeAll, expect, test } from "vitest";
import { caseWords } from "../../src/locales/console/cases.ts";
import { nextWords, TASK, newClaimWords as words } from "../../src/locales/console/new-claim.ts";
import { startShop } from "../support/harness.ts";
import { item, order, UNSHIPPED } from "../support/orders.ts";
import { follow, goBack, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;

const variant = (sku, price, size, available = true) => ({ sku, price, available, options: { size } });

beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop(), launch()]);
  const nothing = { instant_refund_limit: "0", goodwill_limit: "0", customer_daily_limit: "0", shop_daily_limit: "0" };
  const rules = [{ name: "Return postage", when: {}, then: { return_fee: "6" } }];
  await shop.api("PUT", "/policy", { ...nothing, rules, effective_from: "2000-01-01" });
  const variants = [variant("SH-M", "100", "M"), variant("SH-L", "120", "L"), variant("SH-S", "100", "S", false)];
  await shop.api("PUT", "/products", { products: [{ id: "shirt", name: "Linen shirt", variants }] });
});
afterAll(() => browser.close().then(shop.close));

const items = [
  item("s", "100", { name: "Linen shirt", sku: "SH-M", product_id: "shirt", quantity: 2 }),
  item("m", "50", { name: "Travel mug", sku: "MUG" }),
];

test.for([
  ["en", { width: 1280, height: 800 }],
  ["zh-CN", PHONE],
])("in %s, an owner with no provider and no limits finishes a first refund", async ([locale, viewport]) => {
  await shop.api("PUT", "/policy", { locale });
  const [id, unshipped] = [`1001-${locale}`, `1002-${locale}`];
  const byHand = { total: "250.00", items, rail: "manual" };
  await shop.put(order(id, byHand), order(unshipped, { ...byHand, ...UNSHIPPED }));
  const page = await newPage(browser, { delay: 60, viewport });
  const check = async (name) => expect(await faultsOf(page, locale, `new-claim-${name}`)).toEqual([]);
  const link = (text) =>
    page.getByRole("navigation", { name: words.start[locale] }).getByRole("link", { name: text[locale], exact: true });
  await signInAsOwner(page, shop);

  await page.goto(`${shop.url}/console/order?id=${id}`);
  await follow(page, link(TASK.refund));
  await page.getByRole("checkbox", { name: "Travel mug" }).check();
  await page.selectOption("#reason", "changed_mind");
  await check("items");
  await follow(page, words.review[locale]);
  expect(await goBack(page, "[document.querySelector('[name=\"pick.m\"]').checked, reason.value].join()")).toBe(
    "true,changed_mind",
  );

  await page.goto(
    `${shop.url}/console/new-claim/review?order=${id}&do=refund&after=&n.m=1&reason=changed_mind&goods=kept`,
  );
  await page.fill("#why", "A regular");
  await check("review");
  const pay = page.locator("main form button[type=submit]");
  expect(await pay.textContent()).toMatch(/¥50\.00$/);
  await Promise.all([page.waitForURL(/claims\/clm_/), pay.dblclick()]);
  await page.getByLabel(caseWords.reference[locale]).fill("BANK-1");
  await follow(page, caseWords.markPaid[locale]);
  expect(await shop.list("claims", id)).toMatchObject([
    { status: "succeeded", amount: "50.00", payouts: [{ reference: "BANK-1" }] },
  ]);

  await page.goto(`${shop.url}/console/new-claim?order=${id}&do=exchange`);
  await page.getByRole("checkbox", { name: "Linen shirt" }).check();
  await page.selectOption("#reason", "wrong_size");
  await follow(page, words.review[locale]);
  await check("exchange-incomplete");
  await page.getByLabel(words.swapFor[locale]).selectOption("SH-L");
  await follow(page, words.review[locale]);
  await follow(page, nextWords.confirm.exchange[locale]);
  expect(await shop.list("claims", id)).toContainEqual(expect.objectContaining({ to_collect: "20.00" }));

  await page.goto(`${shop.url}/console/new-claim?order=${unshipped}&do=address`);
  await page.fill("#line1", "新路 2 号");
  await page.getByLabel(words.changed[locale]).check();
  await check("address");
  await follow(page, pay);
  expect(await shop.list("claims", unshipped)).toMatchObject([{ kind: "change", status: "succeeded" }]);
});
