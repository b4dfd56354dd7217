import { type Entry, kindOf, type Ticket } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { AUTHOR, PRIORITY } from "../../locales/console/names.ts";
import { KIND, ticketWords as words } from "../../locales/console/tickets.ts";
import { Tag } from "../parts.tsx";
import { useView, type View } from "../view.ts";

/** What says at a glance what a ticket is, in a list and above its conversation. */

export const isLate = ({ status, reply_by }: Ticket, now: number): boolean => status === "open" && reply_by <= now;

export const subjectOf = (ticket: Ticket, { say }: View): string =>
  [KIND[kindOf(ticket)], ...(ticket.order_name ? [caseWords.order(ticket.order_name)] : [])].map(say).join(" · ");

/** `name` is the buyer's, if the ticket is hers. */
export function writerOf({ contact, callback, entries }: Ticket, name: string | undefined, { say }: View): string {
  const from = entries[0]?.from ?? "shopper";
  return name ?? contact ?? callback ?? say(from === "shopper" ? words.visitor : AUTHOR[from]);
}

export const wordsOf = ({ text, words }: Entry, { locale }: View): string => words?.[locale] ?? text;

/** Staff have not replied since a message was lost. */
const isUndelivered = ({ status, entries }: Ticket): boolean =>
  status === "open" && !!entries.findLast(({ from, lost }) => from === "staff" || lost)?.lost;

export function TicketTags({ ticket }: { ticket: Ticket }) {
  const { say, now } = useView();
  const { status, priority, escalated } = ticket;
  return (
    <>
      {isUndelivered(ticket) && <span class="tag bad">{say(words.undelivered)}</span>}
      {status === "open" && priority !== "normal" && <Tag of={priority} names={PRIORITY} />}
      {isLate(ticket, now) && <span class="tag bad">{say(caseWords.overdue)}</span>}
      {status === "open" && escalated && !isLate(ticket, now) && <span class="tag warn">{say(words.escalated)}</span>}
    </>
  );
}
