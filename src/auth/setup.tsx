import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { ROOT } from "../desk/access/credentials.ts";
import { forgive, type Hit, limitRate } from "../desk/access/rate-limits.ts";
import { allStaff, changeStaff } from "../desk/access/staff.ts";
import { type Desk, providerProblems } from "../desk/desk.ts";
import { sameSecret } from "../desk/secrets.ts";
import { setupWords as words } from "../locales/pages.ts";
import type { Text } from "../locales/text.ts";
import { Field } from "../ui/fields.tsx";
import { formOf, limitForm, sayTo, typedEmail, type Web, type WebContext } from "../web/app.tsx";
import { fromThisSite } from "../web/same-site.ts";
import { networkOf } from "../web/throttle.ts";
import { showDoor } from "./door-page.tsx";
import { safeNext, setupPath, startSession } from "./staff-session.ts";

/** From a bare deployment to a shop with an owner. */

type Typed = {
  email?: string;
  errors?: { email?: Text; admin_key?: Text };
  /** An address that is not an owner's, which a tick would make one. */
  newOwner?: string;
};

const ownersOf = async (desk: Desk) =>
  (await allStaff(desk)).flatMap(({ email, role }) => (role === "owner" ? email : []));

async function keyPage(c: WebContext, status?: ContentfulStatusCode, { email, errors, newOwner }: Typed = {}) {
  const say = sayTo(c);
  const isFirst = (await ownersOf(c.var.desk)).length === 0;
  return showDoor(
    c,
    { title: isFirst ? words.title : words.keyTitle, status },
    <>
      <p>{say(isFirst ? words.intro : words.keyIntro)}</p>
      <form method="post" action={setupPath(safeNext(c.req.query("next")))}>
        <Field
          name="email"
          type="email"
          label={say(words.email)}
          hint={isFirst ? say(words.emailHint) : undefined}
          value={email}
          error={errors?.email && say(errors.email)}
          autocomplete="email"
          required
        />
        {newOwner && (
          <fieldset>
            <label class="check">
              <input type="checkbox" name="new_owner" value={newOwner} />
              {say(words.makeOwner(newOwner))}
            </label>
          </fieldset>
        )}
        <Field
          name="admin_key"
          type="password"
          label={say(words.adminKey)}
          hint={newOwner && say(words.keyAgain)}
          error={errors?.admin_key && say(errors.admin_key)}
          autocomplete="off"
          required
        />
        <div class="actions">
          <button type="submit">{say(words.save)}</button>
        </div>
      </form>
    </>,
  );
}

export const setup = new Hono<Web>()
  .get("/", async (c) => {
    const { desk } = c.var;
    const say = sayTo(c);
    const hasOwner = (await ownersOf(desk)).length > 0;
    return showDoor(
      c,
      { title: hasOwner ? words.ready : words.unfinished },
      <>
        {providerProblems(desk).map((problem) => (
          <p class="notice bad">{problem}</p>
        ))}
        <p>{say(hasOwner ? words.connect : words.noOwner)}</p>
        {hasOwner ? (
          <>
            <pre>{new URL("/mcp", c.req.url).href}</pre>
            <a href="/console">{say(words.openConsole)}</a>
          </>
        ) : (
          <a class="button" href="/setup">
            {say(words.title)}
          </a>
        )}
      </>,
    );
  })
  .get("/setup", (c) => keyPage(c))
  .post("/setup", fromThisSite, limitForm, async (c) => {
    const { desk } = c.var;
    const form = await formOf(c);
    const hit: Hit = ["adminKeyTries", networkOf(c.req.raw)];
    await limitRate(desk, hit);
    if (!sameSecret(form.admin_key?.trim() ?? "", desk.secret))
      return keyPage(c, 403, { email: form.email, errors: { admin_key: words.wrongKey } });
    await forgive(desk, hit);
    const email = typedEmail(form.email);
    if (!email) return keyPage(c, 422, { email: form.email, errors: { email: words.badEmail } });
    const owners = await ownersOf(desk);
    if (owners.length > 0 && !owners.includes(email) && form.new_owner !== email)
      return keyPage(c, 409, { email, newOwner: email, errors: { email: words.notAnOwner(email, owners) } });
    await changeStaff(desk, ROOT, email, "owner");
    await startSession(c, email);
    return c.redirect(safeNext(c.req.query("next") ?? (owners.length === 0 ? "/console/start" : undefined)), 303);
  });
