import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { meter } from "../../support/database.ts";
import { connectByOAuth } from "../../support/oauth.ts";
import { item, order } from "../../support/orders.ts";
import { setRules } from "../../support/rules.ts";
import {
  api,
  connect,
  newKey,
  newToken,
  ORIGIN,
  put,
  send,
  setClock,
  setPolicy,
  shopper,
  spyOn,
  staff,
  useShop,
  wait,
} from "../../support/shop.ts";

// At the edge, a round trip costs more than CPU.

useShop();

test.for(["session", "stateless"])(
  "on the %s lane, query_order takes 1 round trip and a paid refund 3, authentication included",
  async (generation) => {
    await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
    await setPolicy({ customer_daily_limit: 2000 });
    await put(order("0"), order("1"), order("2"), order("3"));
    const callers = [
      await staff(generation),
      await shopper("c1", generation),
      await connectByOAuth(ORIGIN, send, "owner@example.com", { generation }),
      { ...(await connect(await newKey("storefront"), generation)), customer_token: await newToken("c1") },
    ];
    const measure = meter();
    for (const [order_id, { call, customer_token }] of callers.entries()) {
      expect((await measure(() => call("query_order", { order_id, customer_token }))).trips).toBe(1);
      const refund = async () =>
        expect((await call("process_refund", { order_id, amount: 299, customer_token })).status).toBe("succeeded");
      expect((await measure(refund)).trips).toBe(3);
    }
  },
);

test("a quote of 100 lines under 100 rules takes 1 round trip too", async () => {
  const hundred = Array.from({ length: 100 }, (_, n) => `${n}`);
  await setRules(hundred.map((name) => ({ name, when: { min_returns: 1 }, then: { return_fee: "1" } })));
  await put(order("0"), order("1", { total: "100.00", items: hundred.map((id) => item(id, "1")) }));
  const { call } = await shopper();
  await call("process_refund", { order_id: "0", amount: 299 });
  const quote = async () => expect((await call("quote_refund", { order_id: "1" })).amount).toBe("99.00");
  expect((await meter()(quote)).trips).toBe(1);
});

test("the policy is read from KV once a second, and an edit applies at once", async () => {
  setClock("2027-03-01T09:00:00+08:00");
  await put(order("1"));
  const assistant = await staff();
  const lookUp = () => assistant.call("query_order", { order_id: "1" });
  const reads = spyOn(Object.getPrototypeOf(env.SHOP_KV), "get");
  const policyReads = () => reads.mock.calls.filter(([key]) => key === "policy").length;
  await lookUp();
  expect(policyReads()).toBe(0);
  wait(1000);
  await lookUp();
  expect(policyReads()).toBe(1);
  await setPolicy({ instant_refund_limit: 0 });
  expect((await assistant.call("process_refund", { order_id: "1", amount: 299 })).status).toBe("awaiting_return");
});
