import * as z from "zod";
import { why } from "../../locales/refusals.ts";
import { LOCALES } from "../../locales/text.ts";
import { MINUTE } from "../calendar.ts";
import { storedShopper, words } from "../input/stored-fields.ts";
import { afterOpenHours } from "../policy/opening-hours.ts";
import type { Policy } from "../policy/policy.ts";
import { Refusal } from "../refusal.ts";

export const CATEGORIES = ["complaint", "refund", "delivery", "product", "account", "other"] as const;
export const PRIORITIES = ["low", "normal", "high", "urgent"] as const;
export const TICKET_STATUSES = ["open", "answered", "closed"] as const;
export const AUTHORS = ["shopper", "assistant", "staff", "system"] as const;

/** What staff filter by. An `alert` is a ticket that Aftercare opened. */
export const KINDS = [...CATEGORIES, "withdrawal", "alert"] as const;

/** The reasons for an alert whose end Aftercare can see for itself. */
const CAUSES = [
  "goods",
  "unopened",
  "postage",
  "shipment",
  "stale",
  "stranded_charge",
  "unconfirmed",
  "replaced",
  "unrefunded",
  "credit_short",
  "paused",
] as const;

export type Priority = (typeof PRIORITIES)[number];
export type Kind = (typeof KINDS)[number];
export type Cause = (typeof CAUSES)[number];

/** `assistant` is the staff's assistant. Its notes and the system's are for staff only. */
const storedEntry = z.object({
  from: z.enum(AUTHORS),
  text: z.string(),
  at: z.number(),
  /** What Aftercare worded, in each language. `text` is the shop's. */
  words: z.record(z.enum(LOCALES), z.string()).optional(),
  /** The member of staff who replied. Only colleagues see it. */
  by: words,
  cause: z.enum(CAUSES).optional(),
  ended: z.boolean().optional(),
  /** The id of the message that this says did not arrive. */
  lost: words,
});
export type Entry = z.infer<typeof storedEntry>;

/** Between colleagues, in the console. It is kept apart from the entries, which other doors read. */
const storedNote = z.object({ by: z.string(), text: z.string(), at: z.number() });
type Note = z.infer<typeof storedNote>;

/** Of the chat that led to a ticket. Here `assistant` is the shop's own. */
const storedTurn = z.object({ from: z.enum(["shopper", "assistant"]), text: z.string() });
export type Turn = z.infer<typeof storedTurn>;

/** What somebody stated at the withdrawal form, as they typed it. */
const storedWithdrawal = z.object({
  name: z.string(),
  order: z.string(),
  email: z.string(),
  /** The latest pass through the form with these words, and its time. */
  submission: z.string(),
  at: z.number(),
  /** The date of a statement that has yet to be matched to an order. */
  pending_since: z.number().optional(),
  acknowledged: z.object({ submission: z.string(), at: z.number() }).optional(),
});
export type Withdrawal = z.infer<typeof storedWithdrawal>;

export const storedTicket = z.object({
  id: z.string(),
  /** Only one ticket on a topic is open at a time. */
  topic: z.string(),
  order_id: words,
  order_name: words,
  claim_id: words,
  /** Those who may read it. Nobody, when it came from an unverified visitor. */
  shoppers: z.array(storedShopper).default([]),
  /** The contact on file, where a reply goes. */
  contact: words,
  /** A contact that the caller typed, which nothing proves. A reply goes here only when none is on file. */
  callback: words,
  category: z.enum(CATEGORIES),
  priority: z.enum(PRIORITIES),
  status: z.enum(TICKET_STATUSES),
  escalated: z.boolean().default(false),
  assignee: words,
  reply_by: z.number(),
  entries: z.array(storedEntry),
  notes: z.array(storedNote).optional(),
  transcript: z.array(storedTurn).optional(),
  withdrawal: storedWithdrawal.optional(),
  created_at: z.number(),
});
export type Ticket = z.infer<typeof storedTicket>;

export type TicketDraft = Omit<Ticket, "status" | "escalated" | "reply_by" | "entries" | "created_at">;

export const MOST_REPLY = 2000;
const MAX_ENTRIES = 100;
/** Staff can still answer a ticket that is full. */
const MAX_WITH_REPLIES = 2 * MAX_ENTRIES;
const MAX_NOTES = 100;
const PATIENCE: Record<Priority, number> = { low: 2, normal: 1, high: 1 / 2, urgent: 1 / 4 };

const replyBy = (priority: Priority, policy: Policy, now: number) =>
  afterOpenHours(policy, now, policy.ticket_reply_hours * PATIENCE[priority]);

