import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { signInWords as words } from "../locales/pages.ts";
import type { Text } from "../locales/text.ts";
import { Page } from "../ui/page.tsx";
import { localeOf, type WebContext } from "../web/app.tsx";
import { askedLanguage, chooseLanguage } from "../web/language.ts";
import { withParameters } from "./attempts.ts";

type Heading = { title: Text; status?: ContentfulStatusCode };

/** Draws a step of signing in, in the person's own language and with a way to the other. */
export function showDoor(c: WebContext, { title, status }: Heading, content: Child) {
  const { shop_name } = c.var.desk.book.policy;
  const locale = localeOf(c);
  const other = locale === "en" ? "zh-CN" : "en";
  if (askedLanguage(c)) chooseLanguage(c, locale);
  c.set("surface", c.var.surface ?? "signIn");
  return c.html(
    <Page shop={{ shop_name, locale }} title={title[locale]} stylesheet="page.css" script="sign-in.js">
      <main class="sheet">
        <p class="brand">{shop_name}</p>
        <h1>{title[locale]}</h1>
        {content}
        <p class="soft after">
          <a href={withParameters(c.req.url, { lang: other })} lang={other} hreflang={other}>
            {words.thisLanguage[other]}
          </a>
        </p>
      </main>
    </Page>,
    status,
  );
}

export const Alert = ({ children }: { children: Child }) => (
  <p class="notice bad" role="alert">
    {children}
  </p>
);
