import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { collide, times } from "../../support/database.ts";
import { LI, order, POLICY, ZHANG } from "../../support/orders.ts";
import { signedIn } from "../../support/portal.ts";
import { api, list, put, setClock, shopper, staff, useShop, wait } from "../../support/shop.ts";
import { listedOn, statuses, workOn } from "../../support/tickets.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
let her;
beforeEach(async () => {
  setClock("2027-03-01T12:00:00+08:00");
  await put(order("1"), order("2"), order("3", { customer: LI }));
  [owner, her] = [await colleague(), await shopper()];
});

const open = (rest = {}) => her.call("create_ticket", { order_id: "1", summary: "The box was crushed", ...rest });
const ids = (...tickets) => tickets.map(({ ticket_id }) => ticket_id);

test("the urgent come first, the list filters and sorts, and closing one opens the next in the same list", async () => {
  const low = await open({ category: "product", priority: "low" });
  const old = await open({ category: "delivery" });
  wait(60_000);
  const late = await open({ category: "delivery", order_id: "2" });
  const urgent = await open({ category: "complaint", priority: "urgent" });
  const listed = async (query) => listedOn(await owner.get(`/tickets${query}`));
  expect(await listed("")).toEqual(ids(urgent, old, late, low));
  expect(await listed("?sort=oldest")).toEqual(ids(low, old, late, urgent));
  expect(await listed("?sort=newest&kind=delivery")).toEqual(ids(late, old));
  expect(await listed("?sort=x&kind=x&status=x")).toEqual(ids(urgent, old, late, low));

  await workOn(owner, low, { move: "prioritise", priority: "high" });
  await workOn(owner, old, { move: "assign", assignee: "owner@example.com" });
  expect([await listed("?who=me"), await listed("?who=nobody")]).toEqual([ids(old), ids(urgent, low, late)]);

  const page = await owner.get(`/tickets/${urgent.ticket_id}?who=nobody`);
  const action = /id="reply-form" method="post" action="\/console([^"]+)"/.exec(page.html)[1].replaceAll("&amp;", "&");
  const done = await owner.post(action, { version: page.preset.version, move: "reply_and_close", reply: "Sorry" });
  expect(done.headers.get("location")).toBe(`/console/tickets/${low.ticket_id}?who=nobody`);
  expect(await listed("?status=closed&sort=urgent")).toEqual(ids(urgent));
});

test("a reply goes once to the contact that was chosen, and only a new message makes a form stale", async () => {
  const ticket = await open();
  const agent = await colleague("agent@example.com", "agent");
  const path = `/tickets/${ticket.ticket_id}`;
  const { version } = (await owner.get(path)).preset;
  await workOn(agent, ticket, { move: "note", note: "I rang the warehouse" });
  await workOn(agent, ticket, { move: "assign", assignee: "agent@example.com" });
  const taken = await owner.post(path, { move: "assign", assignee: "owner@example.com", was: "" });
  expect([taken.status, textOf(taken)]).toEqual([409, expect.stringContaining("just been assigned to agent@")]);

  const reply = { version, move: "reply", reply: "Sorry", to: ZHANG.email };
  expect((await owner.post(path, { ...reply, to: "stranger@example.org" })).status).toBe(409);
  collide(2);
  expect((await times(2, () => owner.post(path, reply))).map(({ status }) => status)).toEqual([303, 303]);
  expect(await list("messages", "1")).toMatchObject([{ to: "z***@example.com" }]);
  expect((await agent.post(path, { ...reply, reply: "My own words" })).html).toMatch(
    /Nothing was done.*Ticket answered.*My own words<\/textarea>/s,
  );

  const seen = (await owner.get(path)).preset.version;
  await her.call("update_ticket", { ticket_id: ticket.ticket_id, message: "And the lid" });
  expect((await owner.post(path, { version: seen, move: "close" })).status).toBe(409);
  expect((await workOn(owner, ticket, { move: "close", reply: "Unsent" })).html).toContain("Unsent</textarea>");
  expect(await statuses()).toEqual(["open"]);

  await api("DELETE", "/staff/agent@example.com");
  expect(listedOn(await owner.get("/tickets?who=nobody"))).toEqual(ids(ticket));
  const gone = await workOn(owner, ticket, { move: "assign", assignee: "agent@example.com" });
  expect(textOf(gone)).toContain("no longer on the staff");
});

