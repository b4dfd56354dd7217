import { env, exports } from "cloudflare:workers";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, test } from "vitest";
import { assistantOn, connectWith, GENERATIONS } from "../../support/clients.ts";
import { connectByOAuth } from "../../support/oauth.ts";
import { order } from "../../support/orders.ts";
import {
  api,
  connect,
  list,
  newKey,
  newToken,
  ORIGIN,
  put,
  send,
  setPolicy,
  spyOn,
  useShop,
  watchRail,
} from "../../support/shop.ts";

// A call's first reads travel with the check of its credential, and must never stand in for it.

useShop();

const LOOK_UP = ["query_order", { order_id: "1" }];
const REFUND = ["process_refund", { order_id: "1", amount: 299 }];

const revoke = (kind) => env.DB.prepare("DELETE FROM credentials WHERE kind = ?").bind(kind).run();

const BEARERS = {
  key: () => newKey("staff"),
  customer_token: () => newToken("c1"),
  async connection() {
    await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
    return (await connectByOAuth(ORIGIN, send, "owner@example.com")).kept.tokens.access_token;
  },
};

describe.for(["session", "stateless"])("on the %s lane", (generation) => {
  test.for(Object.keys(BEARERS))(
    "a %s that is revoked between two calls gets a 401, and is then a stranger",
    async (kind) => {
      await put(order("1"));
      const rail = watchRail();
      const prepared = spyOn(Object.getPrototypeOf(env.DB), "prepare");
      for (const call of [LOOK_UP, REFUND]) {
        let last;
        async function fetch(url, init) {
          const response = await send(url, init);
          if (init.method === "POST") last = [response.status, await response.clone().text()];
          return response;
        }
        const host = await connectWith(ORIGIN, fetch, await BEARERS[kind](), generation);
        await host.call(...LOOK_UP);
        await revoke(kind);
        const refused = async () => {
          prepared.mockClear();
          await expect(host.raw(...call)).rejects.toThrow();
          return { answer: last, readOrder: prepared.mock.calls.some(([text]) => text.includes("order_references")) };
        };
        const [first, second] = [await refused(), await refused()];
        expect(first).toEqual({ answer: [401, expect.stringContaining("invalid_token")], readOrder: true });
        expect(second).toEqual({ answer: first.answer, readOrder: false });
      }
      expect([await list("claims"), rail.mock.calls]).toEqual([[], []]);
    },
  );

  test("a bot reaches only its shopper's order, and none once her token is revoked", async () => {
    await put(order("1"));
    const bot = await connect(await newKey("storefront"), generation);
    const [hers, another] = [await newToken("c1"), await newToken("c2")];
    await bot.call("query_order", { order_id: "1", customer_token: hers });
    const refusals = async (customer_token) => [
      await bot.refusal(LOOK_UP[0], { ...LOOK_UP[1], customer_token }),
      await bot.refusal(REFUND[0], { ...REFUND[1], customer_token }),
    ];
    for (const text of await refusals(another)) expect(text).toMatch(/^order_not_found/);
    await revoke("customer_token");
    for (const text of await refusals(hers)) expect(text).toMatch(/^verification_required/);
    expect(await list("claims")).toEqual([]);
  });

  test("a shopper's token that is revoked while her form is open makes no claim", async () => {
    await setPolicy({ confirm_in_host: true });
    await put(order("1"));
    const headers = { authorization: `Bearer ${await newKey("storefront")}`, host: "localhost" };
    // Not buffered, since the form arrives on a stream that is still open.
    const fetch = (url, init) => exports.default.fetch(new Request(url, init));
    const made = GENERATIONS[generation](ORIGIN, { fetch, requestInit: { headers } }, { elicitation: { form: {} } });
    made.client.setRequestHandler(generation === "session" ? ElicitRequestSchema : "elicitation/create", async () => {
      await revoke("customer_token");
      return { action: "accept", content: { confirm: true } };
    });
    const [bot, customer_token] = [await assistantOn(made), await newToken("c1")];
    expect(await bot.refusal(REFUND[0], { ...REFUND[1], customer_token })).toMatch(/^verification_required/);
    expect(await list("claims")).toEqual([]);
  });
});

test("when the shared batch fails, the check and the read are each made alone", async () => {
  await put(order("1"));
  const host = await connect(await newKey("staff"));
  const batch = spyOn(Object.getPrototypeOf(env.DB), "batch").mockRejectedValue(new Error("D1_ERROR"));
  expect((await host.call(...LOOK_UP)).order_id).toBe("1");
  expect(batch).toHaveBeenCalledOnce();
});
