import { type Wake, type Watched, watch } from "../../store/outbox/wakes.ts";
import { logFault } from "../faults.ts";

/** The one place where anything is sent to the queue. */

/** In seconds. The least lets a request make its own first attempt, and the most is what every plan allows. */
const DELAYS = { least: 1, most: 12 * 3600 };

type Invocation = { now(): number; later(work: Promise<unknown>): void };

/** No request waits for a send, or fails by one: the cron notices a message that does not come. */
export function withQueue(db: D1Database, queue: Pick<Queue<Wake>, "sendBatch">, { now, later }: Invocation): Watched {
  const delayFor = (at: number) => Math.min(Math.max(Math.ceil((at - now()) / 1000), DELAYS.least), DELAYS.most);
  const send = async (wakes: Wake[]) =>
    queue.sendBatch(wakes.map((body) => ({ body, delaySeconds: delayFor(body.at) })));
  return watch(db, (wakes) => later(send(wakes).catch((error) => logFault(error, "queue"))));
}
