import { env } from "cloudflare:workers";
import { afterEach, expect } from "vitest";
import { breaches, unrestorable } from "./d1-limits.ts";
import { holdQueue, sentToQueue } from "./queue.ts";

holdQueue(env);

// Runs before each file of the worker project, so that every test is also a test of D1's limits.
afterEach(async () => {
  sentToQueue.length = 0;
  expect({ breaches: breaches.splice(0), unrestorable: await unrestorable() }).toEqual({
    breaches: [],
    unrestorable: [],
  });
});
