import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { chatter } from "../../support/chat.ts";
import { colleague } from "../../support/console.ts";
import { DAY, LI, order, POLICY, ZHANG } from "../../support/orders.ts";
import { visitor } from "../../support/portal.ts";
import { api, cron, put, shopper, staff, useShop, wait } from "../../support/shop.ts";
import { workOn } from "../../support/tickets.ts";

useShop({ ...POLICY, locale: "en" });

const stored = async () =>
  JSON.stringify(
    await env.DB.prepare(
      "SELECT doc FROM tickets UNION ALL SELECT doc FROM outbox WHERE id GLOB 'tkt_*' OR order_id IS NOT NULL",
    ).raw(),
  );
const erase = (who) => api("POST", "/erasures", who);

test("erasure reaches what she said in a chat before she said who she was, long after the chat has gone", async () => {
  await put(order("1"));
  const [signsIn, retypes, stranger] = [chatter(), chatter(), chatter()];
  await signsIn.post("hand_over", { text: "I live in Hangzhou" });
  await signsIn.signIn(ZHANG.email);
  await retypes.post("hand_over", { text: "I work in Ningbo", contact: ZHANG.email });
  await retypes.post("back");
  await retypes.post("hand_over", { text: "Try this one", contact: "other@example.org" });
  await stranger.post("hand_over", { text: "I live in Xiamen" });
  wait(40 * DAY);
  await cron();
  expect((await erase({ customer_id: ZHANG.id })).tickets).toBe(3);
  expect((await stored()).match(/Hangzhou|Ningbo|Xiamen/g)).toEqual(["Xiamen"]);
  expect((await env.DB.prepare("SELECT shopper FROM ticket_people").raw()).flat()).toEqual([]);
});

test.for([{ customer_id: ZHANG.id }, { contact: ZHANG.email }])(
  "erasing by %o reaches her tickets on an order that now has another buyer",
  async (who) => {
    await put(order("1"), order("2"));
    const [her, owner] = [await shopper(), await colleague()];
    const ticket = await her.call("create_ticket", { order_id: "1", summary: "I live in Hangzhou" });
    await workOn(owner, ticket, { move: "note", note: "She is in Hangzhou" });
    await workOn(owner, ticket, { move: "reply", reply: "Sent to Hangzhou" });
    await (await visitor().post("/withdraw", { name: "San Hangzhou", order: "1", email: ZHANG.email })).submit();
    await put(order("1", { customer: LI }));
    await (await shopper(LI.id)).call("create_ticket", { order_id: "1", summary: "I live in Xiamen" });
    expect((await erase(who)).tickets).toBe(2);
    expect((await stored()).match(/Hangzhou|Xiamen|zhang@|13800138000/g)).toEqual(["Xiamen"]);
  },
);

test("another customer's tickets lose only her callback, and one that staff wrote about her is erased", async () => {
  await put(order("1"), order("2", { customer: { ...LI, phone: ZHANG.phone } }));
  const [li, assistant] = [await shopper(LI.id), await staff()];
  await li.call("create_ticket", { order_id: "2", summary: "We share a phone" });
  await li.call("create_ticket", {
    order_id: "2",
    category: "delivery",
    summary: "Ring my friend",
    contact: ZHANG.email,
  });
  const gift = { order_id: "2", category: "product", summary: "A gift for Hangzhou", contact: ZHANG.email };
  await assistant.call("create_ticket", gift);
  await erase({ customer_id: ZHANG.id });
  expect((await stored()).match(/share a phone|my friend|Hangzhou|zhang@/g)).toEqual(["share a phone", "my friend"]);
  expect((await li.call("query_ticket")).tickets.map(({ status }) => status)).toEqual(["open", "open"]);
});
