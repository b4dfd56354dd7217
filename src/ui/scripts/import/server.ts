import type { Saved } from "../../../importers/upload.ts";
import { savingWords as words } from "../../../locales/console/import.ts";
import { say } from "./say.ts";

/** Calls that never give up. Each is safe to repeat, so whatever goes wrong only holds the import until it has passed. */

/** Why the import waits. With `seconds`, it tries again by itself. */
export type Hold = { why: string; seconds?: number; isSignedOut?: boolean };
export type Wait = (hold: Hold) => Promise<void>;

const TIMEOUT_MS = 60_000;
const LONGEST_WAIT_SECONDS = 30;

type Outcome<T> = { value: T } | (Hold & { status?: number });

async function attempt<T>(name: string, value: object, seconds: number): Promise<Outcome<T>> {
  const body = new FormData();
  body.set("json", JSON.stringify(value));
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`/console/import/${name}`, { method: "POST", body, redirect: "manual", signal });
    const { ok, status, type, headers } = response;
    if (ok) return { value: await response.json() };
    if (type === "opaqueredirect" || status === 401) return { why: say(words.signedOut), isSignedOut: true };
    if (status === 429) return { why: say(words.busy), seconds: Number(headers.get("retry-after")) || seconds };
    if (status >= 500) return { why: say(words.failed), seconds };
    return { why: (await response.json()).message, status };
  } catch {
    return { why: say(words.offline), seconds };
  }
}

/** `instead` is tried if the server finds the call too large. */
export async function call<T>(name: string, value: object, wait: Wait, instead?: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    const outcome = await attempt<T>(name, value, Math.min(LONGEST_WAIT_SECONDS, 2 ** tries));
    if ("value" in outcome) return outcome.value;
    if (outcome.status === 413 && instead) return instead();
    await wait(outcome);
  }
}

/** The stored orders that a batch replaces can be too large to read together, and then it goes in halves. */
export function sendOrders(orders: object[], wait: Wait): Promise<Saved> {
  const half = Math.floor(orders.length / 2);
  async function inHalves(): Promise<Saved> {
    const first = await sendOrders(orders.slice(0, half), wait);
    const second = await sendOrders(orders.slice(half), wait);
    return {
      created: first.created + second.created,
      updated: first.updated + second.updated,
      unchanged: first.unchanged + second.unchanged,
      refused: [...first.refused, ...second.refused.map((it) => ({ ...it, index: half + it.index }))],
    };
  }
  return call("orders", { orders }, wait, half ? inHalves : undefined);
}
