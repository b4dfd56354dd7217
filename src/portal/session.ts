import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { cookieOptions, prefixFor } from "../auth/cookies.ts";
import { PORTAL_SESSION_LIFE, shopperAtPortal, signOutOfPortal } from "../desk/access/portal-sessions.ts";
import type { Caller } from "../domain/people/caller.ts";
import type { Web, WebContext } from "../web/app.tsx";
import { HOME, withQuery } from "./paths.ts";

/** The cookie that says which shopper a browser is. It holds a session's secret, or the link that she came by. */

const COOKIE = "aftercare_shopper";

const held = (c: WebContext) => getCookie(c, COOKIE, prefixFor(c));

export async function currentShopper(c: WebContext): Promise<Caller | undefined> {
  const secret = held(c);
  return secret ? shopperAtPortal(c.var.desk, secret) : undefined;
}

export const keepSession = (c: WebContext, secret: string) =>
  setCookie(c, COOKIE, secret, cookieOptions(c, PORTAL_SESSION_LIFE));

export async function endSession(c: WebContext): Promise<void> {
  const secret = deleteCookie(c, COOKIE, { prefix: prefixFor(c), path: "/" });
  if (secret) await signOutOfPortal(c.var.desk, secret);
}

/** Only the portal's own pages will do, so that a link cannot send her elsewhere once she has signed in. */
const isOurs = (next = ""): boolean => /^\/returns(\/[\w-]+)*(\?[\x21-\x7e]*)?$/.test(next);

export const safeNext = (next: string | undefined): string => (next && isOurs(next) ? next : HOME);

/** The address of a step in signing in, which remembers where she was going. */
export const onTheWay = (step: string, next: string | undefined, expired?: "1"): string =>
  withQuery(`${HOME}/${step}`, { expired, next: safeNext(next) === HOME ? undefined : next });

export const signInPath = (next?: string): string => onTheWay("sign-in", next);

/** Gives a page its shopper, or sends her to sign in. A post cannot be repeated for her, so she comes back to its form. */
export const asShopper: MiddlewareHandler<Web> = async (c, next) => {
  const caller = await currentShopper(c);
  if (caller) {
    c.set("caller", caller);
    return next();
  }
  const pages = [c.req.method === "POST" && c.req.header("referer"), c.req.url].flatMap(
    (url) => URL.parse(url || "") ?? [],
  );
  return c.redirect(signInPath(pages.map(({ pathname, search }) => pathname + search).find(isOurs)), 303);
};
