import { expect, test } from "vitest";
import { basket, stockShop } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { collide, times } from "../../support/database.ts";
import { sold } from "../../support/money.ts";
import { unescaped } from "../../support/oauth.ts";
import { daysAgo, deliveredDaysAgo, item, order, POLICY, UNSHIPPED } from "../../support/orders.ts";
import { setRules } from "../../support/rules.ts";
import { api, list, ORIGIN, put, setPolicy, shopper, useShop, watchRail } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en", agent_limit: "50" });

const actionOf = ({ html }) => unescaped(/action="\/console(\/new-claim[^"]*)"/.exec(html)[1]);
const next = (person, { headers }) => person.open(ORIGIN + headers.get("location"));

/** The last step, with a way to press its button. */
const reviewOf = (person, page) => ({
  ...page,
  text: textOf(page),
  confirm: (typed = {}) => person.post(actionOf(page), { seal: page.preset.seal, ...typed }),
});

/** Fills in the first step, and gives the page that follows. */
async function review(person, order, task, fields = {}) {
  const form = await person.get(`/new-claim?order=${order}&do=${task}`);
  return reviewOf(person, await next(person, await person.post(actionOf(form), { ...form.preset, ...fields })));
}

const summary = async (id) => (await list("claims", id)).map(({ kind, status, amount }) => [kind, status, amount]);

test("each task makes its claim, already approved", async () => {
  const owner = await colleague();
  await stockShop();
  const byHand = { ...UNSHIPPED, source: "api" };
  await put(basket("1"), basket("2", byHand), basket("3", UNSHIPPED));
  const make = async (...args) => expect((await (await review(owner, ...args)).confirm()).status).toBe(303);

  await make("1", "compensate", { reason: "late", amount: "￥１０", "pick.m": "1", credit: "1" });
  const marked = await review(owner, "1", "return", { "pick.m": "1", reason: "changed_mind" });
  expect(marked.text).toMatch(/Less ¥10.00 of earlier compensation.*¥40.00.*settled when the goods are back/);
  await marked.confirm();
  await make("1", "exchange", { "pick.s": "1", "to.s": "L", reason: "wrong_size", goods: "on_receipt" });
  await make("1", "refund", { "pick.s": "1", reason: "damaged" });
  expect((await summary("1")).toSorted()).toEqual([
    ["exchange", "awaiting_return", "0.00"],
    ["refund", "awaiting_return", "40.00"],
    ["refund", "succeeded", "10.00"],
    ["refund", "succeeded", "100.00"],
  ]);

  const move = { name: "张三", line1: "新路 2 号", city: "上海", done: "1" };
  const moving = actionOf(await owner.get("/new-claim?order=2&do=address"));
  expect((await owner.post(moving, { ...move, city: "" })).html).toContain('value="新路 2 号"');
  const [first, again] = [await owner.post(moving, move), await owner.post(moving, move)];
  expect([first.status, again.headers.get("location")]).toEqual([303, first.headers.get("location")]);
  expect((await owner.post(moving, { ...move, city: "北京" })).status).toBe(409);
  await make("2", "change", { "pick.s": "1", "n.s": "2", "to.s": "PLAIN", done: "1" });
  await make("2", "cancel", { reason: "changed_mind", "n.s": "2" });
  expect((await summary("2")).toSorted()).toEqual([
    ["cancellation", "awaiting_shop", "210.00"],
    ["change", "succeeded", "0.00"],
    ["change", "succeeded", "40.00"],
  ]);

  // A shop that stops orders itself is asked, whatever the form says.
  const asked = await review(owner, "3", "cancel", { reason: "changed_mind", "n.s": "2", done: "1" });
  expect(asked.text).toContain("The shop is asked to stop or change it");
});

test("an override takes a reason, which staff keep, no shopper sees, and an erasure removes", async () => {
  const owner = await colleague();
  await put(order("1", { placed_at: daysAgo(60), shipments: [deliveredDaysAgo(50)] }));
  await setRules([{ name: "Postage", when: {}, then: { return_fee: "9" } }]);
  const charged = await review(owner, "1", "return", { reason: "changed_mind" });
  expect(charged.text).toMatch(/Postage −¥9.00.*¥290.00.*exception Accepting it after the return window Why/);
  const page = reviewOf(
    owner,
    await owner.open(ORIGIN + unescaped(/href="([^"]*)">Waive the fees/.exec(charged.html)[1])),
  );
  expect(page.text).toMatch(/payment method ¥299.00.*return window Waiving the fees/);
  for (const why of ["", " \u200b", "x".repeat(501)]) expect((await page.confirm({ why })).status).toBe(422);
  expect(await summary("1")).toEqual([]);

  const made = await page.confirm({ why: "<b>Hospital</b> stay" });
  expect((await next(owner, made)).html).toContain("&lt;b&gt;Hospital&lt;/b&gt; stay");
  expect((await list("events", "1")).find(({ type }) => type === "claim.create")).toMatchObject({
    actor: { person: "owner@example.com" },
    data: { overrode: ["window_closed", "fees"] },
  });
  const hers = [await (await shopper()).call("query_order", { order_id: "1" }), await list("messages", "1")];
  expect(JSON.stringify(hers)).toContain("awaiting_return");
  expect(JSON.stringify(hers)).not.toMatch(/Hospital|window_closed/);

  const [{ claim_id }] = await list("claims", "1");
  await api("POST", `/claims/${claim_id}/reject`, {});
  const exported = async () => JSON.stringify(await api("GET", "/export/claims"));
  expect(await exported()).toContain("Hospital");
  await api("POST", "/erasures", { customer_id: "c1" });
  expect(await exported()).not.toContain("Hospital");
});

