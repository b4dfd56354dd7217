import { type CodeRequest, sendCode } from "../desk/access/codes.ts";
import type { Credential } from "../desk/access/credentials.ts";
import { heldSignIn, holdSignIn, holdSignInByCode } from "../desk/access/sign-ins.ts";
import { Refusal } from "../domain/refusal.ts";
import { signInWords as words } from "../locales/pages.ts";
import { formOf, httpStatus, typedContact, type WebContext } from "../web/app.tsx";
import { networkOf } from "../web/throttle.ts";
import { type Attempt, attemptNamed, beginAttempt, secretFor, stepOf } from "./attempts.ts";
import { requiresOidc } from "./identity-provider.ts";
import { codePage, type Door, startPage } from "./sign-in-pages.tsx";
import { currentSession } from "./staff-session.ts";

/** Every step is at the address that began it. A post that works leads to a page, so a reload sends nothing again. */

export type SignedIn = { held: Credential; secret: string; attempt: Attempt };

const codeRequest = (c: WebContext, contact: string): CodeRequest => ({
  purpose: "sign_in",
  contact,
  from: ["codesPerAddress", networkOf(c.req.raw)],
  staffToo: !requiresOidc(c.env),
});

function troubleFrom(error: unknown) {
  if (!(error instanceof Refusal)) throw error;
  return { status: httpStatus(error), error: error.textFor("person") };
}

async function provenBy(c: WebContext, attempt: Attempt): Promise<SignedIn | undefined> {
  const secret = secretFor(c, attempt, c.req.url);
  const held = await heldSignIn(c.var.desk, secret);
  return held && { held, secret, attempt };
}

async function askForCode(c: WebContext, door: Door, typed: string) {
  try {
    const contact = typedContact(c.var.desk, typed);
    const sent = await sendCode(c.var.desk, codeRequest(c, contact));
    return c.redirect(stepOf(c.req.url, await beginAttempt(c, { contact, ...sent })), 303);
  } catch (error) {
    return startPage(c, door, { ...troubleFrom(error), contact: typed });
  }
}

async function enterCode(c: WebContext, attempt: Attempt, contact: string, code: string) {
  const secret = secretFor(c, attempt, c.req.url);
  try {
    return { held: await holdSignInByCode(c.var.desk, secret, codeRequest(c, contact), code), secret, attempt };
  } catch (error) {
    return codePage(c, attempt, troubleFrom(error));
  }
}

async function continueAsStaff(c: WebContext) {
  const session = await currentSession(c);
  if (!session) return undefined;
  const attempt = await beginAttempt(c);
  await holdSignIn(c.var.desk, secretFor(c, attempt, c.req.url), session.member.email, session.caller.id);
  return c.redirect(stepOf(c.req.url, attempt), 303);
}

/** Gives the next page to show, or the sign-in once it is proven: by a code, the console's session or single sign-on. */
export async function signIn(c: WebContext, door: Door): Promise<Response | SignedIn> {
  const posted = c.req.method === "POST";
  if (door.staffOnly && requiresOidc(c.env)) return startPage(c, door, { status: posted ? 403 : 200 });
  const id = c.req.query("attempt");
  const attempt = await attemptNamed(c, id);
  const proven = attempt && (await provenBy(c, attempt));
  if (proven) return proven;
  if (!posted) return attempt?.contact ? codePage(c, attempt) : startPage(c, door, id ? { notice: words.lapsed } : {});

  const { contact, code, continue: goOn } = await formOf(c);
  if (code !== undefined && attempt?.contact) return enterCode(c, attempt, attempt.contact, code);
  if (code === undefined && contact !== undefined) return askForCode(c, door, contact);
  return (goOn && (await continueAsStaff(c))) || startPage(c, door, { status: 400, notice: words.lapsed, contact });
}
