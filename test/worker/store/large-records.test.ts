import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CallFailed } from "../../../src/connectors/connector.ts";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { openDesk } from "../../../src/desk/desk.ts";
import { loadSync, syncShop } from "../../../src/desk/orders/shop-sync.ts";
import { colleague, nextPageOn, textOf } from "../../support/console.ts";
import { breaches, unrestorable } from "../../support/d1-limits.ts";
import { DAY, deliveredDaysAgo, item, LI, order, UNSHIPPED, units, ZHANG } from "../../support/orders.ts";
import {
  act,
  api,
  cron,
  list,
  ORIGIN,
  put,
  request,
  setPolicy,
  shopper,
  spyOn,
  staff,
  useShop,
  wait,
} from "../../support/shop.ts";

// After each test, `support/within-limits.ts` fails it for any value or row that D1 would not have taken.

useShop();

const SLOW = { timeout: 300_000 };

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Characters of every width in UTF-8, and those that JSON or an export escapes. */
const words = (length) => "退'é\"𠮷\\货".repeat(length).slice(0, length - (length % 8));

const longOrder = (id, lines, name, rest) =>
  order(id, { total: `${lines}.00`, items: many(lines, (index) => item(`${index}`, "1", name && { name })), ...rest });

async function everyPage(path, field) {
  const pages = [];
  for (let cursor = ""; cursor !== undefined; cursor = pages.at(-1).next_cursor)
    pages.push(await api("GET", `${path}?${new URLSearchParams({ cursor })}`));
  return { pages: pages.length, records: pages.flatMap((page) => page[field]) };
}

const exported = async (kind) => (await everyPage(`/export/${kind}`, "records")).records;
const countOf = (table) => env.DB.prepare(`SELECT count(*) AS count FROM ${table}`).first("count");

async function askAndWithdraw({ call }, order_id) {
  const { claim_id } = await call("cancel_order", { order_id });
  await call("update_claim", { claim_id, withdraw: true });
}
const WAITS_FOR_SHOP = { ...UNSHIPPED, source: "api" };

test("the tests' own guard refuses what D1 would", async () => {
  expect(() => env.DB.prepare("SELECT length(?)").bind("退".repeat(700_000))).toThrow("SQLITE_TOOBIG");
  await expect(env.DB.prepare("SELECT hex(zeroblob(1000001))").all()).rejects.toThrow("SQLITE_TOOBIG");
  expect(breaches.splice(0)).toHaveLength(2);
  await env.DB.prepare("INSERT INTO opt_outs (contact) VALUES (?)").bind("'".repeat(50_000)).run();
  expect(await unrestorable()).toEqual(["opt_outs"]);
  await env.DB.exec("DELETE FROM opt_outs");
});

test("an order of 1,000 long lines is stored whole, refunded, and leaves no parts once it shrinks", async () => {
  const name = words(344);
  const snapshot = longOrder("1", 1000, name, { note: words(10_000) });
  await put(snapshot);
  expect(await put(snapshot)).toMatchObject({ unchanged: 1 });
  const [{ doc }] = await exported("orders");
  expect([doc.note, doc.items.map((it) => it.name)]).toEqual([snapshot.note, many(1000, () => name)]);

  const claim = await (await shopper()).call("process_refund", { order_id: "1", amount: 1000 });
  expect(await act(claim, "receive")).toMatchObject({ status: "succeeded", amount: "1000.00" });
  expect((await list("claims"))[0].items.map((it) => it.name)).toEqual(many(1000, () => name));
  expect((await (await colleague()).get("/order?id=1")).status).toBe(200);
  expect(await unrestorable()).toEqual([]);

  await put({ ...snapshot, note: undefined, items: [item("0", "1000")] });
  expect(await countOf("parts WHERE source = 'orders'")).toBe(0);
  expect(await countOf("(SELECT DISTINCT stamp FROM parts)")).toBe(1);
});

test("a character is never cut in two, wherever a part ends", async () => {
  for (const start of ["", "a"]) {
    const faq = start + "𠮷".repeat(24_000);
    await api("PUT", "/knowledge", { faq, contact: faq });
    expect(await api("GET", "/knowledge")).toMatchObject({ faq, contact: faq });
  }
});

test("an order that changes while its parts are being read is read again", async () => {
  await put(longOrder("1", 1000, "旧"));
  const { call } = await staff();
  const statement = Object.getPrototypeOf(env.DB.prepare(""));
  const { all } = statement;
  const spy = spyOn(statement, "all").mockImplementation(async function () {
    if (this.statement.includes("JOIN parts")) {
      spy.mockRestore();
      await put(longOrder("1", 900, "新"));
    }
    return all.call(this);
  });
  const { total, items } = await call("query_order", { order_id: "1" });
  expect([total, items[0].name]).toEqual(["900.00", "新"]);
});

