import { endedWords as words } from "../locales/console/frame.ts";
import { Sheet } from "../ui/page.tsx";
import type { WebContext } from "../web/app.tsx";
import { staffLanguage } from "../web/language.ts";
import { cameFrom, postName } from "./posts.ts";

/** Leads to signing in, and back. A post that no script has kept a draft of waits in a page, to be sent again. */
export async function askToSignIn(c: WebContext): Promise<Response> {
  const { pathname, search } = new URL(c.req.url);
  const isPost = c.req.method === "POST";
  const signIn = `/console/sign-in?${new URLSearchParams({ next: isPost ? cameFrom(c) : pathname + search })}`;
  if (!isPost || postName(c) || !c.req.header("accept")?.includes("text/html")) return c.redirect(signIn, 303);
  const { policy } = c.var.desk.book;
  const locale = staffLanguage(c) ?? policy.locale;
  return c.html(
    <Sheet shop={{ ...policy, locale }} title={words.title[locale]}>
      <p>{words.steps[locale]}</p>
      <form method="post" action={pathname + search} class="actions">
        {[...new URLSearchParams(await c.req.text())].map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <a class="button" href={signIn} target="_blank" rel="noopener">
          {words.signIn[locale]}
        </a>
        <button type="submit" class="quiet">
          {words.sendAgain[locale]}
        </button>
      </form>
    </Sheet>,
    401,
  );
}
