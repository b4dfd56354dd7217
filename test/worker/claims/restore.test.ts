import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { Journal } from "../../../src/store/claims/journal.ts";
import { backUp } from "../../support/backup.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { provider, refused, reread, returning, sweepLater } from "../../support/money.ts";
import { order, UNSHIPPED, units } from "../../support/orders.ts";
import { act, api, cron, list, put, setPolicy, shopper, spyOn, staff, useShop } from "../../support/shop.ts";

useShop();

const isPaused = async () => (await api("GET", "/pause")).paused;
const reports = async () => (await list("tickets")).flatMap(({ messages }) => messages.map(({ text }) => text));

test("a refund that a restore forgot is booked again when it is asked for again, and not paid", async () => {
  await put(order("1"), order("2"));
  const [me, rail] = [await shopper(), provider()];
  const restore = await backUp();
  const first = await returning(me, "1", "1");
  await restore();
  expect(await returning(me, "1", "1")).toMatchObject({ ...first, duplicate: true, message: expect.any(String) });
  expect(await returning(me, "2", "1")).toMatchObject({ status: "awaiting_approval", rule: "paused" });
  await sweepLater();
  expect(rail.paid).toEqual([29_900]);
  expect((await reread(first)).status).toBe("succeeded");
});

test("all of one order's lost claims are booked again", async () => {
  await stockShop();
  await put(basket("1"));
  const me = await shopper();
  const restore = await backUp();
  await returning(me, "1", "m");
  await returning(me, "1", "s");
  const before = await me.call("query_order", { order_id: "1" });
  await restore();
  await cron();
  expect(before.claims).toHaveLength(2);
  expect(await me.call("query_order", { order_id: "1" })).toEqual(before);
});

test("the sweep notices by itself, pauses, books what was paid and says what to redo, once", async () => {
  await setPolicy({ locale: "en", customer_daily_limit: "400" });
  await put(order("1"), order("2"));
  const me = await shopper();
  const { id } = await api("POST", "/keys", { role: "staff", name: "old" });
  await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
  await api("PUT", "/staff", { email: "left@example.com", role: "agent" });
  const restore = await backUp();
  await returning(me, "1", "1");
  await api("DELETE", `/keys/${id}`);
  await api("DELETE", "/staff/left@example.com");
  await cron();
  expect(await isPaused()).toBe(false);
  await restore();
  await cron();
  expect(await isPaused()).toBe(true);
  expect(await me.call("query_order", { order_id: "1" })).toMatchObject({ refunded: "299.00", refundable: "0.00" });
  await api("PUT", "/pause", { paused: false });
  await cron();
  const [report, ...others] = await reports();
  expect([others, await isPaused()]).toEqual([[], false]);
  for (const words of ["since then: 1.", `Key revoked × 1 ${id}`, "Staff member removed × 1 left@example.com"])
    expect(report).toContain(words);
  expect(report).not.toContain("Key made");
  // The day's budget remembers it too.
  expect((await returning(me, "2", "1")).rule).toBe("daily_limit");
});

test("a claim that was waiting at the restored time cannot be approved, or paid by hand, a second time", async () => {
  await setPolicy({ locale: "en" });
  await put(order("1"), order("2", { rail: "manual" }));
  const [me, rail, owner] = [await shopper(), provider(), await colleague()];
  const [waiting, byHand] = [
    await returning(me, "1", "1", { reason: "defective", note: "裂了" }),
    await returning(me, "2", "1"),
  ];
  const restore = await backUp();
  await act(waiting, "approve");
  await act(byHand, "mark-paid");
  await restore();
  expect(textOf(await owner.get("?status=awaiting_payout"))).not.toContain("Pay this yourself");
  expect(await refused(waiting, "approve")).toBe("wrong_status");
  expect([await reread(waiting), rail.paid]).toMatchObject([{ status: "succeeded", note: "裂了" }, [29_900]]);
});

test("a payout that was queued at the restored time is looked up, though no event was lost", async () => {
  await put(order("1"));
  const rail = provider(true);
  await returning(await shopper(), "1", "1");
  await cron();
  const restore = await backUp();
  const refund = spyOn(SANDBOX.rail, "refund").mockImplementation(async ({ id }) => {
    rail.ids.push(id);
    return { state: "pending" };
  });
  await sweepLater();
  await restore();
  await sweepLater();
  expect(rail.ids).toHaveLength(1);
  expect([refund.mock.calls.length, (await list("claims"))[0].status]).toEqual([2, "succeeded"]);
});

