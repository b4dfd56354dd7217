import { env } from "cloudflare:workers";

/** Importing this adds 20 ms to each round trip to D1, as at the edge. */

const ROUND_TRIP = 20;

function delay(prototype: Record<string, (...args: unknown[]) => unknown>, method: string): void {
  const real = prototype[method];
  prototype[method] = async function (...args) {
    await scheduler.wait(ROUND_TRIP);
    return real?.apply(this, args);
  };
}

const { DB } = env as { DB: D1Database };
delay(Object.getPrototypeOf(DB), "batch");
delay(Object.getPrototypeOf(DB.prepare("")), "all");
