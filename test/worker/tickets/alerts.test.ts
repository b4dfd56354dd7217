import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { holds } from "../../../src/domain/tickets/causes.ts";
import { saveCrossing } from "../../../src/store/claims/crossings.ts";
import { batch } from "../../../src/store/sql.ts";
import { backUp } from "../../support/backup.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { DAY, order, POLICY, units, ZHANG } from "../../support/orders.ts";
import { visitor } from "../../support/portal.ts";
import { act, api, cron, list, put, setClock, spyOn, staff, useShop, wait } from "../../support/shop.ts";
import { listedOn, statuses, workOn } from "../../support/tickets.ts";

useShop({ ...POLICY, locale: "en", goodwill_limit: "100" });

const on = async (id) => (await list("tickets", id)).map(({ status }) => status).join();
const waiting = (ask, order_id) => ask("process_refund", { order_id, amount: 299, reason: "defective" });

async function sweepAfter(days) {
  wait(days * DAY);
  await cron();
}

test("an alert stays while its cause does, and closes when that ends", async () => {
  setClock("2027-03-01T12:00:00+08:00");
  await stockShop();
  const payment_methods = [{ id: "credit", kind: "store_credit", balance: "40" }];
  await api("PUT", "/customers", { customers: [{ ...ZHANG, payment_methods }] });
  const inCredit = order("credit", { total: "100.00", rail: "store_credit", placed_at: new Date().toISOString() });
  await put(order("stale"), order("postage"), order("unrefunded"), order("unseen"), inCredit);
  await put(basket("goods"), basket("charge"), basket("shipment", { source: "api" }));
  const { call: ask } = await staff();

  const stale = await waiting(ask, "stale");
  const goods = await ask("request_return", { order_id: "goods", items: units("s") });
  const postage = await act(await waiting(ask, "postage"), "approve", { pay: "on_receipt" });
  await ask("update_claim", { claim_id: postage.claim_id, postage: "12" });
  await act(postage, "receive");
  const shipment = await act(await ask("request_exchange", { order_id: "shipment", items: swap("L") }), "receive");
  const charge = await ask("request_exchange", { order_id: "charge", items: swap("SILK") });
  await ask("update_claim", { claim_id: charge.claim_id, withdraw: true });
  for (const [order_id, what] of [
    ["unrefunded", "closed"],
    ["unseen", "label_used"],
  ]) {
    const { claim_id } = await act(await waiting(ask, order_id), "reject", { reason: "No" });
    await batch(env.DB, [saveCrossing({ claim_id, with: what })]);
  }
  const refundAtShop = (id) => put(order(id, { refunded: "299.00" }));
  const ends = {
    stale: () => act(stale, "reject", { reason: "No" }),
    goods: () => act(goods, "receive"),
    postage: () => act(postage, "pay-postage", { reference: "T1" }),
    shipment: () => act(shipment, "ship"),
    charge: () => ask("process_refund", { order_id: "charge", amount: 30, reason: "goodwill" }),
    unrefunded: () => refundAtShop("unrefunded"),
    async credit() {
      await api("POST", "/customers/c1/credit", { amount: "60", reference: "gift" });
      await api("POST", "/orders/credit/collect-credit");
    },
  };
  const states = async () =>
    Object.fromEntries(await Promise.all(Object.keys(ends).map(async (id) => [id, await on(id)])));
  const all = (status) => Object.fromEntries(Object.keys(ends).map((id) => [id, status]));
  await sweepAfter(20);
  await cron();
  expect(await states()).toEqual(all("open"));

  for (const end of Object.values(ends)) await end();
  await refundAtShop("unseen");
  await cron();
  expect([await states(), await on("unseen")]).toEqual([all("closed"), "open"]);
});

const arrived = (receipts) => ({ status: "awaiting_return", goods: { complete: false, arrived_at: 1, receipts } });
const calledOff = (status) => ({ id: "refund", status, replacement: { refunded_by: "refund" } });

test.for([
  ["unopened", arrived([]), arrived([{ at: 2 }])],
  ["unconfirmed", { status: "awaiting_shop" }, { status: "succeeded" }],
  ["replaced", calledOff("awaiting_approval"), calledOff("rejected")],
])("the cause %s holds until its claim moves on", ([cause, ...claims]) => {
  const facts = (claim) => ({
    claim,
    situation: { state: { claims: [claim] }, book: { policy: { stale_claim_hours: 48 } }, now: 3 },
  });
  expect(claims.map((claim) => holds(cause, facts(claim)))).toEqual([true, false]);
});

test("an alert is in its reader's language, and is not closed under somebody who has written on it", async () => {
  const orders = ["quiet", "noted", "asked", "answered"];
  await put(...orders.map((id) => order(id)));
  const claims = [];
  for (const id of orders) claims.push(await waiting((await staff()).call, id));
  await sweepAfter(3);
  const [owner, assistant] = [await colleague(), await staff()];
  const [quiet, noted, asked, answered] = await Promise.all(orders.map(async (id) => (await list("tickets", id))[0]));
  await workOn(owner, noted, { move: "note", note: "Who is ringing her?" });
  for (const { ticket_id } of [asked, answered]) await assistant.call("update_ticket", { ticket_id, message: "Why?" });
  await workOn(owner, answered, { move: "reply", reply: "Because" });

  await owner.post("/language", { locale: "zh-CN" });
  expect(textOf(await owner.get(`/tickets/${quiet.ticket_id}`))).toContain("处于“待审核”状态已超过");
  expect(quiet.messages[0].text).toContain("has stood at “Needs approval”");

  for (const claim of claims) await act(claim, "reject", { reason: "No" });
  expect(listedOn(await owner.get("/tickets")).toSorted()).toEqual([noted.ticket_id, asked.ticket_id].toSorted());
  await cron();
  expect(await Promise.all(orders.map(on))).toEqual(["closed", "open", "open", "closed"]);
  expect(textOf(await owner.get(`/tickets/${noted.ticket_id}`))).toContain("因有人留言");
});

test.for([
  ["nothing to do again closes", "closed", () => {}],
  ["a key to revoke again stays", "open", async () => api("DELETE", `/keys/${(await list("keys"))[0].id}`)],
])("on resuming refunds, a restore's ticket with %s", async ([, status, deed]) => {
  await put(order("1"));
  const { call } = await staff();
  await cron();
  const restore = await backUp();
  await call("process_refund", { order_id: "1", amount: 299 });
  await deed();
  await cron();
  await restore();
  await cron();
  await cron();
  expect(await statuses()).toEqual(["open"]);
  await api("PUT", "/pause", { paused: false });
  await cron();
  expect(await statuses()).toEqual([status]);
});

test("a withdrawal whose acknowledgement failed is not left closed", async () => {
  await put(order("1"));
  spyOn(SANDBOX.sender, "send").mockResolvedValue({ state: "failed", problem: "email_bounced" });
  await (await visitor().post("/withdraw", { name: "San Zhang", order: "1", email: ZHANG.email })).submit();
  await cron();
  await cron();
  const [ticket] = await list("tickets");
  expect(ticket).toMatchObject({ status: "open", priority: "high", messages: [{}, {}, { from: "system" }] });
  expect(textOf(await (await colleague()).get(`/tickets/${ticket.ticket_id}`))).toMatch(
    /acknowledges the withdrawal Failed The address sent it back/,
  );
});
