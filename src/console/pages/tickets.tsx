import { Hono } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { allStaff } from "../../desk/access/staff.ts";
import { senderFor } from "../../desk/messages/choose-sender.ts";
import { workOnTicket } from "../../desk/tickets/change-ticket.ts";
import { findTickets, lastChangeToTicket, openTicketState, ticketQueue } from "../../desk/tickets/read-tickets.ts";
import { MOST_REPLY, TICKET_STATUSES } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { AUTHOR, CATEGORY, TICKET_STATUS } from "../../locales/console/names.ts";
import { ticketWords as words } from "../../locales/console/tickets.ts";
import type { Text } from "../../locales/text.ts";
import { Select, TextArea } from "../../ui/fields.tsx";
import { capitalised, formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { refusalOf, show } from "../frame.tsx";
import { Empty, Fact, Hidden, NextPage, Notice, Overtaken } from "../parts.tsx";
import { TicketCard, TicketTags } from "../ticket-card.tsx";
import { orderPath } from "../view.ts";

const PAGE = 20;

type Unsent = { status?: ContentfulStatusCode; notice?: Child; reply?: string; assignee?: string; error?: string };

async function showTicket(c: WebContext, { status, notice, reply, assignee, error }: Unsent = {}) {
  const {
    desk,
    caller,
    view: { say, time },
  } = c.var;
  const [{ ticket, version }, staff] = await Promise.all([
    openTicketState(desk, caller, c.req.param("id") ?? ""),
    allStaff(desk),
  ]);
  const { id, order_id, order_name, claim_id, contact, callback, withdrawal } = ticket;
  const to = contact ?? callback;
  const nowhere = ticket.transcript ? words.goesToChat : words.goesNowhere;
  const destination = to && senderFor(desk, to) ? (contact ? words.goesTo : words.goesToUnverified)(to) : nowhere;
  const action = `/console/tickets/${id}`;
  const isOpen = ticket.status !== "closed";
  return show(c, { section: "tickets", title: say(words.ticket(say(CATEGORY[ticket.category]))), status }, () => (
    <>
      {notice}
      {/* One form, so that no button leaves behind what was typed beside it. */}
      <form method="post" action={action} class="split">
        <Hidden values={{ version }} />
        <div>
          {ticket.transcript && (
            <details class="card" open={ticket.status === "open"}>
              <summary>{say(words.transcript)}</summary>
              <ol class="list">
                {ticket.transcript.map(({ from, text }) => (
                  <li>
                    <strong>{say(from === "shopper" ? AUTHOR.shopper : words.chatAssistant)}</strong>
                    <p class="said">{text}</p>
                  </li>
                ))}
              </ol>
            </details>
          )}
          <ol class="card list">
            {ticket.entries.map(({ from, text, at }) => (
              <li>
                <strong>{say(AUTHOR[from])}</strong> <span class="soft">{time(at)}</span>
                <p class="said">{text}</p>
              </li>
            ))}
          </ol>
          {!isOpen && reply && <pre class="doc">{reply}</pre>}
          {isOpen && (
            <div class="card">
              <TextArea
                name="reply"
                rows={5}
                label={say(words.reply)}
                hint={say(destination)}
                value={reply}
                error={error}
              />
              <button type="submit" name="move" value="reply">
                {say(words.send)}
              </button>
            </div>
          )}
        </div>
        <div class="card">
          <div class="row">
            <TicketTags ticket={ticket} />
          </div>
          <dl class="facts">
            <Fact label={caseWords.theOrder}>{order_id && <a href={orderPath(order_id)}>{order_name}</a>}</Fact>
            <Fact label={words.claim}>{claim_id && <a href={`/console/claims/${claim_id}`}>{claim_id}</a>}</Fact>
            <Fact label={caseWords.statedAt}>{withdrawal && time(withdrawal.at)}</Fact>
            <Fact label={caseWords.shopper}>{contact}</Fact>
            <Fact label={words.callback}>{callback}</Fact>
          </dl>
          {isOpen && (
            <>
              <div class="inline">
                <Select
                  name="assignee"
                  label={say(words.assignee)}
                  value={assignee ?? ticket.assignee}
                  options={[["", say(words.nobody)], ...staff.map(({ email }): [string, string] => [email, email])]}
                />
                <button type="submit" name="move" value="assign" class="quiet">
                  {say(words.assign)}
                </button>
              </div>
              <button type="submit" name="move" value="close" class="quiet">
                {say(words.close)}
              </button>
            </>
          )}
        </div>
      </form>
    </>
  ));
}

export const tickets = new Hono<Web>()
  .get("/", async (c) => {
    const {
      desk,
      view: { say },
    } = c.var;
    const { cursor, status: asked } = c.req.query();
    const status = TICKET_STATUSES.find((it) => it === asked) ?? "open";
    const { rows, next_cursor } =
      status === "open"
        ? await ticketQueue(desk, cursor, PAGE)
        : await findTickets(desk, c.var.caller, { status, cursor, limit: PAGE });
    return show(c, { section: "tickets" }, () => (
      <>
        <div class="tabs">
          {TICKET_STATUSES.map((tab) => (
            <a href={`/console/tickets?status=${tab}`} aria-current={tab === status ? "true" : undefined}>
              {say(TICKET_STATUS[tab])}
            </a>
          ))}
        </div>
        {rows.length ? rows.map(({ ticket }) => <TicketCard ticket={ticket} />) : <Empty text={words.none} />}
        <NextPage path="/console/tickets" query={{ status }} cursor={next_cursor} />
      </>
    ));
  })
  .get("/:id", (c) => showTicket(c))
  .post("/:id", async (c) => {
    const {
      desk,
      caller,
      view: { say },
    } = c.var;
    const id = c.req.param("id");
    const { move, version, assignee, reply: typed = "" } = await formOf(c);
    const reply = typed.trim();
    const unsent = (error: Text) => showTicket(c, { status: 422, reply, assignee, error: say(error) });
    if (move === "reply" && !reply) return unsent(frameWords.required);
    if (move === "reply" && reply.length > MOST_REPLY) return unsent(frameWords.tooLong(MOST_REPLY));
    if (move === "close" && reply) return unsent(frameWords.unsentReply);
    const refusal = await refusalOf(workOnTicket(desk, caller, id, { move, reply, assignee, seen: Number(version) }));
    if (!refusal && move === "assign" && reply)
      return showTicket(c, { reply, notice: <Notice>{say(frameWords.assignedOnly)}</Notice> });
    if (!refusal) return c.redirect(`/console/tickets/${id}?saved=1`, 303);
    const notice =
      refusal.code === "stale" ? (
        <Overtaken by={await lastChangeToTicket(desk, id)} />
      ) : (
        <Notice tone="bad">{capitalised(say(refusal.textFor("person")))}</Notice>
      );
    return showTicket(c, { status: httpStatus(refusal), notice, reply });
  });
