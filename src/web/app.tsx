import type { OAuthHelpers } from "@cloudflare/workers-oauth-provider";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Desk, type Env, openDesk } from "../desk/desk.ts";
import { readContact } from "../desk/people/shoppers.ts";
import type { Caller } from "../domain/people/caller.ts";
import { normalEmail } from "../domain/people/contact.ts";
import { Refusal } from "../domain/refusal.ts";
import { problemWords } from "../locales/pages.ts";
import { why } from "../locales/refusals.ts";
import { capitalized, type Locale, type Text } from "../locales/text.ts";
import { Sheet } from "../ui/page.tsx";
import { headersFor, type Surface } from "./headers.ts";
import { anyonesLanguage } from "./language.ts";

/** What every HTTP entrance shares. */

export type Web = {
  Bindings: Env & { OAUTH_PROVIDER: OAuthHelpers };
  Variables: { desk: Desk; caller: Caller; surface?: Surface };
};
export type WebContext = Context<Web>;

export const withDesk: MiddlewareHandler<Web> = async (c, next) => {
  c.set("desk", await openDesk(c.env, c.executionCtx, c.req.url));
  await next();
};

/** A page that needs more than the plainest policy sets `surface`. Nothing is cached unless its route says so. */
export const withSafeHeaders: MiddlewareHandler<Web> = async (c, next) => {
  await next();
  const isPage = c.res.headers.get("content-type")?.startsWith("text/html");
  const headers = headersFor(isPage ? (c.var.surface ?? "page") : "data", c.var.desk?.book.policy.sites);
  const caching = c.res.headers.get("cache-control") ?? headers["cache-control"];
  for (const [name, value] of Object.entries({ ...headers, "cache-control": caching })) c.header(name, value);
};

const STATUSES: Record<string, ContentfulStatusCode> = {
  invalid_input: 422,
  invalid_code: 422,
  unauthorized: 401,
  forbidden: 403,
  too_large: 413,
  rate_limited: 429,
  internal_error: 500,
  busy: 503,
  photo_not_ready: 503,
};

/** Any other refusal is a conflict with how things stand. */
export const httpStatus = ({ code }: Refusal): ContentfulStatusCode =>
  STATUSES[code] ?? (code.endsWith("not_found") ? 404 : 409);

export const localeOf = (c: WebContext): Locale => anyonesLanguage(c) ?? c.var.desk.book.policy.locale;

/** Words in the language of whoever sent this request. */
export const sayTo = (c: WebContext) => (text: Text) => text[localeOf(c)];

export function problemPage(c: WebContext, text: Text, status: ContentfulStatusCode, detail?: string) {
  const say = sayTo(c);
  return c.html(
    <Sheet shop={{ ...c.var.desk.book.policy, locale: localeOf(c) }} title={say(problemWords.title)}>
      <p>{say(capitalized(text))}</p>
      {detail && <pre>{detail}</pre>}
    </Sheet>,
    status,
  );
}

export const limitBody = (maxSize: number): MiddlewareHandler<Web> =>
  bodyLimit({
    maxSize,
    onError() {
      throw new Refusal(why.tooLarge(maxSize));
    },
  });

export const limitForm = limitBody(16 * 1024);

/** A form's text fields, with the line ends that were typed and not those that a browser sends. */
export async function formOf(c: WebContext): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(new URLSearchParams((await c.req.text()).replaceAll("%0D%0A", "%0A")));
}

const LONGEST_CONTACT = 254;

/** One that is too long is refused, because cut short it could be somebody else's. */
export const typedEmail = (typed = ""): string | undefined =>
  typed.length > LONGEST_CONTACT ? undefined : normalEmail(typed);

export const typedContact = (desk: Desk, typed: string): string =>
  readContact(desk, typed.length > LONGEST_CONTACT ? "" : typed);
