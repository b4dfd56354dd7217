import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { aliyun as provider, signedHost } from "../../src/connectors/senders/aliyun.ts";
import { chinaDay, SEND_STATUS, startAliyun } from "../fakes/aliyun.ts";
import { DROP, json } from "../fakes/server.ts";
import { startShop } from "../support/harness.ts";
import { DAY, order } from "../support/orders.ts";

let aliyun;
let shop;
beforeAll(async () => {
  aliyun = await startAliyun();
  shop = await startShop(aliyun.secrets);
});
afterAll(() => Promise.all([shop.close(), aliyun.close()]));

let serial = 100;
let order_id;
let phone;
beforeEach(async () => {
  order_id = String(++serial);
  phone = `+8613800138${serial}`;
  await shop.put(order(order_id, { rail: "manual", customer: { phone } }));
});

const notify = (rest) => shop.staff.call("send_notification", { order_id, ...rest });
const refund = (rest) => shop.staff.call("process_refund", { order_id, amount: 299, ...rest });
const latest = async () => (await shop.list("messages", order_id))[0];
const afterSweep = () => shop.sweep().then(latest);
const tries = () => aliyun.requests.filter(({ url }) => `+86${url.searchParams.get("PhoneNumbers")}` === phone).length;

describe("templates", () => {
  test("one goes in place of free text, and the result says so", async () => {
    expect(await notify({ msg: "退款 ¥299 已处理" })).toMatchObject({
      status: "accepted",
      template: "order_status",
      note: expect.stringContaining("自定义文本未发送"),
    });
    expect(aliyun.sentTo(phone)).toMatchObject([
      { TemplateCode: "SMS_3", values: { order: order_id, status: "订单已签收" } },
    ]);
  });

  test("a refund is told once it is paid, with an amount that has no currency sign", async () => {
    const { claim_id } = await refund();
    await shop.sweep();
    expect(aliyun.sentTo(phone)).toEqual([]);
    await shop.api("POST", `/claims/${claim_id}/mark-paid`, {});
    expect(aliyun.sentTo(phone)).toMatchObject([
      { TemplateCode: "SMS_2", values: { order: order_id, amount: "299.00" } },
    ]);
  });

  test("an order's name is cut down to letters and digits", async () => {
    await shop.put(order(order_id, { rail: "manual", customer: { phone }, number: '#A-7","x":"&y=1' }));
    const { claim_id } = await refund({ reason: "defective" });
    await shop.api("POST", `/claims/${claim_id}/reject`, { reason: "见 https://shop.example" });
    expect(aliyun.sentTo(phone).map(({ values }) => values)).toEqual([{ order: "A7xy1" }]);
  });

  test("a replacement is told with its tracking number, or as completed if it has none", async () => {
    const variants = ["SKU-1", "L"].map((sku) => ({ sku, price: "299" }));
    await shop.api("PUT", "/products", { products: [{ id: "shirt", name: "衬衫", variants }] });
    const items = [{ item_id: "1", quantity: 1, new_sku: "L" }];
    const { claim_id } = await shop.staff.call("request_exchange", { order_id, items });
    await shop.api("POST", `/claims/${claim_id}/receive`, {});
    await shop.api("POST", `/claims/${claim_id}/ship`, {});
    await shop.api("POST", `/claims/${claim_id}/ship`, { tracking_number: "SF 100-200" });
    expect(aliyun.sentTo(phone).map(({ TemplateCode, values }) => [TemplateCode, values])).toEqual([
      ["SMS_6", { order: order_id }],
      ["SMS_7", { order: order_id, number: "SF100200" }],
    ]);
  });

  test("a reply to a ticket is announced, and not quoted", async () => {
    const { ticket_id } = await shop.staff.call("create_ticket", { order_id, summary: "耳机有杂音" });
    await shop.api("POST", `/tickets/${ticket_id}/reply`, { message: "请寄回检测" });
    expect(aliyun.sentTo(phone).map(({ TemplateCode, values }) => [TemplateCode, values])).toEqual([["SMS_4", {}]]);
  });

  test("a missing one fails plainly, and no other takes its place", async () => {
    await refund({ reason: "defective" });
    expect(await notify()).toMatchObject({ template: "requested", status: "failed", problem: "template_not_set_up" });
    expect(tries()).toBe(0);
  });

  test.each(["paid", "paid=", "refunded=SMS_1", "paid=SMS_1 code=SMS_2", '{"paid":"SMS_1"}'])(
    "%s is no setting",
    (ALIYUN_TEMPLATES) => {
      const { error } = provider.settings.safeParse({ ...aliyun.secrets, ALIYUN_TEMPLATES });
      expect(error.issues).toMatchObject([
        { path: ["ALIYUN_TEMPLATES"], message: expect.stringContaining("code=SMS_1") },
      ]);
    },
  );
});

