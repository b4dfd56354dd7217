import { beforeEach, describe, expect, test } from "vitest";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { alerts, balance, bought, card, collect, credit, now, post, statement } from "../../support/credit.ts";
import { collide, times } from "../../support/database.ts";
import { byRail, returning, sold } from "../../support/money.ts";
import { daysAgo, item, LI, POLICY, UNSHIPPED } from "../../support/orders.ts";
import { act, put, request, shopper, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

// 张三 opens with 40 of store credit, and 李四 has never had any.
beforeEach(stockShop);

describe("an order", () => {
  test("debits once, however often it is sent or edited", async () => {
    const first = bought("1", "30.00");
    await put(first);
    expect(await put(first)).toMatchObject({ unchanged: 1 });
    await put({ ...first, note: "gift", payments: [credit("10", undefined, "x"), credit("20", undefined, "y")] });
    await put({ ...first, status: "cancelled" });
    expect((await statement()).entries).toMatchObject([
      { kind: "order", amount: "-30.00", balance: "10.00", order_id: "1", description: "Spent on order 1" },
      { kind: "opening" },
    ]);
    expect(await alerts()).toEqual([]);
  });

  test("from before the first entry, or of a buyer with none, debits nothing and is refunded in full", async () => {
    const old = bought("1", "30.00", { placed_at: daysAgo(6) });
    await put(old, bought("2", "30.00", { customer: LI }));
    await put({ ...old, placed_at: now() });
    await put({ ...old, placed_at: now(), payments: [credit("30", undefined, "renamed")] });
    expect([await balance(), await balance("c2"), await alerts()]).toEqual(["40.00", "0.00", []]);
    expect(byRail(await returning(await shopper(), "1", "1"))).toEqual({ store_credit: "30.00" });
  });

  test("from before the first entry debits what is paid on it afterwards, and no more", async () => {
    const old = (id, total, rest) => bought(id, total, { placed_at: daysAgo(6), ...rest });
    const unpaid = { ...UNSHIPPED, status: "unpaid" };
    await put(old("1", "10", unpaid), old("2", "30"), old("3", "7", unpaid), old("4", "9", { payments: [card("9")] }));
    await put(old("1", "10"), old("2", "35", { updated_at: now() }));
    expect(await balance()).toBe("25.00");
    // One was paid before the balance was opened, and the other's payment is only described anew.
    await put(old("3", "7", { updated_at: daysAgo(5) }), old("4", "9"));
    expect([await balance(), await alerts()]).toEqual(["25.00", []]);
  });

  test("debits when it is paid, and follows its payment up and down", async () => {
    const report = await sold(bought("1", "50.00", { status: "unpaid", payments: [credit("20")] }));
    const balances = [await balance()];
    for (const amount of [20, 35, 5, 0]) {
      await report({ status: "paid", payments: [card(50 - amount), ...(amount ? [credit(amount)] : [])] });
      balances.push(await balance());
    }
    expect(balances).toEqual(["40.00", "20.00", "5.00", "35.00", "40.00"]);
  });

  test("moves its debit to the right buyer, and out of a wrong currency", async () => {
    await post("100", "gift", {}, "c2");
    const report = await sold(bought("1", "30.00"));
    await report({ customer: LI });
    expect([await balance(), await balance("c2")]).toEqual(["40.00", "70.00"]);
    expect(await report({ currency: "USD" })).toMatchObject({ credit_short: ["1"] });
    expect(await balance("c2")).toBe("100.00");
  });

  test("does not give back what a claim has already refunded", async () => {
    const report = await sold(bought("1", "40.00", { items: [item("a", "10"), item("b", "30")] }));
    await returning(await shopper(), "1", "a");
    await report({ payments: [credit("30")] });
    expect([await balance(), await alerts()]).toEqual(["10.00", []]);
    await report({ payments: [credit("25")] });
    expect(await balance()).toBe("15.00");
    expect(await alerts()).toEqual([expect.stringContaining("¥10.00 of the change was not given back")]);
  });

  test("takes nothing from a batch that is refused, and serves the earliest of one that is not", async () => {
    const early = bought("early", "30.00");
    wait(1000);
    const late = bought("late", "30.00");
    expect((await request("PUT", "/orders", { orders: [early, { id: "bad" }] })).status).toBe(422);
    expect(await balance()).toBe("40.00");
    expect(await put(late, early)).toMatchObject({ created: 2, credit_short: ["late"] });
    expect((await statement()).entries.map((entry) => entry.balance)).toEqual(["0.00", "10.00", "40.00"]);
  });

  test("does not debit again a difference that a swap took, when the shop lists it", async () => {
    await post("100", "gift");
    const report = await sold(basket("1", { ...UNSHIPPED, placed_at: now(), payments: [card("230"), credit("20")] }));
    const me = await shopper();
    await me.call("change_order", { order_id: "1", items: swap("SILK"), payment_method_id: "store_credit" });
    expect(await balance()).toBe("90.00");
    await report({ payments: [card("230"), credit("50")] });
    expect(await balance()).toBe("90.00");
    expect(await me.call("query_order", { order_id: "1" })).toMatchObject({ paid: "280.00" });
    await report({ payments: [card("230"), credit("55")] });
    expect(await balance()).toBe("85.00");
  });

  test("cannot refund a listed difference that has gone back with its withdrawn claim", async () => {
    const report = await sold(basket("1", { placed_at: now() }));
    const me = await shopper();
    const claim = await me.call("request_exchange", {
      order_id: "1",
      items: swap("SILK"),
      payment_method_id: "credit",
    });
    await report({ payments: [card("250"), credit("30")] });
    await act(claim, "reject", { reason: "no" });
    expect(await balance()).toBe("40.00");
    expect(await me.call("query_order", { order_id: "1" })).toMatchObject({ paid: "250.00", credit_short: "30.00" });
  });
});

describe("a debit that a payment names", () => {
  const naming = (id, amount, reference = "checkout") => bought(id, amount, { payments: [credit(amount, reference)] });

  test("pays for orders up to its amount, and no further", async () => {
    await post("-25", "checkout");
    await put(naming("1", "10"), naming("2", "10"));
    expect(await balance()).toBe("15.00");
    await put(naming("3", "10"));
    expect([await balance(), await alerts()]).toEqual(["10.00", []]);
  });

  test("is a repeat if its order came first", async () => {
    await put(naming("1", "25"));
    expect((await post("-25", "checkout")).body).toMatchObject({ balance: "15.00", duplicate: true });
    expect((await post("-5", "checkout")).body.error.code).toBe("reference_used");
  });

  test("is a repeat for each of an order's payments, under the references that it has now", async () => {
    const report = await sold(bought("1", "30", { payments: [credit("10", "a", "p1"), credit("20", "b", "p2")] }));
    const repeats = async (...debits) => {
      for (const debit of debits) expect((await post(...debit)).body.duplicate, debit[1]).toBe(true);
    };
    await repeats(["-10", "a"], ["-20", "b"]);
    await report({ payments: [credit("10", "c", "p1"), credit("15", "b", "p2")] });
    await repeats(["-10", "c"], ["-15", "b"]);
    expect(await balance()).toBe("15.00");
  });

  test("replaces the order's own, if it is named late", async () => {
    await post("-15", "checkout");
    const report = await sold(bought("1", "15"));
    await report({ payments: [credit("15", "checkout")] });
    expect(await balance()).toBe("25.00");
  });

  test("is left for the shop to undo when the payment goes, and can pay for another order", async () => {
    await post("-25", "checkout");
    await (await sold(naming("1", "25")))({ payments: [] });
    await put(naming("2", "25"));
    expect(await statement()).toMatchObject({ balance: "15.00", entries: [{ order_id: "2" }, {}] });
  });

  test("must be a debit, and the buyer's own", async () => {
    await post("20", "gift", {}, "c2");
    await post("-20", "theirs", {}, "c2");
    await post("10", "gift");
    await put(naming("1", "20", "theirs"), naming("2", "10", "gift"));
    expect(await balance()).toBe("20.00");
  });
});

describe("a balance that falls short", () => {
  test("saves the order, tells staff once, and refunds only what was there", async () => {
    const short = bought("1", "100.00");
    expect(await put(short)).toMatchObject({ created: 1, credit_short: ["1"] });
    await put({ ...short, note: "again" });
    expect(await alerts()).toEqual([expect.stringContaining("¥60.00 short")]);
    const me = await shopper();
    expect((await me.call("query_ticket")).tickets).toEqual([]);
    const claim = await returning(me, "1", "1");
    expect(claim).toMatchObject({ status: "awaiting_approval", rule: "credit_short", amount: "40.00" });
    await act(claim, "approve");
    await put({ ...short, payments: [credit("100", undefined, "renamed")] });
    expect([await balance(), (await alerts()).length]).toEqual(["40.00", 1]);
  });

  test("is mended by collecting the rest, once", async () => {
    await put(bought("1", "100.00"));
    await post("59", "a");
    expect((await collect("1")).body).toMatchObject({ error: { code: "insufficient_credit" }, balance: "59.00" });
    await post("71", "b");
    const race = collide(2);
    const answers = await times(2, () => collect("1"));
    expect(race.conflicts).toHaveLength(1);
    expect(answers.map(({ body }) => body.collected).toSorted()).toEqual(["0.00", "60.00"]);
    expect(await balance()).toBe("70.00");
    expect(await returning(await shopper(), "1", "1")).toMatchObject({ status: "succeeded", amount: "100.00" });
  });

  test("lets a claim that was waiting have its full price once the rest is collected", async () => {
    await put(bought("1", "100.00"));
    const claim = await returning(await shopper(), "1", "1");
    await post("60", "a");
    await collect("1");
    expect(await act(claim, "approve")).toMatchObject({ status: "succeeded", amount: "100.00" });
    expect(await balance()).toBe("100.00");
  });

  test("stops a payment that was decided before the order fell short", async () => {
    const report = await sold(bought("1", "800.00", { payments: [card("800")] }));
    const claim = await returning(await shopper(), "1", "1");
    await report({ payments: [credit("800")] });
    expect(await act(claim, "receive")).toMatchObject({ status: "awaiting_approval", payouts: [] });
    expect(await act(claim, "approve", { amount: "40" })).toMatchObject({ status: "succeeded" });
    expect(await balance()).toBe("40.00");
  });

  test("can be so for a whole batch", async () => {
    const { credit_short } = await put(...(await times(100, (index) => bought(`A${index}`, "50.00"))));
    expect([credit_short.length, (await alerts()).length]).toEqual([100, 100]);
  });

  test("is also mended by the shop taking the rest another way", async () => {
    await (await sold(bought("1", "100.00")))({ payments: [credit("40"), card("60")] });
    const claim = await returning(await shopper(), "1", "1");
    expect(byRail(claim)).toEqual({ store_credit: "40.00", sandbox: "60.00" });
  });
});
