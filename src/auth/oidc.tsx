import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { heldSignIn, holdSignIn } from "../desk/access/sign-ins.ts";
import { logFault } from "../desk/faults.ts";
import { signInWords, signOnWords as words } from "../locales/pages.ts";
import type { Text } from "../locales/text.ts";
import { problemPage, sayTo, type Web, type WebContext } from "../web/app.tsx";
import {
  type Attempt,
  attemptNamed,
  beginAttempt,
  keepAttempt,
  secretFor,
  stepOf,
  withParameters,
} from "./attempts.ts";
import { showDoor } from "./door-page.tsx";
import { missingSettings, signOnUrl, wasDeclined, whoSignedOn } from "./identity-provider.ts";
import { safeNext, startSession } from "./staff-session.ts";

/** Staff sign-in through the shop's OpenID Connect provider. It proves an email; only the staff list lets it in. */

const isForAssistant = (next: string) => next.startsWith("/authorize");

type Stop = { cause: Text; status: ContentfulStatusCode; fault?: string };

/** Every way on from here still leads to `next`. */
function stoppedPage(c: WebContext, next: string, { cause, status, fault }: Stop) {
  const say = sayTo(c);
  const ways = [
    { label: words.tryAgain, href: withParameters("/oidc", { next }) },
    { label: signInWords.anotherAccount, href: withParameters("/oidc", { next, another: "1" }) },
  ];
  // An account that was turned away would only be turned away again.
  if (status === 403) ways.reverse();
  return showDoor(
    c,
    { title: words.stopped, status },
    <>
      <p>{say(cause)}</p>
      {fault && <pre>{fault}</pre>}
      {ways.map(({ label, href }, index) => (
        <div class="actions">
          <a class={index ? "button quiet" : "button"} href={href}>
            {say(label)}
          </a>
        </div>
      ))}
      <p class="soft after">
        <a href={isForAssistant(next) ? next : withParameters("/console/sign-in", { next })}>{say(words.otherWays)}</a>
      </p>
    </>,
  );
}

const stopFor = (error: unknown): Stop =>
  wasDeclined(error)
    ? { cause: words.declined, status: 200 }
    : { cause: words.failed, status: 400, fault: logFault(error, "oidc") };

function refusalOf({ email, verified }: NonNullable<Attempt["refused"]>): Stop {
  if (!email) return { cause: words.noEmail, status: 403 };
  return { cause: (verified ? signInWords.notStaff : words.unverified)(email), status: 403 };
}

/** The member of staff, or why not. The provider's code works once, so a reload is given the first answer again. */
async function outcomeOf(c: WebContext, attempt: Attempt, secret: string): Promise<string | Stop> {
  const { desk } = c.var;
  const proven = async () => (await heldSignIn(desk, secret))?.person;
  const earlier = (await proven()) ?? (attempt.refused && refusalOf(attempt.refused));
  if (earlier) return earlier;
  try {
    const who = await whoSignedOn(c, attempt);
    if (who.email && who.verified && (await holdSignIn(desk, secret, who.email))) return who.email;
    await keepAttempt(c, { ...attempt, refused: who });
    return refusalOf(who);
  } catch (error) {
    return (await proven()) ?? stopFor(error);
  }
}

export const oidc = new Hono<Web>()
  .use(async (c, next) => {
    const missing = missingSettings(c.env);
    return missing.length ? problemPage(c, words.unset, 503, missing.join("\n")) : next();
  })
  .get("/", async (c) => {
    const next = safeNext(c.req.query("next"));
    return signOnUrl(c, await beginAttempt(c, { next }), !!c.req.query("another")).then(
      (url) => c.redirect(url),
      (error) => stoppedPage(c, next, stopFor(error)),
    );
  })
  .get("/callback", async (c) => {
    const attempt = await attemptNamed(c, c.req.query("state"));
    if (!attempt?.next) return stoppedPage(c, "/console", { cause: signInWords.lapsed, status: 400 });
    const { next } = attempt;
    const secret = secretFor(c, attempt, next);
    const outcome = await outcomeOf(c, attempt, secret);
    if (typeof outcome !== "string") return stoppedPage(c, next, outcome);
    await startSession(c, outcome, secret);
    return c.redirect(isForAssistant(next) ? stepOf(next, attempt) : next);
  });
