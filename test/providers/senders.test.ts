import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { connectProviders } from "../../src/connectors/providers.ts";
import { startAliyun } from "../fakes/aliyun.ts";
import { startResend } from "../fakes/resend.ts";
import { json } from "../fakes/server.ts";
import { startTwilio } from "../fakes/twilio.ts";
import { connectWith } from "../support/clients.ts";
import { startShop } from "../support/harness.ts";
import { browser, newHost } from "../support/oauth.ts";
import { order } from "../support/orders.ts";

let aliyun;
let twilio;
let resend;
let shop;
beforeAll(async () => {
  [aliyun, twilio, resend] = await Promise.all([startAliyun(), startTwilio(), startResend()]);
  shop = await startShop({ ...aliyun.secrets, ...twilio.secrets, ...resend.secrets });
});
afterAll(() => Promise.all([shop, aliyun, twilio, resend].map((it) => it.close())));

const notify = (order_id, rest) =>
  shop.staff.call("send_notification", { order_id, msg: crypto.randomUUID(), ...rest });
const eventually = (look) => vi.waitFor(look, { timeout: 20_000 });

describe("routing", () => {
  test.each([
    ["mainland China", "+8613800138001", [1, 0]],
    ["Hong Kong", "+85251234567", [0, 1]],
    ["Taiwan", "+886912345678", [0, 1]],
    ["the United States", "+12025550101", [0, 1]],
  ])("a phone in %s", async (_, phone, counts) => {
    const id = phone.slice(1);
    await shop.put(order(id, { rail: "manual", customer: { phone, email: "both@example.com" } }));
    expect(await notify(id)).toMatchObject({ status: "accepted", channel: "sms" });
    expect([aliyun.sentTo(phone).length, (await twilio.sentTo(phone)).length]).toEqual(counts);
  });

  test("free text reaches a mainland buyer by email, even at an address that starts like a number", async () => {
    const customer = { phone: "+8613800138002", email: "+86@example.com" };
    await shop.put(order("1", { rail: "manual", customer }));
    expect((await notify("1", { channel: "email", msg: "您好" })).note).toBeUndefined();
    expect(await resend.sentTo(customer.email)).toMatchObject([{ text: "您好" }]);
  });

  test("Twilio alone does not reach mainland China, and the sandbox does not stand in", () => {
    const { senders } = connectProviders(twilio.secrets, { sandbox: true, demo: false }).connectors;
    const reaching = (contact) => Object.keys(senders).filter((name) => senders[name].reaches(contact));
    expect(["+8613800138000", "+12025550101", "a@example.com"].map(reaching)).toEqual([[], ["twilio"], ["sandbox"]]);
  });
});

describe("opt-outs through the API", () => {
  const consent = (contact, opted_out) => shop.api("PUT", "/opt-outs", { contact, opted_out });

  test("one stops that contact alone, however it is written, until it is lifted", async () => {
    await shop.put(order("2", { rail: "manual", customer: { phone: "+12025550102", email: "out@example.com" } }));
    await consent("+1 (202) 555-0102", true);
    expect(await notify("2")).toMatchObject({ status: "failed", problem: "opted_out" });
    expect((await notify("2", { channel: "email" })).status).toBe("accepted");
    await consent("+12025550102", false);
    expect((await notify("2")).status).toBe("accepted");
    expect(await twilio.sentTo("+12025550102")).toHaveLength(1);
  });

  test("one stops a message that was already waiting", async () => {
    const email = "waiting@example.com";
    await shop.put(order("3", { rail: "manual", customer: { email } }));
    resend.faults.set(email, [json({ name: "rate_limit_exceeded" }, 429)]);
    expect((await notify("3")).status).toBe("queued");
    await consent("Waiting@Example.com", true);
    await shop.sweep();
    expect(await shop.list("messages", "3")).toMatchObject([{ status: "failed", problem: "opted_out" }]);
    expect(await resend.sentTo(email)).toEqual([]);
  });

  test("what is no contact is refused", async () => {
    const { body } = await shop.request("PUT", "/opt-outs", { contact: "138****8000", opted_out: true });
    expect(body.error.code).toBe("invalid_input");
  });
});

describe("signing in, with the sandbox off", () => {
  // The example pair from RFC 7636.
  async function everythingStored() {
    const { DB } = await shop.harness.getWorker().getEnv();
    const tables = await DB.prepare(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '_cf*'",
    ).all();
    const contents = await DB.batch(tables.results.map(({ name }) => DB.prepare(`SELECT * FROM "${name}"`)));
    return JSON.stringify(contents.map(({ results }) => results));
  }

  const codeIn = (text) => /\b\d{6}\b/.exec(text)[0];

  test.each([
    ["Aliyun", { phone: "+8613800138003" }, async (to) => aliyun.sentTo(to)[0].values.code],
    ["Twilio", { phone: "+12025550103" }, async (to) => codeIn((await twilio.sentTo(to))[0].body)],
    ["Resend", { email: "code@example.com" }, async (to) => codeIn((await resend.sentTo(to))[0].text)],
  ])("the code comes by %s, even after an opt-out, and is neither shown nor kept", async (id, customer, readCode) => {
    const [contact] = Object.values(customer);
    await shop.put(order(id, { rail: "manual", customer }));
    await shop.api("PUT", "/opt-outs", { contact, opted_out: true });
    const host = await newHost(shop.url, fetch);
    const codePage = await (await browser(fetch).open(host.url)).submit({ contact });
    const code = await eventually(() => readCode(contact));
    const anywhere = new RegExp(`\\b${code}\\b`);

    expect(codePage.html).not.toMatch(anywhere);
    await eventually(async () =>
      expect((await shop.list("messages"))[0]).toMatchObject({ template: "code", status: "accepted", text: "" }),
    );
    expect(JSON.stringify(await shop.list("messages"))).not.toMatch(anywhere);
    const stored = await everythingStored();
    expect(stored).toContain("secret_until");
    expect(stored).not.toMatch(anywhere);

    const approved = await (await codePage.submit({ code })).submit({ decision: "approve" });
    const assistant = await connectWith(shop.url, fetch, (await host.collect(approved)).access_token);
    expect((await assistant.call("find_orders")).orders).toHaveLength(1);
    await assistant.client.close();
  });
});
