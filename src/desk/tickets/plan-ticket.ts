import type { Job } from "../../domain/outbox/jobs.ts";
import type { Actor } from "../../domain/people/caller.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import type { Text } from "../../locales/text.ts";
import { enqueue } from "../../store/outbox/jobs.ts";
import { recheckTicket } from "../../store/tickets/rechecks.ts";
import { saveTicket, type TicketState, ticketSubject } from "../../store/tickets/tickets.ts";
import { type Desk, say } from "../desk.ts";
import { ticketNews } from "../messages/message-text.ts";
import { eventJobs, leasedNow, messageJob } from "../outbox/new-jobs.ts";
import type { Plan } from "../write.ts";

export type Saved = { ticket: Ticket; existed: boolean; jobs: Job[] };

/** Each step, and the event under which the shop's own system hears of it, if it does. */
const HEARD_AS = {
  create: "create",
  update: "update",
  answer: "answer",
  assign: "assign",
  escalate: "escalate",
  close: "close",
  reopen: "update",
  undelivered: "update",
  prioritise: "update",
  resolve: undefined,
  note: undefined,
} as const;
export type TicketStep = keyof typeof HEARD_AS;

const CALLS_STAFF: TicketStep[] = ["create", "update", "escalate", "undelivered"];

/** For an entry that Aftercare words, which each member of staff reads in their own language. */
export const inWords = (desk: Desk, words: Text) => ({ text: say(desk, words), words });

/** Staff's new reply, on its way to the shopper. */
function replyJobs(desk: Desk, before: Ticket | undefined, after: Ticket): Job[] {
  const news = ticketNews(desk, after);
  if (!news || news.id === (before && ticketNews(desk, before)?.id)) return [];
  return messageJob(desk, { ...news, to: after.contact ?? after.callback }, leasedNow(desk.now()));
}

export function planTicket(
  desk: Desk,
  actor: Actor,
  type: TicketStep,
  state: TicketState | undefined,
  ticket: Ticket,
  messages: Job[] = [],
): Plan<Saved> {
  if (ticket === state?.ticket) return { result: { ticket, existed: true, jobs: [] } };
  const version = (state?.version ?? 0) + 1;
  const { id, order_id, status, priority, escalated } = ticket;
  const needs_staff = (status === "open" && CALLS_STAFF.includes(type)) || undefined;
  const data = { ticket_id: id, order_id, status, priority, escalated };
  const heardAs = HEARD_AS[type];
  const jobs = [
    ...messages,
    ...replyJobs(desk, state?.ticket, ticket),
    ...(heardAs ? eventJobs(desk, { id: `${id}_e${version}`, type: `ticket.${heardAs}`, data }, { id: order_id }) : []),
  ];
  const isNewAlert = ticket.entries.slice(state?.ticket.entries.length).some(({ cause }) => cause);
  return {
    result: { ticket, existed: !!state, jobs },
    events: [
      { subject: ticketSubject(id), version, type: `ticket.${type}`, order_id, actor, data: { ...data, needs_staff } },
    ],
    statements: [
      ...saveTicket(ticket),
      // The cause may have ended while the alert was being written.
      ...(isNewAlert ? [recheckTicket(id)] : []),
      ...enqueue(jobs),
    ],
  };
}
