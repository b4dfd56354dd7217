import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import {
  CONSOLE_SESSION_LIFE,
  personAtConsole,
  signInToConsole,
  signOutOfConsole,
} from "../desk/access/console-sessions.ts";
import type { WebContext } from "../web/app.tsx";
import { endAttempts, withParameters } from "./attempts.ts";
import { cookieOptions, prefixFor } from "./cookies.ts";

/** The cookie that keeps a member of staff's browser signed in. */

const COOKIE = "aftercare_staff";

/** False, if that address is not staff. */
export async function startSession(c: WebContext, email: string, proof?: string): Promise<boolean> {
  const secret = await signInToConsole(c.var.desk, email, proof);
  if (secret) setCookie(c, COOKIE, secret, cookieOptions(c, CONSOLE_SESSION_LIFE));
  return !!secret;
}

export async function currentSession(c: WebContext) {
  const secret = getCookie(c, COOKIE, prefixFor(c));
  return secret ? personAtConsole(c.var.desk, secret) : undefined;
}

export async function endSession(c: WebContext): Promise<void> {
  endAttempts(c);
  const secret = deleteCookie(c, COOKIE, { prefix: prefixFor(c), path: "/" });
  if (secret) await signOutOfConsole(c.var.desk, secret);
}

/** Where to go after signing in. Only our own pages will do, so that a link cannot send staff elsewhere. */
export const safeNext = (next: string | undefined): string =>
  next && /^\/(console|authorize)([/?][\x21-\x7e]*)?$/.test(next) ? next : "/console";

/** Where the admin key is asked for, on the way to `next`. */
export const setupPath = (next: string): string =>
  withParameters("/setup", { next: next === "/console" ? undefined : next });
