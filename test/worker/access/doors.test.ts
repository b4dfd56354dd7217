import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { normalContact } from "../../../src/domain/people/contact.ts";
import { stockShop, swap } from "../../support/catalogue.ts";
import { chatter, useEndpoint } from "../../support/chat.ts";
import { colleague, textOf } from "../../support/console.ts";
import { browser, newHost } from "../../support/oauth.ts";
import { item, order, POLICY, units, ZHANG } from "../../support/orders.ts";
import { visitor } from "../../support/portal.ts";
import { act, api, connect, list, newKey, newToken, ORIGIN, put, send, shopper, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const OWNER = "owner@example.com";
/** As an iPhone's contacts give it. */
const PASTED = "\u202a+86\u00a0138\u20110013\u20118000\u202c";

const roles = async () => Object.fromEntries((await list("staff")).map(({ email, role }) => [email, role]));

describe("the admin key", () => {
  const withKey = (page, fields) => page.submit({ admin_key: env.ADMIN_KEY, ...fields });

  test("makes the first owner, and later leads an owner to the page that she asked for", async () => {
    const first = await withKey(await browser(send).open(`${ORIGIN}/setup`), { email: "Owner@example.com" });
    expect([first.headers.get("location"), await roles()]).toEqual(["/console/start", { [OWNER]: "owner" }]);
    const person = visitor();
    const door = await person.follow(person.get("/console/order?id=a%26b"));
    const page = await person.get(/href="(\/setup[^"]*)"/.exec(door.html)[1]);
    const refused = await withKey(page, { email: OWNER, admin_key: "wrong" });
    expect([refused.status, refused.headers.get("set-cookie")]).toEqual([403, null]);
    expect((await withKey(refused, { email: OWNER })).headers.get("location")).toBe("/console/order?id=a%26b");
    const elsewhere = await person.get("/setup?next=//elsewhere.example");
    expect((await withKey(elsewhere, { email: OWNER })).headers.get("location")).toBe("/console");
  });

  test("makes no other address an owner until that very address is confirmed", async () => {
    await api("PUT", "/staff", { email: OWNER, role: "owner" });
    const page = await browser(send).open(`${ORIGIN}/setup`);
    const email = "onwer@example.com";
    const guessed = await withKey(page, { email, admin_key: "wrong", new_owner: email });
    expect(page.html + guessed.html).not.toContain(OWNER);
    const asked = await withKey(page, { email });
    expect(textOf(asked)).toMatch(/onwer@example.com is not an owner.*owners: owner@example.com/);
    expect(asked.html).not.toContain(env.ADMIN_KEY);
    await withKey(asked, { email });
    await withKey(asked, { email: "other@example.com", new_owner: email });
    expect(await roles()).toEqual({ [OWNER]: "owner" });
    await withKey(asked, { email, new_owner: email });
    expect(await roles()).toEqual({ [OWNER]: "owner", [email]: "owner" });
  });
});

