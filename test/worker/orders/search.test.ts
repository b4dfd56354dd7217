import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { daysAgo, order, UNSHIPPED, ZHANG } from "../../support/orders.ts";
import { boughtBy, idsOn, searchPath } from "../../support/search.ts";
import { api, cron, put, setPolicy, shopper, spyOn, staff, useShop } from "../../support/shop.ts";

useShop();

let owner;
beforeEach(async () => {
  await setPolicy({ locale: "en", instant_refund_limit: "0" });
  owner = await colleague();
});

const search = (text) => owner.get(searchPath(text));
const found = async (text) =>
  idsOn(await search(text))
    .toSorted()
    .join(" ");

const JOSE = { id: "c7", name: "José García-López", email: "o'jose@example.com", phone: "+14155552671" };

const CALLS = {
  jose: [
    ...["garcia", "GARCÍA", "Jose Garcia Lopez", "lopez, jose", "Mr. J. García", "garcia-lopez", "c7"],
    ...["2671", "x2671", "***-***-2671", "ending in 2671", "(415) 555-2671", "1-415-555-2671", "tel:+14155552671"],
    ...["\u202a+1 (415) 555‑2671\u202c", "94107", "94107-1234", "garcia 2671", "José 94107", "94107 2671"],
    ...["Jose Lopez 94107 2671", "O'Jose@Example.com", "Joe <o'jose@example.com>", "mailto:o'jose@example.com"],
    ...["1Z 999 AA1 01 2345 6784", "1z999aa10123456784.", "pay-jose", "#EU-1001", "Order no. eu-1001"],
  ],
  muller: [
    ...["muller", "Mueller", "Frau Müller", "Jurgen Weiss", "jürgen müller SW1A 1AA", "sw1a1aa", "030 901820"],
    ...[
      "O'Brien",
      "o brien",
      "Siobhan OBrien",
      "+44 (0)20 7946 0958",
      "0958",
      "Müller O’Brien",
      "weiss to obrien 0958",
    ],
  ],
  zhang: [
    "张三丰",
    "三丰",
    "张 三丰",
    "张8000",
    "张先生 尾号8000",
    "138****8000",
    "１３８ ００１３ ８０００",
    "手机号：13800138000",
  ],
  "other-zhang zhang": ["张", "张女士", "姓张", "310000"],
  ouyang: ["欧阳", "欧阳娜娜", "娜娜 9000"],
  kim: ["김", "민수", "Łukasz", "lukasz"],
  "": ["garcia 8000", "张 2671", "garc", "13700138000", "%", "'; --", "😀", "mr"],
};

test("the box finds an order by whatever a caller gives, however it is typed or pasted", async () => {
  const parcel = { shipments: [{ tracking_number: "1Z999AA10123456784" }], number: "EU-1001" };
  const gift = { name: "Siobhán O'Brien", phone: "020 7946 0958", postal_code: "SW1A 1AA", country: "GB" };
  await put(
    boughtBy("jose", JOSE, { name: JOSE.name, postal_code: "94107-1234" }, parcel),
    boughtBy("muller", { name: "Jürgen Müller-Weiß", phone: "+4930901820" }, gift),
    boughtBy("zhang", { name: "张三丰", phone: "13800138000" }, { postal_code: "310000" }),
    boughtBy("other-zhang", { name: "tb_5521" }, { name: "张伟", phone: "139****7000", postal_code: "310000" }),
    boughtBy("ouyang", { name: "欧阳娜娜", phone: "13900139000" }),
    boughtBy("kim", { name: "김민수" }, { name: "Łukasz" }),
  );
  const answers = {};
  for (const text of Object.values(CALLS).flat()) {
    const page = await search(text);
    answers[text] = [page.status, idsOn(page).toSorted().join(" "), textOf(page).includes("only a part")];
  }
  const expected = Object.entries(CALLS).flatMap(([ids, texts]) => texts.map((text) => [text, [200, ids, false]]));
  expect(answers).toEqual(Object.fromEntries(expected));

  for (const pasted of [
    "https://www.ups.com/track?loc=en_US&tracknum=1Z999AA10123456784",
    "Hello, where is my order EU-1001? It has been three weeks since I paid",
    "Jose Garcia, 12 Main Street, San Francisco",
  ]) {
    const page = await search(pasted);
    expect([idsOn(page), textOf(page)]).toEqual([["jose"], expect.stringContaining("only a part")]);
  }
});

