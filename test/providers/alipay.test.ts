import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { alipay as provider } from "../../src/connectors/rails/alipay.ts";
import { fakeAlipay } from "../fakes/alipay.ts";
import { certificate } from "../fakes/certificates.ts";
import { bare, newKeys, paidOut, partsOf, pem, refundOrder } from "../fakes/rail-books.ts";
import { json } from "../fakes/server.ts";
import { HOUR } from "../support/orders.ts";

const alipay = await fakeAlipay();
const certified = await fakeAlipay({ certified: true });
const { app, own } = alipay.keys;
const { rail, listener } = partsOf(provider, alipay.secrets);

afterAll(() => Promise.all([alipay.close(), certified.close()]));

/** The refund gets this reply and pays nothing. Look-ups are answered truly. */
const answered = (reply) => alipay.capture({ intercept: (answer, kind) => (kind === "refund" ? reply : answer()) });

test.for([
  ["public key", alipay],
  ["certificate", certified],
])("in %s mode, a request is signed byte for byte as the official SDK signs it", async ([, alipay]) => {
  const { rail } = partsOf(provider, alipay.secrets);
  const payment = alipay.capture();
  const order = refundOrder(payment);
  const body = {
    trade_no: payment.reference,
    out_request_no: order.id,
    refund_amount: "299.00",
    refund_reason: "售后退款",
  };
  // The SDK checks the fake's signature on this reply too.
  expect((await alipay.sdk.curl("POST", "/v3/alipay/trade/refund", { body })).data.fund_change).toBe("Y");
  const theirs = alipay.requests.at(-1);
  const [, nonce, timestamp] = /nonce=(.+),timestamp=(\d+)/.exec(theirs.headers.authorization);
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(crypto, "randomUUID").mockReturnValue(nonce);
  vi.spyOn(Date, "now").mockReturnValue(Number(timestamp));

  expect(await rail.refund(order)).toEqual({ state: "unknown", problem: "no_fund_change", only_this: true });
  const ours = alipay.requests.at(-1);
  expect([ours.body, ours.headers.authorization]).toEqual([theirs.body, theirs.headers.authorization]);
  expect(ours.headers["alipay-root-cert-sn"]).toBe(theirs.headers["alipay-root-cert-sn"]);
  expect(paidOut(payment)).toEqual([29900]);
});

test("a notice that the official SDK accepts is heard, unless it is for another application", async () => {
  const refund = alipay.addRefund(alipay.capture(), "clm_1_p1", 100);
  const notice = alipay.notice(refund);
  expect(alipay.sdk.checkNotifySignV2(Object.fromEntries(new URLSearchParams(notice.body)))).toBe(true);
  expect(await listener.hear(notice)).toEqual([{ about: "payout", id: "clm_1_p1" }]);
  expect(await listener.acknowledge().text()).toBe("success");
  expect(await listener.hear(alipay.notice(refund, { app_id: "1" }))).toBeUndefined();
});

test("a success counts only if it is signed, fresh and about this trade", async () => {
  const replies = [
    (fields) => json(fields),
    (fields) => alipay.signed(fields, 200, { forged: true }),
    (fields) => alipay.signed(fields, 200, { at: Date.now() - HOUR }),
    (fields) => alipay.signed({ ...fields, trade_no: "1" }),
    (fields) => alipay.signed(fields),
  ];
  const states = [];
  for (const reply of replies) {
    const payment = alipay.capture({ intercept: () => reply({ trade_no: payment.reference, fund_change: "Y" }) });
    states.push((await rail.refund(refundOrder(payment))).state);
  }
  expect(states).toEqual(["unknown", "unknown", "unknown", "unknown", "paid"]);
});

test.for([
  ["ACQ.TRADE_HAS_FINISHED", "failed", "stuck"],
  ["ACQ.SELLER_BALANCE_NOT_ENOUGH", "retry", "unknown"],
  ["ACQ.SYSTEM_ERROR", "unknown", "unknown"],
  ["ACQ.DISCORDANT_REPEAT_REQUEST", "unknown", "unknown"],
  ["ACQ.SOMETHING_NEW", "unknown", "unknown"],
])("%s is %s if signed, %s if unsigned, and unknown if forged", async ([code, signed, unsigned]) => {
  const answerTo = (reply) => rail.refund(refundOrder(answered(reply)));
  expect(await answerTo(alipay.signed({ code }, 400))).toEqual({ state: signed, problem: code });
  expect(await answerTo(json({ code }, 400))).toEqual({ state: unsigned, problem: code });
  expect(await answerTo(json({ code }, 400, { "alipay-signature": "null" }))).toMatchObject({ state: unsigned });
  const forged = alipay.signed({ code }, 400, { forged: true });
  expect(await answerTo(forged)).toEqual({ state: "unknown", problem: "bad_signature" });
});

test("a refusal is no failure if an earlier call paid, or if that cannot be told", async () => {
  const closed = alipay.signed({ code: "ACQ.TRADE_HAS_CLOSE" }, 400);
  const payment = answered(closed);
  const order = refundOrder(payment);
  alipay.addRefund(payment, order.id, order.amount);
  expect(await rail.refund(order)).toEqual({ state: "paid", reference: order.id });
  payment.intercept = (_, kind) => (kind === "refund" ? closed : json({}));
  expect(await rail.refund(order)).toEqual({ state: "unknown", problem: "bad_signature" });
});

