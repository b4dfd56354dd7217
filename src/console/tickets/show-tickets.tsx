import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { allStaff } from "../../desk/access/staff.ts";
import { type OpenTicket, openConversation, ticketList } from "../../desk/tickets/staff-views.ts";
import { closedBy } from "../../domain/tickets/causes.ts";
import { kindOf, type Ticket } from "../../domain/tickets/ticket.ts";
import { TICKET_STATUS } from "../../locales/console/names.ts";
import { CLOSED_BY, ticketWords as words } from "../../locales/console/tickets.ts";
import type { WebContext } from "../../web/app.tsx";
import { claimPath } from "../claims/form-parts.tsx";
import { show } from "../frame.tsx";
import { Panes } from "../panes.tsx";
import { Hidden, Tag } from "../parts.tsx";
import { nextAfter } from "../queue/places.ts";
import { Shortcuts } from "../queue/shortcuts.tsx";
import { useView } from "../view.ts";
import { Composer, REPLY_FORM, type Typed, takesReplies } from "./composer.tsx";
import { TicketContext } from "./context.tsx";
import { subjectOf, TicketTags } from "./heading.tsx";
import { type Listed, TicketRows } from "./list.tsx";
import { listPath, type Place, queryOf, readPlace, ticketPath } from "./place.ts";
import { Thread } from "./thread.tsx";

/** The tickets' one screen: a page of the list, the open conversation, and its context. */

/** Closing sends the reply's form, so that it cannot leave behind what was typed there. */
function CloseOrReopen({ ticket, action }: { ticket: Ticket; action: string }) {
  const { say } = useView();
  const isClosed = ticket.status === "closed";
  const form = takesReplies(ticket) ? REPLY_FORM : undefined;
  const button = (
    <button type="submit" form={form} name="move" value={isClosed ? "reopen" : "close"} class="quiet" data-key="e">
      {say(isClosed ? words.reopen : words.close)}
    </button>
  );
  if (form) return button;
  const isErased = kindOf(ticket) !== "alert" && !ticket.entries.some(({ from, text }) => from !== "system" && text);
  return isClosed && isErased ? null : (
    <form method="post" action={action}>
      <Hidden values={{ version: ticket.entries.length }} />
      {button}
    </form>
  );
}

type ItemProps = { open: OpenTicket; place: Place; action: string; typed?: Typed; notice?: Child };

function Item({ open, place, action, typed = {}, notice }: ItemProps) {
  const view = useView();
  const { say, time } = view;
  const { ticket } = open;
  const { status, claim_id } = ticket;
  return (
    <article class="ticket">
      <header>
        <div>
          <h2>{subjectOf(ticket, view)}</h2>
          <p class="row soft">
            <Tag of={status} names={TICKET_STATUS} /> <TicketTags ticket={ticket} />{" "}
            {status === "open" && <span>{say(words.replyBy(time(ticket.reply_by)))}</span>}{" "}
            {claim_id && <a href={claimPath(claim_id)}>{say(words.openClaim)}</a>}
          </p>
        </div>
        <CloseOrReopen ticket={ticket} action={action} />
      </header>
      {notice}
      <Thread open={open} place={place} />
      {status !== "closed" && kindOf(ticket) === "alert" && <p class="soft">{say(CLOSED_BY[closedBy(ticket)])}</p>}
      <Composer open={open} action={action} typed={typed} />
    </article>
  );
}

async function loadList({ var: { desk, view } }: WebContext, place: Place): Promise<Listed> {
  const [page, staff] = await Promise.all([ticketList(desk, queryOf(place, view), place.cursor), allStaff(desk)]);
  return { place, page, staff };
}

type Unsent = Pick<ItemProps, "typed" | "notice"> & { status?: ContentfulStatusCode };

function draw(c: WebContext, listed: Listed, open: OpenTicket | undefined, { status, ...unsent }: Unsent = {}) {
  const { view } = c.var;
  const { place, page, staff } = listed;
  const id = open?.ticket.id ?? "";
  const isAsked = !!c.req.param("id");
  const ids = page.rows.map(({ ticket }) => ticket.id);
  const { next, listed: isListed } = nextAfter(id, ids, c.req.query("next"));
  const action = ticketPath(id, { ...place, next });
  const actions = (
    <>
      {isAsked && next && (
        <a class="button quiet" href={ticketPath(next, place)} data-next={isListed ? undefined : ""}>
          {view.say(words.next)}
        </a>
      )}
      <Shortcuts of="tickets" />
    </>
  );
  return show(c, { section: "tickets", status, actions }, (backlog) => (
    <Panes
      back={isAsked ? listPath(place) : undefined}
      list={<TicketRows {...listed} waiting={backlog.tickets} open={id} />}
      context={open && <TicketContext open={open} staff={staff} action={action} />}
    >
      {open && <Item open={open} place={place} action={action} {...unsent} />}
    </Panes>
  ));
}

/** A laptop has room to open the first ticket beside the list. */
export async function showList(c: WebContext) {
  const listed = await loadList(c, readPlace(c.req.query()));
  const [first] = listed.page.rows;
  return draw(c, listed, first && (await openConversation(c.var.desk, c.var.caller, first.ticket.id)));
}

export async function showTicket(c: WebContext, unsent?: Unsent) {
  const open = await openConversation(c.var.desk, c.var.caller, c.req.param("id") ?? "");
  const again = open.ticket.entries[Number.parseInt(c.req.query("again") ?? "", 10)];
  const typed = again?.from === "staff" ? { reply: again.text } : undefined;
  return draw(c, await loadList(c, readPlace(c.req.query())), open, { typed, ...unsent });
}