test("nothing is made once the price, the rule or the order has moved, and what was typed comes back", async () => {
  const owner = await colleague();
  const report = await sold(order("1"));
  const stale = async (change, text) => {
    const page = await review(owner, "1", "refund", { reason: "changed_mind" });
    await change();
    const answer = await page.confirm({ why: "A regular" });
    expect([answer.status, textOf(answer)]).toEqual([409, expect.stringMatching(text)]);
  };
  await stale(() => report(order("1", { total: "200.00" })), /Nothing was done.*A regular.*Refund ¥200.00/);
  await stale(() => setRules([{ name: "Final", when: {}, then: { returnable: false } }]), /excluded from returns/);
  await stale(() => report({ disputed: true }), /dispute/);
  expect(await summary("1")).toEqual([]);
});

test("a double click pays once, and of two colleagues one is told of the other's claim", async () => {
  const [owner, agent] = [await colleague(), await colleague("agent@example.com", "agent")];
  await put(order("1"), order("2"));
  const rail = watchRail();
  const whole = await review(owner, "1", "refund", { reason: "damaged" });
  const [hers, his] = [
    await review(owner, "2", "compensate", { reason: "late", amount: "20" }),
    await review(agent, "2", "compensate", { reason: "late", amount: "25" }),
  ];
  collide(4);
  const answers = await times(4, (at) => [whole, whole, hers, his][at].confirm());
  const places = [answers[0], answers[1], await whole.confirm()].map(({ headers }) => headers.get("location"));
  expect(new Set(places)).toEqual(new Set([`/console/claims/${(await list("claims", "1"))[0].claim_id}`]));
  const [won, lost] = answers.slice(2).toSorted((a, b) => a.status - b.status);
  expect([won.status, lost.status]).toEqual([303, 409]);
  expect(textOf(lost)).toContain("A claim has been made on this order since you began");
  expect(rail).toHaveBeenCalledTimes(2);

  // Back leads to the same address, which must not offer it again. A new beginning warns of it.
  expect((await owner.get(actionOf(hers))).preset.seal).toBeUndefined();
  const amount = (await list("claims", "2"))[0].amount;
  expect((await review(owner, "2", "compensate", { reason: "late", amount })).text).toContain(
    "already has a claim for the very same",
  );
});

test("over the owner's cap, an agent's claim waits for an owner, and she cannot approve it", async () => {
  const agent = await colleague("agent@example.com", "agent");
  await put(order("1"));
  const page = await review(agent, "1", "compensate", { reason: "late", amount: "60" });
  expect(page.text).toMatch(/may give only ¥50.00 more.*Send to an owner/);
  await page.confirm();
  const [{ claim_id }] = await list("claims", "1");
  const approve = async () => {
    const { version } = await api("GET", `/claims/${claim_id}`);
    return (await agent.post(`/claims/${claim_id}`, { version, move: "now", amount: "60.00" })).status;
  };
  expect([await approve(), await summary("1")]).toEqual([409, [["refund", "awaiting_approval", "60.00"]]]);
  await setPolicy({ agent_limit: "60" });
  expect([await approve(), await summary("1")]).toEqual([303, [["refund", "succeeded", "60.00"]]]);
});

test("a wrong pick comes back as typed with its cause, and a long order can be cancelled whole", async () => {
  const owner = await colleague();
  const items = Array.from({ length: 300 }, (_, at) => item(`line-${at}-of-a-very-long-order`, "1"));
  await put(basket("1"), order("2", { ...UNSHIPPED, items, total: "300.00" }));
  const wrong = await review(owner, "1", "exchange", { "pick.s": "1", "n.s": "3" });
  expect([wrong.status, wrong.text]).toEqual([422, expect.stringContaining("Give a number from 1 to 2")]);
  expect(wrong.html).toContain('value="3"');
  expect((await review(owner, "1", "refund", { reason: "damaged" })).text).toContain("Pick at least one item");
  expect((await review(owner, "1", "compensate", { reason: "late", amount: "251" })).text).toContain(
    "Only ¥250.00 is left",
  );
  expect(textOf(await owner.get("/new-claim?order=1&do=cancel"))).toContain("Nothing in this order is left for that");
  expect((await owner.get("/new-claim?order=none")).status).toBe(404);

  expect((await review(owner, "2", "cancel", { reason: "other" })).text).toContain("¥300.00 What the policy says");
  const form = await owner.get("/new-claim?order=2&do=cancel");
  const most = await owner.post(actionOf(form), { ...form.preset, [`pick.${items[0].id}`]: "" });
  expect([most.status, textOf(most)]).toEqual([422, expect.stringContaining("too many for one claim")]);
});
