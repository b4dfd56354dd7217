import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { cookieOptions, prefixFor } from "../auth/cookies.ts";
import type { SentCode } from "../desk/access/codes.ts";
import { newSecret } from "../desk/secrets.ts";
import { HOUR } from "../domain/calendar.ts";
import type { WebContext } from "../web/app.tsx";
import { keepSession } from "./session.ts";

/** What a browser holds while it signs in, so that none of it is in an address. It is checked like anything typed. */

const COOKIE = "aftercare_signing_in";

/** A contact that was sent a code, and how that went; or the `entry` from a `portal_url`. */
type Begun = SentCode & { contact?: string; entry?: string };

export function beginSignIn(c: WebContext, begun: Begun): void {
  const fields = Object.entries({ ...begun, visit: newSecret("visit") }).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  setCookie(c, COOKIE, new URLSearchParams(fields).toString(), cookieOptions(c, HOUR));
}

export function signInBegun(c: WebContext): (Begun & { visit: string }) | undefined {
  const { visit, heldUp, ...begun } = Object.fromEntries(new URLSearchParams(getCookie(c, COOKIE, prefixFor(c))));
  return visit ? { ...begun, visit, heldUp: !!heldUp } : undefined;
}

export function finishSignIn(c: WebContext, secret: string): void {
  deleteCookie(c, COOKIE, { prefix: prefixFor(c), path: "/" });
  keepSession(c, secret);
}
