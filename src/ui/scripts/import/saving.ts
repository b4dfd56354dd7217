import type { ImportMemory } from "../../../importers/memory.ts";
import type { Counts } from "../../../importers/upload.ts";
import { savingWords as words } from "../../../locales/console/import.ts";
import type { Report } from "./messages.ts";
import { say } from "./say.ts";
import { call, type Hold, sendOrders } from "./server.ts";

export type Saving = { done: number; count: number; hold?: Hold; isPausing?: boolean };

/** One import's calls to the server, in turn, with a way to hold them and to go on. */
export function openSaving(count: number, show: (saving: Saving) => void) {
  const id = crypto.randomUUID();
  let saving: Saving = { done: 0, count };
  let resume = () => {};

  function update(change: Partial<Saving>): void {
    saving = { ...saving, ...change };
    show(saving);
  }

  /** Ends at the owner's word, or when its cause may have passed: the network is back, or she is, from signing in. */
  async function wait(hold: Hold): Promise<void> {
    const ended = new AbortController();
    const { promise, resolve } = Promise.withResolvers<void>();
    resume = () => resolve();
    const timer = hold.seconds && setTimeout(resume, hold.seconds * 1000);
    if (hold.seconds) addEventListener("online", resume, { signal: ended.signal });
    if (hold.isSignedOut) addEventListener("focus", resume, { signal: ended.signal });
    update({ hold });
    await promise;
    clearTimeout(timer);
    ended.abort();
    // What tries again by itself stays on show until it has passed, so that it does not flicker.
    if (!hold.seconds) update({ hold: undefined });
  }

  return {
    async start(memory: ImportMemory): Promise<void> {
      update({});
      await call("start", { id, orders: count, memory }, wait);
    },
    async send(orders: object[]) {
      if (saving.isPausing) {
        update({ isPausing: false });
        await wait({ why: say(words.paused) });
      }
      const saved = await sendOrders(orders, wait);
      update({ done: saving.done + orders.length, hold: undefined });
      return saved;
    },
    finish: ({ created, updated, unchanged, rejected }: Report & Counts) =>
      call("finish", { id, created, updated, unchanged, rejected: rejected.count }, wait),
    pause: () => update({ isPausing: true }),
    resume: () => resume(),
  };
}
