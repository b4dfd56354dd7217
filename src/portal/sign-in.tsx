import { Hono } from "hono";
import { CodeForm, ContactForm } from "../auth/code-forms.tsx";
import { type CodeRequest, type SentCode, sendCode } from "../desk/access/codes.ts";
import { signInByCode } from "../desk/access/portal-sessions.ts";
import { Refusal } from "../domain/refusal.ts";
import { signInWords } from "../locales/pages.ts";
import { noContactWords, doorWords as words } from "../locales/portal/doors.ts";
import { formOf, httpStatus, limitForm, typedContact, type Web, type WebContext } from "../web/app.tsx";
import { networkOf } from "../web/throttle.ts";
import { show } from "./frame.tsx";
import { Card, Notice, RowLink } from "./parts.tsx";
import { NO_CONTACT, SIGN_OUT } from "./paths.ts";
import { currentShopper, endSession, onTheWay, safeNext, signInPath } from "./session.ts";
import { beginSignIn, finishSignIn, signInBegun } from "./sign-in-state.ts";

/** Signing in by a one-time code. A post that works leads to a page of its own, so a reload sends nothing again. */

const nextOf = (c: WebContext) => c.req.query("next");

const requestFor = (c: WebContext, typed: string): CodeRequest => ({
  purpose: "portal",
  contact: typedContact(c.var.desk, typed),
  from: ["codesPerAddress", networkOf(c.req.raw)],
});

function complaint(c: WebContext, error: unknown) {
  if (error === undefined) return {};
  if (!(error instanceof Refusal)) throw error;
  return { status: httpStatus(error), error: c.var.visit.say(error.toShopper) };
}

function contactPage(c: WebContext, contact?: string, problem?: unknown) {
  const { say } = c.var.visit;
  const { status, error } = complaint(c, problem);
  const action = signInPath(nextOf(c));
  return show(
    c,
    { title: say(words.title), lead: say(words.lead), status },
    <>
      {c.req.query("expired") && <Notice>{say(words.linkExpired)}</Notice>}
      <Card>
        <ContactForm {...{ say, action, contact, error }} label={signInWords.contact} hint={words.contactHint} />
      </Card>
      <Card>
        <RowLink href={NO_CONTACT}>
          <b>{say(noContactWords.offer)}</b>
          <span class="soft">{say(noContactWords.offerHint)}</span>
        </RowLink>
      </Card>
    </>,
  );
}

function codePage(c: WebContext, { contact, shown, heldUp }: SentCode & { contact?: string }, problem?: unknown) {
  const { say } = c.var.visit;
  const { status, error } = complaint(c, problem);
  const again = signInPath(nextOf(c));
  return show(
    c,
    { title: say(signInWords.codeTitle), back: { href: again, label: say(words.anotherContact) }, status },
    <Card>
      <CodeForm {...{ say, contact, error, shown, heldUp }} action={onTheWay("code", nextOf(c))} />
      <form method="post" action={again} class="actions">
        <button type="submit" name="contact" value={contact} class="quiet">
          {say(words.newCode)}
        </button>
      </form>
    </Card>,
  );
}

/** She has come Back to a form that she has finished with, or left it open too long. */
async function moveOn(c: WebContext) {
  const caller = await currentShopper(c);
  return c.redirect(caller && !caller.only_order ? safeNext(nextOf(c)) : signInPath(nextOf(c)), 303);
}

export const signIn = new Hono<Web>()
  .get("/returns/sign-in", (c) => contactPage(c))
  .post("/returns/sign-in", limitForm, async (c) => {
    const { contact: typed = "" } = await formOf(c);
    try {
      const request = requestFor(c, typed);
      beginSignIn(c, { contact: request.contact, ...(await sendCode(c.var.desk, request)) });
      return c.redirect(onTheWay("code", nextOf(c)), 303);
    } catch (error) {
      return contactPage(c, typed, error);
    }
  })
  .get("/returns/code", (c) => {
    const begun = signInBegun(c);
    return begun?.contact ? codePage(c, begun) : moveOn(c);
  })
  .post("/returns/code", limitForm, async (c) => {
    const begun = signInBegun(c);
    if (!begun?.contact) return moveOn(c);
    // The form's own contact comes first: she may have asked for another code in another tab.
    const { code = "", contact = begun.contact } = await formOf(c);
    try {
      finishSignIn(c, await signInByCode(c.var.desk, begun.visit, requestFor(c, contact), code));
      return c.redirect(safeNext(nextOf(c)), 303);
    } catch (error) {
      return codePage(c, contact === begun.contact ? begun : { contact }, error);
    }
  })
  .post(SIGN_OUT, async (c) => {
    await endSession(c);
    return c.redirect(signInPath(), 303);
  });
