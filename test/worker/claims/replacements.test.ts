import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { backUp } from "../../support/backup.ts";
import { basket, deliver, stockShop, swap } from "../../support/catalogue.ts";
import { collide } from "../../support/database.ts";
import { byRail, provider, refused, reread, returning, sold, sweepLater } from "../../support/money.ts";
import { DAY, daysAgo, deliveredDaysAgo, item, POLICY, units } from "../../support/orders.ts";
import { act, api, cron, list, put, request, setClock, shopper, spyOn, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en", assumed_transit_days: 3, return_window_days: 7, roll_past_weekends: false });

let me;
beforeEach(async () => {
  setClock(Date.parse("2027-03-10T04:00:00Z"));
  await stockShop();
  me = await shopper();
});

/** The shopper's token would not last. */
async function daysPass(days) {
  wait(days * DAY);
  me = await shopper();
}

/** No shop is connected to it, so a replacement waits for staff. */
const byHand = (rest) => basket("1", { source: "api", ...rest });
const shirt = (id, rest) => item(id, "100", { sku: "M", product_id: "shirt", ...rest });
const exchange = (items, rest) => me.call("request_exchange", { order_id: "1", items, ...rest });
const cleared = async (items, rest) => act(await exchange(items, rest), "receive");
const view = () => me.call("query_order", { order_id: "1" });
const line = async (id) => (await view()).items.find(({ item_id }) => item_id === id);
const credit = async () => (await me.call("query_customer")).store_credit;
const column = async (query) => (await env.DB.prepare(query).raw()).flat();
const notices = () => column("SELECT doc ->> 'text' FROM outbox WHERE kind = 'message'");
const alerts = async () => (await list("tickets")).flatMap(({ messages }) => messages.map(({ text }) => text));
const refundOf = ({ replacement }) => api("GET", `/claims/${replacement.refunded_by}`);
const PARCEL = { carrier: "UPS", tracking_number: "1Z999" };

describe("a replacement", () => {
  test("waits in its own queue until it ships, and the shopper hears of each number once", async () => {
    await put(byHand());
    const asked = await exchange(swap("L"));
    expect(await refused(asked, "ship", PARCEL)).toBe("wrong_status");
    const claim = await act(asked, "receive");
    expect(claim).toMatchObject({ status: "awaiting_shipment", replacement: { ship_by: "2027-03-12" } });
    expect(await column("SELECT queue FROM claims")).toEqual(["shipment"]);

    const shipped = await act(claim, "ship", PARCEL);
    expect(shipped).toMatchObject({ status: "succeeded", next_actor: "nobody", replacement: PARCEL });
    await daysPass(1);
    expect((await act(claim, "ship", PARCEL)).version).toBe(shipped.version);
    expect((await act(claim, "ship", { tracking_number: "1Z888" })).replacement).toEqual({
      ...shipped.replacement,
      tracking_number: "1Z888",
    });
    expect((await notices()).flatMap((text) => text.match(/UPS \w+/) ?? [])).toEqual(["UPS 1Z999", "UPS 1Z888"]);
    expect((await view()).shipments.at(-1)).toMatchObject({ tracking_number: "1Z888", item_ids: ["s~1.1"] });
    expect(await column("SELECT queue FROM claims")).toEqual([null]);
  });

  test("that is late opens one ticket", async () => {
    await put(byHand());
    await cleared(swap("L"));
    const counts = [];
    for (const _ of [1, 2, 3, 4]) {
      await daysPass(1);
      await cron();
      counts.push((await alerts()).length);
    }
    expect(counts).toEqual([0, 0, 1, 1]);
    expect((await alerts())[0]).toContain("was to ship by March 12, 2027");
  });

  test("cannot be claimed until it ships, and then has its own name, window and price", async () => {
    await put(byHand({ total: "130.00", items: [shirt("s"), item("m", "50")], discount: "20.00" }));
    const asked = await exchange(swap("SILK"));
    expect(asked).toMatchObject({ status: "awaiting_payment", to_collect: "30.00" });
    expect((await act(asked, "confirm")).to_collect).toBeUndefined();
    const claim = await act(asked, "receive");
    expect(await line("s")).toMatchObject({ name: "纯棉衬衫 - SILK", claimable: 0, awaiting_shipment: 1, can: [] });
    for (const tool of ["request_return", "request_exchange"])
      expect(await me.refusal(tool, { order_id: "1", items: swap("L") })).toContain("has not shipped yet");

    await daysPass(10);
    await act(claim, "ship", PARCEL);
    expect([(await line("s")).return_deadline, (await line("m")).return_deadline]).toEqual([
      "2027-03-30",
      "2027-03-14",
    ]);
    expect((await view()).return_deadline_assumed).toBe(true);
    await daysPass(1);
    expect(await refused(claim, "ship", { delivered_at: daysAgo(-1) })).toBe("invalid_input");
    await deliver(claim);
    expect((await line("s")).return_deadline).toBe("2027-03-28");
    expect(byRail(await returning(me, "1", "s"))).toEqual({ sandbox: "86.67", manual: "30.00" });
    expect(await me.refusal("request_return", { order_id: "1", items: units("m") })).toMatch(/^window_closed/);
  });

  test("for a lost parcel does not take that parcel's deadline", async () => {
    await put(byHand({ placed_at: daysAgo(40), shipments: [deliveredDaysAgo(30)] }));
    const claim = await act(await exchange(swap("M", 2), { reason: "not_received" }), "approve");
    expect(claim.status).toBe("awaiting_shipment");
    await deliver(claim);
    expect(await line("s")).toMatchObject({ return_deadline: "2027-03-17", can: expect.arrayContaining(["refund"]) });
  });

  test("that the shop shows as an unshipped line cannot be cancelled, and is dated by the shop's parcel", async () => {
    const first = deliveredDaysAgo(3, { items: units("s", 2) });
    const report = await sold(
      byHand({ status: "shipped", total: "200.00", items: [shirt("s", { quantity: 2 })], shipments: [first] }),
    );
    const claim = await cleared(swap("L"));
    await report({ items: [shirt("s"), shirt("new", { sku: "L" })] });
    expect(await line("new")).toMatchObject({ claimable: 0, awaiting_shipment: 1, can: [] });
    expect(await me.refusal("cancel_order", { order_id: "1", items: units("new") })).toContain("has not shipped yet");

    await act(claim, "ship", PARCEL);
    expect(await line("new")).toMatchObject({ claimable: 1, return_deadline: "2027-03-20" });
    await daysPass(1);
    await report({ shipments: [first, { ...PARCEL, items: units("new"), delivered_at: daysAgo(0) }] });
    expect((await line("new")).return_deadline).toBe("2027-03-18");
    expect((await view()).shipments).toHaveLength(2);
  });

  test("keeps its delivery date when its number is first given afterwards", async () => {
    await put(byHand());
    const claim = await deliver(await cleared(swap("L")));
    await env.DB.exec("UPDATE claims SET doc = json_remove(doc, '$.replacement.tracking_number')");
    expect((await act(claim, "ship", PARCEL)).replacement.delivered_at).toBe("2027-03-10T12:00:00+08:00");
  });

  test("is not paid for as compensation by asking for the whole order", async () => {
    await put(byHand({ total: "100.00", items: [shirt("s")] }));
    await cleared(swap("L"));
    expect(await me.refusal("process_refund", { order_id: "1", amount: "100" })).toContain("has not shipped yet");
    expect((await me.call("process_refund", { order_id: "1", amount: "5", reason: "late" })).compensation).toBe(true);
  });

  test.for([
    [{ disputed: true }, "disputed"],
    [{ refunds: [{ amount: "250.00" }] }, "refunded_meanwhile"],
  ])("for an order that has since had %j ships only for someone who insists", async ([change, stopped_by]) => {
    const report = await sold(byHand());
    const claim = await cleared(swap("L"));
    await report(change);
    expect(await api("GET", `/claims/${claim.claim_id}`)).toMatchObject({ stopped_by });
    expect(await refused(claim, "ship", PARCEL)).toMatch(/payment_disputed|wrong_status/);
    expect((await act(claim, "ship", { ...PARCEL, anyway: true })).status).toBe("succeeded");
  });

  test("is not asked for again if the shop was told to send it before replacements were followed", async () => {
    await put(byHand({ payments: [{ id: "p1", rail: "manual", amount: "250.00" }] }));
    const claim = await cleared(swap("PLAIN"));
    await env.DB.exec("UPDATE claims SET doc = json_remove(doc, '$.replacement')");
    expect((await act(claim, "mark-paid")).status).toBe("succeeded");
  });

  test("is not added to an exchange that had ended without one", async () => {
    await put(byHand());
    const claim = await deliver(await cleared(swap("L")));
    await env.DB.exec("UPDATE claims SET doc = json_remove(doc, '$.replacement', '$.goods.receipts')");
    expect(await refused(claim, "ship", PARCEL)).toBe("wrong_status");
    expect(await reread(claim)).not.toHaveProperty("replacement");
    expect(await line("s~1.1")).toMatchObject({ claimable: 1, return_deadline: "2027-03-14" });
  });
});

describe("a replacement's parcel that the shop lists with the order's own", () => {
  async function listed(first, parcel, rest) {
    const report = await sold(byHand({ status: "shipped", shipments: first, ...rest }));
    const claim = await cleared(swap("L"));
    await daysPass(10);
    await act(claim, "ship", PARCEL);
    await report({ shipments: [...first, { tracking_number: "1z 999", shipped_at: daysAgo(0), ...parcel }] });
  }

  test.for([
    ["on its way", { in_transit: true }, "2027-03-30"],
    ["naming its line", { items: units("s") }, "2027-03-30"],
    ["delivered", { delivered_at: "2027-03-20T04:00:00Z" }, "2027-03-27"],
  ])("%s, dates the replacement and no other line", async ([, parcel, deadline]) => {
    await listed([deliveredDaysAgo(3)], parcel);
    const { items, shipments } = await view();
    expect(Object.fromEntries(items.map((it) => [it.item_id, it.return_deadline]))).toEqual({
      s: "2027-03-14",
      m: "2027-03-14",
      "s~1.1": deadline,
    });
    expect(shipments).toHaveLength(2);
    expect(await me.refusal("request_return", { order_id: "1", items: units("m") })).toMatch(/^window_closed/);
  });

  test("is not taken for the first, if the shop had listed none", async () => {
    await listed([], {});
    expect(await me.refusal("request_return", { order_id: "1", items: units("m") })).toMatch(/^window_closed/);
  });

  test("is not refunded at once while the shop says that it is on its way", async () => {
    await listed([deliveredDaysAgo(3)], { in_transit: true });
    await daysPass(5);
    expect(await returning(me, "1", "s~1.1")).toMatchObject({ status: "awaiting_approval", rule: "in_transit" });
  });

  test.for([{}, { items: units("s") }])("with %j does not ship what is still to come", async (parcel) => {
    await listed([deliveredDaysAgo(3, { items: units("s") })], parcel);
    expect([(await line("s")).unshipped, (await line("m")).unshipped]).toEqual([1, 1]);
  });

  test("is the order's own too, if it holds more than the replacement", async () => {
    await listed([deliveredDaysAgo(3, { items: units("s", 2) })], { items: [...units("s"), ...units("m")] });
    expect(await line("m")).toMatchObject({ return_deadline: "2027-03-30" });
  });
});

test("a replacement that the shop adds to a delivered line leaves that line delivered", async () => {
  const lines = (quantity) => [shirt("s", { quantity: 3 - quantity }), shirt("l", { sku: "L", quantity })];
  const shipments = [deliveredDaysAgo(3, { items: [...units("s", 2), ...units("l")] })];
  const report = await sold(byHand({ status: "shipped", total: "300.00", items: lines(1), shipments }));
  const claim = await cleared(swap("L"));
  await report({ items: lines(2) });
  expect(await line("l")).toMatchObject({ claimable: 1, awaiting_shipment: 1 });
  expect((await line("l")).unshipped).toBeUndefined();
  await deliver(claim);
  expect(await me.refusal("cancel_order", { order_id: "1", items: units("l") })).toContain("have shipped");
});

describe("a cheaper exchange", () => {
  const books = async () => [
    await column("SELECT period, doc ->> 'refunds', doc ->> 'refunded' FROM tallies WHERE doc ->> 'refunds' != 0"),
    await column("SELECT day, spent FROM budgets WHERE spender = 'shop'"),
  ];
  const ONCE = [
    ["2027-03-10", 1, 2000],
    ["2027-03-10", 2000],
  ];

  test("that is paid at once cannot be taken back or expire, and counts once, through a restore too", async () => {
    await put(byHand());
    const [rail, restore] = [provider(), await backUp()];
    const claim = await exchange(swap("PLAIN"));
    expect(claim).toMatchObject({ status: "awaiting_return", message: expect.stringContaining("has been refunded") });
    for (const change of [{ withdraw: true }, { reason: "defective" }, { refund_to: "store_credit" }])
      expect(await me.refusal("update_claim", { claim_id: claim.claim_id, ...change })).toMatch(/^wrong_status/);
    expect(await refused(claim, "reject")).toBe("wrong_status");
    expect(await books()).toEqual(ONCE);
    await daysPass(30);
    await cron();
    expect((await reread(claim)).status).toBe("awaiting_return");
    expect((await act(claim, "receive")).status).toBe("awaiting_shipment");
    await act(claim, "ship", PARCEL);
    expect((await books())[0]).toEqual(ONCE[0]);

    await restore();
    await cron();
    expect([(await reread(claim)).status, rail.paid]).toEqual(["succeeded", [2000]]);
    // The sweep has dropped that day's budget, and none is spent on the day of the shipment.
    expect(await books()).toEqual([ONCE[0], []]);
  });

  const unpaid = async () => {
    await put(byHand({ payments: [{ id: "p1", rail: "manual", amount: "250.00" }] }));
    const claim = await cleared(swap("PLAIN"));
    expect(claim.status).toBe("awaiting_payout");
    return claim;
  };

  test("ships after its refund", async () => {
    expect((await act(await unpaid(), "mark-paid")).status).toBe("awaiting_shipment");
  });

  test("that is rejected before it ships leaves the old unit", async () => {
    expect(await act(await unpaid(), "reject")).not.toHaveProperty("replacement");
    expect((await view()).items).toMatchObject([{ sku: "M", claimable: 2 }, { sku: "MUG" }]);
  });

  test("that is rejected after it ships stands, at the old price", async () => {
    const claim = await deliver(await unpaid());
    expect([claim.status, (await act(claim, "reject")).status]).toEqual(["awaiting_payout", "rejected"]);
    expect((await me.call("quote_refund", { order_id: "1", items: units("s~1.1") })).amount).toBe("100.00");
  });
});

describe("a refund instead", () => {
  test.for([
    ["the same price", "L", undefined, { sandbox: "100.00" }, "40.00"],
    ["a difference paid back", "PLAIN", undefined, { sandbox: "80.00" }, "40.00"],
    ["a difference paid in credit", "SILK", "store_credit", { sandbox: "100.00", store_credit: "30.00" }, "40.00"],
  ])(
    "with %s gives back what is owed, as it came, once a person agrees",
    async ([, sku, payment_method_id, paid, balance]) => {
      await put(byHand());
      const claim = await cleared(swap(sku), { payment_method_id });
      const ended = await act(claim, "refund-instead");
      expect((await act(claim, "refund-instead")).version).toBe(ended.version);
      expect([ended.status, await refused(claim, "ship")]).toEqual(["unfulfilled", "wrong_status"]);
      const refund = await refundOf(ended);
      expect(refund).toMatchObject({ status: "awaiting_approval", rule: "unfulfilled", payouts: [] });
      const done = await act(refund, "approve");
      expect([byRail(done), done.send_by, await credit()]).toEqual([paid, undefined, balance]);
      expect((await view()).refundable).toBe("150.00");
    },
  );

  test("that is withdrawn leaves units that can be claimed at any time, with nothing to send back", async () => {
    await put(byHand());
    const refund = await refundOf(await act(await cleared(swap("L")), "refund-instead"));
    await me.call("update_claim", { claim_id: refund.claim_id, withdraw: true });
    await daysPass(60);
    const mixed = { order_id: "1", items: [...units("s~1.1"), ...units("m")], reason: "defective" };
    expect(await me.refusal("request_return", mixed)).toContain("a claim of their own");
    const again = await exchange(swap("M", 1, "s~1.1"));
    expect(again).toMatchObject({ status: "awaiting_approval", rule: "unfulfilled" });
    await deliver(await act(again, "approve"));
    expect(await returning(me, "1", "s~1.1")).toMatchObject({ rule: "instant", goods_owed: true, amount: "100.00" });
  });

  test("says that the old goods are still owed, and they can still be received", async () => {
    await put(byHand());
    const claim = await act(await exchange(swap("M"), { reason: "defective" }), "approve", { pay: "now" });
    expect((await refundOf(await act(claim, "refund-instead"))).rule).toBe("unfulfilled_goods_owed");
    expect(await act(claim, "receive")).toMatchObject({ status: "unfulfilled", goods_owed: false });
  });

  test("ends the exchange of an order that has been refunded elsewhere, and opens nothing", async () => {
    const report = await sold(byHand());
    const claim = await cleared(swap("L"));
    await report({ refunds: [{ amount: "250.00" }] });
    expect((await act(claim, "refund-instead")).replacement.refunded_by).toBeUndefined();
    expect(await list("claims")).toMatchObject([{ status: "unfulfilled" }]);
    await cron();
    expect(await alerts()).toEqual([]);
  });

  test.for([
    ["the order is disputed", { disputed: true }],
    ["the shop has taken the line off the order", { total: "50.00", items: [item("m", "50")] }],
  ])("tells staff that the shopper may be owed money, if it can open nothing because %s", async ([, change]) => {
    const report = await sold(byHand());
    const claim = await cleared(swap("L", 2));
    await report(change);
    expect((await act(claim, "refund-instead")).replacement.refunded_by).toBeUndefined();
    await cron();
    expect(await alerts()).toEqual([expect.stringContaining("no refund could be opened")]);
  });

  test("and a shipment cannot both win a race", async () => {
    await put(byHand());
    const { claim_id } = await cleared(swap("L"));
    const race = collide(3);
    await Promise.all(
      ["refund-instead", "ship", "refund-instead"].map((it) => request("POST", `/claims/${claim_id}/${it}`)),
    );
    expect(race.conflicts).toHaveLength(2);
    expect(["awaiting_approval,unfulfilled", "succeeded"]).toContain(
      (await list("claims")).map(({ status }) => status).join(),
    );
  });

  test("comes back whole after a restore", async () => {
    await put(byHand());
    const claim = await cleared(swap("L"));
    const [rail, restore] = [provider(), await backUp()];
    await act(await refundOf(await act(claim, "refund-instead")), "approve");
    await restore();
    expect(await refused(claim, "ship")).toBe("wrong_status");
    await sweepLater();
    expect([(await list("claims")).map(({ status }) => status), rail.paid]).toEqual([
      ["succeeded", "unfulfilled"],
      [10_000],
    ]);
  });
});

describe("a connected shop", () => {
  test("ships within the request", async () => {
    await put(basket("1"));
    expect(await cleared(swap("L"))).toMatchObject({ status: "succeeded", replacement: { carrier: "sandbox" } });
  });

  test.for([
    ["staff have shipped it", (claim) => act(claim, "ship", PARCEL)],
    ["it has been refunded instead", (claim) => act(claim, "refund-instead")],
    ["the order is disputed", (_, report) => report({ disputed: true })],
  ])("that was down is not asked to ship once %s", async ([, meanwhile]) => {
    const report = await sold(basket("1"));
    const shop = spyOn(SANDBOX.shop, "tell").mockResolvedValueOnce({ state: "retry", problem: "http_503" });
    await meanwhile(await cleared(swap("L")), report);
    await sweepLater();
    expect(shop).toHaveBeenCalledTimes(1);
  });

  test("that ships just as staff call it off is reported", async () => {
    await put(basket("1"));
    spyOn(SANDBOX.shop, "tell").mockImplementationOnce(async ({ claim_id }) => {
      await act({ claim_id }, "refund-instead");
      return { state: "shipped" };
    });
    expect((await cleared(swap("L"))).status).toBe("unfulfilled");
    await cron();
    expect(await alerts()).toEqual([expect.stringContaining("had been called off")]);
  });
});
