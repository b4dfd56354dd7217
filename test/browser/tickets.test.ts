import { afterAll, beforeAll, expect, test } from "vitest";
import { queueWords } from "../../src/locales/console/queue.ts";
import { replyWords } from "../../src/locales/console/replies.ts";
import { ticketWords as words } from "../../src/locales/console/tickets.ts";
import { connectWith } from "../support/clients.ts";
import { startShop } from "../support/harness.ts";
import { LI, order, POLICY, ZHANG } from "../support/orders.ts";
import { follow, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

const STORIES = {
  en: {
    viewport: { width: 1280, height: 800 },
    customer: { ...ZHANG, name: "Maya Chen" },
    asks: ["The box arrived crushed, and one mug is chipped.", "Can I still change the colour?"],
    saved: { title: "Damaged in transit", text: "Hello {name}, we are sorry about order {order}." },
    filled: "Hello Maya Chen, we are sorry about order en-0.",
    more: " A new one leaves today.",
    note: "Third crushed box from this depot.",
  },
  "zh-CN": {
    viewport: PHONE,
    customer: LI,
    asks: ["外箱压坏了，有一只杯子磕破了。", "现在还能换颜色吗？"],
    saved: { title: "运输破损", text: "{姓名}您好，订单 {订单号} 给您添麻烦了。" },
    filled: "李四您好，订单 zh-CN-0 给您添麻烦了。",
    more: "今天为您补发。",
    note: "这个网点本月第三次压坏包裹。",
  },
};

let shop;
let browser;
beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
});
afterAll(() => browser.close().then(shop.close));

test.for(Object.keys(STORIES))("in %s, a ticket is taken, noted, and answered with a saved reply", async (locale) => {
  const { viewport, customer, asks, saved, filled, more, note } = STORIES[locale];
  await shop.api("PUT", "/policy", { ...POLICY, locale });
  await shop.put(...asks.map((_, n) => order(`${locale}-${n}`, { customer })));
  const her = await connectWith(
    shop.url,
    fetch,
    (await shop.api("POST", "/customer-tokens", { customer_id: customer.id })).token,
  );
  const ask = (n, rest) => her.call("create_ticket", { order_id: `${locale}-${n}`, summary: asks[n], ...rest });
  await ask(1, { category: "delivery" });
  await ask(0, { category: "delivery", priority: "urgent" });
  const page = await newPage(browser, { viewport, delay: 50 });
  const check = async (name) => expect(await faultsOf(page, locale, name)).toEqual([]);
  await signInAsOwner(page, shop);

  await page.goto(`${shop.url}/console/replies/new`);
  await page.fill("#title", saved.title);
  await page.fill("#text", saved.text);
  await follow(page, replyWords.save[locale]);
  await check("saved-replies");

  await page.goto(`${shop.url}/console/tickets?kind=delivery`);
  await follow(page, page.locator("[data-row]").first());
  await page.locator(".saved-replies summary").click();
  await page.getByLabel(replyWords.find[locale]).fill(saved.title);
  await check("ticket-saved-replies");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(more);

  await follow(page, queueWords.take[locale]);
  await page.locator(".noting summary").click();
  await page.fill("#note", note);
  await follow(page, words.addNote[locale]);
  expect(await page.textContent(".from-note .bubble")).toBe(note);
  expect(await page.inputValue("#reply")).toBe(filled + more);

  await shop.api("PUT", "/opt-outs", { contact: customer.phone, opted_out: true });
  await follow(page, words.sendAndClose[locale]);
  expect(await page.textContent(".failed .bubble")).toBe(filled + more);
  await follow(page, page.getByRole("link", { name: words.sendAgain[locale] }));
  await page.selectOption("#to", customer.email);
  await check("ticket-failed");
  await follow(page, words.sendAndClose[locale]);

  expect(await page.textContent(".thread")).toContain(asks[1]);
  expect(new URL(page.url()).search).toBe("?kind=delivery");
  expect(await shop.list("messages", `${locale}-0`)).toMatchObject([
    { channel: "email", status: "accepted", text: expect.stringContaining(filled + more) },
    { channel: "sms", status: "failed" },
  ]);
  await follow(page, words.close[locale]);
  expect(await page.textContent(".pane-list")).toContain(words.none[locale]);
});
