import { failure } from "../assistant/abilities.ts";
import { limitRate } from "../desk/access/rate-limits.ts";
import { asSeen } from "../domain/people/contact.ts";
import { Refusal } from "../domain/refusal.ts";
import { chatRefusals, noticeWords as words } from "../locales/chat.ts";
import { why } from "../locales/refusals.ts";
import { confirm, open, withdrawQuestion } from "./confirmation.ts";
import { answerCall, hear } from "./history.ts";
import { codeIn, withoutSecrets } from "./secrets.ts";
import { askForCode, signIn } from "./sign-in.ts";
import { reachStaff, tellStaff } from "./staff.ts";
import {
  add,
  awaitedCode,
  isLocked,
  LONGEST_MESSAGE,
  notify,
  type Scene,
  SIGNED_IN_FOR,
  startAfresh,
} from "./state.ts";

/** What she can do on the page. The model has no way to any of it. */

export type Fields = Record<string, string | undefined>;

/** It gives true if the model is to go on. */
type Action = (scene: Scene, fields: Fields) => unknown;

function messageIn(scene: Scene, { text = "" }: Fields): string {
  if (text.length > LONGEST_MESSAGE) throw new Refusal(chatRefusals.tooLong(LONGEST_MESSAGE));
  // Characters that she cannot see could be read by the model, or split a code.
  return withoutSecrets(scene, text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu, "").trim());
}

async function say(scene: Scene, fields: Fields): Promise<boolean> {
  const { chat } = scene;
  const text = messageIn(scene, fields);
  const code = awaitedCode(scene) && codeIn(asSeen(fields.text ?? ""));
  if (code) return signIn(scene, code);
  if (!text) throw new Refusal(chatRefusals.empty());
  if (chat.with_staff) return tellStaff(scene, text, chat.with_staff.contact).then(() => false);
  if (chat.question?.kind !== "sign_in" || !awaitedCode(scene)) withdrawQuestion(scene);
  add(scene, { kind: "shopper", text });
  hear(scene, text);
  return true;
}

const ACTIONS: Record<string, Action> = {
  say,
  confirm: (scene, { question }) => confirm(scene, question),
  dismiss(scene, { question }) {
    if (scene.chat.question?.id !== question) return;
    answerCall(scene, scene.chat.question?.call, failure("denied: the shopper said no. Nothing was done."));
    withdrawQuestion(scene);
  },
  ask_sign_in: (scene) => open(scene, "sign_in"),
  send_code: (scene, { contact = "" }) => askForCode(scene, contact),
  check_code: (scene, { code = "" }) => signIn(scene, code),
  other_contact({ chat }) {
    chat.code = undefined;
  },
  ask_person: (scene) => open(scene, "person"),
  hand_over: (scene, fields) => reachStaff(scene, messageIn(scene, fields), fields.contact?.trim()),
  back(scene) {
    if (scene.chat.with_staff) notify(scene, words.backWithAssistant);
    scene.chat.with_staff = undefined;
  },
};

const SIGNS_IN = ["send_code", "check_code", "other_contact"];
/** A hand-over also opens a conversation, but is counted as a ticket, so that a person can be reached past this cap. */
const COUNTED = ["say", "send_code"];

/** Whether the model is to go on. */
export async function act(scene: Scene, fields: Fields, isNew: boolean): Promise<boolean> {
  const { chat, desk } = scene;
  const { act: name = "" } = fields;
  const action = Object.hasOwn(ACTIONS, name) && ACTIONS[name];
  if (!action) throw new Refusal(why.noSuchPage());
  if (isNew && COUNTED.includes(name))
    await limitRate(desk, ["chatsPerNetwork", scene.network]).catch((error) => {
      throw error instanceof Refusal ? new Refusal(chatRefusals.tooMany()) : error;
    });
  if (isLocked(scene) && name === "confirm") return false;
  // Whoever is at the keyboard now may be somebody else.
  if (isLocked(scene) && !SIGNS_IN.includes(name)) startAfresh(chat);
  if (chat.proven && !isLocked(scene)) chat.proven.until = desk.now() + SIGNED_IN_FOR;
  chat.active_at = desk.now();
  return (await action(scene, fields)) === true;
}
