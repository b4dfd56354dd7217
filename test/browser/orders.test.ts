import { beforeAll, expect, test } from "vitest";
import { sumWords } from "../../src/locales/console/orders.ts";
import { startShop } from "../support/harness.ts";
import { daysAgo, deliveredDaysAgo, item, order, units } from "../support/orders.ts";
import { follow, goBack, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;
beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
  return () => browser.close().then(shop.close);
});

const CALLS = [
  {
    locale: "en",
    id: "1042",
    customer: { name: "Renée O'Connor", email: "renee@example.com", phone: "+14155552671" },
    address: { name: "Sam Weiß", line1: "12 Harbour Street", city: "San Francisco", postal_code: "94107" },
    goods: ["Linen shirt", "Stoneware mug", "Gift wrap", "Scuffed"],
    said: "It is a birthday present, so please leave the receipt out",
    typed: "renee oconnor ending in 2671",
  },
  {
    locale: "zh-CN",
    viewport: PHONE,
    id: "2042",
    customer: { name: "欧阳娜娜", email: "nana@example.com", phone: "+8613800138000" },
    address: { name: "张三", line1: "示例路 1 号", city: "杭州", postal_code: "310000" },
    goods: ["亚麻衬衫", "粗陶马克杯", "礼品包装", "有磨损"],
    said: "是生日礼物，请不要放小票",
    typed: "欧阳女士 尾号8000",
  },
];

async function stock({ id, customer, address, goods: [shirt, mug, wrap, scuffed], said }) {
  const variants = ["M", "L"].map((size) => ({ sku: `${id}-${size}`, options: { size }, price: "1200" }));
  await shop.api("PUT", "/products", { products: [{ id, name: shirt, variants }] });
  const items = [
    ...variants.map(({ sku }) => item(sku, "1200", { sku, name: shirt, discount: "120", tax: "108" })),
    item("mug", "90", { name: mug, quantity: 2, tax: "18" }),
  ];
  const parcel = deliveredDaysAgo(1, {
    carrier: "DHL",
    tracking_number: `JD${id}00`,
    items: variants.flatMap(({ sku }) => units(sku)),
  });
  const bill = { total: "2589.00", shipping: "10", fees: [{ name: wrap, amount: "5" }], refunds: [{ amount: "10" }] };
  await shop.put(
    order(id, {
      ...bill,
      items,
      customer,
      shipping_address: address,
      status: "shipped",
      shipments: [parcel],
      note: said,
    }),
    order(`${id}-A`, {
      customer,
      shipping_address: undefined,
      items: [item("1", "299", { name: mug })],
      placed_at: daysAgo(40),
    }),
  );
  await shop.staff.call("request_return", { order_id: `${id}-A`, items: units("1"), reason: "defective" });
  const { claim_id } = await shop.staff.call("request_return", { order_id: id, items: units(`${id}-M`) });
  await shop.api("POST", `/claims/${claim_id}/approve`, { pay: "on_receipt" });
  await shop.api("POST", `/claims/${claim_id}/receive`, { deduction: { amount: "50", reason: scuffed } });
}

test.for(CALLS)("in $locale, staff find a caller's order by name and phone ending, and read it", async (call) => {
  const { locale, viewport, id, typed, said } = call;
  await shop.api("PUT", "/policy", { locale });
  await stock(call);
  const page = await newPage(browser, { delay: 100, viewport });
  await signInAsOwner(page, shop);

  await page.fill("#find", typed);
  await Promise.all([page.waitForEvent("load"), page.press("#find", "Enter")]);
  expect(await page.locator(".found a").allTextContents()).toEqual([id, `${id}-A`]);
  expect(await faultsOf(page, locale, "search")).toEqual([]);

  await follow(page, page.locator(".found li").first());
  const figure = (words) => page.locator(`tr:has(th:text("${words[locale]}")) td`).last().textContent();
  expect([await figure(sumWords.total), await figure(sumWords.refundable)]).toEqual(["¥2589.00", "¥1391.00"]);
  expect(await page.locator("main q").allTextContents()).toContain(said);
  expect(await faultsOf(page, locale, "order-sums")).toEqual([]);
  expect(await goBack(page, "document.querySelector('main input[name=q]').value")).toBe(typed);
});
