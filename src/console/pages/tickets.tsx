import { Hono } from "hono";
import { closeTicket } from "../../desk/tickets/change-ticket.ts";
import { lastChangeToTicket } from "../../desk/tickets/staff-views.ts";
import {
  assignTicket,
  noteOnTicket,
  prioritiseTicket,
  reopenTicket,
  replyOnTicket,
} from "../../desk/tickets/staff-work.ts";
import { Refusal } from "../../domain/refusal.ts";
import { blankIn } from "../../domain/tickets/saved-reply.ts";
import { MOST_REPLY, PRIORITIES } from "../../domain/tickets/ticket.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { inboxWords } from "../../locales/console/inbox.ts";
import { replyWords } from "../../locales/console/replies.ts";
import { ticketWords as words } from "../../locales/console/tickets.ts";
import { why } from "../../locales/refusals.ts";
import type { Text } from "../../locales/text.ts";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { Notice, Overtaken } from "../parts.tsx";
import { backTo } from "../posts.ts";
import type { Typed } from "../tickets/composer.tsx";
import { listPath, readPlace, ticketPath } from "../tickets/place.ts";
import { showList, showTicket } from "../tickets/show-tickets.tsx";
import { faultIn } from "../tickets/typed.ts";

type Form = Awaited<ReturnType<typeof formOf>>;

function faultOf(move: string | undefined, { reply = "", note = "" }: Typed): Text | undefined {
  if (move === "note") return faultIn(note, MOST_REPLY);
  if (move === "close") return reply ? words.unsentReply : undefined;
  if (move !== "reply" && move !== "reply_and_close") return undefined;
  const blank = blankIn(reply);
  return blank ? replyWords.unfilled(blank) : faultIn(reply, MOST_REPLY);
}

/** What to tell the person, and whether they are done with this ticket. */
type Outcome = { message?: Text; closed?: boolean };

async function work({ var: { desk, caller } }: WebContext, id: string, form: Form, typed: Typed): Promise<Outcome> {
  const { move, assignee = "", was } = form;
  const { reply = "", note = "", to } = typed;
  const seen = Number(form.version);
  switch (move) {
    case "reply":
    case "reply_and_close": {
      const { status } = await replyOnTicket(desk, caller, id, { text: reply, to, seen, close: move !== "reply" });
      // It has come back already, and its page says why.
      if (status === "open") return {};
      return status === "closed" ? { message: words.repliedAndClosed, closed: true } : { message: words.replied };
    }
    case "close":
      await closeTicket(desk, caller, id, seen);
      return { message: words.closed, closed: true };
    case "reopen":
      await reopenTicket(desk, caller, id);
      return { message: words.reopened };
    case "note":
      await noteOnTicket(desk, caller, id, note);
      return { message: words.noted };
    case "assign":
      await assignTicket(desk, caller, id, assignee || undefined, was);
      return { message: inboxWords.assigned(assignee) };
  }
  const priority = move === "prioritise" && PRIORITIES.find((it) => it === form.priority);
  if (!priority) throw new Refusal(why.noSuchPage());
  await prioritiseTicket(desk, caller, id, priority);
  return { message: frameWords.saved };
}

async function refuse(c: WebContext, id: string, refusal: Refusal, typed: Typed) {
  const { desk, view } = c.var;
  const notice =
    refusal.code === "stale" ? (
      <Overtaken by={await lastChangeToTicket(desk, id)} />
    ) : (
      <Notice tone="bad">{view.explain(refusal)}</Notice>
    );
  return showTicket(c, { status: httpStatus(refusal), notice, typed });
}

export const tickets = new Hono<Web>()
  .get("/", showList)
  .get("/:id", (c) => showTicket(c))
  .post("/:id", async (c) => {
    const id = c.req.param("id");
    const form = await formOf(c);
    const typed = { reply: form.reply?.trim(), note: form.note?.trim(), to: form.to };
    const error = faultOf(form.move, typed);
    if (error) return showTicket(c, { status: 422, typed: { ...typed, error } });
    const outcome = await work(c, id, form, typed).catch((fault) =>
      fault instanceof Refusal ? fault : Promise.reject(fault),
    );
    if (outcome instanceof Refusal) return refuse(c, id, outcome, typed);
    const [place, next] = [readPlace(c.req.query()), c.req.query("next")];
    if (!outcome.closed) return backTo(c, ticketPath(id, { ...place, next }), outcome.message);
    return backTo(c, next ? ticketPath(next, place) : listPath(place), outcome.message);
  });
