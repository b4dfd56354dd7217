import { expect, onTestFinished, test, vi } from "vitest";
import { fakeAlipay } from "../fakes/alipay.ts";
import { paidOut } from "../fakes/rail-books.ts";
import { fakeStripe } from "../fakes/stripe.ts";
import { fakeBackend } from "../fakes/webhook-rail.ts";
import { fakeWechatPay } from "../fakes/wechat-pay.ts";
import { connectWith } from "../support/clients.ts";
import { POLICY } from "../support/orders.ts";
import { makeHome, startWorker } from "../support/worker-process.ts";

const never = () => new Promise(() => {});

test("a Worker killed before a provider hears, or after it pays, loses nothing and pays once", async () => {
  const fakes = await Promise.all([fakeStripe(), fakeAlipay(), fakeWechatPay(), fakeBackend()]);
  onTestFinished(() => Promise.all(fakes.map((fake) => fake.close())));
  // One call is held on its way to the provider, and the other's reply on its way back.
  const unheard = fakes.map((fake) => fake.capture({ intercept: never }));
  const unrecorded = fakes.map((fake) => fake.capture({ intercept: (answer) => answer() && never() }));
  const payments = [...unheard, ...unrecorded];
  const ask = (staff, { order }) => staff.call("process_refund", { order_id: order.id, amount: 299 });

  const home = makeHome(Object.assign({}, ...fakes.map((fake) => fake.secrets)));
  await home.d1("migrations", "apply", "DB");
  const first = await startWorker(home);
  await first.api("PUT", "/policy", { ...POLICY, customer_daily_limit: "9999" });
  await first.api("PUT", "/orders", { orders: payments.map(({ order }) => ({ ...order, source: "api" })) });
  const { key } = await first.api("POST", "/keys", { role: "staff", name: "staff key" });
  const staff = await connectWith(first.url, fetch, key);
  const asking = Promise.allSettled(payments.map((payment) => ask(staff, payment)));
  await vi.waitUntil(() => payments.every(({ calls }) => calls.length > 0), 30_000);

  await first.kill("SIGKILL");
  await staff.client.close();
  await asking;
  await vi.waitFor(() => expect(fetch(`${first.url}/health`)).rejects.toThrow());
  expect(payments.map(paidOut)).toEqual([...unheard.map(() => []), ...unrecorded.map(() => [29900])]);

  // The leases run out, and the outage lasts long enough for Stripe to forget its keys.
  const expire = "UPDATE outbox SET due_at = 0 WHERE kind = 'payout' RETURNING status";
  const [{ results }] = JSON.parse(await home.d1("execute", "DB", "--json", "--command", expire));
  expect(results).toEqual(payments.map(() => ({ status: "sending" })));
  fakes[0].forgetKeys();
  for (const payment of payments) payment.intercept = undefined;

  const second = await startWorker(home);
  // The queue died with the Worker. The cron takes up its work, and the new queue may share it.
  await second.cron();
  await vi.waitUntil(async () => (await second.api("GET", "/claims?status=processing")).claims.length === 0, 30_000);
  const again = await connectWith(second.url, fetch, key);
  for (const payment of payments) {
    expect(await ask(again, payment)).toMatchObject({
      status: "succeeded",
      duplicate: true,
      payouts: [{ reference: payment.refunds[0].id }],
    });
    expect(paidOut(payment)).toEqual([29900]);
  }
  await again.client.close();
  for (const { calls } of unheard) expect(calls).toEqual(["refund", "lookup", "refund"]);
  for (const { calls } of unrecorded) expect(calls).toEqual(["refund", "lookup"]);
}, 120_000);
