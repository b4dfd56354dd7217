import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../fakes/server.ts";
import { startShop } from "../support/harness.ts";
import { newHost } from "../support/oauth.ts";
import { follow, goBack, launch, newPage } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

const OWNER = "owner@example.com";

let shop;
let browser;
let app;

beforeAll(async () => {
  [shop, browser, app] = await Promise.all([
    startShop({ AFTERCARE_SANDBOX: "1" }),
    launch(),
    serve(() => ({ body: "Back at the host" })),
  ]);
  await shop.api("PUT", "/staff", { email: OWNER, role: "owner" });
});

afterAll(() => Promise.all([browser?.close(), app?.close(), shop?.close()]));

/** The shop speaks the other language, so that each page has to follow the person. */
const PEOPLE = [
  { locale: "en", shops: "zh-CN", viewport: { width: 1280, height: 800 } },
  { locale: "zh-CN", shops: "en", viewport: PHONE },
];

const hostHere = () => newHost(shop.url, fetch, { client: { redirect_uris: [`${app.url}/callback`] } });

/** The second click comes once the server has answered the first, and before that answer reaches the browser. */
async function clickTwice(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const click = () => page.mouse.click(x + width / 2, y + height / 2);
  const answered = Promise.withResolvers();
  const keepBack = async ({ requestId, request }) => {
    if (request.method === "POST") return answered.resolve();
    await browserSide.send("Fetch.continueRequest", { requestId });
  };
  const browserSide = await page.context().newCDPSession(page);
  browserSide.on("Fetch.requestPaused", keepBack);
  await browserSide.send("Fetch.enable", { patterns: [{ requestStage: "Response", resourceType: "Document" }] });
  await click();
  await answered.promise;
  browserSide.off("Fetch.requestPaused", keepBack);
  let posts = 1;
  browserSide.on("Fetch.requestPaused", ({ requestId, request }) => {
    if (request.method === "POST") posts++;
    browserSide.send("Fetch.continueRequest", { requestId });
  });
  await Promise.all([page.waitForEvent("load"), click()]);
  await browserSide.detach();
  expect(posts).toBe(2);
}

test.for(PEOPLE)("without scripts, a double click or a reload is harmless at each step, in $locale", async (person) => {
  const { locale, viewport } = person;
  const page = await newPage(browser, { locale, viewport, javaScriptEnabled: false });
  const before = (await shop.api("GET", "/connections")).connections.length;
  const host = await hostHere();
  for (const start of [host.url, `${shop.url}/console/access`]) {
    await page.goto(start);
    await page.fill("#contact", OWNER);
    await follow(page, page.locator("form:has(#contact) button"));
    await page.reload();
    await page.fill("#code", await page.textContent("#sandbox-code"));
    await clickTwice(page, "form:has(#code) button");
    if (start !== host.url) break;
    await page.reload();
    await clickTwice(page, "[value=approve]");
    expect(await host.collect(page.url())).toMatchObject({ scope: "read write" });
  }
  expect(page.url()).toBe(`${shop.url}/console/access`);
  expect((await shop.api("GET", "/connections")).connections).toHaveLength(before + 1);
});

test.for(PEOPLE)("an owner gets in, connects an assistant and manages access, in $locale", async (person) => {
  const { locale, shops, viewport } = person;
  await shop.api("PUT", "/policy", { locale: shops });
  const page = await newPage(browser, { locale, viewport, delay: 50 });
  const faults = [];
  const check = async (name) => faults.push(...(await faultsOf(page, locale, name)));

  const host = await hostHere();
  await page.goto(host.url);
  await check("authorize");
  await page.fill("#contact", OWNER);
  await follow(page, page.locator("form:has(#contact) button"));
  const code = await page.textContent("#sandbox-code");
  await page.fill("#code", "wrong");
  await follow(page, page.locator("form:has(#code) button"));
  await check("wrong-code");
  expect((await page.reload()).request().method()).toBe("GET");
  await page.fill("#code", code);
  await follow(page, page.locator("form:has(#code) button"));
  await check("consent");
  await Promise.all([page.waitForURL(`${app.url}/**`), page.locator("[value=approve]").dblclick()]);
  await host.collect(page.url());
  expect([await goBack(page, "location.pathname"), await goBack(page, "location.pathname")]).toEqual([
    "/authorize",
    "/authorize",
  ]);

  await page.goto(`${shop.url}/console/access?from=mail`);
  for (const language of [shops, locale]) await follow(page, page.locator(`a[hreflang=${language}]`));
  await follow(page, page.locator('a[href^="/setup"]'));
  for (const email of ["onwer@example.com", OWNER]) {
    await page.fill("#email", email);
    await page.fill("#admin_key", shop.adminKey);
    await follow(page, page.locator("button"));
    if (email !== OWNER) await check("not-an-owner");
  }
  expect(page.url()).toBe(`${shop.url}/console/access?from=mail`);

  const staff = async () => (await shop.api("GET", "/staff")).staff.map(({ email }) => email);
  await page.fill("#email", "bea@example.com");
  await follow(page, page.locator("form:has(#email) button"));
  await check("access");
  const remove = () => follow(page, page.locator('form:has([value="bea@example.com"]):has([value=none]) button'));
  await remove();
  await check("remove");
  await follow(page, page.locator(".confirm a"));
  expect(await staff()).toEqual([OWNER, "bea@example.com"]);
  await remove();
  await follow(page, page.locator(".confirm button"));
  expect(await staff()).toEqual([OWNER]);

  const [{ id }] = (await shop.api("GET", "/connections")).connections;
  await follow(page, page.locator(`form:has([value=${id}]) button`));
  await check("disconnect");
  await follow(page, page.locator(".confirm button"));
  expect(JSON.stringify(await shop.api("GET", "/connections"))).not.toContain(id);
  expect(faults).toEqual([]);
});
