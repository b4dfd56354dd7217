import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { Journal } from "../../../src/store/claims/journal.ts";
import { backUp } from "../../support/backup.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { byRail, provider, refused, reread, returning, sold, sweepLater } from "../../support/money.ts";
import { order, UNSHIPPED, units } from "../../support/orders.ts";
import { act, api, cron, list, put, setPolicy, shopper, spyOn, useShop } from "../../support/shop.ts";

useShop();

const isPaused = async () => (await api("GET", "/pause")).paused;
const reports = async () =>
  (await list("tickets")).flatMap(({ messages }) => messages.map(({ text }) => text)).join("\n");
const amend = (who, { claim_id }, change) => who.call("update_claim", { claim_id, ...change });
const damage = (id) =>
  env.DB.prepare("UPDATE orders SET doc = json_remove(doc, '$.items') WHERE id = ?").bind(id).run();
const erase = (body) => api("POST", "/erasures", body);

test("a payout that settles just after it does not hide it", async () => {
  await put(order("1"), order("2"));
  const [me, rail] = [await shopper(), provider(true)];
  await returning(me, "1", "1");
  const restore = await backUp();
  rail.busy = false;
  await returning(me, "2", "1");
  SANDBOX.rail.refund.mockImplementationOnce(async () => {
    await restore();
    await put(order("3"), order("4"), order("5"));
    return { state: "paid", reference: "late" };
  });
  await sweepLater();
  await sweepLater();
  await returning(await shopper(), "2", "1");
  expect([await isPaused(), rail.paid]).toEqual([true, [29_900]]);
});

test("one unreadable order does not stop the booking of others, or the ticket", async () => {
  await setPolicy({ locale: "en" });
  await put(order("1"), order("2"));
  const me = await shopper();
  const restore = await backUp();
  await returning(me, "1", "1");
  await returning(me, "2", "1");
  await restore();
  await damage("1");
  for (let run = 0; run < 3; run++) await cron();
  expect([(await list("claims", "2")).length, await reports()]).toEqual([1, expect.stringContaining("restored")]);
});

test("one unreadable order does not stop the journal from following the trail", async () => {
  await put(order("1"));
  await returning(await shopper(), "1", "1");
  // As after the upgrade: the journal lacks a step of the claim.
  await runInDurableObject(
    env.JOURNAL.getByName("journal"),
    (_, { storage }) => void storage.sql.exec("DELETE FROM entries"),
  );
  await damage("1");
  const { id } = await api("POST", "/keys", { role: "staff", name: "old" });
  const restore = await backUp();
  await api("DELETE", `/keys/${id}`);
  for (let run = 0; run < 3; run++) await cron();
  await restore();
  await cron();
  expect(await isPaused()).toBe(true);
});

test("the ticket names a revoked key, however many orders were erased before it", async () => {
  await setPolicy({ locale: "en" });
  await put(...Array.from({ length: 26 }, (_, at) => order(`o${at}`)));
  const { id } = await api("POST", "/keys", { role: "staff", name: "old" });
  const restore = await backUp();
  await erase({ customer_id: "c1" });
  await api("DELETE", `/keys/${id}`);
  await cron();
  await restore();
  await cron();
  expect(await reports()).toContain(id);
});

test("the ticket tells of an erasure of someone with no orders", async () => {
  await setPolicy({ locale: "en" });
  await stockShop();
  const restore = await backUp();
  await erase({ customer_id: "c2" });
  await cron();
  await restore();
  await cron();
  expect(await reports()).toContain("restored");
  expect(await reports()).toMatch(/erased/i);
});

test("a lost tracking number is not shown as the word 'erased'", async () => {
  await put(order("1"));
  const me = await shopper();
  const restore = await backUp();
  const claim = await returning(me, "1", "1");
  await amend(me, claim, { tracking_number: "SF9" });
  await restore();
  await cron();
  expect((await reread(claim)).tracking_number).toBe("unknown");
});

test("an approval from before it does not pay through its pause, when the shop's refund was lost", async () => {
  const report = await sold(order("1"));
  const rail = provider();
  const claim = await returning(await shopper(), "1", "1", { reason: "defective" });
  await act(claim, "approve", { pay: "on_receipt" });
  const restore = await backUp();
  await report({ refunds: [{ amount: "299.00" }] });
  await cron();
  await restore();
  await cron();
  expect(await isPaused()).toBe(true);
  expect([(await act(claim, "receive")).status, rail.paid]).toEqual(["awaiting_approval", []]);
});

test("a change that has lost its new address is not confirmed as if whole", async () => {
  await stockShop();
  await put(basket("1", { ...UNSHIPPED, source: "api" }));
  const me = await shopper();
  const restore = await backUp();
  const claim = await me.call("change_order", {
    order_id: "1",
    items: swap("L"),
    shipping_address: { line1: "新路 2 号", city: "宁波" },
  });
  await restore();
  await cron();
  const { status, shipping_address } = await reread(claim);
  expect([status, shipping_address]).toEqual(["withdrawn", undefined]);
});

test("a difference that has gone back is not drawn on again, when the shop's report of it was lost", async () => {
  await stockShop();
  const report = await sold(basket("1", { ...UNSHIPPED, source: "api" }));
  const me = await shopper();
  const cancel = async (items) => {
    const claim = await me.call("cancel_order", { order_id: "1", items });
    await act(claim, "confirm");
    await refused(claim, "approve");
    return reread(claim);
  };
  await act(await me.call("change_order", { order_id: "1", items: swap("SILK") }), "confirm");
  const restore = await backUp();
  const card = { id: "p1", rail: "sandbox", reference: "pay-1", amount: "250.00" };
  await report({ payments: [card, { id: "p2", rail: "manual", amount: "30.00" }] });
  expect(byRail(await cancel(units("s~1.1")))).toEqual({ sandbox: "100.00", manual: "30.00" });
  await restore();
  await cron();
  expect(byRail(await cancel())).toEqual({ sandbox: "150.00" });
});

test("a step that missed the journal goes there with the next on its order", async () => {
  await stockShop();
  await put(basket("1", UNSHIPPED));
  const me = await shopper();
  const restore = await backUp();
  const record = spyOn(Journal.prototype, "record").mockReturnValue(true);
  await me.call("change_order", { order_id: "1", items: swap("L") });
  record.mockRestore();
  await me.call("cancel_order", { order_id: "1", items: units("s~1.1") });
  await restore();
  await cron();
  expect((await list("claims", "1")).map(({ kind }) => kind).toSorted()).toEqual(["cancellation", "change"]);
});
