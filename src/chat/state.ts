import type { ModelMessage } from "ai";
import * as z from "zod";
import type { Desk } from "../desk/desk.ts";
import { newId } from "../desk/secrets.ts";
import { DAY, HOUR } from "../domain/calendar.ts";
import { type Caller, SCOPES } from "../domain/people/caller.ts";
import { shopperAt } from "../domain/people/contact.ts";
import type { Text } from "../locales/text.ts";
import type { Visit } from "../portal/visit.ts";

/** What a conversation keeps. `entries` are what she sees, and `history` is what the model is sent. */

export const LONGEST_MESSAGE = 2000;
export const SIGNED_IN_FOR = HOUR;
const KEPT_IDLE = 7 * DAY;
const KEPT_AT_MOST = 30 * DAY;

const text = z.object({ en: z.string(), "zh-CN": z.string() });
const id = z.string();

const entry = z.discriminatedUnion("kind", [
  z.object({ id, kind: z.enum(["shopper", "assistant", "staff"]), text: z.string() }),
  z.object({ id, kind: z.literal("notice"), words: text, offers: z.boolean() }),
  // A card is drawn once, with the figures of that moment. `text` stands for it in a transcript.
  z.object({ id, kind: z.literal("card"), html: z.string(), text: z.string() }),
]);
export type Entry = z.infer<typeof entry>;

/** `call` is the model's call that waits for her answer. */
const asking = { id, call: z.string().optional() };
const write = { tool: z.string(), args: z.record(z.string(), z.unknown()), figures: z.string().optional() };

const question = z.discriminatedUnion("kind", [
  z.object({ ...asking, kind: z.literal("sign_in") }),
  z.object({ ...asking, kind: z.literal("person"), summary: z.string().optional() }),
  z.object({ ...asking, ...write, kind: z.literal("confirm"), html: z.string(), text: z.string() }),
]);
export type Question = z.infer<typeof question>;

export const storedChat = z.object({
  /** Names its tickets. It is new when the chat starts afresh, so that the next person gets none of them. */
  thread: z.string().default(() => newId("thread")),
  opened_at: z.number(),
  active_at: z.number(),
  entries: z.array(entry).default([]),
  history: z.array(z.custom<ModelMessage>()).default([]),
  /** The one card that waits for her. */
  question: question.optional(),
  tokens: z.number().default(0),
  /** Still true on waking, if the object was stopped in mid-reply. */
  replying: z.boolean().default(false),
  proven: z.object({ contact: z.string(), until: z.number() }).optional(),
  /** A code is on its way to this contact. Only the sandbox gives it to be `shown`. */
  code: z
    .object({ contact: z.string(), until: z.number(), shown: z.string().optional(), heldUp: z.boolean().optional() })
    .optional(),
  /** The signature of the code that she signed in with. */
  used_code: z.string().optional(),
  /** While it is set, her messages go to staff. */
  with_staff: z.object({ contact: z.string().optional() }).optional(),
  /** The address that she last left for staff. */
  callback: z.string().optional(),
  /** Every ticket that has its transcript, and everyone who has signed in or been left as the address. */
  quoted_in: z.array(z.string()).default([]),
  people: z.array(z.string()).default([]),
  /** Those that are not closed, each with how many of staff's replies are among the entries. */
  tickets: z.record(z.string(), z.number()).default({}),
});
export type Chat = z.infer<typeof storedChat>;

export const newChat = (now: number): Chat => storedChat.parse({ opened_at: now, active_at: now });

/** Nothing that was said or proven is left. What was spent still counts. */
export function startAfresh(chat: Chat): void {
  const { opened_at, active_at, tokens } = chat;
  for (const key of Object.keys(chat)) Reflect.deleteProperty(chat, key);
  Object.assign(chat, storedChat.parse({ opened_at, active_at, tokens }));
}

export const lastMoment = (chat: Chat): number => chat.opened_at + KEPT_AT_MOST;
export const expiresAt = (chat: Chat): number => Math.min(chat.active_at + KEPT_IDLE, lastMoment(chat));

/** Everything that one request has to hand. `changed` shows the change to whoever is watching. */
export type Scene = {
  id: string;
  chat: Chat;
  desk: Desk;
  visit: Visit;
  network: string;
  changed(): void;
  save(): Promise<void>;
};

/** Her sign-in has lapsed, so nothing is shown until she signs in again. */
export const isLocked = ({ chat, desk }: Scene): boolean => !!chat.proven && chat.proven.until <= desk.now();

export const awaitedCode = ({ chat: { code }, desk }: Scene) => (code && code.until > desk.now() ? code : undefined);

export function callerOf({ id, chat }: Scene): Caller {
  const who = { id, name: "Chat", scopes: [...SCOPES] };
  return chat.proven ? { ...who, kind: "shopper", shopper: shopperAt(chat.proven.contact) } : { ...who, kind: "bot" };
}

type Unnamed<T> = T extends unknown ? Omit<T, "id"> : never;

export function add({ chat, changed }: Scene, entry: Unnamed<Entry>): void {
  chat.entries.push({ ...entry, id: newId("e") });
  changed();
}

/** With `offers`, it also offers the portal and a person. */
export const notify = (scene: Scene, words: Text, offers = false) => add(scene, { kind: "notice", words, offers });

export function ask({ chat }: Scene, question: Unnamed<Question>): void {
  chat.question = { ...question, id: newId("q") };
}

/** The latest of a list, as many as fit in `most` characters. */
export function latest<T>(list: T[], most: number): T[] {
  let size = 0;
  const tooOld = list.findLastIndex((it) => {
    size += JSON.stringify(it).length;
    return size > most;
  });
  return list.slice(tooOld + 1);
}
