import { Buffer } from "node:buffer";
import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { isCurrency } from "../../domain/money/amounts.ts";
import type { Report } from "../../domain/orders/provider-reports.ts";
import type { RefundOrder } from "../../domain/outbox/jobs.ts";
import { type Listener, type Notice, provider, type Rail, type RefundAnswer, type Wait } from "../connector.ts";
import { baseUrlSetting, call, errorCode, neverArrived, type Reply, readJson, waitOf } from "../http.ts";
import { isFresh } from "./fields.ts";
import { fromStripeAmount, toStripeAmount } from "./stripe-amounts.ts";

/** Stripe. A payment's reference is its PaymentIntent (`pi_…`) or its charge (`ch_…`, `py_…`). */

const API_VERSION = "2026-12-16.endive";

/** A look-up that has not reached the end of the list by then is unknown, and never absent. */
const MAX_PAGES = 5;

type Fields = Record<string, string>;
type Api = { get(path: string): Promise<Reply>; post(path: string, fields: Fields, key: string): Promise<Reply> };

function apiAt(url: string, secretKey: string): Api {
  const headers = { authorization: `Bearer ${secretKey}`, "stripe-version": API_VERSION };
  return {
    get: (path) => call(url + path, { method: "GET", headers }),
    post: (path, fields, key) =>
      call(url + path, {
        method: "POST",
        headers: { ...headers, "content-type": "application/x-www-form-urlencoded", "idempotency-key": key },
        body: String(new URLSearchParams(fields)),
      }),
  };
}

const movement = z.object({
  id: z.string(),
  amount: z.int(),
  currency: z.string().toUpperCase(),
  status: z.string().nullable(),
  charge: z.string().nullish(),
  payment_intent: z.string().nullish(),
});
const refund = movement.extend({
  failure_reason: errorCode,
  metadata: z.object({ aftercare_payout_id: z.string(), aftercare_claim_id: z.string() }).partial().nullish(),
});
const dispute = movement.extend({ is_charge_refundable: z.boolean() });
const page = z.object({ data: z.array(refund), has_more: z.boolean() });
const failure = z.object({ error: z.object({ type: errorCode, code: errorCode }) });

type Refund = z.output<typeof refund>;

const read = <S extends z.ZodType>(schema: S, { ok, body }: Reply) => (ok ? readJson(schema, body) : undefined);

function problemOf({ ok, status, body }: Reply): string {
  const { code, type } = readJson(failure, body)?.error ?? {};
  return ok ? "bad_reply" : (code ?? (status === 401 || status === 403 ? undefined : type) ?? `http_${status}`);
}

const hasFailed = ({ status }: Refund) => status === "failed" || status === "canceled";

function answerOf(found: Refund, { amount, currency }: RefundOrder): RefundAnswer {
  const { id: reference, status, failure_reason } = found;
  if (hasFailed(found)) return { state: "failed", problem: failure_reason ?? String(status), reference };
  // Stripe refunds in the currency of the charge, whatever the order says it was.
  if (found.currency !== currency || found.amount !== toStripeAmount(amount, currency))
    return { state: "stuck", problem: "amount_differs", reference };
  return { state: status === "succeeded" ? "paid" : "pending", reference };
}

/** Only Stripe's own refusal of the request is a failure. After a 500 or a clash of keys, the refund may exist. */
function answerToError(reply: Reply): RefundAnswer {
  const problem = problemOf(reply);
  const error = readJson(failure, reply.body)?.error;
  const isUnread = error ? [401, 403, 429].includes(reply.status) : neverArrived(reply.status);
  if (isUnread) return { state: "retry", problem, ...waitOf(reply) };
  const refused =
    [400, 402, 404].includes(reply.status) &&
    (error?.type === "invalid_request_error" || error?.type === "card_error") &&
    error.code !== "idempotency_key_in_use" &&
    reply.headers.get("stripe-should-retry") !== "true";
  return refused ? { state: "failed", problem } : { state: "unknown", problem, ...waitOf(reply) };
}

const paymentField = (reference = ""): Fields => ({
  [reference.startsWith("pi_") ? "payment_intent" : "charge"]: reference,
});

async function refundsOf(api: Api, reference: string | undefined): Promise<Refund[] | ({ problem: string } & Wait)> {
  const all: Refund[] = [];
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const last = all.at(-1);
    const query = { ...paymentField(reference), limit: "100", ...(last && { starting_after: last.id }) };
    const reply = await api.get(`/v1/refunds?${new URLSearchParams(query)}`);
    const found = read(page, reply);
    if (!found) return { problem: problemOf(reply), ...waitOf(reply) };
    all.push(...found.data);
    if (!found.has_more) return all;
  }
  return { problem: "too_many_refunds", only_this: true };
}

