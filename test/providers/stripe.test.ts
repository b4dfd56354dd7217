import Stripe from "stripe";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stripe as provider } from "../../src/connectors/rails/stripe.ts";
import { deliver, paidOut, partsOf, refundOrder } from "../fakes/rail-books.ts";
import { json } from "../fakes/server.ts";
import { chargeOf, fakeStripe, stripeError } from "../fakes/stripe.ts";
import { startShop } from "../support/harness.ts";

const stripe = await fakeStripe();

afterAll(stripe.close);

describe("calls", () => {
  const { rail, listener } = partsOf(provider, stripe.secrets);
  const hear = ({ headers, body }) => listener.hear({ headers: new Headers(headers), body });

  test("a refund is the request that the official SDK makes", async () => {
    const payment = stripe.capture({ intercept: () => json({}) });
    const order = refundOrder(payment, { reason: "not_received" });
    await rail.refund(order);
    const { hostname: host, port } = new URL(stripe.url);
    const sdk = new Stripe(stripe.secrets.STRIPE_SECRET_KEY, { host, port, protocol: "http", telemetry: false });
    const metadata = { aftercare_payout_id: order.id, aftercare_claim_id: order.claim_id };
    const fields = { payment_intent: payment.reference, amount: 29900, reason: "requested_by_customer", metadata };
    await sdk.refunds.create(fields, { idempotencyKey: order.id });
    const [ours, theirs] = stripe.requests
      .slice(-2)
      .map(({ method, url, headers, body }) => [
        method,
        url.pathname,
        ...["authorization", "stripe-version", "idempotency-key", "content-type"].map((name) => headers[name]),
        Object.fromEntries(new URLSearchParams(body)),
      ]);
    expect(payment.calls).toEqual(["refund", "refund"]);
    expect(ours).toEqual(theirs);
  });

  test.for([
    ["USD", 1999, 1999],
    ["JPY", 500, 500],
    ["HUF", 1045, 1045],
    ["KWD", 5120, 5120],
    ["ISK", 5, 500],
    ["UGX", 5, 500],
    ["MGA", 500, 5],
  ])("in %s, %i minor units are %i to Stripe, and come back the same", async ([currency, minor, amount]) => {
    const payment = stripe.capture({ currency, amount });
    expect(await rail.refund(refundOrder(payment, { amount: minor }))).toMatchObject({ state: "paid" });
    expect(paidOut(payment)).toEqual([amount]);
    expect((await hear(stripe.notice(payment.refunds[0])))[0].report.amount).toBe(minor);
  });

  test("an amount that Stripe cannot count is not rounded", async () => {
    const payment = stripe.capture({ currency: "MGA" });
    const answer = await rail.refund(refundOrder(payment, { amount: 550 }));
    expect(answer).toEqual({ state: "failed", problem: "amount_not_supported" });
    expect(payment.calls).toEqual([]);
  });

  test("a refund made in another currency than the order's is not called paid", async () => {
    const order = refundOrder(stripe.capture({ currency: "EUR" }), { currency: "USD" });
    expect(await rail.refund(order)).toMatchObject({ state: "stuck", problem: "amount_differs" });
  });

  test.for([
    ["failed", "charge_disputed", stripeError(400, "invalid_request_error", "charge_disputed")],
    ["failed", "card_declined", stripeError(402, "card_error", "card_declined")],
    ["failed", "invalid_request_error", stripeError(400, "invalid_request_error", "prose, and no code")],
    ["retry", "http_401", stripeError(401, "invalid_request_error")],
    ["retry", "lock_timeout", stripeError(429, "invalid_request_error", "lock_timeout")],
    ["unknown", "idempotency_error", stripeError(400, "idempotency_error")],
    ["unknown", "idempotency_key_in_use", stripeError(409, "invalid_request_error", "idempotency_key_in_use")],
    ["unknown", "busy", stripeError(400, "invalid_request_error", "busy", { "stripe-should-retry": "true" })],
    ["unknown", "api_error", stripeError(500, "api_error")],
    ["unknown", "http_400", { status: 400, body: "Bad request" }],
    ["unknown", "http_403", { status: 403, body: "Blocked" }],
    ["unknown", "bad_reply", json({ id: "re_1" })],
  ])("an error is %s with the problem %s", async ([state, problem, reply]) => {
    expect(await rail.refund(refundOrder(stripe.capture({ intercept: () => reply })))).toEqual({ state, problem });
  });

  test("a stored 500 is replayed until the key is forgotten", async () => {
    const payment = stripe.capture({ trouble: "error" });
    await rail.refund(refundOrder(payment));
    payment.trouble = undefined;
    expect(await rail.refund(refundOrder(payment))).toMatchObject({ state: "unknown" });
    expect(await rail.lookUp(refundOrder(payment))).toEqual({ state: "absent" });
    stripe.forgetKeys();
    expect(await rail.refund(refundOrder(payment))).toMatchObject({ state: "paid" });
  });

  test("a look-up reads every page, and is absent only at the end of the list", async () => {
    const payment = stripe.capture();
    const order = refundOrder({ ...payment, reference: chargeOf(payment) }, { amount: 100 });
    const { reference } = await rail.refund(order);
    const addOthers = (count) => Array.from({ length: count }, () => stripe.addRefund(payment, undefined, 100));
    addOthers(7);
    expect(await rail.lookUp(order)).toEqual({ state: "paid", reference });
    expect(await rail.lookUp({ ...order, id: "another" })).toEqual({ state: "absent" });
    addOthers(20);
    expect(await rail.lookUp(order)).toEqual({ state: "unknown", problem: "too_many_refunds", only_this: true });
    const elsewhere = refundOrder({ ...payment, reference: "pi_of_another_account" });
    expect(await rail.lookUp(elsewhere)).toEqual({ state: "unknown", problem: "resource_missing" });
  });

  test("a notice may carry a second signature, or be about nothing of ours", async () => {
    const refund = stripe.addRefund(stripe.capture(), undefined, 100);
    const { headers, body } = stripe.notice(refund);
    const rolled = headers["stripe-signature"].replace("v1=", `v1=${"0".repeat(64)},v1=`);
    expect(await hear({ body, headers: { "stripe-signature": rolled } })).toHaveLength(1);
    expect(await hear(stripe.notice({ ...refund, id: "re_of_another_mode" }))).toEqual([]);
    expect(await hear(stripe.notice({ ...refund, object: "invoice" }))).toEqual([]);
  });

  test("a wrong key fails the check, and a publishable one is refused unquoted", async () => {
    expect(await partsOf(provider, { ...stripe.secrets, STRIPE_SECRET_KEY: "sk_test_wrong" }).check()).toBe("http_401");
    const { error } = provider.settings.safeParse({ ...stripe.secrets, STRIPE_SECRET_KEY: "pk_test_123" });
    expect(error.issues.map(({ message }) => message)).toEqual(["must be a secret (sk_) or restricted (rk_) key"]);
  });
});

