import { lateWakes } from "../../src/store/outbox/routes.ts";

/** The local queue would deliver in real time, behind a test's back. So tests keep its messages, and deliver by hand. */

/** What the Worker and its Durable Objects have sent. */
export const sentToQueue = [];

export function holdQueue({ OUTBOX }) {
  Object.getPrototypeOf(OUTBOX).sendBatch = async (messages) => {
    sentToQueue.push(...messages.map((it) => ({ ...it, comes: Date.now() + it.delaySeconds * 1000 })));
  };
}

/** Runs a handler, and whatever it leaves to go on. */
async function toTheEnd(handle) {
  const background = [];
  await handle({ waitUntil: (work) => background.push(work) });
  for (const work of background) await work;
}

export const deliverTo = (worker, env, body, retry = () => {}) =>
  toTheEnd((context) => worker.queue({ messages: [{ body, retry }] }, env, context));

export const cronAlone = (worker, env) => toTheEnd((context) => worker.scheduled({}, env, context));

const MOST_ROUNDS = 100;

/** The cron, and then every round that is due, with no pause for a provider's pace. `also` resets more of each route. */
export async function cronAndQueue(worker, env, also = "") {
  await cronAlone(worker, env);
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    await env.DB.exec(`UPDATE routes SET wake_at = NULL, round_at = 0, paced_to = 0 ${also}`);
    const wakes = await lateWakes(env.DB, Date.now());
    if (wakes.length === 0) return;
    await Promise.all(wakes.map((wake) => deliverTo(worker, env, wake)));
  }
  throw new Error("The outbox is not draining");
}
