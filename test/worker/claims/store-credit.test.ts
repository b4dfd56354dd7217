import { beforeEach, describe, expect, test } from "vitest";
import { basket, METHODS, stockShop, swap } from "../../support/catalogue.ts";
import { collide, outcomeOf, times } from "../../support/database.ts";
import { connectByOAuth } from "../../support/oauth.ts";
import { UNSHIPPED, units, ZHANG } from "../../support/orders.ts";
import { api, ORIGIN, put, send, setPolicy, shopper, useShop, watchRail } from "../../support/shop.ts";

useShop();

let me;
beforeEach(async () => {
  await stockShop();
  me = await shopper();
});

const view = (order_id = "1") => me.call("query_order", { order_id });
const credit = async () => (await me.call("query_customer")).store_credit;
const ask = (tool, rest) => me.call(tool, { order_id: "1", ...rest });

describe("store credit", () => {
  test("two orders spending it at once cannot overdraw it", async () => {
    await put(basket("1", UNSHIPPED), basket("2", UNSHIPPED));
    const race = collide(2);
    const results = await times(2, (index) =>
      me.raw("change_order", { order_id: index + 1, items: swap("SILK"), payment_method_id: "credit" }),
    );
    expect(race.conflicts).toEqual([expect.stringContaining("credit_not_overdrawn")]);
    expect(results.map(outcomeOf).sort()).toEqual(["insufficient_credit", "succeeded"]);
    expect(await credit()).toBe("10.00");
  });

  test("takes a refund in place of the card, under the same limits; an import sets only its opening balance", async () => {
    await put(basket("1"));
    const rail = watchRail();
    expect(await ask("request_return", { items: units("m"), refund_to: "store_credit" })).toMatchObject({
      status: "succeeded",
    });
    await setPolicy({ instant_refund_limit: "100" });
    expect(await ask("request_return", { items: units("s"), refund_to: "credit" })).toMatchObject({
      status: "awaiting_return",
    });
    await api("PUT", "/customers", { customers: [{ ...ZHANG, payment_methods: [{ ...METHODS[2], balance: "999" }] }] });
    expect([await credit(), (await view()).refundable]).toEqual(["90.00", "100.00"]);
    expect(rail).not.toHaveBeenCalled();
  });

  test("is not spent by someone whose email is on one order but not on the account", async () => {
    await put(basket("1", { ...UNSHIPPED, customer: { id: ZHANG.id, email: "friend@example.com" } }));
    const friend = await connectByOAuth(ORIGIN, send, "friend@example.com");
    const refusal = await friend.refusal("change_order", {
      order_id: "1",
      items: swap("SILK"),
      payment_method_id: "store_credit",
    });
    expect(refusal).toMatch(/^invalid_input: .*original; card。$/);
    expect(
      await friend.refusal("change_order", { order_id: "1", items: swap("SILK"), payment_method_id: "?" }),
    ).not.toContain("wallet");
    expect(await friend.refusal("query_customer", { customer_id: ZHANG.id })).toMatch(/^customer_not_found/);
  });
});
