import { afterAll, beforeAll, expect, test } from "vitest";
import { startShop } from "../support/harness.ts";
import { order, ZHANG } from "../support/orders.ts";
import { enterCode, follow, goBack, launch, newPage } from "./browser.ts";

let shop;
let browser;

beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
  await shop.api("PUT", "/policy", { locale: "en" });
  await shop.api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
  await shop.put(order("1"));
});

afterAll(() => Promise.all([browser?.close(), shop?.close()]));

async function signedInAt(path, options) {
  const page = await newPage(browser, options);
  await page.goto(shop.url + path);
  await enterCode(page, "owner@example.com");
  return page;
}

test.for([true, false])(
  "Back after signing out shows no shopper's details, with scripts: %s",
  async (javaScriptEnabled) => {
    const page = await signedInAt("/console/order?id=1", { javaScriptEnabled });
    expect(await page.textContent("main")).toContain(ZHANG.name);
    await follow(page, "Sign out");
    const shown = await goBack(page);
    expect(shown).not.toContain(ZHANG.name);
    expect(shown).toContain("Sign in to the staff console");
  },
);

test("nor does Back in another tab", async () => {
  const page = await signedInAt("/console/order?id=1");
  await follow(page, page.getByRole("link", { name: "Knowledge" }));
  const other = await page.context().newPage();
  await other.goto(`${shop.url}/console`);
  await follow(other, "Sign out");
  expect(await goBack(page)).toContain("Sign in to the staff console");
});

test("nor does Back once the session has been ended from elsewhere", async () => {
  await shop.api("PUT", "/staff", { email: "second@example.com", role: "owner" });
  const page = await signedInAt("/console/order?id=1");
  await follow(page, page.getByRole("link", { name: "Knowledge" }));
  await shop.api("DELETE", "/staff/owner@example.com");
  await follow(page, page.getByRole("link", { name: "Orders" }));
  await goBack(page);
  expect(await goBack(page)).toContain("Sign in to the staff console");
});
