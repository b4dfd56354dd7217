import { DAY } from "../../domain/calendar.ts";
import { actorOf, type Caller, type Scope } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import {
  becomeConnection,
  findCredential,
  listCredentials,
  loadCredential,
  noteConsent,
  removeCredential,
  removeSignIn,
} from "../../store/access/credentials.ts";
import { batch } from "../../store/sql.ts";
import { audited, rememberOrigin } from "../audit-trail.ts";
import type { Desk } from "../desk.ts";
import { pageOf, readCursor } from "../paging.ts";
import { hashOf } from "../secrets.ts";
import { write } from "../write.ts";
import { holderOf } from "./credentials.ts";
import { SIGN_IN_LIFE } from "./sign-ins.ts";

/**
 * An assistant's OAuth connection. One row is first a sign-in, then a consent, and a connection only once the host
 * collects its token. So a sign-in makes one at most, and none is listed that no host has.
 */

export const CONNECTION_LIFE = 30 * DAY;

/** Gives the id that the connection will have, or nothing if the sign-in has ended or is a connection already. */
export function allowConnection(desk: Desk, secret: string, allowed: { name: string; scopes: Scope[] }) {
  const now = desk.now();
  return noteConsent(desk.db, hashOf(secret), { ...allowed, expires_at: now + SIGN_IN_LIFE }, now);
}

export const denyConnection = (desk: Desk, secret: string) => batch(desk.db, [removeSignIn(hashOf(secret))]);

/** The host has come for its token. */
export const completeConnection = (desk: Desk, secret: string) =>
  write(
    desk,
    () => findCredential(desk.db, hashOf(secret), desk.now()),
    (consent) => {
      if (consent?.kind !== "consent") return { result: undefined };
      const { id, scopes } = consent;
      const actor = actorOf(holderOf(consent));
      return {
        result: undefined,
        events: [{ subject: `credential:${id}`, version: 1, type: "connection.create", actor, data: { scopes } }],
        statements: [becomeConnection(id, desk.now(), desk.now() + CONNECTION_LIFE), ...rememberOrigin(desk)],
      };
    },
  );

/** An agent may disconnect her own assistant, and no other. */
export async function disconnect(desk: Desk, caller: Caller, id: string): Promise<void> {
  const found = await loadCredential(desk.db, id);
  if (found?.kind !== "connection") throw new Refusal(why.notFound(`connection ${id}`));
  if (!can(caller, "manage_access") && !(caller.person && found.person === caller.person))
    throw new Refusal(why.ownerOnly());
  await audited(
    desk,
    caller,
    { subject: `credential:${id}`, type: "connection.revoke", data: {} },
    removeCredential(id),
  );
}

/** Newest first. */
export async function listConnections(desk: Desk, size: number, cursor?: string) {
  const found = await listCredentials(desk.db, "connection", desk.now(), size + 1, readCursor(cursor));
  return pageOf(found, size, ({ created_at, id }) => `${created_at}_${id}`);
}
