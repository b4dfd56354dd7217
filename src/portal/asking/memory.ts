import { Buffer } from "node:buffer";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { cookieOptions, prefixFor } from "../../auth/cookies.ts";
import type { Wish } from "../../desk/claims/wishes.ts";
import { hashOf } from "../../desk/secrets.ts";
import { HOUR } from "../../domain/calendar.ts";
import type { WebContext } from "../../web/app.tsx";

/**
 * What an address cannot hold: her `picks` for the step that Back returns to, whose address is from before she made
 * them, and what she has `typed`, which must stay out of logs. Her browser keeps each for an hour.
 */
type Memory = "picks" | "typed";

const cookieOf = (memory: Memory) => `aftercare_${memory}`;

/** A browser refuses a larger cookie, and would keep the one before. */
const MOST_BYTES = 3800;

/** Picks belong to one visit to the order. What she typed is worth keeping when she begins again. */
const keyOf = (memory: Memory, { order, purpose, after }: Wish) =>
  hashOf(JSON.stringify([order, purpose, memory === "picks" && after])).slice(0, 12);

export const forget = (c: WebContext, memory: Memory) =>
  void deleteCookie(c, cookieOf(memory), { prefix: prefixFor(c), path: "/" });

export function remember(c: WebContext, memory: Memory, wish: Wish, fields: [string, string][]): void {
  const packed = Buffer.from(fields.flat().join("\0")).toString("base64url");
  if (packed.length > MOST_BYTES) forget(c, memory);
  else setCookie(c, cookieOf(memory), `${keyOf(memory, wish)}.${packed}`, cookieOptions(c, HOUR));
}

export function recall(c: WebContext, memory: Memory, wish: Wish): URLSearchParams {
  const [key, packed = ""] = getCookie(c, cookieOf(memory), prefixFor(c))?.split(".") ?? [];
  const parts: string[] = key === keyOf(memory, wish) ? Buffer.from(packed, "base64url").toString().split("\0") : [];
  return new URLSearchParams(parts.flatMap((name, at) => (at % 2 ? [] : [[name, parts[at + 1] ?? ""]])));
}
