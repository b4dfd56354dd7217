import { safeNext } from "../../auth/staff-session.ts";
import { disconnect } from "../../desk/access/connections.ts";
import { type Credential, keyOrConnection } from "../../desk/access/credentials.ts";
import { createKey, revokeKey, takeOverKey } from "../../desk/access/keys.ts";
import { newId, sign } from "../../desk/secrets.ts";
import { label } from "../../domain/input/fields.ts";
import { KEY_ROLES, SCOPES } from "../../domain/people/caller.ts";
import { Refusal } from "../../domain/refusal.ts";
import { credentialChangeWords, accessWords as words } from "../../locales/console/access.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { why } from "../../locales/refusals.ts";
import { formOf, type WebContext } from "../../web/app.tsx";
import { Confirm } from "../confirm.tsx";
import { refusalOf, show } from "../frame.tsx";
import { Copyable, Notice } from "../parts.tsx";
import { backTo, cameFrom } from "../posts.ts";
import { ACCESS, Described, mayRevoke } from "./credentials.tsx";
import { showAccess, showRefusal } from "./page.tsx";

const MOST_NAME = 60;

export async function makeKey(c: WebContext) {
  const { desk, caller, view } = c.var;
  const form = await formOf(c);
  const { data: name } = label(MOST_NAME).safeParse(form.name);
  if (!name)
    return showAccess(c, 422, undefined, {
      form,
      errors: { name: form.name?.trim() ? frameWords.tooLong(MOST_NAME) : frameWords.required },
    });
  const wanted = {
    name,
    role: KEY_ROLES.find((it) => it === form.role) ?? "storefront",
    scopes: SCOPES.filter((it) => it === "read" || form.rights === "write"),
  };
  const id = `key_${sign(desk.secret, "key form", form.once ?? newId("form")).slice(0, 14)}`;
  const made = createKey(desk, caller, wanted, id);
  const refusal = await refusalOf(made);
  if (refusal?.code === "stale") return showAccess(c, 409, <Notice tone="bad">{view.say(words.madeAlready)}</Notice>);
  if (refusal) return showRefusal(c, refusal);
  return showAccess(c, 201, [
    <Notice tone="good">{view.say(words.shownOnce)}</Notice>,
    <Copyable text={(await made).key} />,
  ]);
}

const DEEDS = { revoke: revokeKey, disconnect, takeOver: takeOverKey };

/** Says what would be done to a key or a connection, and does it at the second post. */
async function askThenDo(c: WebContext, deedFor: (found: Credential) => keyof typeof DEEDS) {
  const { desk, caller, view } = c.var;
  const { id = "", confirmed, back = cameFrom(c, ACCESS) } = await formOf(c);
  const found = await keyOrConnection(desk, id);
  const gone = () => backTo(c, safeNext(back), words.goneAlready);
  if (!found) return gone();
  if (!mayRevoke(view, found)) throw new Refusal(why.ownerOnly());
  const deed = deedFor(found);
  const { question, effect, button, done } = credentialChangeWords[deed];
  if (!confirmed)
    return show(c, { section: "access", title: view.say(question(found.name)) }, () => (
      <Confirm
        to={c.req.path}
        values={{ id, back }}
        label={button}
        cancel={safeNext(back)}
        danger={deed !== "takeOver"}
      >
        <Described of={found} />
        <p class="after">{view.say(effect)}</p>
      </Confirm>
    ));
  const refusal = await refusalOf(DEEDS[deed](desk, caller, id));
  if (refusal) return refusal.code === "not_found" ? gone() : showRefusal(c, refusal);
  return backTo(c, safeNext(back), done(found.name));
}

export const revoke = (c: WebContext) => askThenDo(c, ({ kind }) => (kind === "key" ? "revoke" : "disconnect"));

export const takeOver = (c: WebContext) => askThenDo(c, () => "takeOver");
