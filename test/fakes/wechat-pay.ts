import { createCipheriv, createSign, createVerify, randomBytes } from "node:crypto";
import { certificate } from "./certificates.ts";
import { exceeds, newKeys, openBooks, pem, reach } from "./rail-books.ts";
import { json, serve } from "./server.ts";

const MCH_ID = "1900000001";
const SERIAL_NO = "5F3A9C0D11E2B7486A5F3A9C0D11E2B7486A0001";
const KEY_ID = "PUB_KEY_ID_0119000000012026";
const API_V3_KEY = "0123456789abcdefABCDEF0123456789";
const REFUNDS = "/v3/refund/domestic/refunds";

const STATUSES = { succeeded: "SUCCESS", pending: "PROCESSING", failed: "CLOSED", abnormal: "ABNORMAL" };

function seal(text, key, associated_data) {
  const nonce = randomBytes(6).toString("hex");
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(associated_data));
  const bytes = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return { algorithm: "AEAD_AES_256_GCM", ciphertext: bytes.toString("base64"), nonce, associated_data };
}

/** WeChat Pay's probe: a signature that is wrong on purpose. */
export const withSignTest = (message) => ({
  ...message,
  headers: {
    ...message.headers,
    "wechatpay-signature": `WECHATPAY/SIGNTEST/${message.headers["wechatpay-signature"].slice(19)}`,
  },
});

/** The header's serial number has lost its leading zero, as some libraries write it. */
export function platformCertificate(until) {
  const [keys, serial] = [newKeys(), `A${randomBytes(19).toString("hex").toUpperCase()}`];
  return { ...keys, serial, pem: certificate(keys, { serial: `0${serial}`, until }) };
}

export async function fakeWechatPay() {
  const [merchant, own] = [newKeys(), newKeys()];
  const publicKey = { ...own, serial: KEY_ID };
  // What can be downloaded, and which of them signs when the public key is not asked for.
  const platform = { listed: [], signing: undefined, intercept: undefined };
  let signer = publicKey;
  const books = openBooks("wechat_pay", (serial) => `42000000012026${String(serial).padStart(14, "0")}`);
  // A query names only the refund, so this finds the payment whose faults apply.
  const asked = new Map();

  function signed(fields, status = 200, { at = Date.now(), forged = false, by = signer } = {}) {
    const [seconds, nonce] = [String(Math.floor(at / 1000)), randomBytes(16).toString("hex")];
    const signing = createSign("RSA-SHA256").update(`${seconds}\n${nonce}\n${JSON.stringify(fields)}\n`);
    return json(fields, status, {
      "wechatpay-timestamp": seconds,
      "wechatpay-nonce": nonce,
      "wechatpay-serial": by.serial,
      "wechatpay-signature": signing.sign((forged ? merchant : by).privateKey, "base64"),
    });
  }
  const error = (status, code) => signed({ code, message: "关于张三的说明" }, status);
  const view = ({ id, number, status }) => signed({ refund_id: id, out_refund_no: number, status: STATUSES[status] });
  const refundNumbered = (number) => books.refunds().find((it) => it.number === number);

  function isMerchant({ method, url, headers, body }) {
    const [scheme, list = ""] = headers.authorization.split(" ");
    const given = Object.fromEntries([...list.matchAll(/(\w+)="([^"]+)"/g)].map((match) => match.slice(1)));
    const text = `${method}\n${url.pathname}${url.search}\n${given.timestamp}\n${given.nonce_str}\n${body}\n`;
    return (
      scheme === "WECHATPAY2-SHA256-RSA2048" &&
      given.mchid === MCH_ID &&
      given.serial_no === SERIAL_NO &&
      [KEY_ID, undefined].includes(headers["wechatpay-serial"]) &&
      Math.abs(given.timestamp - Date.now() / 1000) < 300 &&
      createVerify("RSA-SHA256").update(text).verify(merchant.publicKey, given.signature, "base64")
    );
  }

  function create(payment, { out_refund_no, amount }) {
    const { trouble } = payment;
    const earlier = refundNumbered(out_refund_no);
    if (!/^[\w|*@-]{1,64}$/.test(out_refund_no) || amount.currency !== "CNY") return error(400, "PARAM_ERROR");
    if (trouble === "busy") return error(429, "FREQUENCY_LIMITED");
    if (earlier) return view(earlier);
    if (trouble === "error") return error(500, "SYSTEM_ERROR");
    if (trouble === "short") return error(403, "NOT_ENOUGH");
    if (trouble === "refused") return error(403, "USER_ACCOUNT_ABNORMAL");
    if (amount.total !== payment.amount || exceeds(payment, amount.refund)) return error(400, "INVALID_REQUEST");
    const refund = books.addRefund(payment, out_refund_no, amount.refund);
    return trouble === "paid_error" ? error(500, "SYSTEM_ERROR") : view(refund);
  }

  function certificates() {
    const data = platform.listed.map(({ serial, pem }) => ({
      serial_no: serial,
      encrypt_certificate: seal(pem, API_V3_KEY, "certificate"),
    }));
    return data.length > 0 ? signed({ data }) : json({ code: "RESOURCE_NOT_EXISTS" }, 404);
  }

  const server = await serve((request) => {
    if (!isMerchant(request)) return json({ code: "SIGN_ERROR" }, 401);
    signer = request.headers["wechatpay-serial"] ? publicKey : (platform.signing ?? publicKey);
    if (request.url.pathname === "/v3/certificates") return platform.intercept?.(certificates) ?? certificates();
    if (!request.url.pathname.startsWith(REFUNDS)) return json({}, 404);
    if (request.method === "GET") {
      const number = request.url.pathname.slice(REFUNDS.length + 1);
      return reach(asked.get(number), "lookup", () =>
        refundNumbered(number) ? view(refundNumbered(number)) : error(404, "RESOURCE_NOT_EXISTS"),
      );
    }
    const fields = JSON.parse(request.body);
    const payment = books.payments.find(({ reference }) => reference === fields.transaction_id);
    asked.set(fields.out_refund_no, payment);
    return payment ? reach(payment, "refund", () => create(payment, fields)) : error(404, "RESOURCE_NOT_EXISTS");
  });

  return {
    ...server,
    ...books,
    keys: { merchant, own },
    publicKey,
    platform,
    signed,
    secrets: {
      WECHAT_PAY_MCH_ID: MCH_ID,
      WECHAT_PAY_SERIAL_NO: SERIAL_NO,
      // On one line, as a key comes out of a JSON file.
      WECHAT_PAY_PRIVATE_KEY: pem(merchant.privateKey, "pkcs8").replaceAll("\n", "\\n"),
      WECHAT_PAY_PUBLIC_KEY: pem(own.publicKey, "spki"),
      WECHAT_PAY_PUBLIC_KEY_ID: KEY_ID,
      WECHAT_PAY_API_V3_KEY: API_V3_KEY,
      WECHAT_PAY_BASE_URL: server.url,
    },
    notice({ id, number, status }, { key = API_V3_KEY, ...signing } = {}) {
      const content = { mchid: MCH_ID, refund_id: id, out_refund_no: number, refund_status: STATUSES[status] };
      return signed(
        { event_type: `REFUND.${STATUSES[status]}`, resource: seal(JSON.stringify(content), key, "refund") },
        200,
        signing,
      );
    },
  };
}
