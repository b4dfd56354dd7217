import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { connectProviders } from "../../../src/connectors/providers.ts";
import { openDesk } from "../../../src/desk/desk.ts";
import { takeNotice } from "../../../src/desk/outbox/provider-notices.ts";
import { connectWith } from "../../support/clients.ts";
import { colleague, textOf } from "../../support/console.ts";
import { flow, sender } from "../../support/flow.ts";
import { browser } from "../../support/oauth.ts";
import { HOUR, order } from "../../support/orders.ts";
import {
  api,
  cron,
  fetchWith,
  list,
  newKey,
  ORIGIN,
  put,
  send,
  setClock,
  spyOn,
  staff,
  useShop,
  wait,
} from "../../support/shop.ts";

useShop();

const BUYER = { id: "c1", phone: "+12025550101", email: "buyer@example.com" };
const LANDLINE = { state: "failed", problem: "twilio_21614" };
const RESEND = { RESEND_API_KEY: "re_1", RESEND_FROM: "help@shop.example" };

beforeEach(async () => {
  setClock("2027-03-01T09:00:00Z");
  await put(order("1", { customer: BUYER }));
});

const notify = async (rest) => (await staff()).call("send_notification", { order_id: "1", msg: "您好", ...rest });
const sent = async () => (await list("messages")).map(({ channel, status }) => `${channel} ${status}`).reverse();
const noTexts = () => sender(({ to }) => (to === BUYER.phone ? LANDLINE : undefined));
const optOut = (contact) => api("PUT", "/opt-outs", { contact, opted_out: true });

async function report(id, state, rest) {
  const background = [];
  const desk = await openDesk(env, { waitUntil: (work) => background.push(work) }, ORIGIN);
  await takeNotice(desk, "sandbox", { about: "message", id, state, ...rest });
  await Promise.all(background);
}

async function askForCode(contact, path = "/returns/sign-in", fetch = send) {
  const { open } = browser(fetch);
  const answer = await (await open(ORIGIN + path)).submit({ contact });
  const next = answer.headers.get("location");
  return textOf(next ? await open(ORIGIN + next) : answer).replaceAll(contact, "CONTACT");
}

describe("a text that fails", () => {
  test("in its reply goes by email, and a later report sends no second one", async () => {
    const { calls } = noTexts();
    expect(await notify()).toMatchObject({ channel: "email", status: "accepted", text: "您好" });
    await report(calls[0].id, "failed");
    expect(await sent()).toEqual(["sms failed", "email accepted"]);
  });

  test("in reports that race goes by email once", async () => {
    const { calls } = sender();
    const { message_id } = await notify();
    await Promise.all([report(message_id, "failed"), report(message_id, "failed")]);
    expect([await sent(), calls.length]).toEqual([["sms failed", "email accepted"], 2]);
  });

  test("goes nowhere else if its channel was named, it is a code, or she has opted out, gone or been erased", async () => {
    const { calls } = sender();
    const failAfter = async (change, rest) => {
      const { message_id } = await notify({ msg: crypto.randomUUID(), ...rest });
      await change(message_id);
      await report(message_id, "failed");
      await put(order("1", { customer: BUYER }));
    };
    await askForCode(BUYER.phone);
    await report(calls[0].id, "failed");
    await failAfter(() => {}, { channel: "sms" });
    await failAfter((id) => report(id, "delivered"));
    await failAfter(() => put(order("1", { customer: { ...BUYER, phone: "+12025550199" } })));
    await failAfter(() => optOut(BUYER.phone));
    await api("PUT", "/opt-outs", { contact: BUYER.phone, opted_out: false });
    await failAfter(() => optOut(BUYER.email));
    await api("PUT", "/opt-outs", { contact: BUYER.email, opted_out: false });
    await failAfter(() => api("POST", "/erasures", { customer_id: "c1" }));
    await flow(HOUR);
    expect(calls).toHaveLength(7);
  });

  test("reopens its ticket only if the email is lost too", async () => {
    const { calls } = noTexts();
    const { ticket_id } = await (await staff()).call("create_ticket", { order_id: "1", summary: "有杂音" });
    await api("POST", `/tickets/${ticket_id}/reply`, { message: "请寄回" });
    const status = async () => {
      await cron();
      return (await list("tickets"))[0].status;
    };
    expect(await status()).not.toBe("open");
    await report(calls[1].id, "failed");
    expect(await status()).toBe("open");
  });
});

