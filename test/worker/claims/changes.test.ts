import { beforeEach, describe, expect, test } from "vitest";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { collide, outcomeOf, times } from "../../support/database.ts";
import { daysAgo, deliveredDaysAgo, item, UNSHIPPED, units } from "../../support/orders.ts";
import { act, api, cron, list, put, shopper, useShop, watchRail } from "../../support/shop.ts";

useShop();

let me;
beforeEach(async () => {
  await stockShop();
  me = await shopper();
});

const view = (order_id = "1") => me.call("query_order", { order_id });
const lines = async () => (await view()).items.map(({ sku, quantity, claimable }) => `${sku} ${claimable}/${quantity}`);
const credit = async () => (await me.call("query_customer")).store_credit;
const ask = (tool, rest) => me.call(tool, { order_id: "1", ...rest });
const byHand = { ...UNSHIPPED, source: "api" };
const partlyShipped = { status: "shipped", shipments: [deliveredDaysAgo(1, { items: units("s") })] };
const ADDRESS = { line1: "新路 5 号", city: "上海", postal_code: "200000" };

describe("cancelling", () => {
  test("the sandbox shop confirms within the request, and a repeat does nothing", async () => {
    await put(basket("1", UNSHIPPED));
    const rail = watchRail();
    const claim = await ask("cancel_order");
    expect(claim).toMatchObject({ kind: "cancellation", status: "succeeded", amount: "250.00", next_actor: "nobody" });
    expect(await ask("cancel_order")).toMatchObject({ claim_id: claim.claim_id, duplicate: true });
    expect(await view()).toMatchObject({ status: "cancelled", refunded: "250.00" });
    expect(rail).toHaveBeenCalledTimes(1);
  });

  test("any other shop is waited for", async () => {
    await put(basket("1", byHand));
    const claim = await ask("cancel_order", { items: units("m") });
    expect([claim.status, (await view()).refunded]).toEqual(["awaiting_shop", "0.00"]);
    expect((await act(claim, "confirm")).status).toBe("succeeded");
    expect(await ask("cancel_order")).toMatchObject({ duplicate: false, amount: "200.00" });
  });

  test("of a partly shipped order, only what has not left", async () => {
    await put(basket("1", partlyShipped));
    expect(await me.refusal("cancel_order", { order_id: "1" })).toMatch(
      /^wrong_status: .*request_return.*item_id s \(商品 s\) × 1; item_id m \(商品 m\) × 1/,
    );
    expect(await ask("cancel_order", { items: units("s") })).toMatchObject({ status: "succeeded", amount: "100.00" });
    expect(await ask("request_return", { items: units("s") })).toMatchObject({ status: "succeeded", goods_owed: true });
  });

  test("a split payment goes back to each part, store credit included", async () => {
    const payments = [
      { id: "a", rail: "sandbox", method_id: "card", amount: "150" },
      { id: "b", rail: "store_credit", amount: "60" },
      { id: "c", amount: "40" },
    ];
    await put(basket("1", { ...UNSHIPPED, payments }));
    const claim = await ask("cancel_order");
    expect(claim.payouts.map(({ destination, amount, status }) => `${destination} ${amount} ${status}`)).toEqual([
      "card 150.00 succeeded",
      "store_credit 60.00 succeeded",
      "c 40.00 awaiting_payout",
    ]);
    expect([claim.status, await credit()]).toEqual(["awaiting_payout", "100.00"]);
    expect((await act(claim, "mark-paid")).status).toBe("succeeded");
  });
});

