import { say } from "../desk/desk.ts";
import { newId } from "../desk/secrets.ts";
import { chatThread, handOver } from "../desk/tickets/chat-tickets.ts";
import type { Thread } from "../desk/tickets/thread.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Turn } from "../domain/tickets/ticket.ts";
import { noticeWords as words } from "../locales/chat.ts";
import { writtenTime } from "../locales/dates.ts";
import { typedContact } from "../web/app.tsx";
import { withdrawQuestion } from "./confirmation.ts";
import { answerCall } from "./history.ts";
import { keepsContact, tieTickets } from "./sign-in.ts";
import { add, callerOf, notify, type Scene } from "./state.ts";

/** "Talk to a person". It needs no model, and no sign-in. */

const transcriptOf = ({ chat, desk }: Scene): Turn[] =>
  chat.entries.flatMap((entry): Turn | [] => {
    if (entry.kind === "staff") return [];
    if (entry.kind === "shopper") return { from: "shopper", text: entry.text };
    const text = entry.kind === "notice" ? say(desk, entry.words) : entry.text;
    return { from: "assistant", text: entry.kind === "assistant" ? text : `[${text}]` };
  });

const expectation = ({ reply_by, emailed }: Thread) => words.handedOver(writtenTime(reply_by), emailed);

/** Another address may be another person's, and a full ticket takes no more. Each gets a new ticket. */
async function ticketWith(scene: Scene, text: string, contact: string | undefined): Promise<Thread> {
  const { chat, desk, network } = scene;
  const request = { text, contact, network, transcript: transcriptOf(scene), isFollowUp: !!chat.with_staff };
  async function sendTo(conversation: string) {
    const thread = await handOver(desk, callerOf(scene), { ...request, conversation });
    chat.thread = conversation;
    return thread;
  }
  if (contact && chat.callback && contact !== chat.callback) return sendTo(newId("thread"));
  return sendTo(chat.thread).catch((error) => {
    if (error instanceof Refusal && error.code === "limit_reached") return sendTo(newId("thread"));
    throw error;
  });
}

/** Adds her message to the ticket. It says when to expect an answer, unless she has been told already. */
export async function tellStaff(scene: Scene, text: string, contact?: string): Promise<void> {
  const { chat } = scene;
  const isFollowUp = !!chat.with_staff;
  const thread = await ticketWith(scene, text, contact);
  // Only now, past the ticket's limits, or a stranger could give her erasure any number of chats to visit.
  if (contact && contact !== chat.callback) await keepsContact(scene, contact);
  await tieTickets(scene, contact, thread.ticket_id);
  chat.callback = contact ?? chat.callback;
  const isKnown = Object.hasOwn(chat.tickets, thread.ticket_id);
  chat.tickets[thread.ticket_id] ??= 0;
  chat.with_staff = { contact };
  answerCall(scene, chat.question?.kind === "person" ? chat.question.call : undefined, {
    text: "The shopper sent the form. Staff have the chat, and will answer in it.",
    failed: false,
  });
  withdrawQuestion(scene);
  add(scene, { kind: "shopper", text });
  if (!isFollowUp || !isKnown) notify(scene, expectation(thread));
}

export async function reachStaff(scene: Scene, message: string, typed: string | undefined): Promise<void> {
  const contact = typed && !scene.chat.proven ? typedContact(scene.desk, typed) : undefined;
  await tellStaff(scene, message || scene.visit.say(words.personPlease), contact);
}

/** Brings in what staff have written since it last looked. Whether there was anything. */
export async function fetchReplies(scene: Scene): Promise<boolean> {
  const { chat, desk } = scene;
  let isNews = false;
  for (const [id, seen] of Object.entries(chat.tickets)) {
    const thread = await chatThread(desk, id);
    const replies = thread?.messages.filter(({ from }) => from === "staff") ?? [];
    const isOver = !thread || thread.status === "closed";
    for (const { text } of replies.slice(seen)) add(scene, { kind: "staff", text });
    isNews ||= isOver || replies.length > seen;
    if (isOver) delete chat.tickets[id];
    else chat.tickets[id] = replies.length;
  }
  if (chat.with_staff && Object.keys(chat.tickets).length === 0) {
    chat.with_staff = undefined;
    notify(scene, words.closed);
  }
  return isNews;
}