export const openTicket = (draft: TicketDraft, entry: Entry, policy: Policy): Ticket => ({
  ...draft,
  status: "open",
  escalated: false,
  reply_by: replyBy(draft.priority, policy, entry.at),
  entries: [entry],
  created_at: entry.at,
});

/** An alert whose cause has ended, and come back, is news again. */
export const repeats = (entry: Pick<Entry, "from" | "text">, earlier: Entry[]): boolean =>
  earlier.some(({ from, text, ended }) => from === entry.from && text === entry.text && !ended);

/** Adds to a ticket that waits for staff. Saying the same thing again before they answer changes nothing. */
export function addEntry(ticket: Ticket, entry: Entry, policy: Policy): Ticket {
  if (ticket.status === "closed") throw new Refusal(why.ticketClosed(ticket.id));
  const unanswered = ticket.entries.slice(ticket.entries.findLastIndex(({ from }) => from === "staff") + 1);
  if (repeats(entry, unanswered)) return ticket;
  if (ticket.entries.length >= MAX_ENTRIES) {
    if (entry.from === "system") return ticket;
    throw new Refusal(why.ticketFull(MAX_ENTRIES));
  }
  const reply_by = ticket.status === "open" ? ticket.reply_by : replyBy(ticket.priority, policy, entry.at);
  return { ...ticket, status: "open", reply_by, entries: [...ticket.entries, entry] };
}

/** Raises the priority to at least `priority`. The promised time can only come nearer. */
export function hasten(ticket: Ticket, priority: Priority, policy: Policy, now: number): Ticket {
  if (PRIORITIES.indexOf(priority) <= PRIORITIES.indexOf(ticket.priority)) return ticket;
  return { ...ticket, priority, reply_by: Math.min(ticket.reply_by, replyBy(priority, policy, now)) };
}

/** One step up, once, however often it is asked for. */
export function escalate(ticket: Ticket, policy: Policy, now: number): Ticket {
  if (ticket.escalated) return ticket;
  const priority = ticket.priority === "low" || ticket.priority === "normal" ? "high" : "urgent";
  return { ...hasten(ticket, priority, policy, now), escalated: true };
}

export function answer(ticket: Ticket, reply: Pick<Entry, "text" | "by" | "at">): Ticket {
  if (ticket.status === "closed") throw new Refusal(why.ticketClosed(ticket.id));
  const last = ticket.entries.at(-1);
  if (last?.from === "staff" && last.text === reply.text) return ticket;
  if (ticket.entries.length >= MAX_WITH_REPLIES) throw new Refusal(why.tooManyReplies(MAX_WITH_REPLIES));
  return {
    ...ticket,
    status: "answered",
    escalated: false,
    entries: [...ticket.entries, { from: "staff", ...reply }],
  };
}

export function addNote(ticket: Ticket, note: Note): Ticket {
  const { notes = [] } = ticket;
  const last = notes.at(-1);
  if (last?.by === note.by && last.text === note.text) return ticket;
  if (notes.length >= MAX_NOTES) throw new Refusal(why.tooManyTicketNotes(MAX_NOTES));
  return { ...ticket, notes: [...notes, note] };
}

/** Puts it back before staff. If a newer ticket has taken its topic, it goes on beside that one. */
export function reopened(ticket: Ticket, isTopicTaken: boolean, policy: Policy, now: number): Ticket {
  if (ticket.status === "open") return ticket;
  const topic = isTopicTaken ? ticket.id : ticket.topic;
  return { ...ticket, topic, status: "open", escalated: false, reply_by: replyBy(ticket.priority, policy, now) };
}

export function kindOf({ withdrawal, entries, category }: Ticket): Kind {
  if (withdrawal) return "withdrawal";
  return entries[0]?.from === "system" ? "alert" : category;
}

/** Lowest first: by priority, and then by the time that was promised, which has thirteen digits. */
export const urgencyOf = ({ priority, reply_by }: Ticket): number =>
  PRIORITIES.toReversed().indexOf(priority) * 1e13 + Math.floor(reply_by);

/** When the sweep escalates it, unless staff answer first. */
export const escalatesAt = (ticket: Ticket): number | undefined =>
  ticket.status === "open" && !ticket.escalated ? ticket.reply_by : undefined;

/** When the sweep next looks at it. It takes up a withdrawal that the request which received it did not finish. */
export function ticketDueAt(ticket: Ticket): number | undefined {
  const since = ticket.withdrawal?.pending_since;
  return since ? since + MINUTE : escalatesAt(ticket);
}
