import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { safeNext } from "../auth/staff-session.ts";
import type { Text } from "../locales/text.ts";
import type { WebContext } from "../web/app.tsx";

/** What happens around a form's post: where the person goes next, and what becomes of what they typed. */

/**
 * Spread on a form, this has the browser keep what is typed into it until it has been sent. The parts name the record
 * and the form, and must be the same on every drawing. The browser's own memory is off, as it would bring sent text back.
 */
export const draft = (...identity: (string | number)[]) => ({
  "data-draft": identity.map(encodeURIComponent).join("/"),
  autocomplete: "off" as const,
});

/** The console page that sent this request, with its filters. */
export function cameFrom(c: WebContext, otherwise = "/console"): string {
  const from = URL.parse(c.req.header("referer") ?? "");
  const path = from?.origin === new URL(c.req.url).origin ? from.pathname + from.search : otherwise;
  return safeNext(path) === path ? path : otherwise;
}

const MESSAGE = "aftercare_message";
const MOST_MESSAGE = 300;

/** Ends a post that succeeded. The message travels in a cookie, so it is shown once, and no link can make one up. */
export function backTo(c: WebContext, path: string, message?: Text): Response {
  if (message) {
    const text = [...c.var.view.say(message).toWellFormed()].slice(0, MOST_MESSAGE).join("");
    setCookie(c, MESSAGE, text, { path: "/console", httpOnly: true, sameSite: "Lax", maxAge: 60 });
  }
  return c.redirect(path, 303);
}

export const takeMessage = (c: WebContext): string | undefined =>
  getCookie(c, MESSAGE) && deleteCookie(c, MESSAGE, { path: "/console" });
