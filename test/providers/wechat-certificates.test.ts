import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { wechatPay as provider } from "../../src/connectors/rails/wechat-pay.ts";
import { fakeAlipay } from "../fakes/alipay.ts";
import { paidOut, partsOf, refundOrder } from "../fakes/rail-books.ts";
import { DROP, json } from "../fakes/server.ts";
import { fakeWechatPay, platformCertificate, withSignTest } from "../fakes/wechat-pay.ts";
import { startShop } from "../support/harness.ts";
import { HOUR } from "../support/orders.ts";

const wechat = await fakeWechatPay();
const { platform } = wechat;
const [old, renewed] = [platformCertificate(), platformCertificate(Date.now() + HOUR)];
const { WECHAT_PAY_PUBLIC_KEY, WECHAT_PAY_PUBLIC_KEY_ID, ...secrets } = wechat.secrets;

afterAll(wechat.close);

beforeEach(() => {
  Object.assign(platform, { listed: [old], signing: old, intercept: undefined });
  wechat.requests.length = 0;
  vi.setSystemTime(Date.now());
  return () => vi.useRealTimers();
});

const wait = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds);
const downloads = () => wechat.requests.filter(({ url }) => url.pathname === "/v3/certificates").length;
const refund = ({ rail }, faults) => rail.refund(refundOrder(wechat.capture(faults)));
async function hears({ listener }, by, signing) {
  const { headers, body } = wechat.notice({ id: "1", number: "clm_1_p1", status: "succeeded" }, { by, ...signing });
  return !!(await listener.hear({ headers: new Headers(headers), body }));
}

test("one download serves refunds at once, and later requests", async () => {
  const settings = provider.settings.parse(secrets);
  const [first, second] = [provider.connect(settings, {}), provider.connect(settings, {})];
  const answers = [
    ...(await Promise.all([refund(first), refund(first)])),
    await refund(second, { trouble: "refused" }),
  ];
  expect([answers.map(({ state }) => state), downloads()]).toEqual([["paid", "paid", "failed"], 1]);
});

test("during a renewal both certificates sign, until one expires", async () => {
  const parts = partsOf(provider, secrets);
  await refund(parts);
  Object.assign(platform, { listed: [old, renewed], signing: renewed });
  expect((await refund(parts)).state).toBe("paid");
  expect([await hears(parts, old), await hears(parts, renewed), downloads()]).toEqual([true, true, 2]);
  wait(2 * HOUR);
  expect([await hears(parts, old), await hears(parts, renewed)]).toEqual([true, false]);
});

test("a certificate that is no longer listed is dropped within twelve hours", async () => {
  const parts = partsOf(provider, secrets);
  expect(await hears(parts, old)).toBe(true);
  platform.listed = [];
  wait(12 * HOUR);
  expect(await hears(parts, old)).toBe(false);
});

test("during the changeover replies come by the public key, and notices by either", async () => {
  const parts = partsOf(provider, wechat.secrets);
  expect([(await refund(parts)).state, await hears(parts, wechat.publicKey), downloads()]).toEqual(["paid", true, 0]);
  expect([await hears(parts, old), await hears(parts, old, { forged: true })]).toEqual([true, false]);
});

test("after it, a shop without the public key is told so, and settles nothing", async () => {
  Object.assign(platform, { listed: [], signing: undefined });
  const parts = partsOf(provider, secrets);
  const problem = "wechat_public_key_needed";
  expect([await refund(parts), await parts.check()]).toEqual([{ state: "unknown", problem }, problem]);
});

test("notices that name unknown certificates cause one download a minute", async () => {
  const parts = partsOf(provider, secrets);
  for (const serial of ["01", "02", renewed.serial]) expect(await hears(parts, { ...renewed, serial })).toBe(false);
  expect(downloads()).toBe(1);
  platform.listed = [old, renewed];
  wait(60_000);
  expect(await hears(parts, renewed)).toBe(true);
});

test.for([
  ["no_reply", () => DROP],
  ["SYSTEM_ERROR", () => json({ code: "SYSTEM_ERROR" }, 500)],
  ["bad_reply", () => wechat.signed({})],
  ["bad_signature", (answer) => withSignTest(answer())],
])("if the download ends in %s, no reply is a payment or a refusal until it works", async ([problem, intercept]) => {
  platform.intercept = intercept;
  const parts = partsOf(provider, secrets);
  const payment = wechat.capture();
  const unknown = { state: "unknown", problem };
  expect(await parts.rail.refund(refundOrder(payment))).toEqual(unknown);
  expect(await refund(parts, { trouble: "refused" })).toEqual(unknown);
  expect(await parts.rail.lookUp(refundOrder(wechat.capture()))).toEqual(unknown);
  platform.intercept = undefined;
  expect([(await parts.rail.lookUp(refundOrder(payment))).state, paidOut(payment)]).toEqual(["paid", [29900]]);
});

test("the check names a wrong APIv3 key", async () => {
  expect(await partsOf(provider, secrets).check()).toBeUndefined();
  expect(await partsOf(provider, { ...secrets, WECHAT_PAY_API_V3_KEY: "k".repeat(32) }).check()).toBe(
    "wrong_api_v3_key",
  );
});

test("a public key needs its id, and an id its key", () => {
  const faultIn = (half) =>
    provider.settings.safeParse({ ...secrets, ...half }).error.issues.flatMap(({ path }) => path);
  expect([faultIn({ WECHAT_PAY_PUBLIC_KEY }), faultIn({ WECHAT_PAY_PUBLIC_KEY_ID })]).toEqual([
    ["WECHAT_PAY_PUBLIC_KEY_ID"],
    ["WECHAT_PAY_PUBLIC_KEY"],
  ]);
});

test("Retry-After is passed on", async () => {
  const intercept = (answer) => {
    const reply = answer();
    return { ...reply, headers: { ...reply.headers, "retry-after": "30" } };
  };
  expect(await refund(partsOf(provider, secrets), { trouble: "busy", intercept })).toEqual({
    state: "retry",
    problem: "FREQUENCY_LIMITED",
    not_before: Date.now() + 30_000,
  });
});

test("the Worker's runtime reads both providers' certificates as Node does", async ({ onTestFinished }) => {
  vi.useRealTimers();
  const alipay = await fakeAlipay({ certified: true });
  const shop = await startShop({ ...secrets, ...alipay.secrets });
  onTestFinished(() => Promise.all([shop.close(), alipay.close()]));
  for (const payment of [wechat.capture(), alipay.capture()]) {
    await shop.put(payment.order);
    const claim = await shop.staff.call("process_refund", { order_id: payment.order.id, amount: 299 });
    expect([claim.status, paidOut(payment)]).toEqual(["succeeded", [29900]]);
  }
});
