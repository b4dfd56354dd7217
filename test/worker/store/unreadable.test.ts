import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { times } from "../../support/database.ts";
import { DAY, daysAgo, order, units } from "../../support/orders.ts";
import { act, api, cron, list, put, shopper, spyOn, staff, useShop, wait } from "../../support/shop.ts";

useShop();

const IDS = ["BEFORE", "BROKEN", "AFTER"];
const snapshot = (id) => order(id, { placed_at: daysAgo(6 + IDS.indexOf(id)) });

let logged;
beforeEach(async () => {
  await put(...IDS.map(snapshot));
  const me = await shopper();
  for (const order_id of IDS) await me.call("request_return", { order_id, items: units("1"), reason: "defective" });
  logged = spyOn(console, "error").mockImplementation(() => {});
});

const damage = (table, doc) =>
  env.DB.exec(`UPDATE ${table} SET doc = ${doc} WHERE ${table === "orders" ? "id" : "order_id"} = 'BROKEN'`);

const DAMAGE = [
  ["orders", "substr(doc, 1, 50)"],
  ["orders", "json_remove(doc, '$.items')"],
  ["orders", "json_set(doc, '$.payments', json('[\"lost\"]'))"],
  ["orders", "json_set(doc, '$.currency', 'none')"],
  ["orders", `'{"parts":{"source":"orders","id":"BROKEN","stamp":"lost","bytes":99000}}'`],
  ["claims", `'{"parts":'`],
  ["claims", "json_remove(doc, '$.payouts')"],
];

describe.for(DAMAGE)("with a row of %s set to %s", ([table, doc]) => {
  beforeEach(() => damage(table, doc));

  test("the console shows the others, and says that this one is there", async () => {
    const { get } = await colleague();
    // A claim's row needs nothing of its order's currency, so that fault shows once it is opened.
    const isListed = doc.includes("currency");
    if (isListed) {
      const [{ claim_id }] = await list("claims", "BROKEN");
      expect(textOf(await get(`/claims/${claim_id}`))).toMatch(/BEFORE.*AFTER.*BROKEN 无法读取/);
    }
    for (const path of [...(isListed ? [] : [""]), "/orders", "/orders?q=张三"]) {
      const page = await get(path);
      expect(page.status).toBe(200);
      const [, fault] = /BEFORE.*BROKEN 无法读取.*?(err_\w+).*AFTER/.exec(textOf(page));
      expect(logged).toHaveBeenCalledWith(expect.stringContaining(fault));
    }
  });

  test("lists and the export go on", async () => {
    for (const { call } of [await staff(), await shopper()])
      expect(await call("find_orders")).toMatchObject({
        orders: [{ order_id: "BEFORE" }, { order_id: "AFTER" }],
        unreadable: ["BROKEN"],
      });
    const { claims, unreadable = [] } = await api("GET", "/claims");
    expect([claims.length, unreadable.length]).toEqual(table === "claims" ? [2, 1] : [3, 0]);
    expect((await api("GET", `/export/${table}`)).records).toHaveLength(3);
  });
});

test("importing an unreadable order again mends it, and its claim goes on", async () => {
  await damage("orders", "'lost'");
  expect(await put(snapshot("BROKEN"))).toMatchObject({ created: 0, updated: 1 });
  const { orders, unreadable } = await (await shopper()).call("find_orders");
  expect([orders.map(({ order_id }) => order_id), unreadable]).toEqual([IDS, undefined]);
  expect(await act((await list("claims", "BROKEN"))[0], "approve")).toMatchObject({ status: "succeeded" });
});

test("the sweep goes on past an unreadable order, however many of its claims are due", async () => {
  await put(order("MANY", { total: "999.00" }));
  const me = await shopper();
  await times(25, (index) => me.call("process_refund", { order_id: "MANY", amount: index + 1 }));
  await env.DB.exec("UPDATE orders SET doc = 'lost' WHERE id = 'MANY'");
  await env.DB.exec("UPDATE claims SET due_at = 0 WHERE order_id = 'MANY'");
  wait(3 * DAY);
  await cron();
  await cron();
  expect((await list("tickets")).map(({ order_id }) => order_id).sort()).toEqual(IDS.toSorted());
});