test("after 120 claims on 300 lines are withdrawn, the order is still read, listed and refunded", SLOW, async () => {
  await put(longOrder("1", 300, undefined, WAITS_FOR_SHOP), order("2", { customer: LI }));
  const me = await shopper();
  for (let round = 0; round < 120; round++) await askAndWithdraw(me, "1");
  const claim = await me.call("cancel_order", { order_id: "1" });
  expect((await me.call("find_orders")).orders).toHaveLength(1);
  const { get } = await colleague();
  for (const path of ["", "/orders", "/order?id=1"]) {
    const page = await get(path);
    expect([page.status, textOf(page)]).toEqual([200, expect.not.stringContaining("无法读取")]);
  }
  expect(await act(claim, "confirm")).toMatchObject({ status: "succeeded", amount: "300.00" });
  expect(new Set((await everyPage("/claims", "claims")).records.map(({ claim_id }) => claim_id)).size).toBe(121);
});

test("what one order can pile up is bounded, and a shopper cannot use up staff's room", SLOW, async () => {
  await put(longOrder("1", 1000, "长".repeat(300), WAITS_FOR_SHOP));
  const [me, desk] = [await shopper(), await staff()];
  for (let round = 0; round < 7; round++) await askAndWithdraw(me, "1");
  expect(await me.refusal("cancel_order", { order_id: "1" })).toMatch(/^limit_reached: .*8 MB.*create_ticket/);
  for (let round = 0; round < 2; round++) await askAndWithdraw(desk, "1");
  expect(await desk.refusal("cancel_order", { order_id: "1" })).toMatch(/^limit_reached: .*10 MB/);
  expect(await desk.call("cancel_order", { order_id: "1", items: units("0") })).toMatchObject({ amount: "1.00" });
});

test("a swap whose every line would copy a huge variant is refused", async () => {
  const options = Object.fromEntries(many(1000, (index) => [`o${index}`, "长".repeat(200)]));
  await api("PUT", "/products", { products: [{ id: "p", name: "p", variants: [{ sku: "B", price: "1", options }] }] });
  const items = many(1000, (index) => item(`${index}`, "1", { product_id: "p" }));
  await put(order("1", { total: "1000.00", items }));
  const swaps = items.map(({ id }) => ({ item_id: id, new_sku: "B" }));
  expect(await (await shopper()).refusal("request_exchange", { order_id: "1", items: swaps })).toMatch(
    /^limit_reached/,
  );
});

test("lists of large orders end their pages early, and miss none", SLOW, async () => {
  const ids = many(6, (index) => `BIG${index}`);
  const me = await shopper();
  for (const order_id of ids) {
    await put(longOrder(order_id, 1000, "长".repeat(300), WAITS_FOR_SHOP));
    await me.call("cancel_order", { order_id });
  }
  const pages = [await me.call("find_orders")];
  while (pages.at(-1).next_cursor) pages.push(await me.call("find_orders", { cursor: pages.at(-1).next_cursor }));
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap(({ orders }) => orders.map(({ order_id }) => order_id)).sort()).toEqual(ids);

  const { get } = await colleague();
  for (const start of ["", "/orders", "/search?q=张三"]) {
    const seen = [];
    for (let path = start; path !== undefined; ) {
      const page = await get(path);
      seen.push(...new Set(page.html.match(/BIG\d/g)));
      path = nextPageOn(page);
    }
    expect(seen.sort()).toEqual(ids);
  }
  for (const [path, field] of [
    ["/claims", "claims"],
    ["/export/claims", "records"],
    ["/export/orders", "records"],
  ]) {
    const { pages, records } = await everyPage(path, field);
    expect([pages, records.map((it) => it.order_id ?? it.id).sort()]).toEqual([2, ids]);
  }
});

test("a full batch of orders with long ids and 100 parcels each is saved, and found", async () => {
  const shipments = (id) => many(100, (index) => ({ tracking_number: `${id}-${index}` }));
  await put(...many(100, (index) => order("号".repeat(97) + index, { shipments: shipments(index), payments: [] })));
  const { orders } = await (await staff()).call("find_orders", { tracking_number: "99-99" });
  expect(orders).toMatchObject([{ order_id: `${"号".repeat(97)}99` }]);
});

