import { applyD1Migrations, reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { urgencyOf } from "../../../src/domain/tickets/ticket.ts";
import { creditAlerts } from "../../../src/locales/credit.ts";
import { alerts } from "../../../src/locales/messages.ts";
import { CROSSINGS, REMINDERS } from "../../../src/locales/rules.ts";
import { t } from "../../../src/locales/text.ts";
import { withParts } from "../../../src/store/parts.ts";
import { batch, json, sql } from "../../../src/store/sql.ts";
import { queuedTickets } from "../../../src/store/tickets/queue.ts";
import { dueTicketIds, loadTicket, saveTicket } from "../../../src/store/tickets/tickets.ts";
import { spyOn } from "../../support/shop.ts";

const ticket = (id, rest = {}) => ({
  id,
  topic: id,
  shoppers: [],
  category: "refund",
  priority: "normal",
  status: "open",
  escalated: true,
  reply_by: 1_800_000_000_000,
  entries: [{ from: "shopper", text: "Hello", at: 1 }],
  created_at: 1,
  ...rest,
});

async function emptyDatabase(migrations) {
  await env.DB.exec("SELECT 1");
  await reset();
  await applyD1Migrations(env.DB, migrations);
}

test("tickets from before the list had filters are in it, know their causes, and can be found by an erasure", async () => {
  await emptyDatabase(
    env.MIGRATIONS.slice(
      0,
      env.MIGRATIONS.findIndex(({ name }) => name.includes("ticket_desk")),
    ),
  );
  const causes = [
    ["stale", alerts.stale("c", "processing", 48)],
    ["goods", alerts.overdue("c", "2027-01-01")],
    ["stranded_charge", alerts.strandedCharge("c", "1")],
    ["unopened", REMINDERS.unopened("c")],
    ["postage", REMINDERS.postage("c", "1")],
    ["shipment", REMINDERS.shipment("c", t("", ""))],
    ["shipment", CROSSINGS.not_made("c", "x")],
    ["replaced", CROSSINGS.replaced("c")],
    ["unrefunded", CROSSINGS.closed("c")],
    ["unrefunded", CROSSINGS.unrefunded("c")],
    ["credit_short", creditAlerts.short("1", "1")],
    [undefined, creditAlerts.withheld("1", "1")],
    [undefined, CROSSINGS.not_stopped("c", "x")],
  ].flatMap(([cause, words]) => Object.values(words).map((text) => ({ cause, text })));
  const large = ticket("large", {
    assignee: "a@example.com",
    priority: "urgent",
    transcript: [{ from: "shopper", text: "长".repeat(70_000) }],
  });
  const old = [
    ticket("alert", { topic: "claim:clm_1", entries: causes.map(({ text }) => ({ from: "system", text, at: 1 })) }),
    ticket("bounced", { status: "answered" }),
    ticket("chat"),
    large,
  ];
  const save = (doc) =>
    withParts("tickets", [{ id: doc.id, doc }], ([packed]) => [
      sql`INSERT INTO tickets (id, topic, status, doc) VALUES (${doc.id}, ${doc.topic}, ${doc.status}, ${json(packed.doc)})`,
    ]);
  await batch(env.DB, [
    ...old.flatMap(save),
    sql`INSERT INTO tickets (id, topic, status, doc) VALUES ('damaged', 'damaged', 'closed', '{')`,
    sql`INSERT INTO outbox (id, kind, route, status, attempts, doc, created_at) VALUES ('bounced_m1', 'message', 'x', 'failed', 1, '{}', 1)`,
    sql`INSERT INTO events VALUES (1, 'ticket:chat', 1, 'op', 'ticket.create', NULL, '{"id":"chat1","name":"Chat"}', '{}', 1)`,
    sql`INSERT INTO chat_people VALUES ('email:her@example.com', 'chat1', 1)`,
  ]);
  await applyD1Migrations(env.DB, env.MIGRATIONS);

  const column = async (query) => (await env.DB.prepare(query).raw()).flat();
  const alert = (await loadTicket(env.DB, { id: "alert" })).ticket;
  expect([alert.claim_id, alert.entries]).toEqual(["clm_1", causes.map((it) => ({ ...it, from: "system", at: 1 }))]);
  expect(await column("SELECT kind, assignee, urgency FROM tickets WHERE id = 'large'")).toEqual([
    "refund",
    large.assignee,
    urgencyOf(large),
  ]);
  expect(await column("SELECT urgency FROM tickets WHERE id = 'chat'")).toEqual([urgencyOf(old[2])]);
  expect((await dueTicketIds(env.DB, 1, 20)).toSorted()).toEqual(["alert", "bounced"]);
  expect(await column("SELECT shopper, ticket_seq FROM ticket_people")).toEqual(["email:her@example.com", 3]);
});

test("every filter and sort pages through its own tickets, and reads no others", async () => {
  await emptyDatabase(env.MIGRATIONS);
  const all = Array.from({ length: 600 }, (_, n) =>
    ticket(`t${n}`, {
      status: n % 2 ? "open" : "closed",
      assignee: [undefined, "a@example.com", "b@example.com"][n % 3],
      category: n % 5 ? "refund" : "product",
      priority: n % 7 ? "normal" : "high",
    }),
  );
  await batch(
    env.DB,
    all.map((it) => saveTicket(it)[0]),
  );
  const reads = spyOn(Object.getPrototypeOf(env.DB.prepare("")), "all");
  const orders = {
    oldest: (tickets) => tickets,
    newest: (tickets) => tickets.toReversed(),
    urgent: (tickets) => tickets.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)),
  };
  for (const [status, sort] of [
    ["open", "urgent"],
    ["open", "oldest"],
    ["closed", "newest"],
  ])
    for (const assignee of [undefined, "nobody", "a@example.com"])
      for (const kind of [undefined, "product"]) {
        const query = { status, sort, assignee, kind };
        const matches = (it) =>
          it.status === status &&
          (!kind || it.category === kind) &&
          (!assignee || (it.assignee ?? "nobody") === assignee);
        const wanted = orders[sort](all.filter(matches));
        const after = { urgency: urgencyOf(wanted.at(-5)), seq: all.indexOf(wanted.at(-5)) + 1 };
        for (const [from, page] of [
          [undefined, wanted.slice(0, 3)],
          [after, wanted.slice(-4, -1)],
        ]) {
          const found = await queuedTickets(env.DB, query, from, 3);
          expect(found.map((it) => it.ticket.id)).toEqual(page.map(({ id }) => id));
          expect((await reads.mock.results.at(-1).value).meta.rows_read, JSON.stringify(query)).toBeLessThan(40);
        }
      }
});
