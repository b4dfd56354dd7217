import { MINUTE } from "../../domain/calendar.ts";
import { asSeen, shopperAt } from "../../domain/people/contact.ts";
import { Refusal } from "../../domain/refusal.ts";
import { isLost } from "../../domain/tickets/deliveries.ts";
import { messageWords as words } from "../../locales/messages.ts";
import { why } from "../../locales/refusals.ts";
import { offerCode, type Reward, type StoredCode, spendTry, useUpCode } from "../../store/access/codes.ts";
import { findStaff } from "../../store/access/staff.ts";
import { hurry } from "../../store/messages/unsent.ts";
import { enqueue, loadJobs } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import { type Desk, say } from "../desk.ts";
import { logFault } from "../faults.ts";
import { senderFor } from "../messages/choose-sender.ts";
import { content } from "../messages/message-text.ts";
import { messageJob, queuedUntil } from "../outbox/new-jobs.ts";
import { runDue } from "../outbox/run.ts";
import { onFile } from "../people/shoppers.ts";
import { isSenderFailing } from "../providers/failing.ts";
import { newSecret, sameSecret, sign } from "../secrets.ts";
import { forgive, type Hit, limitRate } from "./rate-limits.ts";

/** One-time codes. A known contact and an unknown one take the same steps and get the same answers. */

const LIFE_MINUTES = 10;
const TRIES = 5;
/** Asking again this soon is a retry, and leaves the first code good. */
const RESEND_AFTER = MINUTE;
/** How many messages of one code may fail. */
const SENDS = 5;

/** A code is good for one purpose: one that was given to a chat bot or the portal must not open a staff account. */
export type CodeRequest = {
  purpose: "sign_in" | "portal" | "chat";
  contact: string;
  from: Hit;
  /** Whether staff are known contacts too, and not only shoppers. */
  staffToo?: boolean;
};

const hitsOfContact = (contact: string): Hit[] => [
  ["codesPerContact", contact],
  ["codesPerContactDaily", contact],
];
const hitsOf = ({ from, contact }: CodeRequest): Hit[] => [from, ...hitsOfContact(contact)];
const slotOf = (desk: Desk, { purpose, contact }: CodeRequest) => sign(desk.secret, "code slot", purpose, contact);
const codeOf = (desk: Desk, nonce: string) =>
  String(Number.parseInt(sign(desk.secret, "code", nonce).slice(0, 12), 16) % 1_000_000).padStart(6, "0");

/** A code is sent again only if no message of it has gone or is going, and then it is the same code with the same tries. */
async function deliver(desk: Desk, { purpose, contact }: CodeRequest, { nonce, expires_at }: StoredCode) {
  const stem = `msg_${sign(desk.secret, "code message", nonce).slice(0, 16)}`;
  const ids = Array.from({ length: SENDS }, (_, index) => `${stem}${index}`);
  const earlier = await loadJobs(desk.db, "message", ids);
  const standing = earlier.find((job) => !isLost(job));
  const id = standing?.doc.id ?? ids[earlier.length];
  if (!id || (standing && standing.status !== "queued")) return;
  const code = codeOf(desk, nonce);
  const body = (purpose === "chat" ? words.chatCode : words.signInCode)(code, LIFE_MINUTES);
  const message = {
    ...content(desk, body, { template: { name: "code", values: { code } } }),
    subject: say(desk, words.codeSubject(desk.book.policy.shop_name)),
    id,
    to: contact,
    secret_until: expires_at,
  };
  const now = desk.now();
  await batch(desk.db, standing ? [hurry(id, now)] : enqueue(messageJob(desk, message, queuedUntil(now, now))));
  await runDue(desk, { id });
}

/** Only the sandbox has the code `shown`. `heldUp` is how the sender stood beforehand, so it is the same for anybody. */
export type SentCode = { shown?: string; heldUp?: boolean };

/** A sender that is failing is still tried, since that is how it is found to be back. */
export async function sendCode(desk: Desk, request: CodeRequest): Promise<SentCode> {
  const { contact } = request;
  const sender = senderFor(desk, contact);
  if (!sender) throw new Refusal(why.noCodeSender());
  await limitRate(desk, ...hitsOf(request));
  const offered = { nonce: newSecret("nonce"), tries: TRIES, expires_at: desk.now() + LIFE_MINUTES * MINUTE };
  const [code, { buyer }, staff, heldUp] = await Promise.all([
    offerCode(desk.db, slotOf(desk, request), offered, offered.expires_at - RESEND_AFTER),
    onFile(desk, shopperAt(contact)),
    request.staffToo && findStaff(desk.db, contact),
    isSenderFailing(desk, sender),
  ]);
  // Asking again for the same code gives no more guesses, so an outage need not lock anybody out.
  if (heldUp && code.nonce !== offered.nonce) await forgive(desk, ...hitsOfContact(contact));
  const known = !!(buyer || staff);
  // After the reply, or its delay would show that the contact is known.
  if (known) desk.later(deliver(desk, request, code).catch((error) => logFault(error, "code")));
  return { shown: sender === "sandbox" && known ? codeOf(desk, code.nonce) : undefined, heldUp };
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
