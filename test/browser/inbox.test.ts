import { afterAll, beforeAll, expect, test } from "vitest";
import { approvalWords } from "../../src/locales/console/approvals.ts";
import { caseWords } from "../../src/locales/console/cases.ts";
import { inboxWords } from "../../src/locales/console/inbox.ts";
import { queueWords } from "../../src/locales/console/queue.ts";
import { startShop } from "../support/harness.ts";
import { item, LI, order, UNSHIPPED, units, ZHANG } from "../support/orders.ts";
import { follow, goBack, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;
beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
});
afterAll(() => browser.close().then(shop.close));

const NAMES = { en: ["Jane Doe", "John Doe", "Floor lamp"], "zh-CN": ["张三", "李四", "落地灯"] };

/** Three faulty lamps and then a cancellation, and the owner at the inbox. */
async function begin(locale, prefix, options) {
  await shop.api("PUT", "/policy", { locale });
  const [first, second, lamp] = NAMES[locale];
  const ids = [1, 2, 3, 4].map((number) => `${prefix}${number}`);
  const buyers = [
    { ...ZHANG, name: first },
    { ...LI, name: second },
  ];
  await shop.put(
    ...ids.map((id, at) =>
      order(id, { customer: buyers[at % 2], items: [item("1", "299", { name: lamp })], ...(at === 3 && UNSHIPPED) }),
    ),
  );
  for (const order_id of ids.slice(0, 3))
    await shop.staff.call("request_return", { order_id, items: units("1"), reason: "defective" });
  await shop.staff.call("cancel_order", { order_id: ids[3] });
  const page = await newPage(browser, { delay: 100, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await signInAsOwner(page, shop);
  await page.goto(`${shop.url}/console`);
  return {
    page,
    faults,
    look: async (name) => faults.push(...(await faultsOf(page, locale, `inbox-${name}`))),
    rows: async () =>
      (await page.locator("[data-row]").allTextContents()).flatMap((row) =>
        ids.filter((id) => row.includes(` ${id} `)),
      ),
    statuses: () =>
      Promise.all(ids.map(async (id) => (await shop.api("GET", `/claims?order_id=${id}`)).claims[0].status)),
  };
}

test("on a laptop in English, the inbox is worked by keyboard alone", async () => {
  const { page, faults, look, rows, statuses } = await begin("en", "E");
  const go = (key) => Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
  const saved = await page.request.post(`${shop.url}/console/replies/new`, {
    form: { title: "No fault", text: "We tested {order}, and it works" },
    headers: { origin: shop.url },
  });
  expect(saved.ok()).toBe(true);
  await page.reload();
  expect(await rows()).toEqual(["E4", "E1", "E2", "E3"]);
  await page.keyboard.press("?");
  await look("shortcuts");
  await page.locator("#use-shortcuts").uncheck();
  await page.keyboard.press("x");
  expect(await page.locator(".pane-row > :checked").count()).toBe(0);
  await page.locator("#use-shortcuts").check();
  await page.keyboard.press("Escape");

  await page.keyboard.press("a");
  expect((await statuses())[3]).toBe("awaiting_shop");
  await go("Enter");
  await go("j");
  expect(await page.textContent("h1")).toBe("Order E1");
  await go("m");
  await page.keyboard.press("n");
  await page.keyboard.type("Asked the maker: jam in the switch");
  await go("Control+Enter");
  expect(await page.textContent(".conversation")).toMatch(/Assigned to owner@example.com.*jam in the switch/);
  await page.keyboard.press("r");
  await page.locator(".saved-replies summary").press("Enter");
  await look("rejecting");
  await page.locator(".saved-replies li button").press("Enter");
  await go("Control+Enter");
  expect((await shop.api("GET", "/messages?order_id=E1")).messages[0].text).toContain("We tested E1, and it works");
  expect(await rows()).toEqual(["E2", "E3"]);

  await go("j");
  await page.keyboard.press("x");
  await go("j");
  expect(await page.textContent("[data-picked]")).toBe("1");
  await page.getByLabel("Select all").check();
  await go("b");
  expect(await page.textContent(".approval-totals .total")).toMatch(/^TotalCNY\s598\.00$/);
  await look("review");
  await follow(page, "Approve 2 claims");
  expect(await statuses()).toEqual(["rejected", "awaiting_return", "awaiting_return", "succeeded"]);
  expect(await goBack(page, "document.querySelector('h1').textContent")).toMatch(/Approve 2 claims|None of these/);
  expect(faults).toEqual([]);
});

test("on a phone in Chinese, a filter outlasts an action, and several claims are assigned and approved", async () => {
  const { page, faults, look, rows, statuses } = await begin("zh-CN", "C", { viewport: PHONE });
  const say = (text) => text["zh-CN"];
  await Promise.all([page.waitForEvent("load"), page.selectOption("[name=status]", "awaiting_approval")]);
  expect(await rows()).toEqual(["C1", "C2", "C3"]);
  await follow(page, page.locator("[data-row]").first());
  await look("claim");
  await follow(page, say(caseWords.keepGoods));
  await follow(page, page.locator(".pane-back"));
  expect(await rows()).toEqual(["C2", "C3"]);

  await page.getByLabel(say(inboxWords.select("C2"))).check();
  await follow(page, page.locator("#picked").getByRole("button", { name: say(queueWords.assign) }));
  expect(await page.locator("[data-row] [role=img]").count()).toBe(1);
  for (const id of ["C2", "C3"]) await page.getByLabel(say(inboxWords.select(id))).check();
  await look("selected");
  await follow(page, say(inboxWords.approveSelected));
  await page.getByLabel(say(approvalWords.now)).check();
  await shop.put(order("C3", { note: "改过" }));
  await follow(page, say(approvalWords.approve(2)));
  expect(await page.textContent(".skipped")).toContain("C3");
  await look("approved");
  await follow(page, page.getByRole("link", { name: say(approvalWords.back) }));
  expect(await rows()).toEqual(["C3"]);
  expect(await statuses()).toEqual(["succeeded", "succeeded", "awaiting_approval", "awaiting_shop"]);
  expect(faults).toEqual([]);
});
