import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { colleague } from "../../support/console.ts";
import { item, LI, order, POLICY, UNSHIPPED, units, ZHANG } from "../../support/orders.ts";
import { snap, stored, upload } from "../../support/photos.ts";
import { visitor } from "../../support/portal.ts";
import { act, api, put, shopper, staff, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const TABLES = ["claims", "claim_notes", "claim_keys", "trackers", "outbox", "former_buyers"];
const GUEST = { ...ZHANG, id: undefined };

async function wordsLeft() {
  const all = await Promise.all(TABLES.map((table) => env.DB.prepare(`SELECT * FROM ${table}`).raw()));
  return [
    ...new Set(
      JSON.stringify(all)
        .toLowerCase()
        .match(/hangzhou|xiamen|zhang@/g),
    ),
  ];
}

const erase = (who) => api("POST", "/erasures", who);

async function complain(caller, item, note) {
  const claim = await caller.call("request_return", { order_id: "1", items: units(item), reason: "defective", note });
  await upload(visitor(), claim.photos_url, [snap(Number(item))]);
  return claim;
}

test.for([
  ["her id", ZHANG, { customer_id: ZHANG.id }],
  ["her email", ZHANG, { contact: ZHANG.email }],
  ["a guest's phone", GUEST, { contact: ZHANG.phone }],
])("erasing by %s reaches her claims on orders that now have another buyer, and not his", async ([, customer, who]) => {
  const [assistant, owner] = [await staff(), await colleague()];
  const unshipped = { ...UNSHIPPED, customer };
  const goods = { total: "200", items: [item("1", "100"), item("2", "100")] };
  await put(order("1", { ...goods, customer }), order("2", unshipped));
  const hers = await complain(assistant, "1", "I live in Hangzhou");
  await act(hers, "approve", {});
  await assistant.call("update_claim", { claim_id: hers.claim_id, tracking_number: "HANGZHOU123" });
  await owner.post(`/claims/${hers.claim_id}`, { move: "note", note: "She is in Hangzhou" });
  const address = { name: "San", line1: "1 Lake Road", city: "Hangzhou", done: "1" };
  await owner.post("/new-claim/address?order=2&do=address&after=", address);
  await put(order("1", { ...goods, customer: LI }), order("2", { ...unshipped, customer: LI }));
  await complain(await shopper(LI.id), "2", "I live in Xiamen");
  expect([await stored(), (await api("GET", "/export/claim_notes")).records.length]).toEqual([[2, 2], 1]);

  expect((await wordsLeft()).toSorted()).toEqual(["hangzhou", "xiamen", "zhang@"]);

  const { orders } = await erase(who);
  expect([await wordsLeft(), orders]).toEqual([["xiamen"], 2]);
  expect(await stored()).toEqual([1, 1]);
  expect((await (await shopper(LI.id)).call("query_order", { order_id: "1" })).order_id).toBe("1");
});

test("a claim under her account is found, though nothing recorded the change of buyer, and her link takes no more photos", async () => {
  await put(order("1"));
  const { photos_url } = await complain(await shopper(), "1", "I live in Hangzhou");
  await put(order("1", { customer: LI }));
  await env.DB.prepare("DELETE FROM former_buyers").run();
  await erase({ customer_id: ZHANG.id });
  await upload(visitor(), photos_url, [snap(3)]);
  expect([(await wordsLeft()).includes("hangzhou"), await stored()]).toEqual([false, [0, 0]]);
});

test("erasing the new buyer leaves the former one's claim under her own account", async () => {
  await put(order("1"));
  await complain(await shopper(), "1", "It is torn");
  await put(order("1", { customer: LI }));
  await erase({ customer_id: LI.id });
  const { records } = await api("GET", "/export/claims");
  expect([records.map(({ doc }) => doc.customer_id), await wordsLeft()]).toEqual([[ZHANG.id], []]);
});

test.for([LI, { id: "c3" }])("a former buyer who only shared her phone keeps his claim: %o", async (next) => {
  await put(order("1", { customer: { ...LI, phone: ZHANG.phone } }), order("2"));
  await complain(await shopper(LI.id), "1", "I live in Xiamen");
  await put(order("1", { customer: next }));
  await erase({ customer_id: ZHANG.id });
  expect([await wordsLeft(), await stored()]).toEqual([["xiamen"], [1, 1]]);
});
