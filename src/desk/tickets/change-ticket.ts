import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { addEntry, answer, type Entry, escalate, type Ticket } from "../../domain/tickets/ticket.ts";
import { why } from "../../locales/refusals.ts";
import type { Desk } from "../desk.ts";
import { planTicket, type TicketStep } from "./plan-ticket.ts";
import { openTicketState } from "./read-tickets.ts";
import { writeTicket } from "./write-ticket.ts";

export async function changeTicket(
  desk: Desk,
  caller: Caller,
  id: string,
  type: TicketStep,
  change: (ticket: Ticket) => Ticket,
): Promise<Ticket> {
  const { ticket } = await writeTicket(
    desk,
    () => openTicketState(desk, caller, id),
    (state) => planTicket(desk, actorOf(caller), type, state, change(state.ticket)),
  );
  return ticket;
}

/** What an assistant adds. It is never a reply from staff, so it never counts as an answer. */
export const addToTicket = (desk: Desk, caller: Caller, id: string, text: string, raiseIt: boolean) =>
  changeTicket(desk, caller, id, "update", (ticket) => {
    const entry: Entry = { from: can(caller, "use_staff_notes") ? "assistant" : "shopper", text, at: desk.now() };
    const added = addEntry(ticket, entry, desk.book.policy);
    return raiseIt && added.status === "open" ? escalate(added, desk.book.policy, entry.at) : added;
  });

export const answerTicket = (desk: Desk, caller: Caller, id: string, text: string) =>
  changeTicket(desk, caller, id, "answer", (ticket) => answer(ticket, { text, at: desk.now() }));

/** `seen` is how many entries the person had in front of them. A note or a new assignee is not one. */
export function assertSeen({ entries }: Ticket, seen: number): void {
  if (seen !== entries.length) throw new Refusal(why.stale());
}

export const closeTicket = (desk: Desk, caller: Caller, id: string, seen?: number) =>
  changeTicket(desk, caller, id, "close", (ticket) => {
    if (ticket.status === "closed") return ticket;
    if (seen !== undefined) assertSeen(ticket, seen);
    return { ...ticket, status: "closed" };
  });
