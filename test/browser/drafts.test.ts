import { afterAll, beforeAll, expect, test } from "vitest";
import { startShop } from "../support/harness.ts";
import { LI, order } from "../support/orders.ts";
import { follow, goBack, launch, newPage, openMenu, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;

beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
  await shop.put(order("1"), order("2", { customer: LI }));
});

afterAll(() => Promise.all([browser?.close(), shop?.close()]));

const open = (page, path) => page.goto(`${shop.url}/console${path}`);
const send = (page, field) => follow(page, page.locator(`form:has(${field}) button[type=submit]`));
const kept = (page) => page.evaluate(() => JSON.stringify(localStorage));

async function ownerAt(path, { locale = "en", ...options } = {}) {
  await shop.api("PUT", "/policy", { locale });
  const page = await newPage(browser, options);
  await signInAsOwner(page, shop);
  await open(page, path);
  return page;
}

test.for([
  ["en", undefined, /session had ended/, /changed since/],
  ["zh-CN", PHONE, /登录已过期/, /已被修改/],
])("in %s, typed text outlasts everything but being sent", async ([locale, viewport, ended, changed]) => {
  const [mine, theirs] = [`Mine, in ${locale}`, `Theirs, in ${locale}`];
  const page = await ownerAt("/knowledge", { locale, viewport, delay: 40 });
  await page.fill("#faq", mine);
  await page.fill("#contact", mine);

  const cookies = await page.context().cookies();
  await page.context().clearCookies({ name: "aftercare_staff" });
  await send(page, "#faq");
  expect(new URL(page.url()).searchParams.get("next")).toBe("/console/knowledge");
  await shop.api("PUT", "/knowledge", { faq: theirs });
  await page.context().addCookies(cookies);
  await page.reload();
  expect(await page.textContent("main")).toMatch(ended);
  expect([await page.inputValue("#faq"), await page.inputValue("#contact")]).toEqual([theirs, mine]);
  expect(await page.textContent("form .kept")).toMatch(changed);
  expect(await page.textContent(".kept-text p")).toBe(mine);
  expect(await faultsOf(page, locale, "draft-clash")).toEqual([]);

  await page.locator("form .kept button").first().click();
  await openMenu(page);
  await follow(page, page.locator("nav [href='/console/rules']"));
  await open(page, "/knowledge");
  await Promise.all([page.waitForEvent("load"), page.locator("form:has(#faq) [type=submit]").dblclick()]);
  expect(await shop.api("GET", "/knowledge")).toMatchObject({ faq: mine, contact: mine });
  expect(await page.locator(".toast").count()).toBe(1);
  expect(await kept(page)).not.toContain(mine);
});

test("a refused post survives Reload and Back, stays with its record, and is gone once sent", async () => {
  const page = await ownerAt("/customer?id=c1");
  await page.fill("#amount", "plenty");
  await page.fill("#note", "For the delay");
  await send(page, "#note");
  const methods = [];
  page.on("request", (request) => methods.push(request.method()));
  await page.reload();
  expect(methods).not.toContain("POST");
  expect(await page.inputValue("#note")).toBe("For the delay");

  await open(page, `/customer?id=${LI.id}`);
  expect(await page.inputValue("#note")).toBe("");
  expect(await page.textContent("main")).not.toContain("For the delay");
  await open(page, "/customer?id=c1");
  await send(page, "#note");
  await page.fill("#amount", "5");
  const otherTab = await page.context().newPage();
  await open(otherTab, "/customer?id=c1");
  expect(await otherTab.inputValue("#amount")).toBe("5");
  await send(page, "#note");
  await expect.poll(() => otherTab.inputValue("#note")).toBe("");
  expect(await goBack(page, "document.querySelector('#note').value")).toBe("");
});

test("a reply outlasts another action on its ticket, and the ticket being closed by a colleague", async () => {
  const { ticket_id } = await shop.staff.call("create_ticket", { order_id: "1", summary: "Where is it?" });
  const page = await ownerAt(`/tickets/${ticket_id}`);
  await page.fill("#reply", "Half a thought");
  await follow(page, "Assign to me");
  expect(await page.inputValue("#reply")).toBe("Half a thought");
  await shop.api("POST", `/tickets/${ticket_id}/close`, {});
  await follow(page, page.locator("[name=move][value=reply]"));
  await page.reload();
  expect(await page.textContent(".kept")).toContain("Half a thought");
});

test("the last step of a new claim takes the first step's draft with it", async () => {
  const page = await ownerAt("/new-claim?order=2&do=return");
  await page.selectOption("#reason", "changed_mind");
  await send(page, "#reason");
  expect(await kept(page)).toContain("changed_mind");
  await send(page, "[name=seal]");
  expect(page.url()).toContain("/console/claims/");
  expect(await kept(page)).not.toContain("changed_mind");
});

test("a post that had no answer is shown, and not put back to be sent twice", async () => {
  const page = await ownerAt("/customer?id=c1");
  await page.fill("#amount", "1");
  await page.fill("#note", "Lost on the way");
  await page.route("**/customer*", (route) => route.fulfill({ status: 502, body: "Bad gateway" }), { times: 1 });
  await send(page, "#note");
  await open(page, "/customer?id=c1");
  expect(await page.inputValue("#note")).toBe("");
  expect(await page.textContent(".kept")).toMatch(/No answer came.*Lost on the way/);
});

test("nothing is left for the next person, whether or not she signs out", async () => {
  const page = await ownerAt("/knowledge");
  await page.fill("#faq", "Private thoughts");
  await follow(page, "Sign out");
  expect(await kept(page)).toBe("{}");

  await signInAsOwner(page, shop);
  await open(page, "/knowledge");
  await page.fill("#faq", "Private thoughts");
  await page.context().clearCookies();
  await shop.api("PUT", "/staff", { email: "next@example.com", role: "owner" });
  await signInAsOwner(page, shop, "next@example.com");
  await open(page, "/knowledge");
  expect((await kept(page)) + (await page.inputValue("#faq"))).not.toContain("Private thoughts");
});

test("without scripts, Back shows a refused form, and a post waits out an ended session", async () => {
  const page = await ownerAt("/customer?id=c1", { javaScriptEnabled: false });
  await page.fill("#amount", "plenty");
  await page.fill("#note", "No scripts here");
  await send(page, "#note");
  await page.fill("#amount", "2");
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await send(page, "#note");
  await page.context().addCookies(cookies);
  await follow(page, "Send again");
  expect(await page.textContent(".list")).toContain("No scripts here");

  await page.fill("#amount", "plenty");
  await page.fill("#note", "Refused");
  await send(page, "#note");
  await follow(page, page.getByRole("link", { name: "Rules" }));
  expect(await goBack(page, "document.querySelector('#note')?.value")).toBe("Refused");
});
