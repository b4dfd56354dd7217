import type { Env } from "../desk/desk.ts";
import { hashOf } from "../desk/secrets.ts";
import { Refusal } from "../domain/refusal.ts";
import { why } from "../locales/refusals.ts";

/**
 * Requests a minute, counted by Cloudflare before any database work, so that one noisy caller cannot starve another.
 * The counts are approximate. What must be exact is in `desk/access/rate-limits.ts`, and the figures are in `wrangler.toml`.
 */

/** The network that a request came from. One IPv6 customer has a whole /64 to send from. */
export function networkOf(request: Request): string {
  const address = request.headers.get("cf-connecting-ip") ?? "unknown";
  if (!address.includes(":")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  return [...head, ...Array(Math.max(0, 8 - head.length - tail.length)).fill("0"), ...tail].slice(0, 4).join(":");
}

export const bearerOf = (request: Request): string | undefined =>
  /^Bearer\s+(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];

/** Asking a limiter costs a tenth of a look-up, so it hears of one request in `oneIn`, picked at random. */
type Bucket = [limiter: RateLimit, key: string, oneIn?: number];

const visitor = (request: Request, env: Env): Bucket => [env.RATE_PERSON, `network ${networkOf(request)}`];

/** What a page fetches by itself is counted apart, so that it cannot use up what a person needs. */
const UNASKED = {
  pictures: /^\/(returns|console)\/claims\/[^/]+\/photos\/[^/]+$|\.(css|jpg|png|svg|webp)$/,
  chat: /^\/chat(\/|$)/,
  imports: /^\/console\/import\/orders$/,
};

function bucketFor(request: Request, env: Env, path: string): Bucket {
  const bearer = bearerOf(request);
  if (bearer && path.startsWith("/api/v1/")) return [env.RATE_SYSTEM, hashOf(bearer)];
  // Hosts call from shared addresses, so a credential is counted and not a network. One key may serve a whole shop.
  if (bearer && path.startsWith("/mcp"))
    return [/^ac_(staff|storefront)_/.test(bearer) ? env.RATE_SYSTEM : env.RATE_PERSON, hashOf(bearer)];
  if (path.startsWith("/hooks/")) return [env.RATE_SYSTEM, `notices ${networkOf(request)}`];
  const [unasked] = Object.entries(UNASKED).find(([, paths]) => paths.test(path)) ?? [];
  if (unasked) return [env.RATE_PERSON, `${unasked} ${networkOf(request)}`];
  return path === "/oauth/register" ? [env.RATE_REGISTRATION, networkOf(request), 1] : visitor(request, env);
}

/** Keys that were last found over their limit. Every request of theirs is asked about, until one is let through. */
const over = new Set<string>();

async function overflow([limiter, key, oneIn = 10]: Bucket): Promise<Response | undefined> {
  if (!over.has(key) && Math.random() * oneIn >= 1) return undefined;
  if ((await limiter.limit({ key })).success) return void over.delete(key);
  over.add(key);
  const { code, message } = new Refusal(why.rateLimited(1));
  return Response.json({ error: { code, message } }, { status: 429, headers: { "retry-after": "60" } });
}

export async function throttled(
  request: Request,
  env: Env,
  path: string,
  serve: () => Promise<Response>,
): Promise<Response> {
  const response = (await overflow(bucketFor(request, env, path))) ?? (await serve());
  // Each guess at a credential has a count of its own, so the wrong ones are counted against their network.
  const guessed = response.status === 401 && bearerOf(request);
  return (guessed && (await overflow(visitor(request, env)))) || response;
}
