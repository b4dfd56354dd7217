import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { signInWords as words } from "../locales/pages.ts";
import { capitalized, type Text } from "../locales/text.ts";
import { sayTo, type WebContext } from "../web/app.tsx";
import { type Attempt, purposeOf, stepOf, withParameters } from "./attempts.ts";
import { CodeForm, ContactForm } from "./code-forms.tsx";
import { Alert, showDoor } from "./door-page.tsx";
import { offersOidc, requiresOidc } from "./identity-provider.ts";
import { currentSession, setupPath } from "./staff-session.ts";

/** `next` is where single sign-on and the admin key lead. */
export type Door = { intro: Child; next: string; staffOnly: boolean };

/** An `error` is about what was typed, and a `notice` about the page. */
type Trouble = { status?: ContentfulStatusCode; contact?: string; error?: Text; notice?: Text };

export async function startPage(c: WebContext, { intro, next, staffOnly }: Door, trouble: Trouble = {}) {
  const say = sayTo(c);
  const action = purposeOf(c.req.url);
  const signedInAs = (await currentSession(c))?.member.email;
  const staffByCode = !requiresOidc(c.env);
  const hasForm = staffByCode || !staffOnly;
  return showDoor(
    c,
    { title: words.title, status: trouble.status },
    <>
      {trouble.notice && <Alert>{say(trouble.notice)}</Alert>}
      <p>{intro}</p>
      {hasForm && (
        <ContactForm
          {...{ say, action }}
          contact={trouble.contact}
          error={trouble.error && say(capitalized(trouble.error))}
          label={staffOnly ? words.staffContact : words.contact}
          hint={staffOnly ? undefined : staffByCode ? words.contactHint : words.shopperHint}
        />
      )}
      {signedInAs && (
        <form method="post" action={action} class="actions">
          <button type="submit" name="continue" value="yes" class="quiet">
            {say(words.continueAs(signedInAs))}
          </button>
        </form>
      )}
      {offersOidc(c.env) && (
        <div class="actions">
          <a
            class={hasForm ? "button quiet" : "button"}
            href={withParameters("/oidc", { next, another: signedInAs && "1" })}
          >
            {say(signedInAs ? words.anotherStaffAccount : words.singleSignOn)}
          </a>
        </div>
      )}
      {staffOnly && (
        <p class="soft after">
          <a href={setupPath(next)}>{say(words.useAdminKey)}</a>
        </p>
      )}
    </>,
  );
}

export function codePage(c: WebContext, attempt: Attempt, { status, error }: Trouble = {}) {
  const say = sayTo(c);
  const { contact, shown, heldUp } = attempt;
  const start = purposeOf(c.req.url);
  return showDoor(
    c,
    { title: words.codeTitle, status },
    <>
      <CodeForm
        {...{ say, contact, shown, heldUp }}
        action={stepOf(start, attempt)}
        error={error && say(capitalized(error))}
      />
      <form method="post" action={start} class="actions">
        <button type="submit" name="contact" value={contact} class="quiet">
          {say(words.newCode)}
        </button>
      </form>
      <p class="soft after">
        <a href={start}>{say(words.anotherAccount)}</a>
      </p>
    </>,
  );
}
