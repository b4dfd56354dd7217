import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { takesDocuments } from "../../desk/access/client-documents.ts";
import { listConnections } from "../../desk/access/connections.ts";
import { listKeys } from "../../desk/access/keys.ts";
import { allStaff } from "../../desk/access/staff.ts";
import { newId } from "../../desk/secrets.ts";
import { KEY_ROLES } from "../../domain/people/caller.ts";
import { STAFF_ROLES, type StaffMember } from "../../domain/people/staff.ts";
import type { Refusal } from "../../domain/refusal.ts";
import { accessWords as words } from "../../locales/console/access.ts";
import { ROLE } from "../../locales/console/names.ts";
import type { Text } from "../../locales/text.ts";
import { Field, Select } from "../../ui/fields.tsx";
import { httpStatus, type WebContext } from "../../web/app.tsx";
import { show } from "../frame.tsx";
import { Avatar } from "../icons.tsx";
import { Hidden, NextPage, Notice, PostButton } from "../parts.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";
import { ClientDocuments } from "./client-documents.tsx";
import { ACCESS, Credentials } from "./credentials.tsx";

const PAGE = 50;

type Typed = { form?: Record<string, string | undefined>; errors?: { email?: Text; name?: Text } };

function Member({ email, role, isLastOwner }: StaffMember & { isLastOwner: boolean }) {
  const { say, can, member } = useView();
  const button = (to: string, label: Text) => (
    <PostButton to={`${ACCESS}/staff`} values={{ email, was: role, role: to }} label={label} />
  );
  return (
    <li>
      <div class="holder row">
        <Avatar name={email} />
        <span>{email}</span>
        <span class="tag">{say(ROLE[role])}</span>
        {email === member.email && <span class="soft">{say(words.you)}</span>}
      </div>
      {can("manage_access") && !isLastOwner && (
        <div class="row">
          {role === "owner" ? button("agent", words.makeAgent) : button("owner", words.makeOwner)}
          {button("none", words.remove)}
        </div>
      )}
    </li>
  );
}

function NewMember({ form, errors }: Typed) {
  const { say } = useView();
  return (
    <form method="post" action={`${ACCESS}/staff`} class="inline" {...draft("access", "staff")}>
      <Field
        name="email"
        type="email"
        label={say(words.email)}
        value={form?.email}
        error={errors?.email && say(errors.email)}
        required
      />
      <Select
        name="role"
        id="staff-role"
        label={say(words.role)}
        value={form?.email ? form.role : "agent"}
        options={STAFF_ROLES.map((role) => [role, say(ROLE[role])])}
      />
      <button type="submit" class="quiet">
        {say(words.add)}
      </button>
    </form>
  );
}

function NewKey({ form, errors }: Typed) {
  const { say } = useView();
  return (
    <form method="post" action={`${ACCESS}/keys`} class="inline" {...draft("access", "key")}>
      <Hidden values={{ once: newId("form") }} />
      <Field name="name" label={say(words.name)} value={form?.name} error={errors?.name && say(errors.name)} required />
      <Select
        name="role"
        id="key-role"
        label={say(words.role)}
        value={form?.once ? form.role : "storefront"}
        options={KEY_ROLES.map((role) => [role, say(ROLE[role])])}
      />
      <Select
        name="rights"
        label={say(words.rights)}
        value={form?.rights}
        options={[
          ["write", say(words.readWrite)],
          ["read", say(words.readOnly)],
        ]}
      />
      <button type="submit" class="quiet">
        {say(words.create)}
      </button>
    </form>
  );
}

export async function showAccess(c: WebContext, status?: ContentfulStatusCode, top?: Child, typed?: Typed) {
  const { desk, view } = c.var;
  const { say, can } = view;
  const [staff, keys, connections, documents] = await Promise.all([
    allStaff(desk),
    listKeys(desk),
    listConnections(desk, PAGE, c.req.query("cursor")),
    takesDocuments(desk),
  ]);
  const owners = staff.filter(({ role }) => role === "owner");
  return show(c, { section: "access", status }, () => (
    <>
      {top}
      <section class="card">
        <h2>{say(words.staff)}</h2>
        <p class="soft">
          {say(words.staffHint)} <a href="/console/policy#agent_limit">{say(words.agentCap)}</a>
        </p>
        <ul class="list access">
          {staff.map((member) => (
            <Member {...member} isLastOwner={owners.length === 1 && member.role === "owner"} />
          ))}
        </ul>
        {can("manage_access") && <NewMember {...typed} />}
      </section>
      <section class="card">
        <h2>{say(words.keys)}</h2>
        <p class="soft">{say(words.keysHint)}</p>
        <Credentials list={keys} none={words.noKeys} />
        {can("manage_access") && <NewKey {...typed} />}
      </section>
      <section class="card">
        <h2>{say(words.connections)}</h2>
        <Credentials list={connections.rows} none={words.noConnections} />
      </section>
      <NextPage path={ACCESS} cursor={connections.next_cursor} />
      <ClientDocuments on={documents} />
    </>
  ));
}

export const showRefusal = (c: WebContext, refusal: Refusal) =>
  showAccess(c, httpStatus(refusal), <Notice tone="bad">{c.var.view.explain(refusal)}</Notice>);
