import type { SendAnswer, Sender } from "../../connectors/connector.ts";
import { HOUR } from "../../domain/calendar.ts";
import { copyId, type JobOf } from "../../domain/outbox/jobs.ts";
import { hasOptedOut, setOptOut } from "../../store/messages/opt-outs.ts";
import { type Outcome, record } from "../../store/outbox/jobs.ts";
import { notePassage, noteRefusal } from "../../store/outbox/refusals.ts";
import { batch, type Statement } from "../../store/sql.ts";
import { recheckIfLost } from "../../store/tickets/rechecks.ts";
import type { Desk } from "../desk.ts";
import { fallBack } from "../messages/fallback.ts";
import { withLink } from "../messages/with-link.ts";
import { hashOf } from "../secrets.ts";
import { attempt, isLastTry, retryAt } from "./attempts.ts";

type Job = JobOf<"message">;

/** Whether the provider would still drop a repeat, with time to spare. */
const dropsRepeat = (desk: Desk, sender: Sender, job: Job) =>
  desk.now() - job.created_at < (sender.dropsRepeatsFor ?? 0) - HOUR;

async function reasonNotToSend(desk: Desk, { doc }: Job): Promise<string | undefined> {
  // Somebody who asks for a code wants it, whatever else they have opted out of.
  if (doc.secret_until) return doc.secret_until <= desk.now() ? "expired" : undefined;
  return (await hasOptedOut(desk.db, hashOf(doc.to))) ? "opted_out" : undefined;
}

/** A message that may have gone is asked about, or repeated to a provider that drops repeats, and never simply resent. */
async function askSender(desk: Desk, sender: Sender, job: Job): Promise<SendAnswer> {
  const inDoubt = job.status === "checking";
  const { lookUp } = sender;
  if (inDoubt && lookUp) return attempt(desk, () => lookUp(job.doc, job.created_at));
  const problem = await reasonNotToSend(desk, job);
  if (!inDoubt)
    return problem ? { state: "failed", problem } : attempt(desk, () => sender.send(withLink(desk, job.doc)));
  if (problem || !dropsRepeat(desk, sender, job)) return { state: "unknown", problem: "no_reply" };
  const answer = await attempt(desk, () => sender.send(withLink(desk, job.doc)));
  // That a repeat was refused says nothing of the first attempt.
  return "problem" in answer ? { ...answer, state: "unknown" } : answer;
}

function outcomeOf(desk: Desk, sender: Sender, job: Job, answer: SendAnswer): Outcome {
  const later = (useful: boolean) => (useful && !isLastTry(job) ? retryAt(desk, job) : undefined);
  const { state, ...details } = answer;
  if (state === "delivered" || state === "failed") return { ...details, status: state };
  if (state === "retry" && job.status === "sending")
    return { ...details, status: isLastTry(job) ? "failed" : "queued", due_at: later(true) };
  // Only its reference shows that a leased message was once accepted, so our id stands in where the provider gave none.
  const reference = job.reference ?? (answer.state === "accepted" ? (answer.reference ?? job.doc.id) : undefined);
  if (reference) return { status: "accepted", reference, due_at: later(!!sender.lookUp) };
  return { ...details, status: "unknown", due_at: later(!!sender.lookUp || dropsRepeat(desk, sender, job)) };
}

function withoutSender({ status, reference }: Job): Outcome {
  if (reference) return { status: "accepted" };
  return { status: status === "sending" ? "failed" : "unknown", problem: "sender_not_set_up" };
}

/** A route with no refusal has none to clear, so a message that goes costs nothing more. */
function newsOfSender(desk: Desk, { route, reference }: Job, answer: SendAnswer): Statement[] {
  if ("problem" in answer) return answer.for_owner ? [noteRefusal(route, answer.problem, false, desk.now())] : [];
  // A receipt for an earlier message does not show that another would be taken now.
  return !reference && desk.routes.get(route)?.refusal ? [notePassage(route, false, desk.now())] : [];
}

/** Gives the email that has fallen due in its place, if it was a text that failed. */
export async function send(desk: Desk, job: Job): Promise<{ id: string } | undefined> {
  const sender = desk.connectors.senders[job.route];
  const answer = sender && (await askSender(desk, sender, job));
  const outcome = sender && answer ? outcomeOf(desk, sender, job, answer) : withoutSender(job);
  const copy = outcome.status === "failed" ? await fallBack(desk, job) : [];
  await batch(desk.db, [
    ...record(job, outcome),
    ...copy,
    ...recheckIfLost(job.doc.id, outcome),
    ...(outcome.problem === "opted_out" ? [setOptOut(hashOf(job.doc.to), true)] : []),
    ...(answer ? newsOfSender(desk, job, answer) : []),
  ]);
  return copy.length ? { id: copyId(job.doc.id) } : undefined;
}
