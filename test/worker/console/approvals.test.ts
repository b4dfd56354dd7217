import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { connectShop } from "../../support/connected-shop.ts";
import { colleague, textOf } from "../../support/console.ts";
import { times } from "../../support/database.ts";
import { order, POLICY, units } from "../../support/orders.ts";
import { act, list, put, setPolicy, spyOn, staff, useShop, wait, watchRail } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
let assistant;
beforeEach(async () => {
  [owner, assistant] = [await colleague(), await staff()];
});

/** More than the goodwill limit, so that it waits. No goods come back. */
const goodwill = (order_id, amount) => assistant.call("process_refund", { order_id, amount, reason: "goodwill" });

const review = (claims) => owner.get(`/approve?${new URLSearchParams(claims.map((it) => ["claim", it.claim_id]))}`);
const seenOn = ({ html }) => [...html.matchAll(/name="seen" value="([^"]+)"/g)].map(([, seen]) => ["seen", seen]);

async function confirm(fields) {
  const { headers } = await owner.post("/approve", fields);
  return textOf(await owner.get(headers.get("location").replace("/console", "")));
}

const statuses = async () => Object.fromEntries((await list("claims")).map((it) => [it.amount, it.status]));

test("it totals each currency, and approves only what was seen, saying why it skipped the rest", async () => {
  await put(
    ...["A", "B", "DISPUTED", "CHANGES", "TAKEN", "GOODS"].map((id) => order(id)),
    order("YEN", { currency: "JPY", total: "3000" }),
  );
  const claims = [
    await goodwill("A", 60),
    await goodwill("A", 61),
    await goodwill("B", 62),
    await goodwill("DISPUTED", 63),
    await goodwill("CHANGES", 64),
    await goodwill("TAKEN", 65),
    await goodwill("YEN", 700),
    await assistant.call("request_return", { order_id: "GOODS", items: units("1"), reason: "defective" }),
  ];
  await put(order("DISPUTED", { disputed: true }));
  await owner.post(`/claims/${claims[2].claim_id}`, { move: "note", note: "Third time this month" });
  const rail = watchRail();
  const page = await review([...claims, claims[0], { claim_id: "clm_none" }]);
  expect(textOf(page)).toMatch(
    /Approve 6 claims\?.*Left out: 3 claims.*CNY 61.00 Another claim on its order.*CNY 63.00 Its payment is disputed.*clm_none/,
  );
  expect(textOf(page)).toMatch(/Total CNY 550.00 Of which.* CNY 299.00 Total JPY 700 /);
  expect(textOf(page)).toMatch(/CNY 62.00.*Note from owner@example.com: Third time/);
  expect(rail).not.toHaveBeenCalled();

  await put(order("CHANGES", { note: "edited" }));
  await act(claims[5], "reject");
  expect(await confirm(seenOn(page))).toMatch(
    /Approved 4 claims.*Skipped 2 claims.*TAKEN Rejected.*not waiting.*CHANGES.*changed after you saw.*Total CNY 421.00/,
  );
  expect(await statuses()).toEqual({
    "60.00": "succeeded",
    "61.00": "awaiting_approval",
    "62.00": "succeeded",
    "63.00": "awaiting_approval",
    "64.00": "awaiting_approval",
    "65.00": "rejected",
    700: "succeeded",
    "299.00": "awaiting_return",
  });
  expect(rail.mock.calls.map(([{ amount }]) => amount)).toEqual([6000, 6200, 700]);
});

test("a double click pays once, goods can be paid for now, and no other amount or number of claims passes", async () => {
  await put(order("1"), order("2"));
  const claims = [
    await goodwill("1", 60),
    await assistant.call("request_return", { order_id: "2", items: units("1"), reason: "defective" }),
  ];
  const seen = seenOn(await review(claims));
  const rail = watchRail();
  expect(await confirm([["seen", seen[0][1].replace("60.00", "59.00")]])).toContain("Approved 0 claims");
  for (const fields of [[], [["seen", "all"]], Array(21).fill(seen[0])])
    expect((await owner.post("/approve", fields)).status).toBeGreaterThanOrEqual(400);
  expect(rail).not.toHaveBeenCalled();
  await times(2, () => owner.post("/approve", [...seen, ["pay", "now"]]));
  expect(rail.mock.calls.map(([{ amount }]) => amount).sort()).toEqual([29900, 6000]);
});

test("what is above an agent's cap is left out, and is not paid if she sends it all the same", async () => {
  await setPolicy({ agent_limit: "100" });
  await put(order("1"), order("2"));
  const claims = [await goodwill("1", 100), await goodwill("2", 101)];
  const asOwnerSawIt = seenOn(await review(claims));
  owner = await colleague("agent@example.com", "agent");
  expect(textOf(await review(claims))).toMatch(/Approve 1 claim\?.*Left out.*101.00.*owner.*Total CNY 100.00/);
  expect((await owner.get(`/claims/${claims[1].claim_id}`)).html).not.toContain('value="now"');
  expect(await confirm(asOwnerSawIt)).toMatch(/Approved 1 claim .*Skipped.*101.00.*owner/);
  expect(await statuses()).toEqual({ "100.00": "succeeded", "101.00": "awaiting_approval" });
});

test("a claim with no photo where one is asked for, or with a colleague's exception, is decided alone", async () => {
  await put(order("1"), order("2"), order("3"));
  const claims = [await goodwill("1", 60), await goodwill("2", 60), await goodwill("3", 60)];
  const marks = [
    ["$.photo_required", true],
    ["$.by_staff", { goods: "kept" }],
    ["$.overrides", [{ of: ["fees"], reason: "Regular", by: { role: "admin", id: "web", name: "console" } }]],
  ];
  for (const [at, [field, value]] of marks.entries())
    await env.DB.prepare("UPDATE claims SET doc = json_set(doc, ?, json(?)) WHERE id = ?")
      .bind(field, JSON.stringify(value), claims[at].claim_id)
      .run();
  expect(textOf(await review(claims))).toMatch(/None of these.*asks for a photo.*an exception.*an exception/);
});

test("it stops short of D1's 1,000 queries, and of a long wait, and offers the rest again", async () => {
  const shop = connectShop();
  const payments = ["a", "b", "c", "d"].map((id) => ({ id, rail: "sandbox", amount: "20" }));
  const claims = [];
  for (let id = 0; id < 20; id++) {
    await shop.has(order(`${id}`, { total: "80", payments }));
    claims.push(await goodwill(`${id}`, 80));
  }
  const seen = seenOn(await review(claims));
  const queries = spyOn(Object.getPrototypeOf(env.DB), "prepare");
  const { headers } = await owner.post("/approve", seen);
  expect(queries.mock.calls.length).toBeLessThan(1000);
  const done = await owner.get(headers.get("location").replace("/console", ""));
  expect(textOf(done)).toMatch(/Skipped.*was not tried/);

  const again = /href="\/console(\/approve\?[^"]+)"/.exec(done.html)[1].replaceAll("&amp;", "&");
  watchRail().mockImplementation(async () => {
    wait(6000);
    return { state: "paid" };
  });
  expect(await confirm(seenOn(await owner.get(again)))).toContain("Approved 1 claim ");
});