test("a full batch of products of 2,000 variants is saved, and the last variant can be swapped for", async () => {
  const products = many(17, (number) => ({
    id: "品".repeat(98) + number,
    name: "衬衫",
    variants: many(2000, (index) => ({ sku: `${number}-${index}`, price: "1" })),
  }));
  expect(await api("PUT", "/products", { products })).toEqual({ saved: 17 });
  const me = await shopper();
  expect((await me.call("query_product", { product_id: "16-1999" })).products).toMatchObject([{ variant_count: 2000 }]);
  await put(order("1", { total: "1.00", items: [item("1", "1", { sku: "16-1000" })], ...UNSHIPPED }));
  const change = (new_sku) => ({ order_id: "1", items: [{ item_id: "1", new_sku }] });
  expect(await me.refusal("change_order", change("0-0"))).toMatch(/16-19 .*; …/);
  for (const sku of ["16-1999", "16-1998"])
    expect(await me.call("change_order", change(sku))).toMatchObject({ status: "succeeded" });
  expect((await exported("products")).map(({ doc }) => doc.variants.length)).toEqual(many(17, () => 2000));
});

test("one swap can name more products than are read at once", async () => {
  const variants = (id) => ["A", "B"].map((letter) => ({ sku: letter + id, price: "1" }));
  for (const from of [0, 100, 200])
    await api("PUT", "/products", {
      products: many(100, (index) => ({ id: `${from + index}`, name: "p", variants: variants(from + index) })),
    });
  const items = many(300, (id) => item(`${id}`, "1", { sku: `A${id}` }));
  await put(order("1", { total: "300.00", items, ...UNSHIPPED }));
  const swaps = many(300, (id) => ({ item_id: `${id}`, new_sku: `B${id}` }));
  expect((await (await shopper()).call("change_order", { order_id: "1", items: swaps })).status).toBe("succeeded");
});

test("three knowledge documents of 50,000 Chinese characters are saved, searched and published again", async () => {
  const text = (topic) => `${"本店支持七天无理由退货。\n\n".repeat(3570)}${topic}`.padStart(50_000, "退");
  const knowledge = { faq: text("发票抬头"), contact: text("客服电话"), policy: text("保修期限") };
  await api("PUT", "/knowledge", knowledge);
  await env.SHOP_KV.delete("knowledge");
  await cron();
  expect(await api("GET", "/knowledge")).toMatchObject(knowledge);
  const { passages } = await (await shopper()).call("search_knowledge", { query: "发票抬头" });
  expect(passages[0].text).toContain("发票抬头");
});

test("a long history of long terms is kept, up to a bound that backdating lifts", SLOW, async () => {
  const excluded_categories = many(200, (index) => "类".repeat(97) + index);
  const change = (days, rest) => {
    wait(DAY);
    return request("PUT", "/policy", { excluded_categories, return_window_days: days, ...rest });
  };
  for (let days = 10; days < 42; days++) expect((await change(days)).status).toBe(200);
  expect((await change(43)).body.error).toMatchObject({ code: "limit_reached" });
  await setPolicy({ instant_refund_limit: "0" });
  expect((await change(43, { effective_from: "2020-01-01" })).status).toBe(200);
});

test("a ticket of 100 long messages is kept whole, and staff can answer it 100 times", SLOW, async () => {
  const me = await shopper();
  const said = many(200, (index) => `${index}`.padEnd(2000, "问"));
  const { ticket_id } = await me.call("create_ticket", { summary: said[0] });
  for (const message of said.slice(1, 100)) await me.call("update_ticket", { ticket_id, message });
  const reply = (message) => request("POST", `/tickets/${ticket_id}/reply`, { message });
  for (const message of said.slice(100)) expect((await reply(message)).status).toBe(200);
  expect((await reply("再说一句")).body.error.code).toBe("limit_reached");
  expect((await exported("tickets"))[0].doc.entries.map(({ text }) => text)).toEqual(said);
  expect((await (await colleague()).get("/tickets?status=answered")).status).toBe(200);
});

test("an event about 1,000 lines waits in the outbox, and reaches the shop whole", async () => {
  const tell = spyOn(SANDBOX.shop, "tell").mockResolvedValue({ state: "retry", problem: "http_503" });
  await put(longOrder("1", 1000, words(96), UNSHIPPED));
  await (await shopper()).call("cancel_order", { order_id: "1" });
  tell.mockResolvedValue({ state: "confirmed" });
  wait(DAY);
  await cron();
  const [[first], [second]] = tell.mock.calls;
  expect([second.data.items.length, second]).toEqual([1000, first]);
  expect(await list("claims")).toMatchObject([{ status: "succeeded" }]);
});

test("a connected shop's list of skipped records keeps within its row, and counts the rest", async () => {
  const records = many(200, (index) => ({ id: `${index}`, name: words(248) }));
  const feed = {
    changed: async () => ({ records }),
    rest: async () => {},
    read: () => Promise.reject(new CallFailed("too_many_lines", "unknown")),
  };
  const desk = await openDesk(env, { waitUntil() {} }, ORIGIN);
  await syncShop({ desk, from: "shop", feed });
  const { skipped, unlisted } = (await loadSync(desk, "shop")).products;
  expect([skipped.at(-1).id, skipped.length + unlisted]).toEqual(["199", 200]);
});