describe("changing an order", () => {
  test("a new address shows once confirmed, survives a stale import, and yields to the shop's next one", async () => {
    const snapshot = basket("1", byHand);
    await put(snapshot);
    const claim = await ask("change_order", { shipping_address: ADDRESS });
    expect((await view()).shipping_address.city).toBe("杭州");
    expect(await ask("change_order", { shipping_address: ADDRESS })).toMatchObject({ duplicate: true });
    await act(claim, "confirm");
    await put({ ...snapshot, note: "again" });
    expect((await view()).shipping_address).toEqual({ ...ADDRESS, name: "张三", country: "CN" });
    await put({ ...snapshot, shipping_address: { line1: "别处", city: "北京" } });
    expect((await view()).shipping_address.city).toBe("北京");
  });

  test("another address is no repeat", async () => {
    await put(basket("1", UNSHIPPED));
    await ask("change_order", { shipping_address: ADDRESS });
    expect(await ask("change_order", { shipping_address: { ...ADDRESS, line2: "2 楼" } })).toMatchObject({
      duplicate: false,
    });
    expect((await view()).shipping_address.line2).toBe("2 楼");
  });

  test("a cheaper variant refunds the difference, under the limits", async () => {
    await put(basket("1", UNSHIPPED), basket("2", UNSHIPPED));
    expect(await ask("change_order", { items: swap("PLAIN", 2) })).toMatchObject({
      status: "succeeded",
      price_difference: "-40.00",
      amount: "40.00",
    });
    expect(await view()).toMatchObject({
      status: "paid",
      refundable: "210.00",
      items: [{ item_id: "s", sku: "PLAIN", unit_price: "80.00" }, {}],
    });
    await api("PUT", "/pause", { paused: true });
    expect(await ask("change_order", { order_id: "2", items: swap("PLAIN") })).toMatchObject({
      status: "awaiting_approval",
      rule: "paused",
    });
  });

  test("a dearer one waits for the shop to collect, and then carries what was really paid", async () => {
    await put(basket("1", { ...byHand, total: "225.00" }));
    const claim = await ask("change_order", { items: swap("SILK"), payment_method_id: "wallet" });
    expect(claim).toMatchObject({
      status: "awaiting_payment",
      price_difference: "30.00",
      amount: "0.00",
      payment_method_id: "wallet",
    });
    expect(await lines()).toEqual(["M 1/2", "MUG 1/1"]);
    await act(claim, "confirm");
    expect(await lines()).toEqual(["M 1/1", "MUG 1/1", "SILK 1/1"]);
    const { paid, items } = await view();
    expect([paid, (await ask("quote_refund", { items: units(items[2].item_id) })).amount]).toEqual([
      "255.00",
      "120.00",
    ]);
    expect((await ask("cancel_order")).amount).toBe("255.00");
  });

  test("a swap that the shop then reports itself counts once", async () => {
    const snapshot = basket("1", UNSHIPPED);
    await put(snapshot);
    await ask("change_order", { items: swap("SILK", 2) });
    const items = [item("s", "130", { sku: "SILK", quantity: 2 }), snapshot.items[1]];
    await put({ ...snapshot, items, total: "310", payments: [...snapshot.payments, { id: "p2", amount: "60" }] });
    expect(await view()).toMatchObject({ paid: "310.00", refundable: "310.00" });
    expect(await lines()).toEqual(["SILK 2/2", "MUG 1/1"]);
  });

  test("a cheaper variant never refunds more than the unit cost", async () => {
    await put(basket("1", { ...UNSHIPPED, total: "25.00" }));
    expect((await ask("change_order", { items: swap("PLAIN") })).price_difference).toBe("-10.00");
  });
});

describe("exchanging", () => {
  test("the new unit is the shopper's once the old one is back", async () => {
    await put(basket("1"));
    const claim = await ask("request_exchange", { items: swap("L", 2) });
    expect(claim).toMatchObject({
      status: "awaiting_return",
      price_difference: "0.00",
      return_address: "杭州市示例路 9 号",
    });
    expect(await ask("request_exchange", { items: swap("L", 2) })).toMatchObject({ duplicate: true });
    expect((await act(claim, "receive", { items: units("s") })).status).toBe("awaiting_return");
    expect((await act(claim, "receive")).status).toBe("succeeded");
    expect(await lines()).toEqual(["L 2/2", "MUG 1/1"]);
    expect((await ask("request_return", { items: units("s", 2) })).amount).toBe("200.00");
  });

  test("another variant of the other unit is no repeat", async () => {
    await put(basket("1"));
    await ask("request_exchange", { items: swap("L") });
    expect(await ask("request_exchange", { items: swap("M") })).toMatchObject({
      duplicate: false,
      price_difference: "0.00",
    });
  });

  test("a small refund of the difference is instant, but the new unit still waits for the old", async () => {
    await put(basket("1"));
    const claim = await ask("request_exchange", { items: swap("PLAIN", 2), payment_method_id: "wallet" });
    expect(claim).toMatchObject({
      status: "awaiting_return",
      goods_owed: true,
      payouts: [{ destination: "card", amount: "40.00", status: "succeeded" }],
    });
    expect(await lines()).toEqual(["M 0/2", "MUG 1/1"]);
    await act(claim, "receive");
    expect((await ask("quote_refund", { items: units("s", 2) })).amount).toBe("160.00");
  });

  test("a faulty item is replaced with no catalogue, once staff agree", async () => {
    await put(basket("1", { items: [item("x", "250")], placed_at: daysAgo(90), shipments: [deliveredDaysAgo(80)] }));
    const claim = await ask("request_exchange", { items: swap("SKU-x", 1, "x"), reason: "defective" });
    expect(claim.status).toBe("awaiting_approval");
    expect((await act(claim, "approve")).status).toBe("awaiting_return");
  });

  test("store credit pays at once, is not refundable meanwhile, and comes back on withdrawal", async () => {
    await put(basket("1"));
    const claim = await ask("request_exchange", { items: swap("SILK"), payment_method_id: "credit" });
    expect([claim.status, await credit(), (await view()).refundable]).toEqual(["awaiting_return", "10.00", "250.00"]);
    await times(2, () => me.call("update_claim", { claim_id: claim.claim_id, withdraw: true }));
    expect([await credit(), (await view()).paid]).toEqual(["40.00", "250.00"]);
  });

  test("a difference that the shop collected is not forgotten when the exchange ends", async () => {
    await put(basket("1"));
    const claim = await ask("request_exchange", { items: swap("SILK") });
    await me.call("update_claim", { claim_id: claim.claim_id, withdraw: true });
    await cron();
    await cron();
    expect((await view()).refundable).toBe("280.00");
    expect(await list("tickets")).toMatchObject([
      { messages: [{ from: "system", text: expect.stringContaining("¥30.00") }] },
    ]);
  });

  test("a return racing an exchange for one unit gives one claim", async () => {
    await put(basket("1"));
    const race = collide(2);
    const results = await Promise.all([
      me.raw("request_return", { order_id: "1", items: units("m") }),
      me.raw("request_exchange", { order_id: "1", items: swap("MUG", 1, "m") }),
    ]);
    expect(race.conflicts).toHaveLength(1);
    expect(results.filter((result) => result.isError).map(outcomeOf)).toEqual(["exceeds_refundable"]);
    expect(await list("claims")).toHaveLength(1);
  });
});