test("an order's own number comes before the phones that end so, and the pages hold each match once", async () => {
  const newer = Array.from({ length: 25 }, (_, n) => order(`n${n}`, { placed_at: daysAgo(n + 6) }));
  await put(boughtBy("8000", { name: "Old" }, undefined, { placed_at: daysAgo(400) }), ...newer);
  const first = await search("8000");
  const next = /href="\/console([^"]*cursor=[^"]*)"/.exec(first.html)[1].replaceAll("&amp;", "&");
  expect([...idsOn(first), ...idsOn(await owner.get(next))]).toEqual(["8000", ...newer.map(({ id }) => id)]);
  expect(await found("#8000")).toBe("8000");
});

/** 张三 has a return on its way, has sent another order to somebody else, and has written in. */
async function busyShopper() {
  await put(order("1"), order("2", UNSHIPPED));
  const me = await shopper();
  const { claim_id } = await me.call("process_refund", { order_id: "1", amount: "299" });
  await me.call("update_claim", { claim_id, tracking_number: "YT-0001" });
  await me.call("update_claim", { claim_id, tracking_number: "YT-7788 9900" });
  const shipping_address = { name: "王小明", phone: "13700131234", line1: "新路", city: "上海", postal_code: "200000" };
  await me.call("change_order", { order_id: "2", shipping_address });
  return { claim_id, ...(await me.call("create_ticket", { summary: "问题" })) };
}

const HERS = { 张: "1 2", "张 8000": "1 2", yt77889900: "1", "王 1234": "2", "小明 200000": "2" };

const answersTo = async (calls) =>
  Object.fromEntries(await Promise.all(Object.keys(calls).map(async (text) => [text, await found(text)])));

const keysLeft = async () =>
  (await env.DB.prepare("SELECT key FROM order_keys UNION SELECT key FROM claim_keys").all()).results
    .map(({ key }) => key)
    .filter((key) => !/^(all$|id:erased_)/.test(key));

test("claims, tickets, returned parcels and new recipients are found, until the shopper is erased", async () => {
  const { claim_id, ticket_id } = await busyShopper();
  await put(order("1", { placed_at: daysAgo(7) }));
  expect(await answersTo({ ...HERS, "YT-0001": "" })).toEqual({ ...HERS, "YT-0001": "" });
  const heard = claim_id.slice(4).toUpperCase().replaceAll("0", "O").replace(/.{4}/g, "$& ");
  const links = [`console/claims/${claim_id}?x=1`, `slip/${claim_id.slice(4)}${"f".repeat(20)}`];
  for (const text of [claim_id, heard, ...links.map((path) => `https://shop.example/${path}`)])
    expect((await search(text)).html).toContain(`href="/console/claims/${claim_id}"`);
  for (const text of [ticket_id.toUpperCase(), `Re: [${ticket_id}] 问题`])
    expect((await search(text)).html).toContain(`href="/console/tickets/${ticket_id}"`);

  await api("POST", "/erasures", { customer_id: ZHANG.id });
  expect(Object.values(await answersTo(HERS)).join("")).toBe("");
  expect(await keysLeft()).toEqual([]);
});

const asBeforeTheUpgrade = () =>
  env.DB.batch(
    [
      "DELETE FROM order_keys WHERE key GLOB 'clue:*' OR key GLOB 'dial:*' OR key GLOB 'status:*'",
      "DELETE FROM claim_keys",
      env.MIGRATIONS.find(({ name }) => name.endsWith("_search.sql")).queries.at(-1),
    ].map((statement) => env.DB.prepare(statement)),
  );

test("an earlier release's orders are found as before, and in every way once the sweep has filed them", async () => {
  await busyShopper();
  const keys = await keysLeft();
  await asBeforeTheUpgrade();
  const { call } = await staff();
  const byTwoClues = async () => [
    (await call("find_orders", { name: "张 三", postal_code: "310000" })).orders.length,
    (await call("find_orders", { name: "张三", claim_status: "awaiting_return" })).orders.length,
  ];
  expect([await found("张三"), await found("13800138000"), await byTwoClues()]).toEqual(["1 2", "1 2", [2, 1]]);
  expect(textOf(await search("张"))).toContain("still being indexed");

  await cron();
  expect([await answersTo(HERS), await byTwoClues(), await keysLeft()]).toEqual([HERS, [2, 1], keys]);
  expect(textOf(await search("张"))).not.toContain("still being indexed");
});

test("the sweep does not file a shopper who is erased while it reads her orders", async () => {
  await busyShopper();
  await asBeforeTheUpgrade();
  const database = Object.getPrototypeOf(env.DB);
  const { batch } = database;
  let erased;
  spyOn(database, "batch").mockImplementation(async function (statements) {
    if (statements[0].statement.includes("INTO order_keys")) {
      erased ??= api("POST", "/erasures", { customer_id: ZHANG.id });
      await erased;
    }
    return batch.call(this, statements);
  });
  await cron();
  expect([await erased, await keysLeft()]).toMatchObject([{ erased: true }, []]);
});
