import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { collide, times } from "../../support/database.ts";
import { unescaped } from "../../support/oauth.ts";
import { item, order, POLICY, UNSHIPPED, units } from "../../support/orders.ts";
import { act, api, list, put, shopper, staff, useShop, wait, watchRail } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const [OWNER, AGENT] = ["owner@example.com", "agent@example.com"];

let owner;
let assistant;
beforeEach(async () => {
  [owner, assistant] = [await colleague(), await staff()];
});

function faulty(order_id, amount = 299) {
  wait(1000);
  return assistant.call("process_refund", { order_id, amount, reason: "defective" });
}

const rowsOn = ({ html }) => [...html.matchAll(/Select the claim on order (\w+)/g)].map(([, name]) => name);
const listed = async (path) => rowsOn(await owner.get(path)).join(" ");
const pathIn = ({ html }, pattern) => unescaped(pattern.exec(html)[1]).replace("/console", "");
const actionOn = (page) => pathIn(page, /action="(\/console\/claims\/[^"]+)"/);
const locationOf = ({ headers }) => headers.get("location").replace("/console", "");

describe("the list", () => {
  test("puts the urgent first, filters and sorts, and an upgrade ranks earlier claims alike", async () => {
    await put(
      order("OLD"),
      order("BIG", { total: "900" }),
      order("HELD"),
      order("STOP", { ...UNSHIPPED, source: "api" }),
    );
    await put(order("SENT"), order("HERE"));
    const old = await faulty("OLD", 100);
    await faulty("BIG", 900);
    watchRail().mockResolvedValue({ state: "failed", problem: "balance" });
    await act(await faulty("HELD", 60), "approve", { keep_goods: true });
    wait(1000);
    await assistant.call("cancel_order", { order_id: "STOP" });
    for (const order_id of ["SENT", "HERE"]) {
      const claim = await assistant.call("request_return", { order_id, items: units("1"), reason: "defective" });
      await act(claim, "approve", { pay: "on_receipt" });
      await assistant.call("update_claim", { claim_id: claim.claim_id, tracking_number: `T${order_id}1` });
    }
    await api("POST", "/sandbox/scans", { tracking_number: "THERE1", state: "delivered" });
    await owner.post("/assign", { claim: old.claim_id, assignee: OWNER });

    const lists = {
      "": "STOP HELD OLD BIG",
      "?sort=oldest": "OLD BIG HELD STOP",
      "?sort=newest": "STOP HELD BIG OLD",
      "?sort=largest": "BIG STOP OLD HELD",
      "?status=awaiting_approval": "OLD BIG",
      "?who=me": "OLD",
      "?who=nobody&status=awaiting_approval": "BIG",
      "?sort=constructor&status=lost": "STOP HELD OLD BIG",
      "/goods": "HERE SENT",
    };
    for (const [path, orders] of Object.entries(lists)) expect(await listed(path), path).toBe(orders);
    expect(textOf(await owner.get(""))).toMatch(/STOP.*Before it ships.*HELD.*Refund held up/);

    const ranks = async () =>
      (await env.DB.prepare("SELECT urgency, queued_at / 1000 FROM claims ORDER BY seq").raw()).join(" ");
    const before = await ranks();
    await env.DB.exec(
      "UPDATE claims SET urgency = 2, queued_at = iif(queue = 'goods' AND urgency = 1, queued_at / 1000, queued_at)",
    );
    const { queries } = env.MIGRATIONS.find(({ name }) => name.endsWith("_inbox.sql"));
    await env.DB.batch(queries.filter((it) => it.includes("UPDATE claims")).map((it) => env.DB.prepare(it)));
    expect(await ranks()).toBe(before);
  });

  test("keeps its filters and page through a refusal and an action, and offers the claim that followed", async () => {
    const ids = Array.from({ length: 23 }, (_, index) => `N${index}`);
    await put(...ids.map((id) => order(id)));
    const claims = [];
    for (const id of ids) claims.push(await faulty(id));
    const second = await owner.get(pathIn(await owner.get("?sort=oldest"), /href="([^"]+)" rel="next"/));
    expect(rowsOn(second)).toEqual(["N20", "N21", "N22"]);

    const page = await owner.get(pathIn(second, new RegExp(`href="([^"]+${claims[21].claim_id}[^"]+)"`)));
    const refused = await owner.post(actionOn(page), { ...page.preset, move: "reject" });
    expect([refused.status, rowsOn(refused)]).toEqual([422, ["N20", "N21", "N22"]]);
    const unfilled = await owner.post(actionOn(page), { ...page.preset, move: "reject", reason: "Sorry, {name}" });
    expect(unfilled.status).toBe(422);
    const after = await owner.get(locationOf(await owner.post(actionOn(refused), { ...page.preset, move: "keep" })));
    expect(rowsOn(after)).toEqual(["N20", "N22"]);
    expect(textOf(after)).toContain("The claim on order N21 is now: Done");
    expect(pathIn(after, /href="([^"]+)" data-next/)).toContain(claims[22].claim_id);

    const onOrder = await owner.get("/order?id=N0");
    const done = await owner.post(actionOn(onOrder), { ...onOrder.preset, move: "keep" });
    expect(locationOf(done)).toBe(`/order?id=N0#${claims[0].claim_id}`);
    expect((await owner.get("?cursor=1_2")).status).toBe(422);
  });
});

