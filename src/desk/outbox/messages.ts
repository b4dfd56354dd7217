import type { SendAnswer, Sender } from "../../connectors/connector.ts";
import { HOUR } from "../../domain/calendar.ts";
import type { JobOf } from "../../domain/outbox/jobs.ts";
import { hasOptedOut, setOptOut } from "../../store/messages/opt-outs.ts";
import { type Outcome, record } from "../../store/outbox/jobs.ts";
import { batch } from "../../store/sql.ts";
import { recheckIfLost } from "../../store/tickets/rechecks.ts";
import type { Desk } from "../desk.ts";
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

export async function send(desk: Desk, job: Job): Promise<undefined> {
  const sender = desk.connectors.senders[job.route];
  const outcome = sender ? outcomeOf(desk, sender, job, await askSender(desk, sender, job)) : withoutSender(job);
  await batch(desk.db, [
    ...record(job, outcome),
    ...recheckIfLost(job.doc.id, outcome),
    ...(outcome.problem === "opted_out" ? [setOptOut(hashOf(job.doc.to), true)] : []),
  ]);
}