describe("what happens at Stripe behind our back", () => {
  let shop;

  beforeAll(async () => {
    shop = await startShop(stripe.secrets);
    return shop.close;
  });

  const view = ({ order }) => shop.staff.call("query_order", { order_id: order.id });
  const ask = ({ order }, amount = 299, reason = undefined) =>
    shop.staff.call("process_refund", { order_id: order.id, amount, reason });
  const inDashboard = (payment, amount) => stripe.addRefund(payment, undefined, amount);

  async function imported(faults) {
    const payment = stripe.capture(faults);
    await shop.put(payment.order);
    return payment;
  }

  /** Every notice is sent twice. */
  async function tell(subject, change = {}) {
    const notice = stripe.notice(Object.assign(subject, change));
    for (const _ of [1, 2]) expect(await deliver(shop, "stripe", notice)).toBe(204);
    return subject;
  }

  test.for([
    ["needs_response", "won", true],
    ["warning_needs_response", "warning_closed", true],
    ["needs_response", "prevented", true],
    ["under_review", "lost", false],
    ["needs_response", "prevented", false],
  ])("a dispute stops refunds while %s; once %s, the payment is refundable: %s", async ([open, closed, kept]) => {
    const payment = await imported();
    const dispute = await tell(stripe.dispute(payment, open));
    const late = stripe.notice(dispute);
    await shop.put({ ...payment.order, note: "a newer snapshot" });
    expect((await view(payment)).disputed).toBe(true);
    const refusal = await shop.staff.refusal("process_refund", { order_id: payment.order.id, amount: 299 });
    expect(refusal).toMatch(/^payment_disputed/);

    await tell(dispute, { status: closed, is_charge_refundable: kept });
    await deliver(shop, "stripe", late);
    const { disputed, refundable } = await view(payment);
    expect([disputed, refundable]).toEqual([undefined, kept ? "299.00" : "0.00"]);
  });

  test.for([
    ["lost", "won", "299.00"],
    ["won", "lost", "0.00"],
  ])("a dispute that was %s and is then %s leaves %s refundable", async ([first, last, refundable]) => {
    const payment = await imported();
    const dispute = await tell(stripe.dispute(payment, first));
    await tell(dispute, { status: last });
    expect(await view(payment)).toMatchObject({ refundable });
  });

  test("a forged notice of a dispute marks nothing", async () => {
    const payment = await imported();
    const notice = stripe.notice(stripe.dispute(payment, "needs_response"), { forged: true });
    expect(await deliver(shop, "stripe", notice)).toBe(401);
    expect((await view(payment)).disputed).toBeUndefined();
  });

  test("a dashboard refund counts once, also when the shop reports it, and no longer once it fails", async () => {
    const payment = await imported();
    const refund = await tell(inDashboard(payment, 10000));
    const counted = { refunded: "100.00", refundable: "199.00" };
    expect(await view(payment)).toMatchObject(counted);
    for (const echo of [
      { refunds: [{ amount: "100" }] },
      { refunds: [{ amount: "100", reference: refund.id }] },
      { refunded: "100" },
    ]) {
      await shop.put({ ...payment.order, ...echo });
      expect(await view(payment)).toMatchObject(counted);
    }
    expect(await ask(payment, 199)).toMatchObject({ status: "awaiting_approval", rule: "outside_refund" });

    const other = await imported();
    await tell(await tell(inDashboard(other, 10000)), { status: "failed" });
    expect(await view(other)).toMatchObject({ refunded: "0.00", refundable: "299.00" });
  });

  test("a dashboard refund counts on an order that is imported later, under its charge", async () => {
    const payment = stripe.capture();
    await tell(inDashboard(payment, 10000));
    await shop.put({ ...payment.order, payments: [{ ...payment.order.payments[0], reference: chargeOf(payment) }] });
    expect(await view(payment)).toMatchObject({ refunded: "100.00", refundable: "199.00" });
  });

  test.for(["before", "after"])(
    "a failed payout that staff pay in the dashboard counts once, with the notice %s they mark it paid",
    async (when) => {
      const payment = await imported({ trouble: "refused" });
      const { claim_id } = await ask(payment, 40, "goodwill");
      const refund = inDashboard(payment, 4000);
      if (when === "before") await tell(refund);
      await shop.api("POST", `/claims/${claim_id}/mark-paid`, {});
      if (when === "after") await tell(refund);
      expect(await view(payment)).toMatchObject({ refunded: "40.00", refundable: "259.00" });
    },
  );

  test("a failed part refund that staff have paid in the dashboard cannot also be retried", async () => {
    const payment = await imported({ trouble: "refused" });
    const { claim_id } = await ask(payment, 40, "goodwill");
    payment.trouble = undefined;
    await tell(inDashboard(payment, 4000));
    await shop.request("POST", `/claims/${claim_id}/retry`, {});
    expect(paidOut(payment)).toEqual([4000]);
  });

  test("our own refund counts once, even if its notice comes before its reply", async () => {
    const payment = await imported();
    payment.intercept = async (answer) => {
      payment.intercept = undefined;
      const reply = answer();
      await deliver(shop, "stripe", stripe.notice(payment.refunds[0]));
      return reply;
    };
    expect(await ask(payment, 40, "goodwill")).toMatchObject({ status: "succeeded" });
    expect(payment.calls).toEqual(["refund", "fetch", "lookup"]);
    await tell(payment.refunds[0]);
    expect(await view(payment)).toMatchObject({ refunded: "40.00", refundable: "259.00" });
    expect(await ask(payment, 259)).toMatchObject({ status: "succeeded" });
  });

  test("a refund for a claim that the database has lost counts as an outside refund", async () => {
    const payment = await imported();
    await partsOf(provider, stripe.secrets).rail.refund(refundOrder(payment));
    await tell(payment.refunds[0]);
    expect(await view(payment)).toMatchObject({ refunded: "299.00", refundable: "0.00" });
  });
});
