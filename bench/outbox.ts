import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { call } from "../src/cli/client.ts";
import { hangUp, stateless } from "./clients.ts";
import { ADMIN_KEY, killableServer } from "./killable.ts";
import { FIRST_ORDER, type Shop } from "./shop.ts";

/** How fast the outbox drains, and how soon it pays after an outage, through the local queue and the shop's webhook. */

const { values } = parseArgs({
  options: {
    messages: { type: "string", default: "10000" },
    payouts: { type: "string", default: "2000" },
    "outage-seconds": { type: "string", default: "60" },
  },
});

const ANSWERS_IN = 100;
const GIVE_UP_AFTER = 600_000;

/** It does whatever it is asked to, as often as it is asked, so that a repeat shows. */
const provider = { down: false, refused: 0, done: [] as string[], first: 0 };

const server = createServer(async (request, response) => {
  const body = await json(request).catch(() => undefined);
  if (!body) return;
  const { type, data } = body as { type: string; data: { id: string } };
  const { down, done } = provider;
  if (down) provider.refused++;
  else if (type !== "refund.lookup") done.push(data.id);
  provider.first ||= performance.now();
  const status = done.includes(data.id) ? "succeeded" : "not_found";
  await sleep(ANSWERS_IN);
  response.writeHead(down ? 503 : 200).end(JSON.stringify(down ? {} : { id: data.id, status }));
}).listen(0, "127.0.0.1");
await once(server, "listening");

async function until(holds: () => boolean | Promise<boolean>, every = 50): Promise<number> {
  const deadline = performance.now() + GIVE_UP_AFTER;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error("The outbox is not draining");
    await sleep(every);
  }
  return performance.now();
}

type Killable = Awaited<ReturnType<typeof killableServer>>;

async function withServer<T>(setting: string, measure: (worker: Killable) => Promise<T>) {
  Object.assign(provider, { down: false, refused: 0, done: [], first: 0 });
  const worker = await killableServer({
    WEBHOOK_SECRET: `whsec_${Buffer.alloc(32, 1).toString("base64")}`,
    [setting]: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  });
  const figures = await measure(worker).finally(worker.close);
  const repeated = provider.done.length - new Set(provider.done).size;
  if (repeated) process.exitCode = 1;
  return { ...figures, repeated };
}

/** The rows are there before the server starts, as after an upgrade. */
async function drain(worker: Killable) {
  const messages = Number(values.messages);
  await worker.execute(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${messages})
    INSERT INTO outbox (id, kind, route, status, attempts, due_at, doc, created_at)
    SELECT 'm' || n, 'message', 'webhook', 'queued', 0, 0, json_object('id', 'm' || n, 'to', 'c' || n || '@example.com', 'subject', '', 'text', '您好'), 0 FROM numbers`);
  await worker.start();
  const seconds = ((await until(() => provider.done.length >= messages)) - provider.first) / 1000;
  return { messages, seconds: Math.round(seconds), per_minute: Math.round((messages / seconds) * 60) };
}

async function askForRefunds(url: string, count: number): Promise<void> {
  const admin = { url, key: ADMIN_KEY };
  const limits = { instant_refund_limit: 500, customer_daily_limit: "999999999", shop_daily_limit: "999999999" };
  await call(admin, "PUT", "/policy", { preset: "china", ...limits });
  const orders = Array.from({ length: count }, (_, n) => ({
    ...FIRST_ORDER,
    id: String(n),
    source: "api",
    customer: { id: `c${n}` },
    payments: [{ id: "p1", rail: "webhook", reference: `t${n}`, amount: "299.00" }],
  }));
  for (let from = 0; from < count; from += 100)
    await call(admin, "PUT", "/orders", { orders: orders.slice(from, from + 100) });
  const { key: token } = await call<{ key: string }>(admin, "POST", "/keys", { role: "staff", name: "bench" });
  const ask = async () => {
    const client = await stateless({ url, token } as Shop);
    for (let order = orders.pop(); order; order = orders.pop())
      await client.call("process_refund", { order_id: order.id, amount: "299.00" });
  };
  await Promise.all(Array.from({ length: 8 }, ask));
}

/** The server is killed once a quarter of the payouts have been made. */
async function outage(worker: Killable) {
  const payouts = Number(values.payouts);
  provider.down = true;
  await askForRefunds(await worker.start(), payouts);
  await sleep(Number(values["outage-seconds"]) * 1000);
  provider.down = false;
  const ended = performance.now();
  const since = (time: number) => Math.round((time - ended) / 1000);
  const first_paid = since(await until(() => provider.done.length > 0));
  const killed = since(await until(() => provider.done.length >= payouts / 4));
  await worker.kill();
  const admin = { url: await worker.start(), key: ADMIN_KEY };
  const restarted = since(performance.now());
  const all_paid = since(await until(() => provider.done.length >= payouts));
  const unsettled = () => call<{ claims: unknown[] }>(admin, "GET", "/claims?status=processing&limit=1");
  const all_settled = since(await until(async () => (await unsettled()).claims.length === 0, 1000));
  const seconds_after_its_end = { first_paid, killed, restarted, all_paid, all_settled };
  return { payouts, calls_during_it: provider.refused, seconds_after_its_end };
}

try {
  const figures = {
    drain: await withServer("WEBHOOK_MESSAGES_URL", drain),
    outage: await withServer("WEBHOOK_REFUNDS_URL", outage),
  };
  console.log(JSON.stringify(figures, null, 2));
} finally {
  hangUp();
  server.close().closeAllConnections();
}
