import { env } from "cloudflare:workers";
import worker from "../../src/index.ts";
import { fakeEasyPost, signedPush } from "../fakes/easypost.ts";
import { fakeKuaidi100, signedForm } from "../fakes/kuaidi100.ts";
import { connectWith } from "./clients.ts";
import { HOUR } from "./orders.ts";
import { cronAndQueue } from "./queue.ts";
import { fetchWith, newKey, ORIGIN, spyOn, wait } from "./shop.ts";

/** The test's shop with both carriers connected. Every call that leaves the Worker goes to their fakes. */
export async function withCarriers() {
  const [easypost, kuaidi] = [fakeEasyPost(), fakeKuaidi100()];
  const secrets = { ...easypost.secrets, ...kuaidi.secrets };
  spyOn(globalThis, "fetch").mockImplementation((url, { signal, ...init }) =>
    (new URL(url).pathname === "/poll" ? kuaidi : easypost).handle(new Request(url, init)),
  );
  const send = (input, init) => fetchWith(secrets, input, init);
  async function api(method, path, body) {
    const headers = { authorization: `Bearer ${env.ADMIN_KEY}` };
    const answer = await (await send(`/api/v1${path}`, { method, headers, body: JSON.stringify(body) })).json();
    if (answer.error) throw new Error(answer.error.message);
    return answer;
  }
  return {
    easypost,
    kuaidi,
    send,
    api,
    assistant: await connectWith(ORIGIN, send, await newKey("staff")),
    put: (...orders) => api("PUT", "/orders", { orders: orders.map((order) => ({ ...order, source: "api" })) }),
    act: ({ claim_id }, action, body) => api("POST", `/claims/${claim_id}/${action}`, body),
    pushEasyPost: (event, secret?) => send("/hooks/easypost", signedPush(event, secret)),
    pushKuaidi: (push, salt?) => send("/hooks/kuaidi100", signedForm(push, salt)),
    async sweep(after = HOUR) {
      wait(after);
      await cronAndQueue(worker, { ...env, ...secrets });
    },
  };
}
