import { beforeEach, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { unescaped } from "../../support/oauth.ts";
import { order, POLICY } from "../../support/orders.ts";
import { api, fetchWith, ORIGIN, put, send, spyOn, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
beforeEach(async () => {
  owner = await colleague();
});

function call(who, name, value, origin = ORIGIN) {
  const body = new FormData();
  body.set("json", typeof value === "string" ? value : JSON.stringify(value));
  return who.open(`${ORIGIN}/console/import/${name}`, { method: "POST", body, headers: { origin } });
}

const saved = async (...orders) => JSON.parse((await call(owner, "orders", { orders })).html);
const settingsOn = ({ html }) => JSON.parse(unescaped(/data-settings="([^"]*)"/.exec(html)[1]));

test("a batch is saved but for the orders that are refused, and sending it again changes nothing", async () => {
  await put(order("taken", { source: "elsewhere" }));
  const batch = [order("1"), order("taken"), order("2"), { id: "bare" }];
  const refused = [
    { index: 1, cause: { en: expect.stringContaining("elsewhere"), "zh-CN": expect.stringContaining("已属于来源") } },
    { index: 3, cause: { en: expect.stringContaining("currency"), "zh-CN": expect.stringContaining("currency") } },
  ];
  expect(await saved(...batch)).toEqual({ created: 2, updated: 0, unchanged: 0, refused });
  expect(await saved(...batch)).toEqual({ created: 0, updated: 0, unchanged: 2, refused });
  expect(await saved({ ...batch[0], note: "fragile" })).toMatchObject({ updated: 1 });
  const { events } = await api("GET", "/events?order_id=2");
  expect(events).toMatchObject([{ type: "order.create", actor: { person: "owner@example.com" } }]);
});

test("only an owner imports, and only from this site", async () => {
  const agent = await colleague("agent@example.com", "agent");
  const orders = [order("1")];
  expect(textOf(await agent.get("/import"))).toContain("Only an owner can import");
  expect((await call(agent, "orders", { orders })).status).toBe(403);
  expect((await call(owner, "orders", { orders }, "https://elsewhere.example")).status).toBe(403);
  expect(await saved(...orders)).toMatchObject({ created: 1 });
});

test.for([
  ["orders", "{"],
  ["orders", { orders: Array(101).fill({}) }],
  ["start", { id: "1", orders: 1, memory: {} }],
  ["finish", { id: crypto.randomUUID() }],
])("a call to %s that cannot be read is refused", async ([name, value]) => {
  const { status, html } = await call(owner, name, value);
  expect([status, JSON.parse(html)]).toEqual([422, { message: expect.any(String) }]);
});

test("the page remembers the last import's choices, and says that it has not finished until it has", async () => {
  const id = crypto.randomUUID();
  const memory = { maps: [[{ header: '<b>"Nr"', field: "order_id" }]], answers: [{ id: "currency", value: "EUR" }] };
  await call(owner, "start", { id, orders: 1200, memory });
  const begun = await owner.get("/import");
  expect(settingsOn(begun).memory).toEqual(memory);
  expect(textOf(begun)).toContain("An import of 1,200 orders has not finished (owner@example.com");

  // As when the reply to the first was lost.
  for (const _ of [1, 2]) await call(owner, "finish", { id, created: 1100, updated: 0, unchanged: 100, rejected: 3 });
  const text = textOf(await owner.get("/import"));
  expect(text).not.toContain("has not finished");
  expect(text.match(/1,100 new, 0 updated, 100 unchanged, 3 rejected/g)).toHaveLength(1);
});

test("the code that reads files may reach no network, and the template is one that Excel opens", async () => {
  const script = await send(settingsOn(await owner.get("/import")).worker);
  expect(script.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*connect-src)/);
  expect((await send("/assets/import/worker.GONE.js")).status).toBe(404);
  await owner.post("/language", { locale: "zh-CN" });
  const [, path] = /href="([^"]*)" download/.exec((await owner.get("/import")).html);
  expect(Buffer.from(await (await send(path)).arrayBuffer()).toString()).toMatch(/^\ufeff订单号,/);
});

test("an import's batches do not use up the requests that the office's staff may make", async () => {
  spyOn(Math, "random").mockReturnValue(0);
  const keys = [];
  const RATE_PERSON = { limit: async ({ key }) => ({ success: keys.push(key) > 0 }) };
  await fetchWith({ RATE_PERSON }, "/console/import/orders", { method: "POST" });
  await fetchWith({ RATE_PERSON }, "/console/import");
  expect(new Set(keys).size).toBe(2);
});
