import { createHash } from "node:crypto";
import { createTestHarness } from "wrangler";
import { configFor } from "../build/entry.ts";
import { call } from "../src/cli/client.ts";

/** A Worker to measure, in a workerd of its own, with a shop in it and a member of staff signed in through OAuth. */

const ADMIN_KEY = "an-admin-key-for-the-benchmark";
const OWNER = "owner@example.com";
const DAY = 86_400_000;

// Wrangler would print a line for each queue message, amid the figures.
process.env.WRANGLER_LOG = "warn";

type Database = {
  prepare(sql: string): {
    bind(...values: unknown[]): unknown;
    first<T>(column: string): Promise<T>;
    run(): Promise<{ meta: { size_after: number } }>;
  };
  batch(statements: unknown[]): Promise<unknown>;
};

const daysAgo = (days: number) => new Date(Date.now() - days * DAY).toISOString();

export const FIRST_ORDER = {
  id: "1",
  source: "sandbox",
  status: "delivered",
  currency: "CNY",
  placed_at: daysAgo(6),
  customer: { id: "c1", name: "张三", email: "c1@example.com" },
  shipping_address: { name: "张三", line1: "示例路 1 号", city: "杭州", postal_code: "310000", country: "CN" },
  items: [{ id: "1", sku: "EAR-W", name: "蓝牙耳机", quantity: 1, unit_price: "299.00" }],
  total: "299.00",
  payments: [{ id: "p1", rail: "sandbox", reference: "t1", amount: "299.00" }],
  shipments: [{ carrier: "顺丰", tracking_number: "SF1", shipped_at: daysAgo(5), delivered_at: daysAgo(3) }],
};

/** Copies order 1, with its keys and its event, under new ids and buyers. The API would take minutes for a million. */
async function multiply(db: Database, count: number): Promise<void> {
  const own = await db.prepare("SELECT json_group_array(key) AS keys FROM order_keys").first<string>("keys");
  const keys = own.replace(/(id:c|email:c|tracking:sf)1/g, "$1#");
  const numbers =
    "WITH RECURSIVE numbers (n) AS (SELECT CAST(?1 AS INTEGER) UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)";
  const copies = [
    `INSERT INTO orders SELECT '' || n, json_set(doc, '$.id', '' || n, '$.customer.id', 'c' || n, '$.customer.email', 'c' || n || '@example.com',
      '$.payments[0].reference', 't' || n, '$.shipments[0].tracking_number', 'SF' || n) FROM numbers CROSS JOIN orders WHERE id = '1'`,
    "INSERT INTO order_references SELECT prefix.value || n, '' || n FROM numbers, json_each('[\"name:\", \"sandbox:t\"]') prefix",
    `INSERT INTO order_keys SELECT replace(key.value, '#', n), (SELECT doc ->> 'placed_at' FROM orders WHERE id = '1'), '' || n
      FROM numbers, json_each('${keys}') key`,
    `INSERT INTO events (subject, version, operation, type, order_id, actor, data, at)
      SELECT 'order:' || n, 1, operation, type, '' || n, actor, data, at FROM numbers CROSS JOIN (SELECT * FROM events WHERE subject = 'order:1' LIMIT 1)`,
  ];
  for (let from = 2; from <= count; from += 20_000) {
    await db.batch(copies.map((sql) => db.prepare(`${numbers} ${sql}`).bind(from, Math.min(count, from + 19_999))));
  }
}

/** The real flow: registration, a one-time code, consent and PKCE. */
async function signIn(url: string): Promise<string> {
  let cookie = "";
  const post = (path: string, fields: Record<string, string>) =>
    fetch(url + path, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { cookie, origin: url },
      redirect: "manual",
    });
  const redirect_uri = "http://127.0.0.1:1/callback";
  const body = JSON.stringify({ redirect_uris: [redirect_uri], token_endpoint_auth_method: "none" });
  const { client_id } = (await (await fetch(`${url}/oauth/register`, { method: "POST", body })).json()) as {
    client_id: string;
  };
  const code_verifier = "v".repeat(50);
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const path = `/authorize?${new URLSearchParams({ client_id, redirect_uri, response_type: "code", code_challenge, code_challenge_method: "S256" })}`;
  const asked = await post(path, { contact: OWNER });
  const step = asked.headers.get("location") ?? "";
  cookie = asked.headers.get("set-cookie")?.split(";")[0] ?? "";
  const codePage = await (await fetch(url + step, { headers: { cookie } })).text();
  await post(step, { code: /id="sandbox-code">(\d+)/.exec(codePage)?.[1] ?? "" });
  const back = await post(step, { decision: "approve", write: "yes" });
  const code = new URL(back.headers.get("location") ?? "").searchParams.get("code") ?? "";
  const tokens = await post("/oauth/token", {
    grant_type: "authorization_code",
    client_id,
    redirect_uri,
    code,
    code_verifier,
  });
  return ((await tokens.json()) as { access_token: string }).access_token;
}

export async function openShop(main: string, orders: number) {
  const config = configFor(main);
  // The limiters still run. Their figures are lifted, because one caller here stands for many.
  const ratelimits = config.ratelimits?.map((limiter) => ({
    ...limiter,
    simple: { ...limiter.simple, limit: 1e9 },
  }));
  const sessions = main.endsWith("floor.ts") ? { durable_objects: undefined, migrations: undefined } : {};
  // The stock server needs the stand-ins for Node that only wrangler's own bundler brings.
  const bundling = main.endsWith("stock.ts") ? { main, build: undefined, find_additional_modules: false } : {};
  // The baselines do not serve the queue.
  const queues = /(floor|stock)\.ts$/.test(main) ? { producers: config.queues?.producers } : config.queues;
  const vars = { ADMIN_KEY, AFTERCARE_SANDBOX: "1" };
  const harness = createTestHarness({
    workers: [{ config: { ...config, ...sessions, ...bundling, queues, ratelimits, vars } }],
  });
  const { origin: url } = (await harness.listen()).url;
  const worker = harness.getWorker<{ DB: Database }>();
  await harness.getWorker().applyD1Migrations("DB");
  const admin = { url, key: ADMIN_KEY };
  const plenty = "999999999";
  await call(admin, "POST", "/sandbox", { demo: false });
  await call(admin, "PUT", "/policy", {
    preset: "china",
    instant_refund_limit: 500,
    customer_daily_limit: plenty,
    shop_daily_limit: plenty,
  });
  await call(admin, "PUT", "/staff", { email: OWNER, role: "owner" });
  await call(admin, "PUT", "/orders", { orders: [FIRST_ORDER] });
  const { DB: db } = await worker.getEnv();
  await multiply(db, orders);
  const count = (sql: string) => db.prepare(`SELECT (${sql}) AS figure`).first<number>("figure");
  return {
    url,
    token: await signIn(url),
    orders,
    admin,
    harness,
    db,
    count,
    bytes: async () => (await db.prepare("SELECT 1").run()).meta.size_after,
    cron: () => worker.scheduled({}),
    close: () => harness.close(),
  };
}

export type Shop = Awaited<ReturnType<typeof openShop>>;
