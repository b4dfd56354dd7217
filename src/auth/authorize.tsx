import {
  AuthorizationError,
  type AuthRequest,
  authorizationErrorRedirect,
  CimdFetchError,
} from "@cloudflare/workers-oauth-provider";
import { Hono } from "hono";
import { takesDocuments } from "../desk/access/client-documents.ts";
import { allowConnection, denyConnection } from "../desk/access/connections.ts";
import { heldSignIn } from "../desk/access/sign-ins.ts";
import { clean } from "../domain/input/plain-text.ts";
import type { Scope } from "../domain/people/caller.ts";
import { documentWords, problemWords, signInWords } from "../locales/pages.ts";
import { formOf, limitForm, problemPage, sayTo, type Web, type WebContext } from "../web/app.tsx";
import { fromThisSite } from "../web/same-site.ts";
import { attemptNamed, endAttempts, purposeOf, secretFor, stepOf } from "./attempts.ts";
import { namesDocument, whyUnfetched } from "./client-documents.ts";
import { connectedPage, consentPage } from "./consent-page.tsx";
import { showDoor } from "./door-page.tsx";
import type { Props } from "./provider.ts";
import { type SignedIn, signIn } from "./sign-in.ts";

/**
 * The provider's own consent helpers use their handle up at the first post, so the second of a double click would
 * fail. A consent is tied to the browser and the app's request by `attempts.ts` instead.
 */

/** Anyone can register a client, so a redirect with no click would lend the shop's address to a link to anywhere. */
function badRequestPage(c: WebContext, problem: string, back: string) {
  const say = sayTo(c);
  return showDoor(
    c,
    { title: problemWords.title, status: 400 },
    <>
      <p>{say(problemWords.badRequest)}</p>
      <pre>{problem}</pre>
      <div class="actions">
        <a class="button quiet" href={back}>
          {say(problemWords.backToApp(new URL(back).hostname || new URL(back).protocol))}
        </a>
      </div>
    </>,
  );
}

/** A host that names neither of our scopes is offered both. */
const scopesAskedFor = (asked: string[]): Scope[] =>
  asked.includes("read") && !asked.includes("write") ? ["read"] : ["read", "write"];

/** Each click gets a code of its own for the one connection, since the browser follows only the last. */
async function allow(
  c: WebContext,
  request: AuthRequest,
  { secret, attempt }: SignedIn,
  name: string,
  scopes: Scope[],
) {
  const id = await allowConnection(c.var.desk, secret, { name, scopes });
  if (!id) return c.redirect(stepOf(c.req.url, attempt), 303);
  const { redirectTo } = await c.env.OAUTH_PROVIDER.completeAuthorization({
    request,
    userId: id,
    metadata: {},
    scope: scopes,
    props: { connection: secret } satisfies Props,
    revokeExistingGrants: false,
  });
  return c.redirect(redirectTo);
}

/** It needs no sign-in, so it works twice, and on a page that has been open too long. */
async function deny(c: WebContext, request: AuthRequest) {
  const { desk } = c.var;
  const attempt = await attemptNamed(c, c.req.query("attempt"));
  if (attempt) {
    const secret = secretFor(c, attempt, c.req.url);
    await denyConnection(desk, secret);
    // The app was allowed earlier, and has its connection.
    if (await heldSignIn(desk, secret)) return c.redirect(stepOf(c.req.url, attempt), 303);
    endAttempts(c, [attempt.id]);
  }
  return c.redirect(authorizationErrorRedirect(request, "access_denied"));
}

export const authorize = new Hono<Web>()
  .use(fromThisSite, limitForm)
  .on(["GET", "POST"], "/", async (c) => {
    if (c.req.queries("client_id")?.some(namesDocument) && !(await takesDocuments(c.var.desk)))
      return problemPage(c, documentWords.turnedOff, 400);
    const oauth = c.env.OAUTH_PROVIDER;
    const request = await oauth.parseAuthRequest(new Request(c.req.url));
    const { decision, write } = await formOf(c);
    if (decision === "deny") return deny(c, request);

    const client = await oauth.describeConsent(request);
    const name = clean(client.clientName, 60);
    const intro = sayTo(c)(signInWords.intro(name));
    const signedIn = await signIn(c, { intro, next: purposeOf(c.req.url), staffOnly: false });
    if (signedIn instanceof Response) return signedIn;

    const scopes = scopesAskedFor(request.scope);
    if (decision === "approve") return allow(c, request, signedIn, name, write ? scopes : ["read"]);
    if (c.req.method === "POST") return c.redirect(stepOf(c.req.url, signedIn.attempt), 303);
    return signedIn.held.kind === "connection"
      ? connectedPage(c, name)
      : consentPage(c, { client, name, scopes }, signedIn);
  })
  .onError((error, c) => {
    if (error instanceof CimdFetchError)
      return problemPage(c, documentWords.withRemedy(whyUnfetched(error.metadataUrl, error.detail)), 400);
    if (!(error instanceof AuthorizationError)) throw error;
    if (error.redirectTo) return badRequestPage(c, error.description, error.redirectTo);
    return problemPage(c, problemWords.badRequest, 400, error.description);
  });
