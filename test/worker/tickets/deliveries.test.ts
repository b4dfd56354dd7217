import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { openDesk } from "../../../src/desk/desk.ts";
import { takeNotice } from "../../../src/desk/outbox/provider-notices.ts";
import { colleague, textOf } from "../../support/console.ts";
import { order, POLICY, ZHANG } from "../../support/orders.ts";
import { api, cron, list, ORIGIN, put, shopper, spyOn, useShop } from "../../support/shop.ts";
import { statuses, workOn } from "../../support/tickets.ts";

useShop({ ...POLICY, locale: "en" });

async function complaint() {
  await put(order("1"));
  const { call } = await shopper();
  return { call, ticket: await call("create_ticket", { order_id: "1", summary: "Late" }) };
}

test("a reply that fails at once is not closed, looks failed everywhere, and can go another way", async () => {
  const [{ call, ticket }, owner] = [await complaint(), await colleague()];
  const path = `/tickets/${ticket.ticket_id}`;
  spyOn(SANDBOX.sender, "send").mockResolvedValueOnce({ state: "failed", problem: "opted_out" });
  const sent = await workOn(owner, ticket, { move: "reply_and_close", reply: "Sorry" });
  expect([sent.headers.get("location"), await statuses()]).toEqual([`/console${path}`, ["open"]]);
  expect(textOf(await owner.get(path))).toMatch(/Not delivered.*Sorry Failed They have opted out.*did not reach/);
  expect(textOf(await owner.get("/order?id=1"))).toMatch(/did not reach 138\S+ Failed They have opted out/);
  expect(await call("send_notification", { order_id: "1", template: "ticket_answered" })).toMatchObject({
    status: "failed",
    note: expect.stringContaining("does not have it"),
  });
  expect(JSON.stringify(await call("query_ticket", { ticket_id: ticket.ticket_id }))).not.toContain("did not reach");

  expect((await owner.get(`${path}?again=1`)).html).toContain("Sorry</textarea>");
  await workOn(owner, ticket, { move: "reply_and_close", reply: "Sorry", to: ZHANG.email });
  await cron();
  expect([await statuses(), (await list("messages", "1"))[0]]).toMatchObject([
    ["closed"],
    { channel: "email", status: "accepted" },
  ]);
});

test("a reply that bounces later brings its ticket back once, beside a newer one on its subject", async () => {
  const { call, ticket } = await complaint();
  const path = `/tickets/${ticket.ticket_id}`;
  await api("POST", `${path}/reply`, { message: "Sorry" });
  await api("POST", `${path}/close`);
  await call("create_ticket", { order_id: "1", summary: "Hello?" });
  const desk = await openDesk(env, { waitUntil() {} }, ORIGIN);
  async function bounce(copy = "") {
    await takeNotice(desk, "sandbox", { about: "message", id: `${ticket.ticket_id}_m1${copy}`, state: "failed" });
    await cron();
    return statuses();
  }
  // The text goes again by email, and only that one's failure is the end.
  expect(await bounce()).toEqual(["closed", "open"]);
  expect(await bounce("b")).toEqual(["open", "open"]);
  await api("POST", `${path}/close`);
  expect(await bounce("b")).toEqual(["closed", "open"]);
});

test("a reply whose outcome will never be known comes back too", async () => {
  const { ticket } = await complaint();
  spyOn(SANDBOX.sender, "send").mockRejectedValueOnce(new Error("timeout"));
  await api("POST", `/tickets/${ticket.ticket_id}/reply`, { message: "Sorry" });
  await cron();
  expect(await list("tickets")).toMatchObject([
    { status: "open", messages: [{}, {}, { text: expect.stringContaining("never said whether") }] },
  ]);
});
