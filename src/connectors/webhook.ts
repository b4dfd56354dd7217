import * as z from "zod";
import { carrierField, trackingNumberField } from "../domain/input/fields.ts";
import { formatAmount } from "../domain/money/amounts.ts";
import type { RefundOrder } from "../domain/outbox/jobs.ts";
import { isEmail } from "../domain/people/contact.ts";
import { type Channel, type Notice, provider, type Rail, type RefundAnswer, type Sender } from "./connector.ts";
import { call, errorCode, type Reply, readJson, urlSetting, waitOf } from "./http.ts";
import { troubleAfter } from "./senders/shared.ts";
import type { Shop } from "./shops/shop.ts";
import { signedHeaders, signingSecretSetting, verifiedId } from "./standard-webhooks.ts";

/** The shop's own backend, as a rail, a sender and a receiver of events. Every call is a Standard Webhook. */

type Post = (id: string, type: string, data: object, at?: number) => Promise<Reply>;

const reference = z.coerce
  .string()
  .max(200)
  .nullish()
  .transform((given) => given ?? undefined);

const refundReply = z.object({
  id: z.string(),
  status: z.enum(["succeeded", "pending", "failed", "not_found"]),
  reference,
  problem: errorCode,
});

/**
 * Only a reply that names this refund counts: a proxy's own 200 or 404 says nothing about money. Nor does a 521 or its
 * like, which a backend that has paid may pass on from a later call of its own.
 */
function refundAnswer(reply: Reply, { id }: RefundOrder): RefundAnswer | { state: "absent" } {
  const said = reply.ok ? readJson(refundReply, reply.body) : undefined;
  const state = [401, 403, 429].includes(reply.status) ? "retry" : "unknown";
  if (said?.id !== id) return { state, problem: `http_${reply.status}`, ...waitOf(reply) };
  const { status, reference, problem = "declined" } = said;
  if (status === "not_found") return { state: "absent" };
  return status === "failed"
    ? { state: "failed", problem, reference }
    : { state: status === "pending" ? status : "paid", reference };
}

function rail(post: Post): Rail {
  const dataOf = ({ id, order_id, claim_id, amount, currency, reason, payment }: RefundOrder) => ({
    id,
    order_id,
    claim_id,
    amount: formatAmount(amount, currency),
    currency,
    reason,
    payment: { ...payment, amount: formatAmount(payment.amount, currency) },
  });
  return {
    async refund(order) {
      const answer = refundAnswer(await post(order.id, "refund.create", dataOf(order)), order);
      return answer.state === "absent" ? { state: "unknown", problem: "bad_reply" } : answer;
    },
    // A look-up has an id of its own, so that a receiver which drops repeats still answers it.
    lookUp: async (order) =>
      refundAnswer(await post(`lookup_${crypto.randomUUID()}`, "refund.lookup", dataOf(order)), order),
  };
}

const channelOf = (contact: string): Channel => (isEmail(contact) ? "email" : "sms");

const sender = (post: Post, channels: Channel[]): Sender => ({
  takesFreeText: true,
  reaches: (contact) => channels.includes(channelOf(contact)),
  async send({ id, to, subject, text, template }) {
    const reply = await post(id, "message.send", { id, channel: channelOf(to), to, subject, text, template });
    return reply.ok ? { state: "accepted" } : troubleAfter(reply, `http_${reply.status}`);
  },
});

/** A number that cannot be read does not undo the fact that the parcel has left. */
const shippedReply = z.object({
  status: z.literal("shipped"),
  carrier: carrierField.optional().catch(undefined),
  tracking_number: trackingNumberField.optional().catch(undefined),
});

const shop = (post: Post): Shop => ({
  wants: () => true,
  async tell({ id, type, data, at }) {
    const reply = await post(id, type, data, at);
    const { ok, status, body } = reply;
    const shipped = ok && type === "claim.awaiting_shipment" && readJson(shippedReply, body);
    if (shipped) return { state: "shipped", carrier: shipped.carrier, tracking_number: shipped.tracking_number };
    if (ok) return { state: "accepted" };
    return { state: status === 410 ? "failed" : "retry", problem: `http_${status}`, ...waitOf(reply) };
  },
});

const notice = z.object({
  type: z.string(),
  data: z.object({ id: z.string().optional(), contact: z.string().optional(), problem: errorCode }),
});

function noticesIn(body: string, key: string): Notice[] {
  const { type, data: { id, contact, problem } = {} } = readJson(notice, body) ?? {};
  if (id && type === "refund.updated") return [{ about: "payout", id }];
  if (id && type === "message.delivered") return [{ about: "message", id, state: "delivered" }];
  if (id && type === "message.failed") return [{ about: "message", id, state: "failed", problem }];
  if (contact && (type === "contact.opted_out" || type === "contact.opted_in")) {
    return [{ about: "consent", key, contact, opted_out: type === "contact.opted_out" }];
  }
  return [];
}

const channelsIn = (only: unknown): Channel[] => (only === "sms" || only === "email" ? [only] : ["sms", "email"]);

export const webhook = provider({
  name: "webhook",
  settings: z
    .object({
      WEBHOOK_SECRET: signingSecretSetting,
      WEBHOOK_EVENTS_URL: urlSetting.optional(),
      WEBHOOK_REFUNDS_URL: urlSetting.optional(),
      WEBHOOK_MESSAGES_URL: urlSetting.optional(),
      WEBHOOK_MESSAGES_ONLY: z.enum(["sms", "email"]).optional(),
    })
    .refine(
      (it) => it.WEBHOOK_EVENTS_URL ?? it.WEBHOOK_REFUNDS_URL ?? it.WEBHOOK_MESSAGES_URL,
      "needs WEBHOOK_EVENTS_URL, WEBHOOK_REFUNDS_URL or WEBHOOK_MESSAGES_URL",
    ),
  channels: (env) => (env.WEBHOOK_MESSAGES_URL ? channelsIn(env.WEBHOOK_MESSAGES_ONLY) : []),
  connect({
    WEBHOOK_SECRET: secret,
    WEBHOOK_EVENTS_URL: events,
    WEBHOOK_REFUNDS_URL: refunds,
    WEBHOOK_MESSAGES_URL: messages,
    WEBHOOK_MESSAGES_ONLY: only,
  }) {
    const postTo =
      (url: string): Post =>
      (id, type, data, at = Date.now()) => {
        const body = JSON.stringify({ type, timestamp: new Date(at).toISOString(), data });
        return call(url, { method: "POST", headers: signedHeaders(secret, id, body), body });
      };
    return {
      rail: refunds ? rail(postTo(refunds)) : undefined,
      sender: messages ? sender(postTo(messages), channelsIn(only)) : undefined,
      shop: events ? shop(postTo(events)) : undefined,
      listener: {
        async hear(request) {
          const key = verifiedId(secret, request);
          return key ? noticesIn(request.body, key) : undefined;
        },
      },
      async check() {
        const urls = [...new Set([events, refunds, messages])].filter((url) => url !== undefined);
        const replies = await Promise.all(urls.map((url) => postTo(url)(`ping_${crypto.randomUUID()}`, "ping", {})));
        const refused = replies.find((reply) => !reply.ok);
        return refused && `http_${refused.status}`;
      },
    };
  },
});
