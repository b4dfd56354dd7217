import { expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { order, POLICY, units } from "../../support/orders.ts";
import { setRules } from "../../support/rules.ts";
import { api, list, put, shopper, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

async function returned(then) {
  await put(order("1"));
  await setRules([{ name: "Checked", when: {}, then: { review: true, ...then } }]);
  const hers = await shopper();
  const { claim_id } = await hers.call("request_return", { order_id: "1", items: units("1"), reason: "changed_mind" });
  return { hers, path: `/claims/${claim_id}` };
}

test.for([
  ["keep", {}, ["goods"], "succeeded"],
  ["keep", { return_fee: "9" }, ["fees", "goods"], "succeeded"],
  ["waive_fees", { return_fee: "9" }, ["fees"], "awaiting_approval"],
])("%s under %j takes a reason, which is kept as a new claim's is", async ([move, then, overrode, status]) => {
  const owner = await colleague();
  const { hers, path } = await returned(then);
  const { preset } = await owner.get(path);
  const before = await api("GET", path);
  for (const why of ["", " \u200b", "x".repeat(501)]) {
    const refused = await owner.post(path, { ...preset, move, why });
    expect(refused.status).toBe(422);
    expect(refused.html).toMatch(new RegExp(`name="why" aria-invalid="true"[^>]*>\\s*${why}</textarea>`));
  }
  expect(await api("GET", path)).toEqual(before);

  expect((await owner.post(path, { ...preset, move, why: "Hospital stay" })).status).toBe(303);
  expect(await api("GET", path)).toMatchObject({ status, amount: "299.00" });
  expect(textOf(await owner.get(path))).toMatch(/Exception made.*Because Hospital stay · owner@example.com/);
  const events = (await list("events", "1")).filter(({ data }) => data.overrode);
  expect(events).toMatchObject([{ actor: { person: "owner@example.com" }, data: { overrode } }]);
  const told = [events, await hers.call("query_order", { order_id: "1" }), await list("messages", "1")];
  expect(JSON.stringify(told)).not.toContain("Hospital");
});

test("the shop's programs give no reason", async () => {
  const { path } = await returned({ return_fee: "9" });
  await api("POST", `${path}/waive-fees`, {});
  await api("POST", `${path}/approve`, { keep_goods: true });
  expect(await api("GET", path)).toMatchObject({ status: "succeeded", amount: "299.00" });
});
