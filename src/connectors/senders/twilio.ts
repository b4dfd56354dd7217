import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { MINUTE } from "../../domain/calendar.ts";
import { isEmail } from "../../domain/people/contact.ts";
import { type Listener, type Notice, provider, type SendAnswer, type Sender } from "../connector.ts";
import { baseUrlSetting, call, isLoopback, type Reply, readJson, secretSetting } from "../http.ts";
import { isMainlandPhone, overQuota, troubleAfter } from "./shared.ts";

/** Text messages everywhere but mainland China. Twilio has no idempotency key, so only its callback settles a doubt. */

/** `path` follows the account's own. With a form it is a POST. */
type Ask = (path: string, form?: Record<string, string>) => Promise<Reply>;

const MAX_LENGTH = 1600;
const UNSUBSCRIBED = "21610";
const DAILY_LIMIT = "twilio_63038";
/** A `From` that is not the account's, a suspended account, and a sender that carriers have not registered. */
const FOR_OWNER = /^twilio_(21212|21659|21660|30002|30032|30034)$/;

const problemOf = (code: string) => (code === UNSUBSCRIBED ? "opted_out" : `twilio_${code}`);

function problemIn({ status, body }: Reply): string {
  const error = readJson(z.object({ code: z.int() }), body);
  return error ? problemOf(String(error.code)) : `http_${status}`;
}

function sendAnswer(reply: Reply): SendAnswer {
  const message = reply.ok && readJson(z.object({ sid: z.string() }), reply.body);
  if (message) return { state: "accepted", reference: message.sid };
  const problem = problemIn(reply);
  return problem === DAILY_LIMIT ? overQuota(problem) : troubleAfter(reply, problem, FOR_OWNER.test(problem));
}

/** Twilio refuses a longer text outright, and a long reply to a ticket is better cut than lost. */
const shortened = (text: string) =>
  text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH - 1).toWellFormed()}…` : text;

const sender = (ask: Ask, from: string, noticeUrl: string | undefined): Sender => ({
  takesFreeText: true,
  reaches: (contact) => !isEmail(contact) && !isMainlandPhone(contact),
  async send({ id, to, text }) {
    const form = {
      To: to,
      [/^MG[0-9a-f]{32}$/i.test(from) ? "MessagingServiceSid" : "From"]: from,
      Body: shortened(text),
      // The signature covers the URL, so the callback names our message even if Twilio's reply never came.
      ...(noticeUrl && { StatusCallback: `${noticeUrl}?${new URLSearchParams({ id })}` }),
    };
    return sendAnswer(await ask("/Messages.json", form));
  },
});

type Form = Record<string, string>;

/** Twilio may sign a URL with its port or without. */
function spellingsOf(url: string): string[] {
  const { protocol, hostname, port, pathname, search } = new URL(url);
  const ports = ["", `:${port || (protocol === "https:" ? 443 : 80)}`];
  return ports.map((it) => `${protocol}//${hostname}${it}${pathname}${search}`);
}

function isSigned(token: string, url: string, form: Form, signature: string): boolean {
  const given = Buffer.from(signature, "base64");
  const fields = Object.keys(form)
    .sort()
    .map((name) => name + form[name]);
  return spellingsOf(url)
    .map((spelling) => createHmac("sha1", token).update(spelling).update(fields.join("")).digest())
    .some((expected) => expected.length === given.length && timingSafeEqual(expected, given));
}

const callback = z.object({
  AccountSid: z.string(),
  // Fields are signed with nothing between them. A looser id would let a replay take in the next field, and look new.
  MessageSid: z.string().regex(/^[SM]M[0-9a-f]{32}$/i),
  MessageStatus: z.string().default(""),
  ErrorCode: z.string().regex(/^\d+$/).optional().catch(undefined),
  From: z.string().default(""),
  To: z.string().default(""),
  Body: z.string().default(""),
  OptOutType: z.string().optional(),
});
type Callback = z.output<typeof callback>;