test("a signed refusal stays in doubt if the look-up that finds nothing is unsigned", async () => {
  const refusal = alipay.signed({ code: "ACQ.TRADE_HAS_CLOSE" }, 400);
  const intercept = (_, kind) => (kind === "refund" ? refusal : json({ code: "ACQ.TRADE_NOT_EXIST" }, 400));
  expect((await rail.refund(refundOrder(alipay.capture({ intercept })))).state).toBe("stuck");
});

test("Retry-After is passed on, from a refund and from a look-up", async () => {
  const order = refundOrder(
    alipay.capture({ intercept: () => json({ code: "app-call-limited" }, 429, { "retry-after": "600" }) }),
  );
  const earliest = Date.now() + 600_000;
  for (const answer of [await rail.refund(order), await rail.lookUp(order)]) {
    expect(answer.state).toBe("unknown");
    expect(answer.not_before).toBeGreaterThanOrEqual(earliest);
  }
});

test("a look-up does not take another refund's success for its own", async () => {
  const reply = alipay.signed({ out_request_no: "another", refund_status: "REFUND_SUCCESS" });
  expect(await rail.lookUp(refundOrder(alipay.capture({ intercept: () => reply })))).toMatchObject({
    state: "unknown",
  });
});

test("only yuan are refunded", async () => {
  const payment = alipay.capture({ currency: "USD" });
  expect(await rail.refund(refundOrder(payment))).toEqual({ state: "failed", problem: "currency_not_supported" });
  expect(payment.calls).toEqual([]);
});

test("the check names a wrong key on either side", async () => {
  const checkWith = (secrets) => partsOf(provider, { ...alipay.secrets, ...secrets }).check();
  const other = newKeys();
  expect(await checkWith({ ALIPAY_PRIVATE_KEY: bare(other.privateKey, "pkcs8") })).toBe("invalid-signature");
  expect(await checkWith({ ALIPAY_PUBLIC_KEY: bare(other.publicKey, "spki") })).toBe("bad_signature");
});

test.for([
  ["PKCS#1 in PEM", (key) => pem(key, "pkcs1")],
  ["PKCS#8 in bare base64", (key, type) => bare(key, type)],
  ["PEM with Windows line ends", (key, type) => ` ${pem(key, type).replaceAll("\n", "\r\n")}`],
  ["a quoted JSON string", (key, type) => JSON.stringify(pem(key, type))],
  ["PEM on one line", (key, type) => pem(key, type).replaceAll("\n", " ")],
  ["PEM under the wrong label", (key, type) => pem(key, type).replace(/(BEGIN|END) /g, "$1 RSA ")],
])("keys may be pasted as %s", async ([, paste]) => {
  const keys = { ALIPAY_PRIVATE_KEY: paste(app.privateKey, "pkcs8"), ALIPAY_PUBLIC_KEY: paste(own.publicKey, "spki") };
  const answer = await partsOf(provider, { ...alipay.secrets, ...keys }).rail.refund(refundOrder(alipay.capture()));
  expect(answer.state).toBe("paid");
});

describe("certificate mode", () => {
  const { secrets, keys } = certified;
  const partsWith = (changes) => partsOf(provider, { ...secrets, ...changes });

  test("a notice is heard by the certificate's key, though the old public key is still set", async () => {
    const { listener } = partsWith({ ALIPAY_PUBLIC_KEY: alipay.secrets.ALIPAY_PUBLIC_KEY });
    const refund = certified.addRefund(certified.capture(), "clm_1_p1", 100);
    expect(await listener.hear(certified.notice(refund))).toEqual([{ about: "payout", id: "clm_1_p1" }]);
    expect(await listener.hear(alipay.notice(refund))).toBeUndefined();
  });

  test("with no root certificate, Alipay's usual roots are named", async () => {
    expect(await partsWith({ ALIPAY_ROOT_CERT: undefined }).check()).toBe("invalid-alipay-root-cert-sn");
    expect(certified.requests.at(-1).headers["alipay-root-cert-sn"]).toMatch(/^687b5919\w{24}_02941eef\w{24}$/);
  });

  test("once Alipay has changed its certificate, nothing is settled until the new one is set", async () => {
    const stale = partsWith({ ALIPAY_PUBLIC_CERT: certificate(own) });
    const [paid, refused] = [certified.capture(), certified.capture({ trouble: "refused" })];
    const unknown = { state: "unknown", problem: "alipay_certificate_changed" };
    for (const payment of [paid, refused]) expect(await stale.rail.refund(refundOrder(payment))).toEqual(unknown);
    expect(await stale.check()).toBe(unknown.problem);
    expect((await partsWith().rail.lookUp(refundOrder(paid))).state).toBe("paid");
  });

  test.for([
    [{ ALIPAY_APP_CERT: undefined }, "ALIPAY_APP_CERT"],
    [{ ALIPAY_PUBLIC_CERT: undefined }, "ALIPAY_PUBLIC_CERT"],
    [{ ALIPAY_APP_CERT: secrets.ALIPAY_PUBLIC_CERT }, "ALIPAY_APP_CERT"],
    [{ ALIPAY_PUBLIC_CERT: secrets.ALIPAY_APP_CERT }, "ALIPAY_PUBLIC_CERT"],
    [{ ALIPAY_PUBLIC_CERT: pem(keys.own.publicKey, "spki") }, "ALIPAY_PUBLIC_CERT"],
    [{ ALIPAY_ROOT_CERT: secrets.ALIPAY_ROOT_CERT.slice(0, -200) }, "ALIPAY_ROOT_CERT"],
  ])("a certificate that is missing, swapped or cut short is named (%#)", ([changes, name]) => {
    expect(provider.settings.safeParse({ ...secrets, ...changes }).error.issues).toMatchObject([{ path: [name] }]);
  });
});