describe("a sender that keeps failing", () => {
  const withResend = (url, init) => fetchWith(RESEND, url, init);
  const health = async () => (await withResend("/health")).json();
  const resend = (status, body) =>
    spyOn(globalThis, "fetch").mockImplementation(async () => Response.json(body, { status }));
  const HELD_UP = /可能收不到/;

  test("shows at every door alike for anybody, and to staff, until a test message goes", async () => {
    const { cookie } = await colleague();
    const headers = { cookie: cookie.split(";")[0], origin: ORIGIN };
    const page = async (path) => textOf(await browser(withResend).open(`${ORIGIN}/console${path}`, { headers }));
    const calls = resend(401, { name: "validation_error" });
    const unknown = await askForCode("nobody@example.com", undefined, withResend);
    expect(await askForCode(BUYER.email, undefined, withResend)).toBe(unknown);
    expect(await health()).toEqual({ ok: false, problems: ["resend: keeps failing"] });

    for (const path of ["/returns/sign-in", "/console/sign-in"]) {
      const known = await askForCode(BUYER.email, path, withResend);
      expect(known).toMatch(HELD_UP);
      expect(await askForCode("nobody@example.com", path, withResend)).toBe(known);
    }
    const bot = await connectWith(ORIGIN, withResend, await newKey("storefront"));
    expect((await bot.call("verify_customer", { contact: "nobody@example.com" })).message).toContain("可能无法送达");
    expect(await page("/start")).toMatch(/持续出错（validation_error.*RESEND_API_KEY.*开通消息通道 \S+ 顾客和员工/);
    expect(await page("/connections")).toMatch(/持续出错.*仍然有效.*持续出错/);
    const status = await withResend("/api/v1/status", { headers: { authorization: `Bearer ${env.ADMIN_KEY}` } });
    expect((await status.json()).providers[0].failing).toMatchObject({ problem: "validation_error" });

    calls.mockImplementation(async () => Response.json({ id: "e1" }));
    const body = new URLSearchParams({ to: "owner@example.com" });
    await withResend("/console/connections/resend/message", { method: "POST", body, headers });
    expect(await health()).toEqual({ ok: true, problems: [] });
  });

  test("is one whose calls have failed for a minute, and not one that refuses a number or slips once", async () => {
    const messages = noTexts();
    const isHeldUp = async () => HELD_UP.test(await askForCode(`${crypto.randomUUID()}@example.com`));
    await notify();
    messages.trouble = () => ({ state: "retry", problem: "http_521" });
    await notify({ msg: "再见" });
    expect(await isHeldUp()).toBe(false);
    await flow(90_000);
    expect(await isHeldUp()).toBe(true);

    messages.trouble = () => {};
    await flow(HOUR);
    expect(await isHeldUp()).toBe(false);
    const [first, second] = [await notify({ msg: "一" }), await notify({ msg: "二" })];
    await report(first.message_id, "failed", { problem: "twilio_30034", for_owner: true });
    await report(second.message_id, "delivered");
    expect(await isHeldUp()).toBe(true);
    wait(HOUR);
    await report((await notify({ msg: "三" })).message_id, "delivered");
    expect(await isHeldUp()).toBe(false);
  });

  test.for(["failed", "retry"])("uses up no allowance with a code that is %s", async (state) => {
    const messages = sender(() => ({ state, problem: "http_401", for_owner: true }));
    for (let asked = 0; asked < 4; asked++) await askForCode(BUYER.email);
    messages.trouble = () => {};
    for (let asked = 0; asked < 3; asked++) expect(await askForCode(BUYER.email)).toContain("CONTACT");
    expect([messages.calls.length, messages.sent.length]).toEqual([5, 1]);
  });
});

test("each sender obeys Retry-After, waits out a quota, and sends again only what never arrived", async () => {
  const { connectors } = connectProviders(
    {
      ...RESEND,
      ...{ TWILIO_ACCOUNT_SID: `AC${"1".repeat(32)}`, TWILIO_AUTH_TOKEN: "t", TWILIO_FROM: "+12025550100" },
      ...{
        ALIYUN_ACCESS_KEY_ID: "k",
        ALIYUN_ACCESS_KEY_SECRET: "s",
        ALIYUN_SIGN_NAME: "店",
        ALIYUN_TEMPLATES: "code=S",
      },
      ...{
        WEBHOOK_SECRET: `whsec_${btoa("7".repeat(32))}`,
        WEBHOOK_MESSAGES_URL: "https://shop.example",
        WEBHOOK_REFUNDS_URL: "https://shop.example",
      },
      ...{ STRIPE_SECRET_KEY: "sk_1", STRIPE_WEBHOOK_SECRET: "whsec_1" },
    },
    {},
  );
  const calls = spyOn(globalThis, "fetch");
  const answer = (status, body = {}, headers = {}) =>
    calls.mockImplementation(async () => Response.json(body, { status, headers }));
  const through = (name) =>
    connectors.senders[name].send({
      id: "m",
      to: BUYER.phone,
      subject: "",
      text: "",
      template: { name: "code", values: {} },
    });
  for (const name of ["resend", "twilio", "aliyun", "webhook"]) {
    for (const status of [520, 521, 522, 523, 524, 525, 526, 530]) {
      answer(status);
      expect((await through(name)).state).toBe([520, 522, 524].includes(status) ? "unknown" : "retry");
    }
    for (const [header, after] of [["7", 7000], ["Mon, 01 Mar 2027 10:00:00 GMT", HOUR], ["soon"], ["-1"]]) {
      answer(429, {}, { "retry-after": header });
      expect((await through(name)).not_before).toBe(after && Date.now() + after);
    }
  }
  answer(429, { name: "daily_quota_exceeded", code: 63038, Code: "isv.DAY_LIMIT_CONTROL" });
  const waits = await Promise.all(["resend", "twilio", "aliyun"].map(through));
  expect(waits.map(({ not_before }) => (not_before - Date.now()) / HOUR)).toEqual([15, 15, 7]);

  answer(521, {}, { "retry-after": "7" });
  const payout = { id: "p", amount: 100, currency: "USD", payment: { id: "1", reference: "pi_1", amount: 100 } };
  const wait = { problem: "http_521", not_before: Date.now() + 7000 };
  expect(await connectors.rails.stripe.refund(payout)).toEqual({ state: "retry", ...wait });
  expect(await connectors.rails.webhook.refund(payout)).toEqual({ state: "unknown", ...wait });
});
