import * as z from "zod";
import { formatAmount } from "../../domain/money/amounts.ts";
import type { RefundOrder } from "../../domain/outbox/jobs.ts";
import { type Listener, provider, type Rail } from "../connector.ts";
import { call } from "../http.ts";
import { type Account, accountOf, alipaySettings } from "./alipay-settings.ts";
import { isFresh } from "./fields.ts";
import { isSignedBy, lines, signText } from "./rsa.ts";
import { answerToFailure, asLookedUp, type ErrorCodes, type Found, readReply, unknownAfter } from "./signed-replies.ts";

/** Alipay's open platform, v3. A payment's reference is Alipay's own `trade_no`. */

/** The buyer sees it, and a repeat must not differ. */
const REASON = "售后退款";

const ERRORS: ErrorCodes = {
  passing: ["ACQ.SELLER_BALANCE_NOT_ENOUGH"],
  lasting: [
    "ACQ.BUYER_ENABLE_STATUS_FORBID",
    "ACQ.BUYER_ERROR",
    "ACQ.BUYER_NOT_EXIST",
    "ACQ.CUSTOMER_VALIDATE_ERROR",
    "ACQ.INVALID_PARAMETER",
    "ACQ.NOT_ALLOW_PARTIAL_REFUND",
    "ACQ.ONLINE_TRADE_VOUCHER_NOT_ALLOW_REFUND",
    "ACQ.REASON_TRADE_BEEN_FREEZEN",
    "ACQ.REASON_TRADE_REFUND_FEE_ERR",
    "ACQ.REASON_TRADE_STATUS_INVALID",
    "ACQ.REFUND_AMT_NOT_EQUAL_TOTAL",
    "ACQ.REFUND_FEE_ERROR",
    "ACQ.TRADE_HAS_CLOSE",
    "ACQ.TRADE_HAS_FINISHED",
    "ACQ.TRADE_NOT_ALLOW_REFUND",
    "ACQ.TRADE_NOT_EXIST",
    "ACQ.TRADE_STATUS_ERROR",
  ],
};

const NO_SUCH_TRADE = ["ACQ.TRADE_NOT_EXIST", "TRADE_NOT_EXIST"];

async function post<S extends z.ZodType>(account: Account, path: string, fields: object, schema: S) {
  const body = JSON.stringify(fields);
  const { sn } = account;
  const application = `app_id=${account.appId}${sn ? `,app_cert_sn=${sn.app}` : ""}`;
  const caller = `${application},nonce=${crypto.randomUUID()},timestamp=${Date.now()}`;
  const signature = signText(account.privateKey, lines(caller, "POST", path, body));
  const headers = {
    authorization: `ALIPAY-SHA256withRSA ${caller},sign=${signature}`,
    accept: "application/json",
    "content-type": "application/json",
    ...(sn && { "alipay-root-cert-sn": sn.roots }),
  };
  const reply = await call(account.url + path, { method: "POST", headers, body });
  const named = reply.headers.get("alipay-sn");
  const problem = sn && named && named !== sn.alipay ? "alipay_certificate_changed" : undefined;
  return readReply(schema, reply, { prefix: "alipay", key: account.alipayKey, problem });
}

const refundReply = z.object({ trade_no: z.string(), fund_change: z.string().nullish() });
const queryReply = z.object({ out_request_no: z.string().nullish(), refund_status: z.string().nullish() });

const query = (account: Account, fields: object) =>
  post(account, "/v3/alipay/trade/fastpay/refund/query", fields, queryReply);

/** Alipay gives a refund no id of its own, so its reference is the number that we gave it. */
function rail(account: Account): Rail {
  const find = async ({ id, payment }: RefundOrder): Promise<Found> => {
    const reply = await query(account, { trade_no: payment.reference, out_request_no: id });
    if ("problem" in reply)
      return NO_SUCH_TRADE.includes(reply.problem) ? { state: "absent", signed: reply.signed } : unknownAfter(reply);
    const { refund_status, out_request_no } = reply.said;
    if (!refund_status) return { state: "absent", signed: true };
    return refund_status === "REFUND_SUCCESS" && out_request_no === id
      ? { state: "paid", reference: id }
      : { state: "unknown", problem: "bad_reply" };
  };
  return {
    lookUp: (order) => find(order).then(asLookedUp),
    async refund(order) {
      const { id, amount, currency, payment } = order;
      if (currency !== "CNY") return { state: "failed", problem: "currency_not_supported" };
      const fields = {
        trade_no: payment.reference,
        out_request_no: id,
        refund_amount: formatAmount(amount, currency),
        refund_reason: REASON,
      };
      const reply = await post(account, "/v3/alipay/trade/refund", fields, refundReply);
      if ("problem" in reply) return answerToFailure(reply, ERRORS, () => find(order));
      // A call can succeed and move no money, as a repeat does. Only a later query tells which it was.
      return reply.said.fund_change === "Y" && reply.said.trade_no === payment.reference
        ? { state: "paid", reference: id }
        : { state: "unknown", problem: "no_fund_change", only_this: true };
    },
  };
}

/** A notice is signed in the older way: over its sorted fields. */
const signedPart = (fields: Record<string, string>) =>
  Object.keys(fields)
    .filter((name) => name !== "sign" && name !== "sign_type")
    .toSorted()
    .map((name) => `${name}=${fields[name]}`)
    .join("&");

const beijingTime = (written: string) => Date.parse(`${written.replace(" ", "T")}+08:00`);

const listener = ({ appId, alipayKey }: Account): Listener => ({
  async hear({ body }) {
    const fields = Object.fromEntries(new URLSearchParams(body));
    const { app_id, notify_time = "", sign = "", out_biz_no: id } = fields;
    const genuine =
      app_id === appId && isFresh(beijingTime(notify_time)) && isSignedBy(alipayKey, signedPart(fields), sign);
    if (!genuine) return undefined;
    return id ? [{ about: "payout", id }] : [];
  },
  acknowledge: () => new Response("success"),
});

/** Only a caller whose signature Alipay accepts is told that a trade does not exist. */
async function check(account: Account): Promise<string | undefined> {
  const reply = await query(account, { out_trade_no: "aftercare_check", out_request_no: "aftercare_check" });
  return "problem" in reply && !NO_SUCH_TRADE.includes(reply.problem) ? reply.problem : undefined;
}

export const alipay = provider({
  name: "alipay",
  settings: alipaySettings,
  connect(settings) {
    const account = accountOf(settings);
    return { rail: rail(account), listener: listener(account), check: () => check(account) };
  },
});
