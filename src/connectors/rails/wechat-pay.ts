import * as z from "zod";
import type { RefundOrder } from "../../domain/outbox/jobs.ts";
import { type Listener, provider, type Rail, type RefundAnswer } from "../connector.ts";
import { baseUrlSetting, readJson } from "../http.ts";
import { missing } from "./fields.ts";
import { isPair, privateKeySetting, publicKeySetting } from "./rsa.ts";
import {
  answerToFailure,
  asLookedUp,
  type ErrorCodes,
  type Found,
  readReply,
  signatureOn,
  unknownAfter,
} from "./signed-replies.ts";
import { callWechat, type Merchant, sealed, unseal } from "./wechat-calls.ts";
import { type Keys, keysOf } from "./wechat-keys.ts";

/** WeChat Pay v3, for a direct merchant. A payment's reference is WeChat's own `transaction_id`. */

type Account = { merchant: Merchant; keys: Keys };

const REFUNDS = "/v3/refund/domestic/refunds";

/** The buyer sees it, and a repeat must not differ. */
const REASON = "售后退款";

const NO_SUCH_THING = "RESOURCE_NOT_EXISTS";

const ERRORS: ErrorCodes = {
  passing: ["NOT_ENOUGH", "FREQUENCY_LIMITED", "NO_AUTH"],
  lasting: ["INVALID_REQUEST", "PARAM_ERROR", "USER_ACCOUNT_ABNORMAL", NO_SUCH_THING],
};

const refund = z.object({ refund_id: z.string(), out_refund_no: z.string(), status: z.string() });

async function ask({ merchant, keys }: Account, method: "GET" | "POST", path: string, fields?: object) {
  const reply = await callWechat(merchant, { method, path, fields, publicKeyId: keys.publicKeyId });
  return readReply(refund, reply, await keys.ofReply(reply.headers));
}

const query = (account: Account, id: string) => ask(account, "GET", `${REFUNDS}/${encodeURIComponent(id)}`);

function answerOf({ refund_id: reference, out_refund_no, status }: z.output<typeof refund>, id: string): RefundAnswer {
  switch (out_refund_no === id && status) {
    case "SUCCESS":
      return { state: "paid", reference };
    case "PROCESSING":
      return { state: "pending", reference };
    case "CLOSED":
      return { state: "failed", problem: "CLOSED", reference };
    // The money has left the shop, and the buyer's card would not take it.
    case "ABNORMAL":
      return { state: "stuck", problem: "ABNORMAL", reference };
    default:
      return { state: "unknown", problem: "bad_reply" };
  }
}

function rail(account: Account, noticeUrl: string | undefined): Rail {
  const find = async ({ id }: RefundOrder): Promise<Found> => {
    const reply = await query(account, id);
    if ("said" in reply) return answerOf(reply.said, id);
    return reply.problem === NO_SUCH_THING ? { state: "absent", signed: reply.signed } : unknownAfter(reply);
  };
  return {
    lookUp: (order) => find(order).then(asLookedUp),
    async refund(order) {
      const { id, amount, currency, payment } = order;
      if (currency !== "CNY") return { state: "failed", problem: "currency_not_supported" };
      const reply = await ask(account, "POST", REFUNDS, {
        transaction_id: payment.reference,
        out_refund_no: id,
        reason: REASON,
        // A local address is of no use to WeChat Pay, and could get the refund refused.
        notify_url: noticeUrl?.startsWith("https:") ? noticeUrl : undefined,
        amount: { refund: amount, total: payment.amount, currency },
      });
      return "said" in reply ? answerOf(reply.said, id) : answerToFailure(reply, ERRORS, () => find(order));
    },
  };
}

const refundNotice = z.object({ event_type: z.string().startsWith("REFUND."), resource: sealed });
const noticeContent = z.object({ out_refund_no: z.string() });

const listener = ({ merchant, keys }: Account): Listener => ({
  async hear(request) {
    // WeChat Pay sends a refused notice again, by when its certificate may have been downloaded.
    if (signatureOn(request, await keys.ofNotice(request.headers)) !== "good") return undefined;
    const notice = readJson(refundNotice, request.body);
    const content = notice && readJson(noticeContent, unseal(notice.resource, merchant.apiV3Key));
    return content ? [{ about: "payout", id: content.out_refund_no }] : [];
  },
});

/** Only a caller whose signature WeChat Pay accepts is told that a refund does not exist. */
async function check(account: Account): Promise<string | undefined> {
  const problem = account.keys.publicKeyId ? undefined : await account.keys.refresh();
  if (problem) return problem;
  const reply = await query(account, "aftercare_check");
  return "problem" in reply && reply.problem !== NO_SUCH_THING ? reply.problem : undefined;
}

const matching = (pattern: RegExp, message: string) => z.string().trim().regex(pattern, message);

export const wechatPay = provider({
  name: "wechat_pay",
  settings: z
    .object({
      WECHAT_PAY_MCH_ID: matching(/^\d+$/, "must be the merchant's number"),
      WECHAT_PAY_SERIAL_NO: matching(/^[0-9a-f]+$/i, "must be the API certificate's serial number, in hex"),
      WECHAT_PAY_PRIVATE_KEY: privateKeySetting,
      WECHAT_PAY_PUBLIC_KEY: publicKeySetting.optional(),
      WECHAT_PAY_PUBLIC_KEY_ID: matching(/^PUB_KEY_ID_\w+$/, "must start with PUB_KEY_ID_").optional(),
      WECHAT_PAY_API_V3_KEY: matching(/^[!-~]{32}$/, "must be 32 characters"),
      WECHAT_PAY_BASE_URL: baseUrlSetting("https://api.mch.weixin.qq.com"),
    })
    .refine((it) => it.WECHAT_PAY_PUBLIC_KEY || !it.WECHAT_PAY_PUBLIC_KEY_ID, missing("WECHAT_PAY_PUBLIC_KEY"))
    .refine((it) => it.WECHAT_PAY_PUBLIC_KEY_ID || !it.WECHAT_PAY_PUBLIC_KEY, missing("WECHAT_PAY_PUBLIC_KEY_ID"))
    .refine((it) => !it.WECHAT_PAY_PUBLIC_KEY || !isPair(it.WECHAT_PAY_PRIVATE_KEY, it.WECHAT_PAY_PUBLIC_KEY), {
      path: ["WECHAT_PAY_PUBLIC_KEY"],
      message: "is the merchant's own key, and must be WeChat Pay's",
    }),
  connect(settings, { noticeUrl }) {
    const { WECHAT_PAY_PUBLIC_KEY: key, WECHAT_PAY_PUBLIC_KEY_ID: id } = settings;
    const merchant = {
      url: settings.WECHAT_PAY_BASE_URL,
      id: settings.WECHAT_PAY_MCH_ID,
      serial: settings.WECHAT_PAY_SERIAL_NO.toUpperCase(),
      privateKey: settings.WECHAT_PAY_PRIVATE_KEY,
      apiV3Key: settings.WECHAT_PAY_API_V3_KEY,
    };
    const account = { merchant, keys: keysOf(settings, merchant, key && id ? { id, key } : undefined) };
    return { rail: rail(account, noticeUrl), listener: listener(account), check: () => check(account) };
  },
});
