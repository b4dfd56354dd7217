import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { safeNext } from "../auth/staff-session.ts";
import { DAY } from "../domain/calendar.ts";
import type { Text } from "../locales/text.ts";
import type { Web, WebContext } from "../web/app.tsx";

/** What happens around a form's post: where the person goes next, and what becomes of what they typed. */

type Identity = (string | number)[];

const nameOf = (identity: Identity) => identity.map(encodeURIComponent).join("/");

/**
 * Spread on a form, this has the browser keep what is typed into it until it has been sent. The parts name the record
 * and the form, and must be the same on every drawing. The browser's own memory is off: it would bring sent text back.
 */
export const draft = (...identity: Identity) => ({ "data-draft": nameOf(identity), autocomplete: "off" as const });

/** For the last of several steps: sending it also sends the drafts whose identity begins so. */
export const finishes = (...identity: Identity) => ({ "data-finishes": `${nameOf(identity)}/` });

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

const POST = "aftercare_post";

/** The name that the page's script gave this post. There is none where scripts are off. */
export const postName = (c: WebContext): string | undefined =>
  c.req.method === "POST" ? /^\w{32}$/.exec(getCookie(c, POST) ?? "")?.[0] : undefined;

/** Tells the script what became of a post, so that it drops a draft only when that has been sent. */
export const answerPosts: MiddlewareHandler<Web> = async (c, next) => {
  await next();
  if (c.req.method !== "POST") return;
  const [name, { status }] = [postName(c), c.res];
  const succeeded = status === 303 || status === 201;
  // Without a script, only a page that the browser has kept spares Back from posting again. Signing out clears them.
  if (!name && !succeeded && c.var.surface === "console") c.header("cache-control", "private, no-cache");
  if (!name) return;
  deleteCookie(c, POST, { path: "/console" });
  // After a fault, nobody knows.
  if (status === 500) return;
  const answer = status === 303 && !c.var.caller ? "ended" : succeeded ? "sent" : "kept";
  setCookie(c, `aftercare_answer_${name}`, answer, { path: "/console", sameSite: "Lax", maxAge: (7 * DAY) / 1000 });
};
