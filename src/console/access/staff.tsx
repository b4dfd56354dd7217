import type { Credential } from "../../desk/access/credentials.ts";
import { listKeys } from "../../desk/access/keys.ts";
import { allStaff, changeStaff } from "../../desk/access/staff.ts";
import { STAFF_ROLES, type StaffMember } from "../../domain/people/staff.ts";
import { Refusal } from "../../domain/refusal.ts";
import { accessWords, staffChangeWords as words } from "../../locales/console/access.ts";
import { setupWords } from "../../locales/pages.ts";
import { why } from "../../locales/refusals.ts";
import { sentences } from "../../locales/text.ts";
import { formOf, typedEmail, type WebContext } from "../../web/app.tsx";
import { Confirm } from "../confirm.tsx";
import { refusalOf, show } from "../frame.tsx";
import { backTo } from "../posts.ts";
import { useView } from "../view.ts";
import { ACCESS, Described } from "./credentials.tsx";
import { showAccess, showRefusal } from "./page.tsx";

type Role = StaffMember["role"];

/** With no `was` it adds someone, and with no `role` it removes them. */
type Change = { email: string; was?: Role; role?: Role };

const roleNamed = (name: string | undefined) => STAFF_ROLES.find((role) => role === name);

function KeysThatEnd({ email, keys }: { email: string; keys: Credential[] }) {
  const { say, member } = useView();
  const own = email === member.email;
  return (
    <>
      <p>{say(sentences(words.keysEnd(email), own ? words.askAnother : words.tickToKeep))}</p>
      <ul class="list access">
        {keys.map((key) => (
          <li>
            <Described of={key} />
            {!own && (
              <label class="check">
                <input
                  type="checkbox"
                  name={key.id}
                  value="take"
                  aria-label={`${say(accessWords.takeOver)}: ${key.name}`}
                />
                {say(accessWords.takeOver)}
              </label>
            )}
          </li>
        ))}
      </ul>
      <p class="notice after">{say(words.secretsKnown)}</p>
    </>
  );
}

async function ask(c: WebContext, { email, was, role }: Change) {
  const { say, member } = c.var.view;
  const keys = await listKeys(c.var.desk, email);
  const { question, effect, button } = words[role ?? "none"];
  return show(c, { section: "access", title: say(question(email)) }, () => (
    <Confirm
      to={`${ACCESS}/staff`}
      values={{ email, was, role: role ?? "none", keys: keys.map(({ id }) => id).join() }}
      label={button}
      cancel={ACCESS}
      danger={role !== "owner"}
    >
      {email === member.email && <p class="notice">{say(words.oneself)}</p>}
      <p>{say(effect)}</p>
      {keys.length > 0 && <KeysThatEnd {...{ email, keys }} />}
    </Confirm>
  ));
}

/** Only a new agent is added at one click. A form that names no former role can only add. */
export async function changeMember(c: WebContext) {
  const { desk, caller } = c.var;
  const form = await formOf(c);
  const [email, was, role] = [typedEmail(form.email), roleNamed(form.was), roleNamed(form.role)];
  if (!email || (!role && form.role !== "none"))
    return showAccess(c, 422, undefined, { form, errors: { email: setupWords.badEmail } });

  const done = () => backTo(c, ACCESS, words[role ?? "none"].done(email));
  const current = (await allStaff(desk)).find((member) => member.email === email)?.role;
  if (current === role) return done();
  if (current && !was) return showAccess(c, 409, undefined, { form, errors: { email: words.listedAlready } });
  if (current !== was) return showRefusal(c, new Refusal(why.stale()));
  if (!form.confirmed && (was || role === "owner")) return ask(c, { email, was, role });

  const keys = form.keys?.split(",") ?? [];
  const seen = { role: was, keys, takeOver: keys.filter((id) => form[id]) };
  const refusal = await refusalOf(changeStaff(desk, caller, email, role, seen));
  if (refusal?.code === "unseen_keys") return ask(c, { email, was, role });
  return refusal && refusal.code !== "not_found" ? showRefusal(c, refusal) : done();
}
