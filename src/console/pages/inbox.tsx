import { Hono } from "hono";
import { claimQueue, openInbox } from "../../desk/inbox.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import { CLAIM_STATUS } from "../../locales/console/names.ts";
import type { Web, WebContext } from "../../web/app.tsx";
import { CaseCard } from "../claims/card.tsx";
import { show } from "../frame.tsx";
import { Empty, NextPage, Notice } from "../parts.tsx";
import { TicketCard } from "../ticket-card.tsx";
import { OrUnreadable } from "../unreadable.tsx";
import { orderPath, useView } from "../view.ts";
import { claim } from "./claim.tsx";

type Cases = Awaited<ReturnType<typeof claimQueue>>;

/** The queues of which the inbox shows only the first few, and the page that has the rest. */
const PAGES = { shipment: "/console/shipments", goods: "/console/goods" };

const cards = ({ rows }: Cases) =>
  rows.map((entry) => <OrUnreadable entry={entry} draw={(found) => <CaseCard {...found} />} />);

function Glimpse({ queue, cases }: { queue: keyof typeof PAGES; cases: Cases }) {
  const { say } = useView();
  return (
    <>
      {cases.rows.length > 0 && <h2>{say(words[queue])}</h2>}
      {cards(cases)}
      {cases.next_cursor && <a href={PAGES[queue]}>{say(words.seeAll)}</a>}
    </>
  );
}

async function showQueue(c: WebContext, queue: keyof typeof PAGES) {
  const page = await claimQueue(c.var.desk, queue, c.req.query("cursor"));
  return show(c, { section: "inbox", title: c.var.view.say(words[queue]) }, () => (
    <>
      {page.rows.length ? cards(page) : <Empty text={words.empty} />}
      <NextPage path={PAGES[queue]} cursor={page.next_cursor} />
    </>
  ));
}

export const inbox = new Hono<Web>()
  .get("/", async (c) => {
    const {
      desk,
      view: { say },
    } = c.var;
    const { done, ...queues } = await openInbox(desk, c.req.query("cursor"), c.req.query("acted"));
    const { decisions, tickets, shipments, goods } = queues;
    return show(c, { section: "inbox" }, (backlog) => (
      <>
        {done && (
          <Notice tone="good">
            <a href={orderPath(done.order_id)}>{say(words.acted(done.order_name, say(CLAIM_STATUS[done.status])))}</a>
          </Notice>
        )}
        {!(backlog.policy && backlog.orders && backlog.assistants) && (
          <Notice>
            {say(words.finishSetUp)} <a href="/console/start">{say(words.seeChecklist)}</a>
          </Notice>
        )}
        {Object.values(queues).every(({ rows }) => rows.length === 0) && <Empty text={words.empty} />}
        {decisions.rows.length > 0 && <h2>{say(words.decision)}</h2>}
        {cards(decisions)}
        <NextPage path="/console" cursor={decisions.next_cursor} />
        <Glimpse queue="shipment" cases={shipments} />
        {tickets.rows.length > 0 && <h2>{say(words.tickets)}</h2>}
        {tickets.rows.map(({ ticket }) => (
          <TicketCard ticket={ticket} />
        ))}
        {tickets.next_cursor && <a href="/console/tickets">{say(words.seeAll)}</a>}
        <Glimpse queue="goods" cases={goods} />
      </>
    ));
  })
  .get("/shipments", (c) => showQueue(c, "shipment"))
  .get("/goods", (c) => showQueue(c, "goods"))
  .route("/claims", claim);
