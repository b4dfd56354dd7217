import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { contactOf } from "../../domain/people/contact.ts";
import { Refusal } from "../../domain/refusal.ts";
import { addNote, answer, hasten, type Priority, reopened, type Ticket } from "../../domain/tickets/ticket.ts";
import { why } from "../../locales/refusals.ts";
import { findStaff } from "../../store/access/staff.ts";
import { isTopicTaken } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { senderFor } from "../messages/choose-sender.ts";
import { assertSeen, changeTicket, closeTicket } from "./change-ticket.ts";
import { planTicket } from "./plan-ticket.ts";
import { openTicketState } from "./read-tickets.ts";
import { recheck } from "./recheck.ts";
import { writeTicket } from "./write-ticket.ts";

/** What a person does to a ticket in the console. Each is safe to send twice. */

/** Where a reply can go, the usual place first. A callback is one only when nothing is on file. */
export function destinationsOf(desk: Desk, { contact, callback, shoppers }: Ticket): string[] {
  const known = contact ? [contact, ...shoppers.map(contactOf)] : [callback];
  return [...new Set(known)].flatMap((to) => (to && senderFor(desk, to) ? to : []));
}

type Reply = { text: string; to?: string; seen: number; close: boolean };

/** Gives the ticket as it then stands. If the reply has failed at once, it is open again, and has not been closed. */
export async function replyOnTicket(desk: Desk, caller: Caller, id: string, { text, to, seen, close }: Reply) {
  await changeTicket(desk, caller, id, "answer", (ticket) => {
    const next = ticket.entries[seen];
    if (next?.from === "staff" && next.text === text) return ticket;
    assertSeen(ticket, seen);
    if (to && !destinationsOf(desk, ticket).includes(to)) throw new Refusal(why.stale());
    const after = answer(ticket, { text, by: caller.person, at: desk.now() });
    return after !== ticket && to && ticket.contact ? { ...after, contact: to } : after;
  });
  const ticket = await recheck(desk, await openTicketState(desk, caller, id));
  return close && ticket.status === "answered" ? closeTicket(desk, caller, id, ticket.entries.length) : ticket;
}

export const noteOnTicket = (desk: Desk, caller: Caller, id: string, text: string) =>
  changeTicket(desk, caller, id, "note", (ticket) =>
    addNote(ticket, { by: caller.person ?? caller.name, text, at: desk.now() }),
  );

/** `was` is who had it on the page that the person saw, so two cannot each think that they have taken it. */
export async function assignTicket(desk: Desk, caller: Caller, id: string, assignee?: string, was?: string) {
  if (assignee && !(await findStaff(desk.db, assignee))) throw new Refusal(why.notStaff(assignee));
  return changeTicket(desk, caller, id, "assign", (ticket) => {
    if (ticket.assignee === assignee) return ticket;
    if (ticket.assignee && ticket.assignee !== was) throw new Refusal(why.ticketTaken(ticket.assignee));
    return { ...ticket, assignee };
  });
}

/** Lowering it does not put off the time that was promised. */
export const prioritiseTicket = (desk: Desk, caller: Caller, id: string, priority: Priority) =>
  changeTicket(desk, caller, id, "prioritise", (ticket) =>
    ticket.priority === priority ? ticket : { ...hasten(ticket, priority, desk.book.policy, desk.now()), priority },
  );

export const reopenTicket = (desk: Desk, caller: Caller, id: string) =>
  writeTicket(
    desk,
    async () => {
      const state = await openTicketState(desk, caller, id);
      return { state, isTaken: await isTopicTaken(desk.db, state.ticket) };
    },
    ({ state, isTaken }) => {
      const { ticket } = state;
      const after = ticket.status === "closed" ? reopened(ticket, isTaken, desk.book.policy, desk.now()) : ticket;
      return planTicket(desk, actorOf(caller), "reopen", state, after);
    },
  );
