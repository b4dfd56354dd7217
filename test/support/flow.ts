import { env } from "cloudflare:workers";
import { SANDBOX } from "../../src/connectors/sandbox.ts";
import { openDesk } from "../../src/desk/desk.ts";
import { queuedUntil } from "../../src/desk/outbox/new-jobs.ts";
import worker from "../../src/index.ts";
import { enqueue } from "../../src/store/outbox/jobs.ts";
import { batch } from "../../src/store/sql.ts";
import { deliverTo, sentToQueue } from "./queue.ts";
import { setClock, spyOn } from "./shop.ts";

/** Lets time pass with no cron: each message is delivered when its delay is over. Says how many there were. */
export async function flow(milliseconds) {
  const end = Date.now() + milliseconds;
  let delivered = 0;
  for (; sentToQueue.sort((a, b) => a.comes - b.comes)[0]?.comes <= end; delivered++) {
    const { body, comes } = sentToQueue.shift();
    setClock(Math.max(comes, Date.now()));
    await deliverTo(worker, env, body);
  }
  setClock(end);
  return delivered;
}

/** Commits messages that are due now, named `${prefix}0` and so on. */
export async function backlog(count, prefix = "m", { route = "sandbox", ...rest } = {}) {
  const desk = await openDesk(env, { waitUntil() {} });
  const jobs = Array.from({ length: count }, (_, index) => ({
    kind: "message",
    route,
    doc: { id: prefix + index, to: "a@example.com", subject: "", text: "您好", ...rest },
    ...queuedUntil(Date.now(), Date.now()),
  }));
  await batch(desk.db, enqueue(jobs));
}

/** The sandbox's sender, which gives whatever `trouble` does, and otherwise accepts. */
export function sender(trouble = () => {}) {
  const state = { trouble, calls: [], sent: [] };
  spyOn(SANDBOX.sender, "send").mockImplementation(async (message) => {
    state.calls.push({ id: message.id, at: Date.now() });
    const answer = await state.trouble(message);
    if (!answer) state.sent.push(message.id);
    return answer ?? { state: "accepted" };
  });
  return state;
}

export const waiting = () => env.DB.prepare("SELECT count(*) AS n FROM outbox WHERE due_at IS NOT NULL").first("n");
