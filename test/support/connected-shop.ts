import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { SANDBOX } from "../../src/connectors/sandbox.ts";
import { openDesk } from "../../src/desk/desk.ts";
import { takeNotices } from "../../src/desk/outbox/provider-notices.ts";
import { cron, list, ORIGIN, spyOn, wait } from "./shop.ts";

/**
 * Makes the sandbox a connected shop for one test. It confirms what it is asked to stop, and has a replacement while it
 * is told to send or hold one. `told` has how each claim stood at each event.
 */
export function connectShop() {
  const readings = new Map();
  const told = [];
  const feed = {
    changed: vi.fn(async () => ({ records: [] })),
    read: vi.fn(async (_, id) => readings.get(id)),
    rest: vi.fn(async () => {}),
  };
  Object.assign(SANDBOX.shop, { feed });
  onTestFinished(() => {
    delete SANDBOX.shop.feed;
    delete SANDBOX.rail.forgets;
  });
  spyOn(SANDBOX.shop, "wants").mockImplementation((_, { live_id }) => !!live_id);
  const made = new Set();
  const tell = spyOn(SANDBOX.shop, "tell").mockImplementation(async (_, current) => {
    const { claim, replacement } = await current();
    told.push({ status: claim.status, replacement });
    if (replacement === "send") made.add(claim.id);
    if (replacement === "cancel") made.delete(claim.id);
    if (claim.status === "awaiting_shop") return { state: "confirmed" };
    return { state: "accepted", replacement: made.has(claim.id) ? "#1042" : undefined };
  });

  async function hint(id) {
    const context = createExecutionContext();
    await takeNotices(await openDesk(env, context, ORIGIN), "sandbox", [{ about: "record", kind: "orders", id }]);
    return { finished: () => waitOnExecutionContext(context) };
  }
  const readingOf = (input, rest = {}) => ({ kind: "orders", id: `live-${input.id}`, input, payouts: [], ...rest });
  return {
    feed,
    tell,
    told,
    hint,
    readingOf,
    /** The order is now so in the shop, which sends its webhook. */
    async has(input, rest = {}) {
      const reading = readingOf(input, rest);
      readings.set(reading.id, reading);
      await (await hint(reading.id)).finished();
    },
  };
}

/** Runs the cron a while later, and whatever it leaves to go on. */
export async function sweep(after = 0) {
  wait(after);
  await cron();
}

/** What staff's tickets say, once the cron has opened them. */
export async function alerts() {
  await sweep();
  return (await list("tickets")).map((ticket) => JSON.stringify(ticket));
}
