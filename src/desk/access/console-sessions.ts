import { HOUR } from "../../domain/calendar.ts";
import { actorOf, type Caller, SCOPES } from "../../domain/people/caller.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import {
  addCredential,
  type Credential,
  findCredential,
  removeSignIns,
  takeCredential,
} from "../../store/access/credentials.ts";
import { findStaff } from "../../store/access/staff.ts";
import { readVersion } from "../../store/audit-trail.ts";
import { batch } from "../../store/sql.ts";
import { rememberOrigin } from "../audit-trail.ts";
import type { Desk } from "../desk.ts";
import { hashOf, newSecret, sign } from "../secrets.ts";
import { write } from "../write.ts";

/** A member of staff's time at the console. Its secret is a kind of credential that nothing else accepts. */

export const CONSOLE_SESSION_LIFE = 12 * HOUR;

const asPerson = ({ id, name, scopes }: Credential, { email, role }: StaffMember): Caller => ({
  id,
  name,
  scopes,
  person: email,
  kind: role,
});

/** Gives the session's secret, or nothing if that address is not staff. One `proof` makes one session. */
export async function signInToConsole(desk: Desk, email: string, proof = newSecret("proof")) {
  const member = await findStaff(desk.db, email);
  if (!member) return undefined;
  const secret = `ac_console_${sign(desk.secret, "console session", proof)}`;
  const created_at = desk.now();
  const session: Credential = {
    id: `web_${sign(desk.secret, "console session id", proof).slice(0, 14)}`,
    kind: "console",
    role: "admin",
    name: "console",
    person: email,
    scopes: [...SCOPES],
    created_at,
    expires_at: created_at + CONSOLE_SESSION_LIFE,
  };
  const subject = `credential:${session.id}`;
  const made = {
    events: [{ subject, version: 1, type: "console.sign_in", actor: actorOf(asPerson(session, member)), data: {} }],
    statements: [addCredential(session, hashOf(secret)), ...rememberOrigin(desk)],
  };
  return write(
    desk,
    () => readVersion(desk.db, subject),
    (version) => ({ result: secret, ...(version === 0 && made) }),
  );
}

export async function personAtConsole(
  desk: Desk,
  secret: string,
): Promise<{ caller: Caller; member: StaffMember } | undefined> {
  const session = await findCredential(desk.db, hashOf(secret), desk.now());
  if (session?.kind !== "console" || !session.person) return undefined;
  const member = await findStaff(desk.db, session.person);
  return member && { caller: asPerson(session, member), member };
}

/** The consent pages that this person has open end too. */
export async function signOutOfConsole(desk: Desk, secret: string): Promise<void> {
  const session = await takeCredential(desk.db, "console", hashOf(secret), desk.now());
  if (session?.person) await batch(desk.db, [removeSignIns(session.person)]);
}