async function rowsWith(pattern) {
  const { results } = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf*'",
  ).all();
  const tables = await env.DB.batch(results.map(({ name }) => env.DB.prepare(`SELECT '${name}' AS _, * FROM ${name}`)));
  return tables.flatMap(({ results }) =>
    results.filter((row) => pattern.test(JSON.stringify(row))).map((row) => row._),
  );
}

test("an erasure reaches into every part of large orders, claims, tickets and events", SLOW, async () => {
  const tell = spyOn(SANDBOX.shop, "tell").mockResolvedValue({ state: "confirmed" });
  const me = await shopper();
  const shipments = [deliveredDaysAgo(1, { items: units("0"), tracking_number: "私密" })];
  const shipping_address = { line1: "私密路", city: "上海" };
  for (const order_id of ["1", "2", "3", "4"]) {
    await put(longOrder(order_id, 1000, "长".repeat(300), { status: "shipped", shipments, note: "私密" }));
    const items = many(999, (index) => ({ item_id: `${index + 1}` }));
    await me.call("change_order", { order_id, shipping_address });
    if (order_id === "4") tell.mockResolvedValue({ state: "retry", problem: "http_503" });
    await me.call("process_refund", { order_id, amount: 999, items, note: "私密" });
  }
  const { ticket_id } = await me.call("create_ticket", { order_id: "1", summary: "私密" });
  for (let index = 0; index < 20; index++)
    await me.call("update_ticket", { ticket_id, message: `私密${index}`.padEnd(2000, "问") });
  const secrets = /私密|张三|zhang@|13800138000/;
  expect(await rowsWith(secrets)).toContain("parts");

  expect(await api("POST", "/erasures", { customer_id: ZHANG.id })).toMatchObject({ orders: 4, tickets: 1 });
  expect(await rowsWith(secrets)).toEqual([]);
  expect(await countOf("(SELECT DISTINCT id FROM parts WHERE source = 'outbox')")).toBe(1);
  wait(DAY);
  await cron();
  expect(tell.mock.lastCall[0].data.items).toHaveLength(999);
  expect(await (await staff()).call("query_order", { order_id: "3" })).toMatchObject({ refundable: "1.00" });
});

test("an account with hundreds of contacts and dozens of tickets is erased whole", SLOW, async () => {
  const customer = (id) => ({ id: "walk-in", email: `private${id}@example.com` });
  for (const from of many(6, (batch) => batch * 100))
    await put(...many(100, (index) => order(`${from + index}`, { customer: customer(from + index) })));
  const { call } = await staff();
  for (let index = 0; index < 60; index++) {
    const { ticket_id } = await call("create_ticket", { order_id: "0", summary: `private ${index}` });
    await api("POST", `/tickets/${ticket_id}/close`, {});
  }
  expect(await api("POST", "/erasures", { customer_id: "walk-in" })).toMatchObject({ orders: 600, tickets: 60 });
  expect(await rowsWith(/private|walk-in/)).toEqual([]);
});

test("large rows that the first release stored whole still open, and the sweep brings them within the limit", async () => {
  spyOn(SANDBOX.shop, "tell").mockResolvedValue({ state: "retry", problem: "http_503" });
  await put(longOrder("1", 1000, words(96), UNSHIPPED));
  await api("PUT", "/knowledge", { faq: words(50_000) });
  const variants = many(2000, (index) => ({ sku: `${index}`, price: "1" }));
  await api("PUT", "/products", { products: [{ id: "p", name: "p", variants }] });
  const me = await shopper();
  const claim = await me.call("cancel_order", { order_id: "1" });
  const { ticket_id } = await me.call("create_ticket", { summary: "问题" });
  for (let index = 0; index < 20; index++)
    await me.call("update_ticket", { ticket_id, message: `${index}`.padEnd(2000, "问") });
  await cron();

  const tables = ["claims", "documents", "orders", "outbox", "products", "tickets"];
  const everything = () => Promise.all(tables.map(exported));
  const before = await everything();
  for (const [index, table] of tables.entries())
    for (const { id, name, version, doc } of before[index]) {
      const key = id ? "id" : "name || version";
      await env.DB.prepare(`UPDATE ${table} SET doc = ? WHERE ${key} = ?`)
        .bind(JSON.stringify(doc), id ?? name + version)
        .run();
    }
  await env.DB.exec("DELETE FROM parts");
  expect((await unrestorable()).sort()).toEqual(tables);
  const order = await me.call("query_order", { order_id: "1" });

  await cron();
  expect(await unrestorable()).toEqual([]);
  expect(await everything()).toEqual(before);
  expect(await me.call("query_order", { order_id: "1" })).toEqual(order);
  expect(await act(claim, "confirm")).toMatchObject({ status: "succeeded", amount: "1000.00" });
});