describe("assigning and noting", () => {
  let path;
  beforeEach(async () => {
    await put(order("1"));
    path = `/claims/${(await faulty("1")).claim_id}`;
  });

  test("happen once, take nothing from a colleague unseen, and leave an open form good", async () => {
    const agent = await colleague(AGENT, "agent");
    const { preset } = await owner.get(path);
    const rail = watchRail();
    await agent.post(path, { move: "assign", assignee: AGENT, was: "" });
    const late = await owner.post(path, { move: "assign", assignee: OWNER, was: "" });
    expect(textOf(late)).toContain(`has just been assigned to ${AGENT}`);
    expect(textOf(await owner.post(path, { move: "assign", assignee: "x@example.com" }))).toContain("not on the staff");
    expect(await listed(`?who=${AGENT}`)).toBe("1");
    const race = collide(2);
    await times(2, () => agent.post(path, { move: "note", note: "Rang her <b>twice</b>" }));
    expect(race.conflicts).toHaveLength(1);
    expect((await owner.get(path)).html.match(/Rang her &lt;b&gt;twice/g)).toHaveLength(1);
    expect(rail).not.toHaveBeenCalled();

    await api("PUT", "/staff", { email: AGENT, role: "owner" });
    expect(await listed("?who=nobody")).toBe("");
    await api("DELETE", `/staff/${AGENT}`);
    expect(await listed("?who=nobody")).toBe("1");
    expect((await owner.post(path, { ...preset, move: "keep" })).status).toBe(303);
  });

  test("a note has its limits, is exported, reaches no shopper or assistant, and is erased", async () => {
    const tooLong = await owner.post(path, { move: "note", note: "x".repeat(2001) });
    expect(tooLong.html).toMatch(/x{2001}<\/textarea>.*at most 2000/s);
    expect((await owner.post(path, { move: "note", note: " \u200b" })).status).toBe(422);
    await owner.post(path, { move: "note", note: "Suspicious buyer" });
    await owner.post(path, { move: "assign", assignee: OWNER });
    for (const { call } of [await shopper(), assistant])
      expect(JSON.stringify(await call("query_order", { order_id: "1" }))).not.toMatch(/Suspicious|owner@/);
    expect(JSON.stringify([await list("events"), await list("messages", "1")])).not.toContain("Suspicious");
    expect((await api("GET", "/export/claim_notes")).records).toMatchObject([
      { author: OWNER, text: "Suspicious buyer" },
    ]);
    await api("POST", "/erasures", { customer_id: "c1" });
    expect((await api("GET", "/export/claim_notes")).records).toEqual([]);
  });
});

test("a claim shows all of its 15 lines with their variants, and is not marked paid without a reference", async () => {
  const items = Array.from({ length: 15 }, (_, index) => item(`${index}`, "10", { name: "Sock" }));
  await put(order("1", { total: "150", items, rail: "manual" }));
  const variants = items.map(({ sku }, index) => ({ sku, price: "10", options: { size: `${30 + index}` } }));
  await api("PUT", "/products", { products: [{ id: "sock", name: "Sock", variants }] });
  const claim = await assistant.call("request_return", { order_id: "1", items: items.flatMap(({ id }) => units(id)) });
  const path = `/claims/${claim.claim_id}`;
  const page = await owner.get(path);
  expect(textOf(page).match(/Sock × 1 \d+ · SKU-\d+/g)).toEqual(
    items.map(({ sku }, at) => `Sock × 1 ${30 + at} · ${sku}`),
  );
  expect(page.html).toMatch(/<label for="item14_0">Sock \(44 · SKU-14\)/);

  const unreferenced = await owner.post(path, { ...page.preset, move: "mark_paid", reference: " " });
  expect([unreferenced.status, unreferenced.html.includes('name="reference" aria-invalid')]).toEqual([422, true]);
  expect((await api("GET", path)).status).toBe("awaiting_payout");
});
