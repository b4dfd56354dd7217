import { env } from "cloudflare:workers";
import worker from "../../src/index.ts";
import { cronAndQueue, holdQueue } from "./queue.ts";

/** The Worker, with a queue that moves only when a test runs the cron. Many cases share it, so that forgets any outage. */

export * from "../../src/index.ts";

holdQueue(env);

export default { ...worker, scheduled: (_, env) => cronAndQueue(worker, env, ", failed = '{}'") };
