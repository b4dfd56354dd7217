import { execFile } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createTestHarness } from "wrangler";
import { call } from "../../src/cli/client.ts";
import { diagnose } from "../../src/cli/doctor/diagnose.ts";
import { checkShop } from "../../src/cli/doctor/shop.ts";
import { json, serve } from "../fakes/server.ts";
import { POLICY } from "../support/orders.ts";

const key = "an-admin-key-for-tests";

let stripe: Awaited<ReturnType<typeof serve>>;
let stripeAccepts = false;
let harness: ReturnType<typeof createTestHarness>;
let url: string;

beforeAll(async () => {
  stripe = await serve(() =>
    stripeAccepts ? json({ data: [], has_more: false }) : json({ error: { type: "invalid_request_error" } }, 401),
  );
  const secrets = {
    ADMIN_KEY: key,
    STRIPE_SECRET_KEY: "sk_test_1",
    STRIPE_WEBHOOK_SECRET: "whsec_1",
    STRIPE_BASE_URL: stripe.url,
  };
  harness = createTestHarness({ workers: [{ configPath: "wrangler.toml", secrets }] });
  url = (await harness.listen()).url.origin;
});
afterAll(() => Promise.all([harness.close(), stripe.close()]));

const named = (findings, wanted) => findings.filter(({ status }) => status === wanted).map(({ check }) => check);
const failures = async (server = { url, key }) => named(await diagnose(server), "failed");

const doctor = (...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, ["bin/aftercare.js", "doctor", ...args], { env: {} }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, stdout }),
    ),
  );

/** Something in front of the Worker, which answers some requests itself. */
async function behind(intercept) {
  const front = await serve(async (request) => {
    const own = intercept(request);
    if (own) return own;
    const headers = Object.entries(request.headers).filter(
      ([name]) => !/^(host|connection|content-length)$/.test(name),
    );
    const { method, body } = request;
    const reply = await fetch(`${url}${request.url.pathname}`, { method, headers, body: body || undefined });
    const kept = [...reply.headers].filter(([name]) => /^(content-type|www-authenticate|mcp-.*|etag)$/.test(name));
    return { status: reply.status, headers: Object.fromEntries(kept), body: await reply.text() };
  });
  onTestFinished(() => front.close());
  return { url: front.url, key };
}

// These follow one deployment, in order, from bare to healthy.

test("names the missing migration and its remedy, and exits with 1", async () => {
  expect(await doctor("--url", url)).toEqual({
    status: 1,
    stdout: expect.stringMatching(/FAILED +migrations .*\n +→ Run `npm run deploy`/),
  });
  await harness.getWorker().applyD1Migrations("DB");
});

test("with no key, checks what is public and says what it skipped", async () => {
  const findings = await diagnose({ url });
  expect(named(findings, "ok")).toEqual(["server", "migrations", "admin_secret", "oauth"]);
  expect(named(findings, "skipped")).toEqual(expect.arrayContaining(["session_lane", "cron", "providers"]));
  expect(await failures({ url, key: "another-key" })).toEqual(["api"]);
});

test("each failure of a new shop goes when it is mended, and nothing is left behind", async () => {
  const server = { url, key };
  expect(await failures()).toEqual(["policy", "owner", "cron", "provider:stripe"]);
  await call(server, "PUT", "/policy", POLICY);
  await call(server, "PUT", "/staff", { email: "owner@example.com", role: "owner" });
  await harness.getWorker().scheduled({ cron: "* * * * *", scheduledTime: new Date() });
  stripeAccepts = true;

  const { status, stdout } = await doctor("--url", url, "--key", key, "--json");
  const { ok, checks } = JSON.parse(stdout);
  expect({ status, ok, failed: named(checks, "failed") }).toEqual({ status: 0, ok: true, failed: [] });
  expect(named(checks, "skipped")).toEqual([]);
  expect(stdout).toMatch(/Protocol 2025-11-25.*Protocol 2026-07-28/s);
  expect(await call(server, "GET", "/keys")).toEqual({ keys: [] });
  expect(new Set(stripe.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

test("a proxy that changes the host breaks discovery, and one that blocks a lane breaks that lane", async () => {
  expect(await failures(await behind(() => undefined))).toEqual(["oauth"]);
  for (const [header, lane] of [
    ["mcp-session-id", "session_lane"],
    ["mcp-method", "stateless_lane"],
  ]) {
    expect(await failures(await behind(({ headers }) => headers[header] && { status: 403 }))).toEqual(["oauth", lane]);
  }
  expect(await call({ url, key }, "GET", "/keys")).toEqual({ keys: [] });
});

test("says what each missing scope is for, and what stops a shop from being read", async () => {
  const lane = { backfill: "done", read: 3, skipped: [], unlisted: 0 };
  const providers = [{ name: "shopify", problem: "missing_scope:read_all_orders,write_returns", checked: true }];
  const orders = { ...lane, skipped: [{ name: "#1001", problem: "bad_reply" }] };
  const shops = [{ name: "shopify", webhooks: "subscribed", orders, products: { ...lane, problem: "other_currency" } }];
  expect((await checkShop({ url, key }, { providers, shops })).slice(-4)).toMatchObject([
    { status: "failed", remedy: expect.stringMatching(/read_all_orders, to .*60 days.*write_returns, to book/) },
    { check: "shopify:orders", status: "failed", detail: expect.stringContaining("#1001") },
    { check: "shopify:products", status: "failed", remedy: expect.stringContaining("policy's currency") },
    { check: "shopify:webhooks", status: "ok" },
  ]);
});

test("a cron that has stopped fails", async () => {
  const { DB } = await harness.getWorker().getEnv();
  await DB.exec("UPDATE settings SET value = CAST(value - 600000 AS TEXT) WHERE name = 'swept_at'");
  expect(await failures()).toEqual(["cron"]);
});

test("a database fails from 7 GB", async () => {
  const at = async (database_bytes) =>
    (await checkShop({ url, key }, { providers: [], shops: [], database_bytes })).find(
      ({ check }) => check === "database",
    );
  expect([await at(6.99e9), await at(7e9)]).toMatchObject([
    { status: "ok" },
    {
      status: "failed",
      detail: expect.stringContaining("7.00 GB"),
      remedy: expect.stringContaining("second deployment"),
    },
  ]);
});

test("another site, or none, is not taken for Aftercare", async () => {
  const other = await serve(() => ({ body: "<h1>Welcome</h1>" }));
  expect(await failures({ url: other.url, key })).toEqual(["server"]);
  await other.close();
  expect(await failures({ url: other.url, key })).toEqual(["server"]);
  expect(other.requests.some(({ headers }) => headers.authorization)).toBe(false);
});
