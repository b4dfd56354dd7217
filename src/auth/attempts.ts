import { deleteCookie, getCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import { newSecret, sign } from "../desk/secrets.ts";
import { MINUTE } from "../domain/calendar.ts";
import type { WebContext } from "../web/app.tsx";
import { cookieOptions, prefixFor } from "./cookies.ts";

/**
 * One try at signing in. Its id is in the page's address, and all else is in a cookie of its own. So tabs leave each
 * other alone, a step can be repeated in the browser that began it, and the address opens nothing in any other.
 */

const COOKIE = "aftercare_";
const HELD = /aftercare_(try_\w+)$/;
const LIFE = 30 * MINUTE;
/** More would swell every request's headers. */
const MOST_AT_ONCE = 5;

type Facts = {
  /** Where a code was sent, and in the sandbox the code itself. */
  contact?: string;
  shown?: string;
  heldUp?: boolean;
  /** Single sign-on: where it leads, and whom it turned away. */
  next?: string;
  refused?: { email?: string; verified: boolean };
};
export type Attempt = Facts & { id: string; secret: string; until: number };

const cookieKey = (c: WebContext) => sign(c.var.desk.secret, "attempt cookie");

/** Oldest first, as browsers send them. */
const heldIds = (c: WebContext) =>
  Object.entries(getCookie(c)).flatMap(([name, value]) => (value && HELD.exec(name)?.[1]) || []);

export function endAttempts(c: WebContext, ids = heldIds(c)): void {
  for (const id of ids) deleteCookie(c, COOKIE + id, { prefix: prefixFor(c), path: "/" });
}

export const keepAttempt = (c: WebContext, attempt: Attempt) =>
  setSignedCookie(c, COOKIE + attempt.id, JSON.stringify(attempt), cookieKey(c), cookieOptions(c, LIFE));

export async function beginAttempt(c: WebContext, facts: Facts = {}): Promise<Attempt> {
  const attempt = { ...facts, id: newSecret("try"), secret: newSecret("attempt"), until: c.var.desk.now() + LIFE };
  endAttempts(c, heldIds(c).slice(0, 1 - MOST_AT_ONCE));
  await keepAttempt(c, attempt);
  return attempt;
}

export async function attemptNamed(c: WebContext, id: string | undefined): Promise<Attempt | undefined> {
  const stored = id && (await getSignedCookie(c, cookieKey(c), COOKIE + id, prefixFor(c)));
  const attempt: Attempt | undefined = stored ? JSON.parse(stored) : undefined;
  return attempt && attempt.id === id && attempt.until > c.var.desk.now() ? attempt : undefined;
}

/** A page's address with these parameters put in, or with those that are undefined left out. */
export function withParameters(address: string, parameters: Record<string, string | undefined>): string {
  const url = new URL(address, "https://here.invalid");
  for (const [name, value] of Object.entries(parameters))
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  return url.pathname + url.search;
}

/** What a person is signing in for, whatever the step or the language. */
export const purposeOf = (address: string): string => withParameters(address, { attempt: undefined, lang: undefined });

export const stepOf = (address: string, { id }: Attempt): string => withParameters(purposeOf(address), { attempt: id });

/** What a proven sign-in is held under. It is good for one purpose, so a consent cannot be moved to another app. */
export const secretFor = (c: WebContext, { secret }: Attempt, address: string): string =>
  sign(c.var.desk.secret, "sign-in", secret, purposeOf(address));
