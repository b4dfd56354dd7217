import { createSign, randomUUID } from "node:crypto";
import { AlipaySdk } from "alipay-sdk";
import { certificate, ecKeys } from "./certificates.ts";
import { bare, exceeds, newKeys, openBooks, pem, reach } from "./rail-books.ts";
import { json, serve } from "./server.ts";

const APP_ID = "2021000000000001";

const signWith = ({ privateKey }, text) => createSign("RSA-SHA256").update(text).sign(privateKey, "base64");

const beijingTime = (at) => new Date(at + 8 * 3_600_000).toISOString().slice(0, 19).replace("T", " ");

export async function fakeAlipay({ certified = false } = {}) {
  const [app, own] = [newKeys(), newKeys()];
  const certificates = certified && {
    appCertContent: certificate(app),
    alipayPublicCertContent: certificate(own) + certificate(app),
    alipayRootCertContent: [certificate(own), certificate(ecKeys()), certificate(app)].join("\n"),
  };
  const books = openBooks("alipay", (serial) => `20261224220014${String(serial).padStart(14, "0")}`);

  function signed(fields, status = 200, { at = Date.now(), forged = false } = {}) {
    const nonce = randomUUID();
    const signature = signWith(forged ? app : own, `${at}\n${nonce}\n${JSON.stringify(fields)}\n`);
    const headers = { "alipay-timestamp": at, "alipay-nonce": nonce, "alipay-signature": signature };
    return json(fields, status, { ...headers, ...(certified && { "alipay-sn": sdk.config.alipayCertSn }) });
  }
  const error = (code) => signed({ code, message: "关于张三的说明" }, 400);

  function create(payment, { trade_no, out_request_no, refund_amount }) {
    const { trouble } = payment;
    if (!/^\d+\.\d\d$/.test(refund_amount)) return error("ACQ.INVALID_PARAMETER");
    const amount = Number(refund_amount.replace(".", ""));
    const earlier = payment.refunds.find(({ number }) => number === out_request_no);
    if (trouble === "busy") return json({ code: "app-call-limited" }, 429);
    if (earlier && earlier.amount !== amount) return error("ACQ.DISCORDANT_REPEAT_REQUEST");
    if (earlier) return signed({ trade_no, fund_change: "N" });
    if (trouble === "error") return error("ACQ.SYSTEM_ERROR");
    if (trouble === "short") return error("ACQ.SELLER_BALANCE_NOT_ENOUGH");
    if (trouble === "refused") return error("ACQ.TRADE_HAS_FINISHED");
    if (exceeds(payment, amount)) return error("ACQ.REASON_TRADE_REFUND_FEE_ERR");
    const { status } = books.addRefund(payment, out_request_no, amount, { id: out_request_no });
    if (trouble === "paid_error") return error("ACQ.SYSTEM_ERROR");
    return signed({ trade_no, fund_change: status === "succeeded" ? "Y" : "N" });
  }

  function query(payment, { trade_no, out_request_no }) {
    const done = payment.refunds.some(({ number, status }) => number === out_request_no && status === "succeeded");
    return signed(done ? { trade_no, out_request_no, refund_status: "REFUND_SUCCESS" } : {});
  }

  const server = await serve(({ method, url, headers, body }) => {
    const [, caller, signature] =
      /^ALIPAY-SHA256withRSA (app_id=\d+,(?:app_cert_sn=\w+,)?nonce=[\w-]+,timestamp=\d{13}),sign=(.+)$/.exec(
        headers.authorization,
      ) ?? [];
    const text = `${caller}\n${method}\n${url.pathname}\n${body}\n`;
    if (!caller?.startsWith(`app_id=${APP_ID},`) || !checker.rsaCheck(text, signature, "RSA2"))
      return json({ code: "invalid-signature" }, 401);
    if (/app_cert_sn=(\w+)/.exec(caller)?.[1] !== sdk.config.appCertSn)
      return json({ code: "app-cert-not-exist" }, 401);
    if (headers["alipay-root-cert-sn"] !== sdk.config.alipayRootCertSn)
      return json({ code: "invalid-alipay-root-cert-sn" }, 401);
    const fields = JSON.parse(body);
    const payment = books.payments.find(({ reference }) => reference === fields.trade_no);
    if (!payment) return error("ACQ.TRADE_NOT_EXIST");
    if (url.pathname === "/v3/alipay/trade/refund") return reach(payment, "refund", () => create(payment, fields));
    if (url.pathname !== "/v3/alipay/trade/fastpay/refund/query") return json({}, 404);
    return reach(payment, "lookup", () => query(payment, fields));
  });

  const sdkOf = (mine, theirs, more) =>
    new AlipaySdk({
      appId: APP_ID,
      privateKey: pem(mine.privateKey, "pkcs1"),
      alipayPublicKey: pem(theirs.publicKey, "spki"),
      endpoint: server.url,
      gateway: `${server.url}/gateway.do`,
      ...more,
    });
  // With the keys changed over, the official SDK checks the application's signature.
  const checker = sdkOf(own, app);
  // It also works out the certificates' names, by which this fake knows them.
  const sdk = sdkOf(app, own, certificates);

  return {
    ...server,
    ...books,
    keys: { app, own },
    signed,
    sdk,
    // Bare base64, as Alipay's key tool and console give them.
    secrets: {
      ALIPAY_APP_ID: APP_ID,
      ALIPAY_PRIVATE_KEY: bare(app.privateKey, "pkcs1"),
      ...(certified
        ? {
            ALIPAY_APP_CERT: certificates.appCertContent,
            ALIPAY_PUBLIC_CERT: certificates.alipayPublicCertContent,
            ALIPAY_ROOT_CERT: certificates.alipayRootCertContent.replaceAll("\n", ""),
          }
        : { ALIPAY_PUBLIC_KEY: bare(own.publicKey, "spki") }),
      ALIPAY_BASE_URL: server.url,
    },
    notice(refund, { at = Date.now(), forged = false, app_id = APP_ID } = {}) {
      const fields = new URLSearchParams({
        notify_type: "trade_status_sync",
        notify_time: beijingTime(at),
        app_id,
        charset: "utf-8",
        subject: "耳机 + 线 & 盒",
        trade_no: refund.payment.reference,
        out_biz_no: refund.number,
      });
      const text = [...fields].map((pair) => pair.join("=")).sort();
      fields.set("sign", signWith(forged ? app : own, text.join("&")));
      fields.set("sign_type", "RSA2");
      return { body: String(fields), headers: { "content-type": "application/x-www-form-urlencoded" } };
    },
  };
}
