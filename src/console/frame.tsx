import type { MiddlewareHandler } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Backlog, countBacklog } from "../desk/inbox.ts";
import { failingProviders } from "../desk/providers/failing.ts";
import type { Permission } from "../domain/people/permissions.ts";
import { Refusal } from "../domain/refusal.ts";
import { draftWords, NAV, frameWords as words } from "../locales/console/frame.ts";
import { why } from "../locales/refusals.ts";
import { Page } from "../ui/page.tsx";
import type { Web, WebContext } from "../web/app.tsx";
import { ProviderNotices } from "./connections/notices.tsx";
import { Icon } from "./icons.tsx";
import { Menu, type Section } from "./menu.tsx";
import { PostButton } from "./parts.tsx";
import { cameFrom, postName, takeMessage } from "./posts.ts";
import { useView, ViewContext } from "./view.ts";

export const needs =
  (permission: Permission): MiddlewareHandler<Web> =>
  (c, next) => {
    if (!c.var.view.can(permission)) throw new Refusal(why.ownerOnly());
    return next();
  };

/** Runs an action, and hands back its refusal for the form to show. */
export const refusalOf = (action: Promise<unknown>): Promise<Refusal | undefined> =>
  action.then(
    () => undefined,
    (error) => (error instanceof Refusal ? error : Promise.reject(error)),
  );

export function PauseSwitch({ paused }: { paused: boolean }) {
  const { say, can } = useView();
  return (
    <div class={paused ? "notice row" : "card row"}>
      <p>{say(paused ? words.paused : words.running)}</p>
      <div class="end">
        {(!paused || can("resume_refunds")) && (
          <PostButton
            to={`/console/policy/${paused ? "resume" : "pause"}`}
            label={paused ? words.resume : words.pause}
            look="quiet"
          />
        )}
      </div>
    </div>
  );
}

/** What `ui/scripts/console/drafts/` needs to know. */
function forScripts(c: WebContext): string {
  const { member, say } = c.var.view;
  return JSON.stringify({
    person: member.email,
    words: Object.fromEntries(Object.entries(draftWords).map(([name, text]) => [name, say(text)])),
    answers: postName(c),
    address: c.req.method === "POST" ? cameFrom(c) : undefined,
  });
}

type Heading = {
  section?: Section;
  title?: string;
  status?: ContentfulStatusCode;
  /** Buttons and links at the end of the title's bar. */
  actions?: Child;
};

/** Draws a page inside the console's frame. */
export async function show(c: WebContext, page: Heading, content: (backlog: Backlog) => Child) {
  const { desk, view } = c.var;
  const { section, title, status, actions } = page;
  const [backlog, failing] = await Promise.all([countBacklog(desk), failingProviders(desk)]);
  const heading = title ?? view.say(NAV[section ?? "inbox"]);
  const message = takeMessage(c);
  const query = c.req.path === "/console/search" ? c.req.query("q") : undefined;
  c.set("surface", "console");
  return c.html(
    <ViewContext.Provider value={view}>
      <Page shop={{ ...view.policy, locale: view.locale }} title={heading} stylesheet="console.css" script="console.js">
        <div class="shell">
          <Menu section={section} backlog={backlog} sandbox={desk.sandbox} query={query} />
          <main class="work" id="work" data-frame={forScripts(c)}>
            <div class="title-bar">
              <h1>{heading}</h1>
              {actions && <div class="row">{actions}</div>}
            </div>
            <div class="content">
              {backlog.paused > 0 && <PauseSwitch paused />}
              <ProviderNotices providers={desk.providers} failing={failing} />
              {message && (
                <p class="notice good toast" role="status">
                  <Icon name="check" />
                  {message}
                </p>
              )}
              {content(backlog)}
            </div>
          </main>
        </div>
      </Page>
    </ViewContext.Provider>,
    status,
  );
}
