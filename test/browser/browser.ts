import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect } from "vitest";

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return found;
}

/** Playwright turns off the cache that brings a page back as it was left. People's browsers have it on. */
export const launch = (options = {}) =>
  chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    ...options,
  });

/** `delay` holds up each of the page's requests by so many milliseconds. */
export async function newPage(browser, { delay = 0, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  if (delay) {
    const browserSide = await context.newCDPSession(page);
    await browserSide.send("Network.enable");
    const conditions = { offline: false, latency: delay, downloadThroughput: -1, uploadThroughput: -1 };
    await browserSide.send("Network.emulateNetworkConditions", conditions);
  }
  return page;
}

/**
 * Presses Back, and gives the value of `expression` on the page that comes. Playwright loses track of a page that
 * comes out of the cache, so this asks the browser itself, and `page` is of use again only after a `goto`.
 */
export async function goBack(page, expression = "document.body.textContent") {
  const browserSide = await page.context().newCDPSession(page);
  const read = async (expression) =>
    (await browserSide.send("Runtime.evaluate", { expression }).catch(() => undefined))?.result.value;
  const { currentIndex, entries } = await browserSide.send("Page.getNavigationHistory");
  await browserSide.send("Page.navigateToHistoryEntry", { entryId: entries[currentIndex - 1].id });
  const place = async () => (await browserSide.send("Page.getNavigationHistory").catch(() => undefined))?.currentIndex;
  await expect.poll(place, { timeout: 20_000 }).toBe(currentIndex - 1);
  await expect.poll(() => read("document.readyState"), { timeout: 20_000 }).toBe("complete");
  return read(expression);
}

/** On a phone, this shows the sections that have no tab, the other language and signing out. */
export async function openMenu(page) {
  const more = page.locator("[popovertarget=menu]");
  if (await more.isVisible()) await more.click();
}

/** Clicks something that leads to another page, and waits for that page. */
export async function follow(page, target) {
  await Promise.all([
    page.waitForEvent("load"),
    (typeof target === "string" ? page.getByRole("button", { name: target, exact: true }) : target).click(),
  ]);
}

/** Fills in the two forms of a one-time code, with the code that the sandbox shows. */
export async function enterCode(page, contact) {
  await page.fill("#contact", contact);
  await follow(page, page.locator("form:has(#contact) button"));
  await page.fill("#code", await page.textContent("#sandbox-code"));
  await follow(page, page.locator("form:has(#code) button"));
}

export async function signInAsShopper(page, url, contact) {
  await page.goto(`${url}/returns/sign-in`);
  await enterCode(page, contact);
}

export async function signInAsOwner(page, { url, adminKey }, email = "owner@example.com") {
  await page.goto(`${url}/setup`);
  await page.fill("#email", email);
  await page.fill("#admin_key", adminKey);
  await follow(page, page.locator("button"));
}
