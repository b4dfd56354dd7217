import { createHash, createHmac } from "node:crypto";
import * as z from "zod";
import { dayOf, HOUR } from "../../domain/calendar.ts";
import { NEWS } from "../../domain/claims/claim.ts";
import type { Message } from "../../domain/outbox/jobs.ts";
import { provider, type SendAnswer, type Sender } from "../connector.ts";
import { baseUrlSetting, call, errorCode, type Reply, readJson, secretSetting, waitOf } from "../http.ts";
import { isMainlandPhone, overQuota, troubleAfter } from "./shared.ts";

/** Text messages to mainland China, from templates that Aliyun has approved. It reports delivery when asked. */

type Query = Record<string, string>;
type Ask = (action: string, query: Query) => Promise<Reply>;

const HOST = "dysmsapi.aliyuncs.com";
const ALGORITHM = "ACS3-HMAC-SHA256";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

const sorted = (fields: Query) => Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));

/** RFC 3986, which escapes five characters more than JavaScript does. */
const escaped = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** Aliyun checks the host that it sees, which behind a relay is its own and not the relay's. */
export function signedHost(base: string): string {
  const { host } = new URL(base);
  return /^dysmsapi[\w.-]*\.aliyuncs\.com$/.test(host) ? host : HOST;
}

function client(base: string, keyId: string, secret: string): Ask {
  return (action, query) => {
    const search = sorted(query)
      .map(([name, value]) => `${name}=${escaped(value)}`)
      .join("&");
    const headers = {
      "x-acs-action": action,
      "x-acs-version": "2017-05-25",
      "x-acs-date": new Date().toISOString().replace(/\.\d+/, ""),
      "x-acs-signature-nonce": crypto.randomUUID(),
      "x-acs-content-sha256": sha256(""),
    };
    const signed = sorted({ ...headers, host: signedHost(base) });
    const names = signed.map(([name]) => name).join(";");
    const lines = signed.map(([name, value]) => `${name}:${value}\n`).join("");
    const request = ["POST", "/", search, lines, names, sha256("")].join("\n");
    const signature = createHmac("sha256", secret)
      .update(`${ALGORITHM}\n${sha256(request)}`)
      .digest("hex");
    const authorization = `${ALGORITHM} Credential=${keyId},SignedHeaders=${names},Signature=${signature}`;
    return call(`${base}/?${search}`, {
      method: "POST",
      headers: { ...headers, authorization, accept: "application/json" },
    });
  };
}

const codeIn = ({ body }: Reply) => readJson(z.object({ Code: errorCode }), body)?.Code;

const problemIn = (reply: Reply) => codeIn(reply) ?? `http_${reply.status}`;

const succeeded = z.object({ Code: z.literal("OK") });

/** An account that can be topped up, or a key that can be put right, within a message's tries. */
const SOON_MENDED =
  /^(isv\.(AMOUNT_NOT_ENOUGH|OUT_OF_SERVICE)$|isp\.RAM_PERMISSION_DENY$|InvalidAccessKeyId|SignatureDoesNotMatch)/;
/** These take a relay or Aliyun's approval, so the message fails, and can go by email. */
const SLOW_TO_MEND = /^isv\.(DENY_IP_RANGE|SMS_SIGNATURE_ILLEGAL|SIGN_|ACCOUNT_|PRODUCT_UN)/;
const PASSING = /^(isp\.SYSTEM_ERROR$|Throttling|InvalidTimeStamp)/;

function sendAnswer(reply: Reply): SendAnswer {
  const sent = readJson(succeeded.extend({ BizId: z.string().optional() }), reply.body);
  if (sent) return { state: "accepted", reference: sent.BizId };
  const problem = problemIn(reply);
  if (/^isv\.(DAY|MONTH)_LIMIT_CONTROL$/.test(problem)) return overQuota(problem, 8 * HOUR);
  if (problem === "isv.BUSINESS_LIMIT_CONTROL") return { state: "retry", problem, only_this: true };
  if (PASSING.test(problem)) return { state: "retry", problem, ...waitOf(reply) };
  if (SOON_MENDED.test(problem)) return { state: "retry", problem, for_owner: true };
  if (problem.startsWith("isv.")) return { state: "failed", problem, for_owner: SLOW_TO_MEND.test(problem) };
  // A used nonce means that a relay sent this request twice, and the first may have gone.
  return problem === "SignatureNonceUsed" ? { state: "unknown", problem } : troubleAfter(reply, problem);
}

type Template = NonNullable<Message["template"]>;

const asNumber = (written = "") => written.replace(/[^A-Za-z0-9]/g, "").slice(-35);

/**
 * Exactly the variables of the templates in the manual. Aliyun checks each against its declared kind: an order number is
 * up to 35 letters and digits, and an amount has no currency sign. A ticket's id fits no kind, so it is left out.
 */
function variablesOf({ name, values }: Template): Query {
  const { code = "", amount = "", status = "" } = values;
  const order = asNumber(values.order);
  if (name === "code") return { code };
  if (name === "ticket_answered") return {};
  if (name === "order_status") return { order, status: status.replace(/[.。]$/, "") };
  if (name === "shipped") return { order, number: asNumber(values.tracking_number) };
  return name === "paid" || name === "postage_paid" ? { order, amount: amount.replace(/^\D+/, "") } : { order };
}

