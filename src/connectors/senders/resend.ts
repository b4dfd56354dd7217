import * as z from "zod";
import { DAY } from "../../domain/calendar.ts";
import { isEmail } from "../../domain/people/contact.ts";
import { type Listener, type Notice, provider, type Sender } from "../connector.ts";
import { baseUrlSetting, call, errorCode, type Reply, readJson, secretSetting } from "../http.ts";
import { signingSecretSetting, verifiedId } from "../standard-webhooks.ts";
import { mailboxSetting, overQuota, subjectLine, troubleAfter } from "./shared.ts";

/** Email through Resend. An account's events cover all its mail, so ours carries its id as a tag. */

const TAG = "aftercare_id";

const problemIn = ({ status, body }: Reply): string =>
  readJson(z.object({ name: errorCode }), body)?.name ?? `http_${status}`;

const sender = (base: string, authorization: string, from: string): Sender => ({
  takesFreeText: true,
  reaches: isEmail,
  dropsRepeatsFor: DAY,
  async send({ id, to, subject, text }) {
    const reply = await call(`${base}/emails`, {
      method: "POST",
      headers: { authorization, "content-type": "application/json", "idempotency-key": id },
      body: JSON.stringify({ from, to: [to], subject: subjectLine(subject), text, tags: [{ name: TAG, value: id }] }),
    });
    const email = reply.ok && readJson(z.object({ id: z.string() }), reply.body);
    if (email) return { state: "accepted", reference: email.id };
    const problem = problemIn(reply);
    if (problem.endsWith("_quota_exceeded")) return overQuota(problem);
    return troubleAfter(reply, problem, problem === "invalid_from_address");
  },
});

const event = z.object({
  type: z.string(),
  data: z.object({ email_id: z.string(), to: z.tuple([z.string()]), tags: z.object({ [TAG]: z.string() }) }),
});

function noticesOf({ type, data: { email_id, to, tags } }: z.output<typeof event>): Notice[] {
  const message = { about: "message", id: tags[TAG], reference: email_id } as const;
  switch (type) {
    case "email.sent":
    case "email.delivery_delayed":
      return [{ ...message, state: "accepted" }];
    case "email.delivered":
      return [{ ...message, state: "delivered" }];
    case "email.complained":
      return [
        { ...message, state: "delivered" },
        { about: "consent", key: email_id, contact: to[0], opted_out: true },
      ];
    case "email.bounced":
    case "email.suppressed":
    case "email.failed":
      return [{ ...message, state: "failed", problem: type.replace(".", "_") }];
    default:
      return [];
  }
}

const listener = (secret: string): Listener => ({
  async hear(request) {
    if (!verifiedId(secret, request, "svix")) return undefined;
    const ours = readJson(event, request.body);
    return ours ? noticesOf(ours) : [];
  },
});

async function checkKey(base: string, authorization: string): Promise<string | undefined> {
  const reply = await call(`${base}/domains`, { method: "GET", headers: { authorization } });
  // A key that may only send is refused here, but in words which show that it is a real one.
  return reply.ok || (reply.status === 401 && problemIn(reply) === "restricted_api_key") ? undefined : problemIn(reply);
}

export const resend = provider({
  name: "resend",
  settings: z.object({
    RESEND_API_KEY: secretSetting,
    RESEND_FROM: mailboxSetting,
    RESEND_WEBHOOK_SECRET: signingSecretSetting.optional(),
    RESEND_BASE_URL: baseUrlSetting("https://api.resend.com"),
  }),
  channels: () => ["email"],
  connect: ({ RESEND_API_KEY: key, RESEND_FROM: from, RESEND_WEBHOOK_SECRET: secret, RESEND_BASE_URL: base }) => ({
    sender: sender(base, `Bearer ${key}`, from.written),
    listener: secret ? listener(secret) : undefined,
    check: () => checkKey(base, `Bearer ${key}`),
  }),
});
