import { setTimeout } from "node:timers/promises";
import { expect } from "vitest";
import { createTestHarness } from "wrangler";
import { configFor } from "../../build/entry.ts";
import { connectWith } from "./clients.ts";
import { POLICY } from "./orders.ts";

const ADMIN_KEY = "an-admin-key-for-tests";

/** The real Worker on loopback, driven from Node, with these secrets. The sandbox is off unless they turn it on. */
export async function startShop(secrets = {}) {
  const config = { ...configFor("test/support/held-worker.ts"), vars: { ADMIN_KEY, ...secrets } };
  const harness = createTestHarness({ workers: [{ config }] });
  const { origin: url } = (await harness.listen()).url;
  const worker = harness.getWorker();
  await worker.applyD1Migrations("DB");

  async function request(method, path, body) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
  async function api(method, path, body) {
    const answer = await request(method, path, body);
    expect(answer.body.error).toBeUndefined();
    return answer.body;
  }

  if (secrets.AFTERCARE_SANDBOX) await api("POST", "/sandbox", { demo: false });
  await api("PUT", "/policy", { ...POLICY, customer_daily_limit: "9999999", shop_daily_limit: "9999999" });
  const { key } = await api("POST", "/keys", { role: "staff", name: "staff key" });
  const staff = await connectWith(url, fetch, key);
  return {
    url,
    adminKey: ADMIN_KEY,
    harness,
    staff,
    request,
    api,
    put: (...orders) => api("PUT", "/orders", { orders: orders.map((order) => ({ ...order, source: "api" })) }),
    list: async (name, orderId = "") => (await api("GET", `/${name}?order_id=${encodeURIComponent(orderId)}`))[name],
    /** Runs the cron and the queue as if every backoff, lease, turn and outage had run out. */
    async sweep() {
      const { DB } = await worker.getEnv();
      await DB.exec(
        "UPDATE outbox SET due_at = 0 WHERE due_at IS NOT NULL; DELETE FROM settings WHERE name GLOB 'turn:*'; DELETE FROM routes",
      );
      await worker.scheduled({ cron: "* * * * *", scheduledTime: new Date() });
    },
    /** Waits, for up to ten seconds, for the readings that webhooks have begun. */
    async recordsRead() {
      const { DB } = await worker.getEnv();
      const begun = DB.prepare("SELECT 1 FROM outbox WHERE kind = 'record' AND (status = 'sending' OR attempts = 0)");
      for (let tries = 0; tries < 100 && (await begun.first()); tries++) await setTimeout(100);
    },
    close: () => staff.client.close().then(() => harness.close()),
  };
}