test("an order that the restore lost gets its refund back when it is imported again", async () => {
  const [me, rail, snapshot] = [await shopper(), provider(), order("LATE-7")];
  const restore = await backUp();
  await put(snapshot);
  await returning(me, "LATE-7", "1");
  await restore();
  await cron();
  expect(await reports()).toEqual([expect.stringContaining("LATE-7")]);
  await api("PUT", "/pause", { paused: false });
  await put(snapshot);
  expect((await returning(me, "LATE-7", "1")).duplicate).toBe(true);
  expect(rail.paid).toEqual([29_900]);
});

test("store credit, swaps and withdrawals come back as they were, through two restores", async () => {
  await stockShop();
  await put(basket("spends", UNSHIPPED), basket("earns"), order("withdrawn", { total: "800.00" }));
  const me = await shopper();
  const { claim_id } = await returning(me, "withdrawn", "1");
  const restore = await backUp();
  await me.call("update_claim", { claim_id, withdraw: true });
  await returning(me, "earns", "m", { refund_to: "store_credit" });
  await me.call("change_order", { order_id: "spends", items: swap("SILK", 2), payment_method_id: "store_credit" });
  // Credit that is booked again is dated then.
  const undated = (it) => ({ ...it, credit_statement: it.credit_statement.map(({ at: _, ...entry }) => entry) });
  const state = () =>
    Promise.all([
      me.call("query_customer").then(undated),
      ...["spends", "earns", "withdrawn"].map((order_id) => me.call("query_order", { order_id })),
    ]);
  const before = await state();
  expect(before[0].store_credit).toBe("30.00");
  for (const _ of [1, 2]) {
    await restore();
    await cron();
    expect(await state()).toEqual(before);
  }
});

test("nothing is sent while the journal is down, and it is sent once the journal is back", async () => {
  await put(order("1"));
  const rail = provider();
  const record = spyOn(Journal.prototype, "record").mockImplementation(() => {
    throw new Error("down");
  });
  spyOn(console, "error").mockImplementation(() => {});
  const claim = await returning(await shopper(), "1", "1");
  expect([claim.status, rail.paid]).toEqual(["processing", []]);
  record.mockRestore();
  await sweepLater();
  expect([(await reread(claim)).status, rail.paid]).toEqual(["succeeded", [29_900]]);
});

test("the sweep copies what the journal has missed, as with claims from before it existed", async () => {
  await put(order("1", { rail: "manual" }));
  const restore = await backUp();
  const record = spyOn(Journal.prototype, "record").mockReturnValue(true);
  const claim = await act(await returning(await shopper(), "1", "1"), "mark-paid");
  record.mockRestore();
  await cron();
  await restore();
  await cron();
  expect((await reread(claim)).status).toBe("succeeded");
});

test("the journal holds nothing of the shopper's", async () => {
  await stockShop();
  await put(basket("1", UNSHIPPED), order("2"));
  const assistant = await staff();
  await assistant.call("change_order", {
    order_id: "1",
    shipping_address: { line1: "秘密路", city: "宁波" },
    note: "秘密",
  });
  const claim = await assistant.call("request_return", { order_id: "2", items: units("1"), note: "秘密" });
  await assistant.call("update_claim", { claim_id: claim.claim_id, carrier: "秘密快递", tracking_number: "SF123456" });
  await act(claim, "write-off", { reason: "秘密" });
  await cron();
  const kept = await runInDurableObject(env.JOURNAL.getByName("journal"), (_, { storage }) =>
    JSON.stringify(storage.sql.exec("SELECT * FROM entries").toArray()),
  );
  expect(kept).toContain(claim.claim_id);
  expect(kept).not.toMatch(/秘密|宁波|张三|SF123456|13800138000|zhang@|\\"c1\\"/);
});

test("a restore that comes while the provider is paying loses none of the claim", async () => {
  await stockShop();
  const payments = [
    { id: "card", rail: "sandbox", amount: "200.00" },
    { id: "credit", rail: "store_credit", amount: "99.00" },
  ];
  await put(order("1", { payments }));
  const me = await shopper();
  const restore = await backUp();
  const refund = spyOn(SANDBOX.rail, "refund").mockImplementation(() => restore().then(() => ({ state: "paid" })));
  expect((await returning(me, "1", "1")).status).toBe("succeeded");
  await sweepLater();
  expect([(await (await shopper()).call("query_customer")).store_credit, refund.mock.calls.length]).toEqual([
    "139.00",
    1,
  ]);
});