const nationalNumber = (phone: string) => phone.slice("+86".length);

const PAGE_SIZE = 50;
/** As many as can be read in turn within a lease. */
const MOST_PAGES = 3;

const receipt = z.object({ OutId: z.string().nullish(), SendStatus: z.coerce.number(), ErrCode: errorCode });
const receipts = succeeded.extend({ SmsSendDetailDTOs: z.object({ SmsSendDetailDTO: z.array(receipt) }) });

function answerIn({ SendStatus, ErrCode }: z.output<typeof receipt>): SendAnswer {
  if (SendStatus === 2) return { state: "failed", problem: ErrCode ?? "undelivered" };
  return { state: SendStatus === 3 ? "delivered" : "accepted" };
}

async function findReceipt(ask: Ask, { id, to }: Message, day: string): Promise<SendAnswer | undefined> {
  const query = { PhoneNumber: nationalNumber(to), SendDate: day.replaceAll("-", ""), PageSize: String(PAGE_SIZE) };
  for (let page = 1; page <= MOST_PAGES; page++) {
    const reply = await ask("QuerySendDetails", { ...query, CurrentPage: String(page) });
    const wait = waitOf(reply);
    if (wait.not_before) return { state: "unknown", problem: problemIn(reply), ...wait };
    const listed = readJson(receipts, reply.body)?.SmsSendDetailDTOs.SmsSendDetailDTO ?? [];
    const found = listed.find(({ OutId }) => OutId === id);
    if (found || listed.length < PAGE_SIZE) return found && answerIn(found);
  }
  return undefined;
}

async function lookUp(ask: Ask, message: Message, sentAt: number): Promise<SendAnswer> {
  // Receipts are filed by China's calendar, and a message that had to wait may have left after midnight.
  const days = new Set([sentAt, Date.now()].map((at) => dayOf(at, "Asia/Shanghai")));
  const found = (await Promise.all([...days].map((day) => findReceipt(ask, message, day)))).find(Boolean);
  // A receipt that is late, or that the key may not read, says nothing of whether texts can be sent.
  return found ?? { state: "unknown", problem: "no_receipt", only_this: true };
}

/** An exchange whose parcel has no number, or whose shop has no template for one, is simply completed. */
const templateFor = (templates: Map<string, string>, { name, values }: Template): Template =>
  name === "shipped" && !(values.tracking_number && templates.has(name))
    ? { name: "completed", values }
    : { name, values };

const sender = (ask: Ask, signName: string, templates: Map<string, string>): Sender => ({
  takesFreeText: false,
  hasTemplate: (name) => templates.has(templateFor(templates, { name, values: {} }).name) || templates.has(name),
  reaches: isMainlandPhone,
  async send({ id, to, template: asked }) {
    const template = asked && templateFor(templates, asked);
    const code = template && templates.get(template.name);
    if (!template || !code) return { state: "failed", problem: "template_not_set_up" };
    const query = {
      PhoneNumbers: nationalNumber(to),
      SignName: signName,
      TemplateCode: code,
      TemplateParam: JSON.stringify(variablesOf(template)),
      OutId: id,
    };
    return sendAnswer(await ask("SendSms", query));
  },
  lookUp: (message, sentAt) => lookUp(ask, message, sentAt),
});

async function checkSignName(ask: Ask, signName: string): Promise<string | undefined> {
  const reply = await ask("GetSmsSign", { SignName: signName });
  const sign = readJson(succeeded.extend({ SignStatus: z.coerce.number() }), reply.body);
  if (!sign) return problemIn(reply);
  return sign.SignStatus === 1 ? undefined : "sign_name_not_approved";
}

const NAMES = [...NEWS, "ticket_answered", "order_status", "code"];
const WRONG_TEMPLATES = `must be like code=SMS_1,paid=SMS_2, with names from ${NAMES.join(", ")}`;

const templatesSetting = z
  .string()
  .transform((list) => (list.match(/[^,]+/g) ?? []).map((pair) => pair.split("=").map((part) => part.trim())))
  .refine(
    (pairs) => pairs.every((pair) => pair.length === 2 && NAMES.includes(pair[0] ?? "") && pair[1]),
    WRONG_TEMPLATES,
  )
  .transform((pairs) => new Map(pairs as [string, string][]));

export const aliyun = provider({
  name: "aliyun",
  settings: z.object({
    ALIYUN_ACCESS_KEY_ID: secretSetting,
    ALIYUN_ACCESS_KEY_SECRET: secretSetting,
    ALIYUN_SIGN_NAME: secretSetting,
    ALIYUN_TEMPLATES: templatesSetting,
    ALIYUN_BASE_URL: baseUrlSetting(`https://${HOST}`),
  }),
  channels: () => ["sms"],
  connect({ ALIYUN_SIGN_NAME: signName, ALIYUN_TEMPLATES: templates, ...access }) {
    const ask = client(access.ALIYUN_BASE_URL, access.ALIYUN_ACCESS_KEY_ID, access.ALIYUN_ACCESS_KEY_SECRET);
    return { sender: sender(ask, signName, templates), check: () => checkSignName(ask, signName) };
  },
});
