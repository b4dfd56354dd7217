import { MINUTE } from "../../domain/calendar.ts";
import { asSeen, shopperAt } from "../../domain/people/contact.ts";
import { Refusal } from "../../domain/refusal.ts";
import { messageWords as words } from "../../locales/messages.ts";
import { why } from "../../locales/refusals.ts";
import { offerCode, type Reward, spendTry, useUpCode } from "../../store/access/codes.ts";
import { findStaff } from "../../store/access/staff.ts";
import { enqueue } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import { type Desk, say } from "../desk.ts";
import { senderFor } from "../messages/choose-sender.ts";
import { content } from "../messages/message-text.ts";
import { leasedNow, messageJob } from "../outbox/new-jobs.ts";
import { runJobs } from "../outbox/run.ts";
import { onFile } from "../people/shoppers.ts";
import { newId, newSecret, sameSecret, sign } from "../secrets.ts";
import { forgive, type Hit, limitRate } from "./rate-limits.ts";

/** One-time codes. A known contact and an unknown one take the same steps and get the same answers. */

const LIFE_MINUTES = 10;
const TRIES = 5;
/** Asking again this soon is a retry, and leaves the first code good. */
const RESEND_AFTER = MINUTE;

/** A code is good for one purpose: one that was given to a chat bot or the portal must not open a staff account. */
export type CodeRequest = {
  purpose: "sign_in" | "portal" | "chat";
  contact: string;
  from: Hit;
  /** Whether staff are known contacts too, and not only shoppers. */
  staffToo?: boolean;
};

const hitsOf = ({ from, contact }: CodeRequest): Hit[] => [
  from,
  ["codesPerContact", contact],
  ["codesPerContactDaily", contact],
];
const slotOf = (desk: Desk, { purpose, contact }: CodeRequest) => sign(desk.secret, "code slot", purpose, contact);
const codeOf = (desk: Desk, nonce: string) =>
  String(Number.parseInt(sign(desk.secret, "code", nonce).slice(0, 12), 16) % 1_000_000).padStart(6, "0");

/** Gives the code back only in the sandbox, where it is shown on screen. */
export async function sendCode(desk: Desk, request: CodeRequest): Promise<string | undefined> {
  const { purpose, contact } = request;
  if (!senderFor(desk, contact)) throw new Refusal(why.noCodeSender());
  await limitRate(desk, ...hitsOf(request));
  const now = desk.now();
  const offered = { nonce: newSecret("nonce"), tries: TRIES, expires_at: now + LIFE_MINUTES * MINUTE };
  const [{ nonce }, { buyer }, staff] = await Promise.all([
    offerCode(desk.db, slotOf(desk, request), offered, offered.expires_at - RESEND_AFTER),
    onFile(desk, shopperAt(contact)),
    request.staffToo && findStaff(desk.db, contact),
  ]);
  const code = codeOf(desk, nonce);
  const known = !!(buyer || staff);
  const body = (purpose === "chat" ? words.chatCode : words.signInCode)(code, LIFE_MINUTES);
  const message = {
    ...content(desk, body, { template: { name: "code", values: { code } } }),
    subject: say(desk, words.codeSubject(desk.book.policy.shop_name)),
    id: newId("msg"),
    to: known && nonce === offered.nonce ? contact : undefined,
    secret_until: offered.expires_at,
  };
  const jobs = messageJob(desk, message, leasedNow(now));
  await batch(desk.db, enqueue(jobs));
  // After the reply, or its delay would show that the contact is known.
  desk.later(runJobs(desk, jobs));
  return senderFor(desk, contact) === "sandbox" && known ? code : undefined;
}

export async function checkCode(desk: Desk, request: CodeRequest, given: string, reward?: Reward): Promise<void> {
  const slot = slotOf(desk, request);
  const code = await spendTry(desk.db, slot, desk.now());
  if (!code) throw new Refusal(why.wrongCode());
  const typed = asSeen(given).replace(/[\s-]/g, "").padStart(6, "0");
  if (code.tries_left < 0 || !sameSecret(typed, codeOf(desk, code.nonce)))
    throw new Refusal(code.tries_left > 0 ? why.wrongCode() : why.lockedCode());
  if (!(await useUpCode(desk.db, slot, code.nonce, reward))) throw new Refusal(why.wrongCode());
  await forgive(desk, ...hitsOf(request));
}
