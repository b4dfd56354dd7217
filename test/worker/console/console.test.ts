import { beforeEach, describe, expect, test } from "vitest";
import { valuesOf } from "../../../src/console/policy-form.tsx";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { collide, times } from "../../support/database.ts";
import { DAY, LI, order, POLICY, UNSHIPPED, units } from "../../support/orders.ts";
import { api, cron, list, put, setPolicy, shopper, staff, useShop, wait, watchRail } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
beforeEach(async () => {
  owner = await colleague();
});

const ask = async (tool, args) => (await staff()).call(tool, { order_id: "1", ...args });
const versionOn = async (path) => (await owner.get(path)).preset.version;
const move = async ({ claim_id }, fields) =>
  owner.post(`/claims/${claim_id}`, { version: await versionOn(`/claims/${claim_id}`), ...fields });
const statusOf = async ({ claim_id }) => (await api("GET", `/claims/${claim_id}`)).status;

describe("the inbox", () => {
  test("lists what waits, oldest first, with the rule, the caller and the shopper's history", async () => {
    await put(order("1"), order("2"), order("3"));
    await ask("process_refund", { order_id: "3", amount: 20 });
    await (await shopper()).call("process_refund", { order_id: "2", amount: 10 });
    wait(60_000);
    await ask("process_refund", { amount: 299, reason: "defective", note: "cracked" });
    expect(textOf(await owner.get(""))).toMatch(
      /Order 2 .*Order 1 .*needs staff approval.*Shopper.*2 other recent orders with 2 claims \(1 refunded, 0 rejected\)/,
    );
    expect(textOf(await owner.get("?sort=newest"))).toMatch(
      /goods that are faulty.*cracked.*staff key · Staff assistant/,
    );
  });

  test("two colleagues at once act once, and the second is told who did what", async () => {
    await put(order("1"));
    const { claim_id } = await ask("process_refund", { amount: 299, reason: "defective" });
    const people = [owner, await colleague("agent@example.com", "agent")];
    const version = await versionOn("");
    const rail = watchRail();
    const race = collide(2);
    const pages = await times(2, (index) => people[index].post(`/claims/${claim_id}`, { version, move: "now" }));
    expect([race.conflicts.length, rail.mock.calls.length, pages.map(({ status }) => status).sort()]).toEqual([
      1,
      1,
      [303, 409],
    ]);
    expect(textOf(pages.find(({ status }) => status === 409))).toMatch(
      /Nothing was done.*Approved \((owner|agent)@example.com/,
    );
  });

  test("a stale page, or one with no version, cannot approve a claim whose order has changed", async () => {
    await put(order("1"));
    const claim = await ask("process_refund", { amount: 100 });
    const version = await versionOn("");
    await put(order("1", { refunded: "100" }));
    expect(textOf(await owner.post(`/claims/${claim.claim_id}`, { version, move: "now" }))).toMatch(
      /Order updated by the shop.*Refunded ¥100.00/,
    );
    expect((await owner.post(`/claims/${claim.claim_id}`, { move: "now" })).status).toBe(409);
    expect(await statusOf(claim)).toBe("awaiting_approval");
  });

  test("a rejection needs its reason, and a part is never received as the whole", async () => {
    await setPolicy({ instant_refund_limit: "0" });
    await put(basket("1"));
    const claim = await ask("request_return", { items: units("s", 2) });
    expect((await move(claim, { move: "reject", reason: " " })).html).toMatch(
      /<details open[^>]*>.*name="reason" aria-invalid="true"/s,
    );
    const fromAnOlderPage = { move: "receive", part: "yes", quantity0: "1" };
    expect((await move(claim, fromAnOlderPage)).status).toBe(422);
    expect(await statusOf(claim)).toBe("awaiting_return");
  });

  test("a person's confirmation is an approval, and marking paid ends it", async () => {
    await stockShop();
    await setPolicy({ shop_daily_limit: "0" });
    await put(basket("1", { ...UNSHIPPED, source: "api", payments: [{ id: "p", amount: "250" }] }));
    const claim = await ask("change_order", { items: swap("PLAIN") });
    await move(claim, { move: "confirm" });
    expect(await statusOf(claim)).toBe("awaiting_payout");
    await move(claim, { move: "mark_paid", reference: "bank-7" });
    expect(await list("claims")).toMatchObject([{ status: "succeeded", payouts: [{ reference: "bank-7" }] }]);
    expect(textOf(await owner.get(""))).toContain("Nothing is waiting");
  });

  test("an unknown payout warns against paying by hand, cannot be rejected, and can be tried again", async () => {
    await put(order("1"));
    const rail = watchRail().mockRejectedValue(new Error("timeout"));
    const claim = await ask("process_refund", { amount: 30 });
    for (let sweep = 0; sweep < 9; sweep++) {
      wait(sweep < 7 ? 3_600_000 : 7_200_000);
      await cron();
    }
    owner = await colleague();
    const page = textOf(await owner.get(""));
    expect([page.includes("may have paid it"), page.includes("Reject")]).toEqual([true, false]);
    const payout_id = claim.payouts[0].payout_id;
    expect((await move(claim, { move: "mark_paid", payout_id })).html).toContain('name="reference" aria-invalid');
    rail.mockResolvedValue({ state: "paid" });
    await move(claim, { move: "retry" });
    expect(await statusOf(claim)).toBe("succeeded");
    expect(new Set(rail.mock.calls.map(([{ id }]) => id)).size).toBe(1);
  });

  test("staff are emailed when something arrives, at most every five minutes, and again when it goes stale", async () => {
    const alerts = async () =>
      (await list("messages"))
        .filter(({ text }) => text.includes("Waiting for staff"))
        .map(({ text }) => /claims.*/.exec(text)[0]);
    await put(order("1"), order("2", UNSHIPPED));
    await ask("cancel_order", { order_id: "2" });
    await cron();
    expect(await alerts()).toEqual([]);
    wait(300_000);
    await ask("process_refund", { amount: 60 });
    await cron();
    await ask("process_refund", { amount: 61 });
    await cron();
    expect(await alerts()).toEqual(["claims 1, tickets 0. http://localhost/console"]);
    for (const pause of [300_000, 300_000, 2 * DAY, 300_000]) {
      wait(pause);
      await cron();
    }
    expect((await alerts()).map((text) => text.split(".")[0])).toEqual([
      "claims 2, tickets 2",
      "claims 2, tickets 0",
      "claims 1, tickets 0",
    ]);
  });
});

test.for(["#A-1", "a-1", "LI@example.com", "139 0013 9000", "李四", "yt 77"])(
  "the search box finds an order by %s",
  async (q) => {
    await put(order("2"), order("55", { number: "A-1", customer: LI, shipments: [{ tracking_number: "YT77" }] }));
    expect((await owner.get(`/orders?${new URLSearchParams({ q })}`)).html.match(/order\?id=\w+/g)).toEqual([
      "order?id=55",
    ]);
  },
);

test("an order's timeline has its shipping, claims and messages, newest first", async () => {
  await put(order("1"));
  wait(1000);
  const claim = await ask("process_refund", { amount: 299, reason: "defective" });
  wait(1000);
  await move(claim, { move: "reject", reason: "It works" });
  expect(textOf(await owner.get("/order?id=1"))).toMatch(
    /Timeline.*Message to 138.*It works.*Rejected.*owner@example.com.*Claim made.*Order received.*Delivered.*Shipped.*Order placed/,
  );
});

describe("the policy form", () => {
  const formWith = async (change) => ({
    ...valuesOf(await api("GET", "/policy")),
    version: await versionOn("/policy"),
    ...change,
  });

  test("keeps what was typed, marks every wrong field and saves nothing", async () => {
    const page = await owner.post(
      "/policy",
      await formWith({
        goodwill_limit: "lots",
        return_window_days: "",
        holidays: "1 May",
        shop_daily_limit: "1",
        save: "yes",
      }),
    );
    expect(page.html.match(/(?<=name=")\w+(?=" aria-invalid)/g)).toEqual([
      "goodwill_limit",
      "return_window_days",
      "holidays",
    ]);
    expect(page.html).toMatch(/value="lots".*value="1".*1 May/s);
    expect((await api("GET", "/policy")).shop_daily_limit).toBe("20000.00");
  });

  test("shows what new limits would have done before it saves them", async () => {
    await put(order("1"), order("2", { total: "800" }), order("3"), order("4"));
    await ask("process_refund", { order_id: "4", amount: 299 });
    wait(31 * DAY);
    owner = await colleague();
    await put(order("1"), order("2", { total: "800" }), order("3"));
    await ask("process_refund", { amount: 299 });
    await ask("process_refund", { order_id: "2", amount: 800 });
    await ask("process_refund", { order_id: "3", amount: 299, reason: "defective" });
    const form = await formWith({ instant_refund_limit: "1,000", return_address: "" });
    expect(textOf(await owner.post("/policy", form))).toMatch(
      /500.00 → 1000.00.*out of 3 claims.*Current policy 1, for ¥299.00 New policy 2, for ¥1099.00/,
    );
    expect((await api("GET", "/policy")).instant_refund_limit).toBe("500.00");
    await owner.post("/policy", { ...form, save: "yes" });
    const saved = await api("GET", "/policy");
    expect([saved.instant_refund_limit, saved.return_address]).toEqual(["1000.00", undefined]);
    expect((await owner.get("/policy?version=1")).html).toMatch(/name="instant_refund_limit"[^>]*value="500.00"/);
  });

  test("cannot overwrite a newer policy, nor newer knowledge", async () => {
    const form = await formWith({ return_window_days: "30", save: "yes" });
    await setPolicy({ shop_daily_limit: "0" });
    expect(textOf(await owner.post("/policy", form))).toMatch(/Nothing was saved.*7 → 30/);
    expect(await api("GET", "/policy")).toMatchObject({ shop_daily_limit: "0.00", return_window_days: 7 });

    expect((await owner.post("/knowledge", { version: 0, faq: "## One\r\nfirst" })).status).toBe(303);
    expect((await owner.post("/knowledge", { version: 0, faq: "second" })).html).toMatch(
      /Nothing was saved.*second<\/textarea>/s,
    );
    expect(await api("GET", "/knowledge")).toEqual({ faq: "## One\nfirst" });
  });
});

test("a key is shown once, and its form makes one key however often it is sent", async () => {
  const form = { once: (await owner.get("/access")).preset.once, name: "Widget", role: "storefront", rights: "read" };
  const pages = [
    await owner.post("/access/keys", form),
    await owner.post("/access/keys", form),
    await owner.get("/access"),
  ];
  expect(pages.map(({ html }) => /ac_storefront_\w{40}/.test(html))).toEqual([true, false, false]);
  expect(await list("keys")).toMatchObject([{ name: "Widget", scopes: ["read"] }]);
});

test("approving with no return shows the amount without fees, and pays that", async () => {
  const rules = [{ name: "Restocking", then: { restocking_fee_percent: 15, review: true } }];
  await setPolicy({ rules, statutory_rights: "none", effective_from: "2000-01-01" });
  await put(order("1", { total: "100.00" }));
  const claim = await ask("request_return", { items: units("1") });
  const page = await owner.get(`/claims/${claim.claim_id}`);
  expect(textOf(page)).toContain("Approve ¥100.00, with no return and no fees");
  await move(claim, { ...page.preset, move: "keep", why: "A regular" });
  expect(await api("GET", `/claims/${claim.claim_id}`)).toMatchObject({ status: "succeeded", amount: "100.00" });
});

test("staff choose their own language, and shoppers still get the shop's", async () => {
  await put(order("1"));
  const claim = await ask("process_refund", { amount: 60 });
  await owner.post("/language", { locale: "zh-CN" });
  expect(textOf(await owner.get(""))).toContain("待审核");
  await move(claim, { move: "reject", reason: "No" });
  expect((await list("messages", "1"))[0].text).toContain("was not approved");
});