describe("delivery", () => {
  test("is asked after until there is a receipt, and no longer", async () => {
    await notify();
    expect((await afterSweep()).status).toBe("accepted");
    aliyun.sentTo(phone)[0].SendStatus = SEND_STATUS.delivered;
    expect((await afterSweep()).status).toBe("delivered");
    aliyun.faults.set(phone, [DROP]);
    await shop.sweep();
    expect([aliyun.faults.get(phone).length, tries()]).toEqual([1, 1]);
  });

  test("a failure keeps the carrier's code", async () => {
    await notify();
    Object.assign(aliyun.sentTo(phone)[0], { SendStatus: SEND_STATUS.failed, ErrCode: "MK:0012" });
    expect(await afterSweep()).toMatchObject({ status: "failed", problem: "MK:0012" });
  });

  test("a text whose reply was lost is found, and stays accepted when a later look-up fails", async () => {
    aliyun.faults.set(phone, [DROP]);
    expect((await notify()).status).toBe("unknown");
    expect((await afterSweep()).status).toBe("accepted");
    aliyun.faults.set(phone, [DROP]);
    expect((await afterSweep()).status).toBe("accepted");
    expect(tries()).toBe(1);
  });

  test("a receipt is found behind a page of others, on a day after the message was written", async () => {
    const other = { PhoneNum: phone.slice(3), SendStatus: SEND_STATUS.failed, day: chinaDay(Date.now()) };
    aliyun.sent.push(...Array(50).fill(other));
    const { message_id } = await notify();
    aliyun.sent.at(-1).SendStatus = SEND_STATUS.delivered;
    const { DB } = await shop.harness.getWorker().getEnv();
    await DB.prepare("UPDATE outbox SET created_at = created_at - ? WHERE id = ?").bind(DAY, message_id).run();
    expect((await afterSweep()).status).toBe("delivered");
  });

  test.each([
    ["isv.BUSINESS_LIMIT_CONTROL", 200, "queued", "accepted", 2],
    ["Throttling.User", 400, "queued", "accepted", 2],
    ["isv.DENY_IP_RANGE", 200, "failed", "failed", 1],
    ["isp.SYSTEM_ERROR", 200, "queued", "accepted", 2],
    ["SignatureNonceUsed", 400, "unknown", "unknown", 1],
    ["ServiceUnavailable", 503, "unknown", "unknown", 1],
  ])("%s (%i) leaves it %s, and then %s", async (Code, httpStatus, first, later, sends) => {
    aliyun.faults.set(phone, [json({ Code }, httpStatus)]);
    expect(await notify()).toMatchObject({ status: first, problem: Code });
    expect([(await afterSweep()).status, tries()]).toEqual([later, sends]);
  });
});

test.each([
  ["https://dysmsapi.aliyuncs.com", "dysmsapi.aliyuncs.com"],
  ["https://dysmsapi.ap-southeast-1.aliyuncs.com", "dysmsapi.ap-southeast-1.aliyuncs.com"],
  ["https://relay.shop.example:8443/sms", "dysmsapi.aliyuncs.com"],
  ["https://1234.cn-hangzhou.fc.aliyuncs.com/relay", "dysmsapi.aliyuncs.com"],
])("a request to %s is signed for %s", (base, host) => {
  expect(signedHost(base)).toBe(host);
});

test("the check asks whether the signature name is approved", async () => {
  const check = async () => (await shop.api("GET", "/status?check=true")).providers;
  expect(await check()).toEqual([{ name: "aliyun", checked: true }]);
  aliyun.account.signStatus = 0;
  expect(await check()).toMatchObject([{ problem: "sign_name_not_approved" }]);
  const wrong = provider.settings.parse({ ...aliyun.secrets, ALIYUN_ACCESS_KEY_SECRET: "wrong" });
  expect(await provider.connect(wrong, {}).check()).toBe("SignatureDoesNotMatch");
});
