import type { ConsentDescription } from "@cloudflare/workers-oauth-provider";
import type { Scope } from "../domain/people/caller.ts";
import { contactOf } from "../domain/people/contact.ts";
import { signInWords, consentWords as words } from "../locales/pages.ts";
import { sayTo, type WebContext } from "../web/app.tsx";
import { purposeOf, stepOf } from "./attempts.ts";
import { showDoor } from "./door-page.tsx";
import type { SignedIn } from "./sign-in.ts";

type App = { client: ConsentDescription; name: string; scopes: Scope[] };

export function consentPage(c: WebContext, { client, name, scopes }: App, { held, attempt }: SignedIn) {
  const say = sayTo(c);
  const role = held.shopper ? "shopper" : "staff";
  const who = held.shopper ? words.asShopper(contactOf(held.shopper) ?? "") : words.asStaff(held.person ?? "");
  c.set("surface", "consent");
  return showDoor(
    c,
    { title: words.title(name) },
    <>
      <p>{say(who)}</p>
      <dl class="facts">
        <dt>{say(words.publishedBy)}</dt>
        <dd>{client.clientDomain ? <strong>{client.clientDomain}</strong> : say(words.unverified)}</dd>
        <dt>{say(words.goesTo)}</dt>
        <dd>
          <strong>{client.redirectHost}</strong>
        </dd>
      </dl>
      {client.redirectIsLoopback && <p class="notice">{say(words.localApp)}</p>}
      <form method="post" action={stepOf(c.req.url, attempt)}>
        <fieldset>
          <legend>{say(words.willBeAble)}</legend>
          {scopes.map((scope) => (
            <label class="check">
              <input type="checkbox" name={scope} value="yes" checked disabled={scope === "read"} />
              {say(words[scope][role])}
            </label>
          ))}
        </fieldset>
        <div class="actions">
          <button type="submit" name="decision" value="approve">
            {say(words.allow)}
          </button>
          <button type="submit" name="decision" value="deny" class="quiet">
            {say(words.deny)}
          </button>
        </div>
      </form>
      <p class="soft after">
        <a href={purposeOf(c.req.url)}>{say(signInWords.anotherAccount)}</a>
      </p>
    </>,
  );
}

export const connectedPage = (c: WebContext, name: string) =>
  showDoor(c, { title: words.connected(name) }, <p>{sayTo(c)(words.goBack)}</p>);