function deliveryNotices(id: string, { MessageSid, MessageStatus, ErrorCode, To }: Callback): Notice[] {
  const message = { about: "message", id, reference: MessageSid } as const;
  if (["delivered", "read"].includes(MessageStatus)) return [{ ...message, state: "delivered" }];
  if (!["failed", "undelivered", "canceled"].includes(MessageStatus)) return [{ ...message, state: "accepted" }];
  const problem = ErrorCode ? problemOf(ErrorCode) : MessageStatus;
  const failure: Notice = { ...message, state: "failed", problem, for_owner: FOR_OWNER.test(problem) };
  return ErrorCode === UNSUBSCRIBED
    ? [failure, { about: "consent", key: MessageSid, contact: To, opted_out: true }]
    : [failure];
}

const STOP_WORDS = ["STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"];
const START_WORDS = ["START", "UNSTOP"];
const FRESH_FOR = 5 * MINUTE;

/** A callback carries no time, so Twilio is asked when the shopper wrote. */
async function isFresh(ask: Ask, { MessageSid, From }: Callback): Promise<boolean> {
  const reply = await ask(`/Messages/${MessageSid}.json`);
  const message = reply.ok && readJson(z.object({ from: z.string(), date_created: z.string() }), reply.body);
  if (!message) throw new Error(`Twilio did not show an incoming message: ${problemIn(reply)}`);
  return message.from === From && Date.now() - Date.parse(message.date_created) < FRESH_FOR;
}

/** A STOP counts however late it comes. A START that was held back must not undo a later STOP. */
async function consentNotices(ask: Ask, incoming: Callback): Promise<Notice[]> {
  const word = (incoming.OptOutType || incoming.Body).trim().toUpperCase();
  const opted_out = STOP_WORDS.includes(word);
  const counts = opted_out || (START_WORDS.includes(word) && (await isFresh(ask, incoming)));
  return counts ? [{ about: "consent", key: incoming.MessageSid, contact: incoming.From, opted_out }] : [];
}

const listener = (ask: Ask, account: string, token: string): Listener => ({
  async hear({ url, headers, body }) {
    const form = Object.fromEntries(new URLSearchParams(body));
    const said = callback.safeParse(form).data;
    if (said?.AccountSid !== account || !isSigned(token, url, form, headers.get("x-twilio-signature") ?? ""))
      return undefined;
    const id = new URL(url).searchParams.get("id");
    return id ? deliveryNotices(id, said) : consentNotices(ask, said);
  },
  // Empty TwiML: there is no text to send back.
  acknowledge: () => new Response("<Response/>", { headers: { "content-type": "text/xml" } }),
});

async function checkAccount(ask: Ask): Promise<string | undefined> {
  const reply = await ask(".json");
  const account = reply.ok && readJson(z.object({ status: z.enum(["active", "suspended", "closed"]) }), reply.body);
  if (!account) return problemIn(reply);
  return account.status === "active" ? undefined : `account_${account.status}`;
}

export const twilio = provider({
  name: "twilio",
  settings: z.object({
    TWILIO_ACCOUNT_SID: secretSetting.regex(/^AC[0-9a-fA-F]{32}$/, "must be AC and then 32 hex digits"),
    TWILIO_AUTH_TOKEN: secretSetting,
    TWILIO_FROM: secretSetting,
    TWILIO_BASE_URL: baseUrlSetting("https://api.twilio.com"),
  }),
  channels: () => ["sms"],
  connect({ TWILIO_ACCOUNT_SID: account, TWILIO_AUTH_TOKEN: token, TWILIO_FROM: from, TWILIO_BASE_URL: base }, site) {
    const ask: Ask = (path, form) =>
      call(`${base}/2010-04-01/Accounts/${account}${path}`, {
        method: form ? "POST" : "GET",
        headers: {
          authorization: `Basic ${Buffer.from(`${account}:${token}`).toString("base64")}`,
          ...(form && { "content-type": "application/x-www-form-urlencoded" }),
        },
        body: form && String(new URLSearchParams(form)),
      });
    // Twilio cannot call back to a developer's own machine.
    const reachable = site.noticeUrl && (!isLoopback(site.noticeUrl) || isLoopback(base));
    return {
      sender: sender(ask, from, reachable ? site.noticeUrl : undefined),
      listener: listener(ask, account, token),
      check: () => checkAccount(ask),
    };
  },
});
