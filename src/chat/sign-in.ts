import { type CodeRequest, checkCode, sendCode } from "../desk/access/codes.ts";
import { noteContactInChat, noteContactsInTickets } from "../desk/chat/people.ts";
import { MINUTE } from "../domain/calendar.ts";
import { mask } from "../domain/people/contact.ts";
import { Refusal } from "../domain/refusal.ts";
import { noticeWords as words } from "../locales/chat.ts";
import { why } from "../locales/refusals.ts";
import { typedContact } from "../web/app.tsx";
import { open, withdrawQuestion } from "./confirmation.ts";
import { answerCall } from "./history.ts";
import { signatureOf } from "./secrets.ts";
import { lastMoment, notify, type Scene, SIGNED_IN_FOR, startAfresh } from "./state.ts";

/** Signing in is between her and the server. The model hears only that it is done. */

const CODE_LIFE = 10 * MINUTE;

const requestFor = ({ network }: Scene, contact: string): CodeRequest => ({
  purpose: "chat",
  contact,
  from: ["codesPerAddress", network],
});

export const keepsContact = ({ desk, id, chat }: Scene, contact: string) =>
  noteContactInChat(desk, id, contact, lastMoment(chat));

/** Ties each of the chat's tickets to each of its people, when there is a new one of either. */
export async function tieTickets({ chat, desk }: Scene, contact: string | undefined, ticketId?: string): Promise<void> {
  const present = (...all: (string | undefined)[]) => [...new Set(all)].filter((it) => it !== undefined);
  const tickets = present(...chat.quoted_in, ...Object.keys(chat.tickets), ticketId);
  const people = present(...chat.people, contact);
  if (tickets.length === chat.quoted_in.length && people.length === chat.people.length) return;
  await noteContactsInTickets(desk, tickets, people);
  chat.quoted_in = tickets;
  chat.people = people;
}

export async function askForCode(scene: Scene, typed: string): Promise<void> {
  const { chat, desk } = scene;
  const contact = typedContact(desk, typed);
  const sent = await sendCode(desk, requestFor(scene, contact));
  await keepsContact(scene, contact);
  chat.code = { contact, ...sent, until: desk.now() + CODE_LIFE };
  open(scene, "sign_in");
}

/** Whether the model was waiting for it. */
export async function signIn(scene: Scene, code: string): Promise<boolean> {
  const { chat, desk } = scene;
  const contact = chat.code?.contact;
  if (!contact) throw new Refusal(why.wrongCode());
  await checkCode(desk, requestFor(scene, contact), code);
  if (chat.proven && chat.proven.contact !== contact) startAfresh(chat);
  await tieTickets(scene, contact);
  const call = chat.question?.kind === "sign_in" ? chat.question.call : undefined;
  chat.proven = { contact, until: desk.now() + SIGNED_IN_FOR };
  chat.used_code = signatureOf(scene, code);
  chat.code = undefined;
  withdrawQuestion(scene);
  notify(scene, words.signedIn(mask(contact)));
  return answerCall(scene, call, { text: "The shopper is signed in. Go on with their request.", failed: false });
}
