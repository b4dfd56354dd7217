import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { DAY } from "../domain/calendar.ts";
import { LOCALES, type Locale } from "../locales/text.ts";

/** A person's own language. A choice at the console and one at the portal are kept apart. */

const STAFF = "aftercare_language";
const SHOPPER = "aftercare_shopper_language";
const KEPT = { httpOnly: true, sameSite: "Lax", maxAge: (365 * DAY) / 1000 } as const;

const named = (name: string | undefined) => LOCALES.find((locale) => locale === name);
const languageOf = (tag: string) => tag.toLowerCase().split("-")[0];

const preferredBy = (c: Context) =>
  named(
    accepts(c, {
      header: "Accept-Language",
      supports: [...LOCALES],
      default: "",
      match: (asked) =>
        asked
          .filter(({ q }) => q > 0)
          .toSorted((a, b) => b.q - a.q)
          .flatMap(({ type }) => LOCALES.filter((locale) => languageOf(locale) === languageOf(type)))[0] ?? "",
    }),
  );

export const askedLanguage = (c: Context) => named(c.req.query("lang"));

export const staffLanguage = (c: Context) => named(getCookie(c, STAFF));

/** The one chosen with `?lang=`, now or before; else the browser's. */
export const shopperLanguage = (c: Context) => askedLanguage(c) ?? named(getCookie(c, SHOPPER)) ?? preferredBy(c);

/** For a page that does not know yet which of the two is reading. */
export const anyonesLanguage = (c: Context) => askedLanguage(c) ?? staffLanguage(c) ?? shopperLanguage(c);

export function chooseLanguage(c: Context, locale: Locale): void {
  // One that a browser holds for the console alone would hide this one there.
  deleteCookie(c, STAFF, { path: "/console" });
  setCookie(c, STAFF, locale, KEPT);
}

export const chooseShopperLanguage = (c: Context, locale: Locale) => setCookie(c, SHOPPER, locale, KEPT);