describe("with an owner and an order", () => {
  beforeEach(async () => {
    await api("PUT", "/staff", { email: OWNER, role: "owner" });
    await put(order("1"));
  });

  test("sign-in pages follow the browser's language, and then the person's choice", async () => {
    const person = visitor();
    const paths = ["/", "/setup", "/console/sign-in", "/nowhere", (await newHost(ORIGIN, send)).url];
    const languages = (header) =>
      Promise.all(
        paths.map(async (path) => {
          const page = await person.get(path, { "accept-language": header });
          return [/<html lang="(.*?)"/.exec(page.html)[1], /<h1>[^<]*\p{Script=Han}/u.test(page.html)].join();
        }),
      ).then((all) => [...new Set(all)]);
    expect([await languages("zh-TW,en;q=0.8"), await languages("de")]).toEqual([["zh-CN,true"], ["en,false"]]);
    const start = await person.get("/console/sign-in?lang=zh-CN");
    expect(await languages("en")).toEqual(["zh-CN,true"]);
    const page = await start.submit({ contact: OWNER });
    expect(textOf(await page.submit({ code: "x" }))).toContain("验证码错误");
    await page.submit({ code: page.code });
    expect((await person.get("/console/access")).html).toContain('<html lang="zh-CN"');
  });

  const onPage = async (url, contact) => {
    const page = await (await browser(send).open(url)).submit({ contact });
    return { code: page.code, enter: async (code) => textOf(await page.submit({ code })) };
  };

  /** Each asks for a code, and gives it with a way to enter one. */
  const DOORS = {
    "the console": () => onPage(`${ORIGIN}/console/sign-in`, `\u200e${OWNER}\u200f`),
    "an assistant's sign-in": async () => onPage((await newHost(ORIGIN, send)).url, PASTED),
    async "the portal"() {
      const person = visitor();
      const page = await person.follow(person.post("/returns/sign-in", { contact: PASTED }));
      return { code: page.code, enter: async (code) => textOf(await page.submit({ code })) };
    },
    async "the chat"() {
      const page = chatter();
      return { code: await page.codeFor(PASTED), enter: async (text) => (await page.say(text)).problem };
    },
    async "a storefront bot"() {
      const bot = await connect(await newKey("storefront"));
      await bot.call("verify_customer", { contact: PASTED });
      const [code] = /\d{6}/.exec((await list("messages"))[0].text);
      return { code, enter: (code) => bot.refusal("verify_customer", { contact: ZHANG.phone, code }) };
    },
  };

  test.for(Object.keys(DOORS))("%s takes a pasted contact, and says when a code is locked", async (door) => {
    useEndpoint(() => ({ status: 500 }));
    const { code, enter } = await DOORS[door]();
    const wrong = code.replace(/\d/, (digit) => (Number(digit) + 1) % 10);
    const locked = [];
    for (const typed of [...Array(5).fill(wrong), `\u202a${code}\u202c`])
      locked.push((await enter(typed)).includes("locked"));
    expect(locked).toEqual([false, false, false, false, true, true]);
  });

  test("a pasted code signs in, and a mark inside an address is still refused", async () => {
    const { code, enter } = await DOORS["an assistant's sign-in"]();
    expect(await enter(`\u200e${code}`)).toContain("signed in as +8613800138000");
    expect(normalContact("own\u202eer@example.com")).toBeUndefined();
  });

  test("a storefront key that may only read is pointed to no tool that it lacks", async () => {
    const bot = await connect(await newKey("storefront", ["read"]));
    const refusal = await bot.refusal("query_order", { order_id: "1" });
    expect(refusal).toMatch(/^verification_required.*pass a token from the shop's own site/);
    const [{ name }] = (await bot.client.listPrompts()).prompts;
    expect(refusal + JSON.stringify(await bot.client.getPrompt({ name }))).not.toContain("verify_customer");
    const customer_token = await newToken("c1");
    const { next_steps } = await bot.call("query_order", { order_id: "1", customer_token });
    expect(next_steps).toContain("quote_refund");
    expect(bot.tools.map((tool) => tool.name)).toEqual(expect.arrayContaining(next_steps));
    await stockShop();
    await put(order("2", { source: "api", total: "100.00", items: [item("s", "100", { sku: "M" })] }));
    await act(await (await shopper()).call("request_exchange", { order_id: "2", items: swap("L") }), "receive");
    const unshipped = { order_id: "2", items: units("s"), customer_token };
    expect((await bot.call("quote_refund", unshipped)).message).toMatch(/create_ticket.*can only read/);
    const writer = await connect(await newKey("storefront"));
    expect(await writer.refusal("query_order", { order_id: "1" })).toContain("call verify_customer");
  });

  test("Access asks before it removes, revokes or changes a role, and confirming twice does it once", async () => {
    const owner = await colleague();
    const email = "bea@example.com";
    const { id } = await api("POST", "/keys", { role: "staff", name: "Help desk" });
    const state = async () => [(await roles())[email], (await list("keys")).length];
    for (const [path, fields, question, after] of [
      ["staff", { email, role: "owner" }, `Make ${email} an owner?`, ["owner", 1]],
      ["staff", { email, was: "owner", role: "agent" }, `Make ${email} an agent?`, ["agent", 1]],
      ["staff", { email, was: "agent", role: "owner" }, `Make ${email} an owner?`, ["owner", 1]],
      ["staff", { email, was: "owner", role: "none" }, `Remove ${email}?`, [undefined, 1]],
      ["revoke", { id }, "Revoke the key “Help desk”?", [undefined, 0]],
    ]) {
      const before = await state();
      const page = await owner.post(`/access/${path}`, fields);
      expect([textOf(page), await state()]).toEqual([expect.stringContaining(question), before]);
      const answers = await Promise.all([1, 2].map(() => owner.post(`/access/${path}`, page.preset)));
      expect([answers.map(({ status }) => status), await state()]).toEqual([[303, 303], after]);
    }
  });

  test("adding an owner's address again, however it is written, leaves her an owner", async () => {
    const bea = await colleague("bea@example.com");
    const page = await bea.post("/access/staff", { email: " Owner@Example.com", role: "agent", confirmed: "yes" });
    expect([textOf(page), (await roles())[OWNER]]).toEqual([expect.stringContaining("on the list already"), "owner"]);
  });
});
