import { applyD1Migrations, reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import worker from "../../../src/index.ts";
import { backlog, flow, sender, waiting } from "../../support/flow.ts";
import { provider } from "../../support/money.ts";
import { DAY, HOUR, order } from "../../support/orders.ts";
import { cronAlone, deliverTo, sentToQueue } from "../../support/queue.ts";
import { api, put, setClock, spyOn, staff, useShop, wait } from "../../support/shop.ts";

useShop();
beforeEach(() => void setClock("2027-03-01T09:00:00+08:00"));

async function refund(order_id = "1") {
  await put(order(order_id));
  return (await staff()).call("process_refund", { order_id, amount: "299" });
}

test("the queue alone retries a payout and sends its notice, and then falls silent", async () => {
  const [rail, messages] = [provider(true), sender()];
  expect((await refund()).status).toBe("processing");
  rail.busy = false;
  await flow(HOUR);
  expect([rail.paid, messages.sent.length, await waiting()]).toEqual([[29900], 1, 0]);
  await cronAlone(worker, env);
  expect(sentToQueue).toEqual([]);
});

test("a refund costs at most three messages, and refunds close together share them", async () => {
  await refund("1");
  expect(await flow(HOUR)).toBeLessThanOrEqual(3);
  for (const id of ["2", "3", "4", "5"]) await refund(id);
  expect([await flow(HOUR), await waiting()]).toEqual([2, 0]);
});

test("a lease whose holder dies is taken up by the queue", async () => {
  spyOn(console, "error").mockImplementation(() => {});
  const rail = provider();
  const database = Object.getPrototypeOf(env.DB);
  const { batch } = database;
  const dying = spyOn(database, "batch").mockImplementation(function (statements) {
    return rail.paid.length ? Promise.reject(new Error("D1_ERROR")) : batch.call(this, statements);
  });
  expect((await refund()).status).toBe("processing");
  dying.mockRestore();
  await flow(HOUR);
  expect([rail.paid, (await api("GET", "/claims")).claims[0].status]).toEqual([[29900], "succeeded"]);
});

test("with the queue down, a request succeeds and the cron sends what waits", async () => {
  spyOn(console, "error").mockImplementation(() => {});
  spyOn(Object.getPrototypeOf(env.OUTBOX), "sendBatch").mockRejectedValue(new Error("Queue send failed"));
  const messages = sender();
  expect((await refund()).status).toBe("succeeded");
  wait(HOUR);
  await cronAlone(worker, env);
  expect([messages.sent.length, await waiting()]).toEqual([1, 0]);
});

test("a message that comes many times at once sends each job once, and has one successor", async () => {
  const messages = sender();
  await backlog(120);
  const [{ body }] = sentToQueue.splice(0);
  await Promise.all(Array.from({ length: 6 }, () => deliverTo(worker, env, body)));
  // The clock stands still, so these share one second of the route's pace.
  expect([messages.sent.length, sentToQueue.length]).toEqual([100, 1]);
  await flow(1000);
  expect([messages.sent.length, new Set(messages.sent).size]).toEqual([120, 120]);
});

test("a code goes ahead of a backlog, and a damaged row holds up nothing", async () => {
  spyOn(console, "error").mockImplementation(() => {});
  const messages = sender();
  await backlog(12);
  await env.DB.exec("UPDATE outbox SET doc = '{}' WHERE id = 'm0'");
  wait(500);
  await backlog(1, "code", { secret_until: Date.now() + HOUR });
  await flow(1000);
  expect(messages.sent.slice(0, 4)).toContain("code0");
  expect(messages.sent).toHaveLength(12);
});

test("a provider that hangs holds up neither the queue nor another route", async () => {
  const hang = Promise.withResolvers();
  const messages = sender(() => hang.promise);
  await backlog(1);
  const background = [];
  await worker.queue({ messages: sentToQueue.splice(0) }, env, { waitUntil: (work) => background.push(work) });
  expect(messages.sent).toEqual([]);
  hang.resolve();
  await Promise.all(background);
  expect(messages.sent).toEqual(["m0"]);
});

test("the cron and a round each keep within an invocation's queries and connections", async () => {
  // Each answer takes long enough for the pace to allow more, and never long enough to end the round.
  sender(() => void wait(10));
  await backlog(450);
  const seen = { queries: 0, open: 0, most: 0 };
  const watched = [
    [Object.getPrototypeOf(env.DB), "batch"],
    [Object.getPrototypeOf(env.DB.prepare("")), "all"],
  ];
  for (const [prototype, method] of watched) {
    const real = prototype[method];
    spyOn(prototype, method).mockImplementation(function (...args) {
      Object.assign(seen, { queries: seen.queries + 1, open: seen.open + 1, most: Math.max(seen.most, seen.open + 1) });
      return real.apply(this, args).finally(() => seen.open--);
    });
  }
  await cronAlone(worker, env);
  expect(seen.queries).toBeGreaterThan(200);
  expect(seen.queries).toBeLessThan(300);
  seen.queries = 0;
  await deliverTo(worker, env, sentToQueue.at(-1).body);
  expect(seen.queries).toBeGreaterThan(500);
  expect(seen.queries).toBeLessThan(550);
  expect(seen.most).toBe(5);
});

test("a job that waited before there was a queue goes at its time, however far off", async () => {
  await reset();
  const upgrade = env.MIGRATIONS.findIndex(({ name }) => name.startsWith("0014"));
  await applyD1Migrations(env.DB, env.MIGRATIONS.slice(0, upgrade));
  await env.DB.prepare(`INSERT INTO outbox (id, kind, route, status, attempts, due_at, doc, created_at)
    VALUES ('old', 'message', 'sandbox', 'queued', 1, ?, '{"id":"old","to":"a@example.com","subject":"","text":""}', 0)`)
    .bind(Date.now() + DAY)
    .run();
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  await api("POST", "/sandbox", { demo: false });
  const send = spyOn(SANDBOX.sender, "send");
  await cronAlone(worker, env);
  expect(sentToQueue.map(({ delaySeconds }) => delaySeconds)).toEqual([12 * 3600]);
  await flow(DAY - 1000);
  expect(send).not.toHaveBeenCalled();
  await flow(1000);
  expect(send).toHaveBeenCalledOnce();
});