const rail = (api: Api): Rail => ({
  async refund(order) {
    const amount = toStripeAmount(order.amount, order.currency);
    if (!amount) return { state: "failed", problem: "amount_not_supported" };
    const fields = {
      ...paymentField(order.payment.reference),
      amount: String(amount),
      // Whatever the claim's reason: `fraudulent` would put the buyer on a block list.
      reason: "requested_by_customer",
      "metadata[aftercare_payout_id]": order.id,
      "metadata[aftercare_claim_id]": order.claim_id,
    };
    const reply = await api.post("/v1/refunds", fields, order.id);
    const made = read(refund, reply);
    return made ? answerOf(made, order) : answerToError(reply);
  },
  // Stripe forgets a key after a day, and keeps metadata for good.
  async lookUp(order) {
    const all = await refundsOf(api, order.payment.reference);
    if ("problem" in all) return { state: "unknown", ...all };
    const ours = all.filter(({ metadata }) => metadata?.aftercare_payout_id === order.id);
    const found = ours.find((it) => !hasFailed(it)) ?? ours[0];
    return found ? answerOf(found, order) : { state: "absent" };
  },
});

/** While a secret is being rolled, the header has a signature for each. */
function isGenuine(secret: string, { headers, body }: { headers: Headers; body: string }): boolean {
  const parts = new URLSearchParams(headers.get("stripe-signature")?.replaceAll(",", "&"));
  const time = parts.get("t");
  const expected = Buffer.from(createHmac("sha256", secret).update(`${time}.${body}`).digest("hex"));
  const matches = (given: Buffer) => given.length === expected.length && timingSafeEqual(given, expected);
  return isFresh(Number(time) * 1000) && parts.getAll("v1").some((given) => matches(Buffer.from(given)));
}

function reportOn(found: z.output<typeof movement>, state: Report["state"], claim_id?: string): Notice[] {
  const { id: reference, amount, currency, payment_intent, charge } = found;
  const payments = [payment_intent, charge].flatMap((it) => it ?? []);
  if (payments.length === 0 || !isCurrency(currency)) return [];
  const report = { reference, amount: fromStripeAmount(amount, currency), claim_id, state };
  return [{ about: "payment", payments, report }];
}

function refundNotices(found: Refund): Notice[] {
  const { aftercare_payout_id: id, aftercare_claim_id: claim_id } = found.metadata ?? {};
  const reports = reportOn(found, hasFailed(found) ? "void" : "refunded", claim_id);
  return id ? [...reports, { about: "payout", id }] : reports;
}

/** An inquiry counts as a dispute, since it can become one. So does any status that is new to us. */
function disputeState({ status, is_charge_refundable }: z.output<typeof dispute>): Report["state"] {
  // A dispute is prevented either by blocking it or by giving the money back.
  if (status === "prevented") return is_charge_refundable ? "won" : "lost";
  if (status === "won" || status === "warning_closed") return "won";
  return status === "lost" ? "lost" : "disputed";
}

/** Nothing, if it belongs to another account or mode than our key does. */
async function current<S extends z.ZodType>(api: Api, schema: S, kind: string, id: string) {
  const reply = await api.get(`/v1/${kind}/${encodeURIComponent(id)}`);
  const found = read(schema, reply);
  if (found === undefined && problemOf(reply) !== "resource_missing") throw new Error("Stripe did not answer");
  return found;
}

/** The id goes into a path, so one that is not shaped like Stripe's names nothing. */
const stripeId = z.string().regex(/^\w{1,255}$/);
const event = z.object({ data: z.object({ object: z.object({ object: z.string(), id: stripeId }) }) });

/** An event only names what to fetch, so one that is late, repeated or out of order gives what is true now. */
const listener = (api: Api, secret: string): Listener => ({
  async hear(request) {
    if (!isGenuine(secret, request)) return undefined;
    const subject = readJson(event, request.body)?.data.object;
    if (subject?.object === "refund") {
      const found = await current(api, refund, "refunds", subject.id);
      return found ? refundNotices(found) : [];
    }
    const found = subject?.object === "dispute" && (await current(api, dispute, "disputes", subject.id));
    return found ? reportOn(found, disputeState(found)) : [];
  },
});

/** A restricted key may be allowed one and not the other. */
async function check(api: Api): Promise<string | undefined> {
  const replies = await Promise.all([api.get("/v1/refunds?limit=1"), api.get("/v1/disputes?limit=1")]);
  const refused = replies.find((reply) => !read(page.pick({ has_more: true }), reply));
  return refused && problemOf(refused);
}

export const stripe = provider({
  name: "stripe",
  settings: z.object({
    STRIPE_SECRET_KEY: z
      .string()
      .trim()
      .regex(/^[sr]k_[!-~]+$/, "must be a secret (sk_) or restricted (rk_) key"),
    STRIPE_WEBHOOK_SECRET: z.string().trim().startsWith("whsec_", "must start with whsec_"),
    STRIPE_BASE_URL: baseUrlSetting("https://api.stripe.com"),
  }),
  connect({ STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET, STRIPE_BASE_URL }) {
    const api = apiAt(STRIPE_BASE_URL, STRIPE_SECRET_KEY);
    return { rail: rail(api), listener: listener(api, STRIPE_WEBHOOK_SECRET), check: () => check(api) };
  },
});