test("a note answers nothing, and reaches no shopper, assistant or event; nor does who replied", async () => {
  const ticket = await open();
  const { ticket_id } = ticket;
  await times(2, () => workOn(owner, ticket, { move: "note", note: "<b>Third time</b> this month" }));
  expect([await statuses(), await list("messages", "1")]).toEqual([["open"], []]);
  await workOn(owner, ticket, { move: "reply", reply: "Sorry" });
  expect((await owner.get(`/tickets/${ticket_id}`)).html.match(/&lt;b&gt;Third time/g)).toHaveLength(1);

  const portal = await (await signedIn(ZHANG.email)).get(`/returns/messages/${ticket_id}`);
  const elsewhere = [
    portal.html,
    await her.call("query_ticket", { ticket_id }),
    await (await staff()).call("query_ticket", { ticket_id }),
    await list("tickets"),
    await list("messages", "1"),
  ].map((shown) => JSON.stringify(shown));
  for (const shown of elsewhere) expect([shown.includes("Sorry"), /Third|owner@/.test(shown)]).toEqual([true, false]);
  expect(JSON.stringify(await list("events"))).not.toContain("Third");
});

test("a closed ticket reopens beside the one that has taken its subject", async () => {
  const first = await open();
  await workOn(owner, first, { move: "close" });
  const second = await open();
  expect((await workOn(owner, first, { move: "reopen" })).status).toBe(303);
  expect([await statuses(), (await open({ summary: "More" })).ticket_id]).toEqual([["open", "open"], second.ticket_id]);
});

test("a saved reply is made once, filled in, kept from a colleague's stale edit, and deleted", async () => {
  const sorry = { title: "Sorry", text: "Dear {name}, order ｛订单号｝ is late. {Shop}" };
  await times(2, () => owner.post("/replies/new", sorry));
  const saved = async () => (await env.DB.prepare("SELECT id FROM saved_replies").raw()).flat();
  const [id, ...twice] = await saved();
  expect(twice).toEqual([]);
  for (const [change, status] of [
    [{ title: "SORRY", text: "Other" }, 409],
    [{ title: "New", text: "Dear {nmae}" }, 422],
    [{ title: "x".repeat(61) }, 422],
  ])
    expect((await owner.post("/replies/new", { ...sorry, ...change })).status).toBe(status);

  const [about, general] = [await open(), await open({ order_id: undefined })];
  const offered = async ({ ticket_id }) => textOf(await owner.get(`/tickets/${ticket_id}`));
  expect(await offered(about)).toContain("Dear 张三, order 1 is late. 示例小店");
  expect(await offered(general)).toContain("Dear, order ｛订单号｝ is late.");
  expect(textOf(await workOn(owner, general, { move: "reply", reply: "Order {order}" }))).toContain("Fill in {order}");

  await owner.post(`/replies/${id}`, { ...sorry, version: 1, text: "Theirs" });
  const stale = await owner.post(`/replies/${id}`, { ...sorry, version: 1, text: "Mine" });
  expect(stale.html).toMatch(/a colleague has changed.*Theirs<\/pre>.*Mine<\/textarea>/s);
  expect((await owner.post(`/replies/${id}/delete`, { version: 1 })).status).toBe(409);
  await owner.post(`/replies/${id}/delete`, (await owner.get(`/replies/${id}/delete`)).preset);
  expect(await saved()).toEqual([]);
});
