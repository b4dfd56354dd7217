import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { connectShop } from "../../support/connected-shop.ts";
import { colleague, textOf } from "../../support/console.ts";
import { POLICY, units } from "../../support/orders.ts";
import { act, put, request, staff, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en", instant_refund_limit: "0" });

const returning = (...items) => ({ live: { returns: [{ reference: "#1-R1", items: items.flat() }] } });
const ORDER = { order_id: "1" };

test("units in the shop's own return are held with their worth, until it is cancelled", async () => {
  await stockShop();
  const shop = connectShop();
  const order = basket("1");
  await shop.has(order, returning(units("s"), units("m")));
  const assistant = await staff();
  const refusal = (tool, rest) => assistant.refusal(tool, { ...ORDER, ...rest });
  expect(await assistant.call("query_order", ORDER)).toMatchObject({
    paid: "250.00",
    held: "150.00",
    refundable: "100.00",
    items: [
      { claimable: 1, in_shop_return: 1 },
      { claimable: 0, in_shop_return: 1, can: [] },
    ],
  });
  expect(textOf(await (await colleague()).get("/order?id=1"))).toMatch(/1 in the shop.*#1-R1/);
  const inShop = /opened in the shop itself/;
  expect(await refusal("request_return", { items: units("m") })).toMatch(inShop);
  expect(await refusal("request_exchange", { items: swap("L", 2) })).toMatch(inShop);
  expect(await refusal("process_refund", { amount: "150", reason: "goodwill" })).toMatch(/^exceeds_refundable/);

  const rest = await assistant.call("request_return", { ...ORDER, items: units("s") });
  expect(await act(rest, "receive", {})).toMatchObject({ status: "succeeded", amount: "100.00" });
  expect(await refusal("process_refund", { amount: "50", reason: "other" })).toMatch(inShop);
  await shop.has(order);
  expect(await assistant.call("query_order", ORDER)).toMatchObject({ held: "0.00", refundable: "150.00" });
});

test("a claim that was made before the shop's return of the same item waits for a person, and no other does", async () => {
  await stockShop();
  const shop = connectShop();
  const order = basket("1");
  await shop.has(order);
  const assistant = await staff();
  const shirt = await assistant.call("request_return", { ...ORDER, items: units("s") });
  const other = await assistant.call("request_exchange", { ...ORDER, items: swap("L") });
  const mug = await assistant.call("request_return", { ...ORDER, items: units("m") });
  await shop.has(order, returning(units("s")));
  for (const claim of [shirt, other])
    expect(await act(claim, "receive", {})).toMatchObject({ status: "awaiting_approval", rule: "returned_meanwhile" });
  expect(await act(mug, "receive", {})).toMatchObject({ status: "succeeded" });
  expect(await act(shirt, "approve", {})).toMatchObject({ status: "succeeded", amount: "100.00" });
});

test("no import sets a shop's returns or takes them away, connected or not", async () => {
  const shop = connectShop();
  const assistant = await staff();
  const held = async () => (await assistant.call("query_order", ORDER)).held;
  const order = basket("1");
  await put(order);
  await request("PUT", "/orders", { orders: [{ ...order, ...returning(units("m")).live }] });
  expect(await held()).toBe("0.00");
  await shop.has(order, returning(units("m")));
  await put({ ...order, note: "newer" });
  expect(await held()).toBe("50.00");
  delete SANDBOX.shop.feed;
  await put({ ...order, note: "newer still" });
  expect(await held()).toBe("50.00");
});