test.for([
  [
    "an unavailable variant",
    {},
    "request_exchange",
    { items: swap("GONE") },
    /^variant_unavailable: .*L \(L, ¥100\.00\).*PLAIN \(PLAIN, ¥80\.00\)。$/,
  ],
  [
    "another product's variant",
    UNSHIPPED,
    "change_order",
    { items: swap("MUG") },
    /^wrong_product: .*SILK \(SILK, ¥130\.00\)/,
  ],
  [
    "too many units",
    {},
    "request_return",
    { items: [...units("s", 2), ...units("s")] },
    /^exceeds_refundable: .*item_id s \(商品 s\) × 2/,
  ],
  [
    "too little store credit",
    {},
    "request_exchange",
    { items: swap("SILK", 2), payment_method_id: "credit" },
    /^insufficient_credit: .*¥60\.00.*¥40\.00.*card; wallet/,
  ],
  [
    "someone else's card",
    {},
    "request_exchange",
    { items: swap("SILK"), payment_method_id: "x" },
    /^invalid_input: .*card; wallet; credit/,
  ],
  [
    "a refund to a wallet that did not pay",
    {},
    "request_return",
    { items: units("m"), refund_to: "wallet" },
    /^invalid_input: .*original; store_credit; card/,
  ],
  ["a swap after shipping", {}, "change_order", { items: swap("L") }, /^wrong_status: .*request_exchange/],
  ["a new address after shipping", {}, "change_order", { shipping_address: ADDRESS }, /^wrong_status: .*create_ticket/],
  ["an exchange before shipping", UNSHIPPED, "request_exchange", { items: swap("L") }, /^wrong_status: .*change_order/],
  [
    "an exchange in transit",
    { status: "shipped", shipments: [{ shipped_at: daysAgo(0) }] },
    "request_exchange",
    { items: swap("L") },
    /^wrong_status: .*request_return/,
  ],
  [
    "an exchange after the window",
    { shipments: [deliveredDaysAgo(9)] },
    "request_exchange",
    { items: swap("L") },
    /^window_closed/,
  ],
  [
    "a change to a cancelled order",
    { status: "cancelled", shipments: [] },
    "change_order",
    { items: swap("L") },
    /^wrong_status/,
  ],
  [
    "a change to a disputed order",
    { ...UNSHIPPED, disputed: true },
    "change_order",
    { shipping_address: ADDRESS },
    /^payment_disputed/,
  ],
  [
    "half an address",
    UNSHIPPED,
    "change_order",
    { shipping_address: { line1: "新路" } },
    /^invalid_input: shipping_address\.city/,
  ],
  ["a change of nothing", UNSHIPPED, "change_order", { items: [] }, /^invalid_input: .*shipping_address、items/],
  ["cancelling an empty list", UNSHIPPED, "cancel_order", { items: [] }, /^invalid_input: items/],
])("%s is refused with what is possible instead", async ([, facts, tool, args, refusal]) => {
  await put(basket("1", facts));
  expect(await me.refusal(tool, { order_id: "1", ...args })).toMatch(refusal);
  expect([await list("claims"), await credit()]).toEqual([[], "40.00"]);
});
