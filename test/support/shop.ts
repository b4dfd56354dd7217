import { createExecutionContext, reset, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, onTestFinished, vi } from "vitest";
import { SANDBOX } from "../../src/connectors/sandbox.ts";
import worker from "../../src/index.ts";
import { journalIn } from "../../src/store/claims/journal.ts";
import { forgetRecentPolicy } from "../../src/store/policy/documents.ts";
import { connectWith } from "./clients.ts";
import { makeTables } from "./empty-database.ts";
import { POLICY } from "./orders.ts";
import { cronAndQueue } from "./queue.ts";

export const ORIGIN = "http://localhost";

export async function fetchWith(bindings, input, init) {
  const request = new Request(typeof input === "string" ? new URL(input, ORIGIN) : input, init);
  request.headers.set("host", new URL(request.url).host);
  const context = createExecutionContext();
  const response = await worker.fetch(request, { ...env, ...bindings }, context);
  // Read to the end, as a network would: an unread body keeps its Durable Object awake.
  const body = response.body && (await response.arrayBuffer());
  await waitOnExecutionContext(context);
  return new Response(body, response);
}

export const send = (input, init) => fetchWith({}, input, init);

export async function request(method, path, body, headers = {}) {
  const response = await send(`/api/v1${path}`, {
    method,
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: { authorization: `Bearer ${env.ADMIN_KEY}`, ...headers },
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** The body of a REST call that must succeed. */
export async function api(method, path, body) {
  const response = await request(method, path, body);
  expect(response.body.error).toBeUndefined();
  return response.body;
}

export const put = (...orders) => api("PUT", "/orders", { orders });
export const setPolicy = (change) => api("PUT", "/policy", change);
export const act = (claim, action, body) => api("POST", `/claims/${claim.claim_id}/${action}`, body);
export const list = async (name, orderId) =>
  (await api("GET", `/${name}?limit=200${orderId ? `&order_id=${encodeURIComponent(orderId)}` : ""}`))[name];

export const newKey = async (role, scopes) => (await api("POST", "/keys", { role, name: `${role} key`, scopes })).key;
export const newToken = async (customer_id) => (await api("POST", "/customer-tokens", { customer_id })).token;

export const connect = (bearer, generation) => connectWith(ORIGIN, send, bearer, generation);
export const staff = async (generation) => connect(await newKey("staff"), generation);
export const shopper = async (id = "c1", generation) => connect(await newToken(id), generation);

/** Sets the Worker's clock, which then stands still. */
export const setClock = (time) => vi.setSystemTime(time);
export const wait = (milliseconds) => setClock(Date.now() + milliseconds);

/** The cron, and whatever the queue then has due. */
export const cron = () => cronAndQueue(worker, env);

/** Replaces a method for one test. */
export function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Every call that reaches the sandbox's payment rail. */
export const watchRail = () => spyOn(SANDBOX.rail, "refund");

/** Gives each test of the file an empty shop with the test policy, or with none. */
export function useShop(policy = POLICY) {
  beforeEach(async () => {
    // A reset misses storage that has gone to sleep, so wake it first.
    await Promise.all([
      env.DB.exec("SELECT 1"),
      env.SHOP_KV.list(),
      env.OAUTH_KV.list(),
      env.PHOTOS.list(),
      journalIn(env.JOURNAL).head(),
    ]);
    await reset();
    forgetRecentPolicy();
    await makeTables();
    await api("POST", "/sandbox", { demo: false });
    if (policy) await setPolicy(policy);
    return () => vi.useRealTimers();
  });
}
