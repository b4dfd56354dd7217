import { expect, onTestFinished, test } from "vitest";
import { startShop } from "../support/harness.ts";
import { follow, launch, newPage, signInAsOwner } from "./browser.ts";
import { makeBusy } from "./busy-shop.ts";
import { faultsOf } from "./looks.ts";

const SECTIONS = [
  "",
  "shipments",
  "goods",
  "orders",
  "tickets",
  "replies",
  "overview",
  "export",
  "import",
  "policy",
  "rules",
  "knowledge",
  "access",
  "connections",
  "connections/shopify",
  "start",
  "mailbox",
];

const SHOPS = {
  "zh-CN": {},
  en: {
    preset: "eu",
    shop_name: "Oak & Ash",
    return_address: "9 Example Road, Dublin",
    instant_refund_limit: "500",
    goodwill_limit: "50",
  },
};

test.for(Object.keys(SHOPS))(
  "every page in %s, empty and full, is accessible, fits its screen and loads nothing from elsewhere",
  async (locale) => {
    const shop = await startShop({ AFTERCARE_SANDBOX: "1" });
    const browser = await launch();
    onTestFinished(() => browser.close().then(shop.close));
    await shop.api("PUT", "/policy", { ...SHOPS[locale], customer_daily_limit: "1000", shop_daily_limit: "2000" });
    const page = await newPage(browser, { locale });
    const faults = [];
    page.on("request", (request) => request.url().startsWith(shop.url) || faults.push(`loads ${request.url()}`));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));

    const check = async (name) => faults.push(...(await faultsOf(page, locale, name)));
    async function visit(name, path) {
      expect((await page.goto(shop.url + path)).status(), name).toBe(200);
      await check(name);
    }
    const visitAll = async (state) => {
      for (const section of SECTIONS)
        await visit(`${state}-${section.replace("/", "-") || "inbox"}`, `/console/${section}`.replace(/\/$/, ""));
    };

    await visit("setup", "/setup");
    await signInAsOwner(page, shop);
    await visitAll("empty");
    const details = await makeBusy(shop, locale);
    await shop.api("PUT", "/staff", { email: "agent@example.com", role: "agent" });
    await visitAll("full");
    for (const [name, path] of Object.entries(details)) await visit(`full-${name}`, path);

    await page.goto(shop.url + details.receipt);
    await page.selectOption("#item0_0", "damaged");
    await follow(page, page.locator("[value=last_parcel]"));
    await check("full-receipt-warning");

    await page.goto(`${shop.url}/console/policy`);
    await page.fill("#goodwill_limit", "plenty");
    await follow(page, page.locator("form:has(#goodwill_limit) button"));
    await check("full-policy-error");
    await page.fill("#goodwill_limit", "10");
    await follow(page, page.locator("form:has(#goodwill_limit) button"));
    await check("full-policy-review");
    await page.fill("#currency", "GBP");
    await follow(page, page.locator("#review button"));
    await check("full-policy-currency");

    await page.goto(`${shop.url}/console/knowledge`);
    await shop.api("PUT", "/knowledge", { faq: "## Gift wrapping\nYes.", contact: "help@example.com" });
    await page.fill("#faq", "## Invoices\nOn request.");
    await follow(page, page.locator("form:has(#faq) button"));
    await check("full-knowledge-clash");

    await shop.api("PUT", "/staff", { email: "leaver@example.com", role: "owner" });
    const leaver = await newPage(browser);
    await signInAsOwner(leaver, shop, "leaver@example.com");
    for (const [name, role] of Object.entries({ Warehouse: "admin", "Help desk": "staff" })) {
      await leaver.goto(`${shop.url}/console/access`);
      await leaver.fill("#name", name);
      await leaver.selectOption("#key-role", role);
      await follow(leaver, leaver.locator("form:has(#name) button"));
    }
    await page.goto(`${shop.url}/console/access`);
    await follow(page, page.locator('form:has([value="leaver@example.com"]):has([name=role][value=none]) button'));
    await page.getByLabel("Warehouse").check();
    await check("full-access-removal");
    await follow(page, page.locator("button.danger"));
    await check("full-access-taken-over");
    expect((await shop.api("GET", "/keys?ends_with=owner@example.com")).keys).toMatchObject([{ name: "Warehouse" }]);

    const client = JSON.stringify({ redirect_uris: ["https://host.example/callback"] });
    const { client_id } = await (await fetch(`${shop.url}/oauth/register`, { method: "POST", body: client })).json();
    await page.goto(
      `${shop.url}/authorize?${new URLSearchParams({ client_id, redirect_uri: "https://host.example/callback" })}`,
    );
    await check("authorize-error");
    await page.context().clearCookies();
    await visit("sign-in", "/console");
    expect(faults).toEqual([]);
  },
);
