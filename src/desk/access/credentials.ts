import { MINUTE } from "../../domain/calendar.ts";
import { type Caller, SCOPES } from "../../domain/people/caller.ts";
import type { Shopper } from "../../domain/people/contact.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import {
  addCredential,
  type Credential,
  type CredentialKind,
  findCredential,
  loadCredential,
  markUsed,
} from "../../store/access/credentials.ts";
import { batch } from "../../store/sql.ts";
import { take } from "../ahead.ts";
import type { Desk } from "../desk.ts";
import { hashOf, newId, newSecret, sameSecret } from "../secrets.ts";

export type { Credential };

export const ROOT: Caller = { id: "ADMIN_KEY", name: "ADMIN_KEY", kind: "program", scopes: [...SCOPES] };

const HOLDERS = { admin: "program", staff: "assistant", storefront: "bot" } as const;

/** Whoever holds a key, a token or a connection. A console session's caller is its member of staff. */
export const holderOf = ({ id, name, scopes, person, ...held }: Credential): Caller => ({
  id,
  name,
  scopes,
  person,
  ...(held.role === "shopper" ? { kind: "shopper", shopper: held.shopper } : { kind: HOLDERS[held.role] }),
});

/** The caller behind a secret, if it is a live credential of one of these kinds. */
export async function callerFor(
  desk: Pick<Desk, "db" | "now">,
  secret: string,
  ...kinds: Exclude<CredentialKind, "console">[]
): Promise<Caller | undefined> {
  const found = await findCredential(desk.db, hashOf(secret), desk.now());
  return found && kinds.some((kind) => kind === found.kind) ? holderOf(found) : undefined;
}

/** The same, for one that may call the tools. A key's or a connection's first call is noted, after the reply. */
export async function assistantFor(
  desk: Pick<Desk, "db" | "now" | "later">,
  secret: string,
  ...kinds: ("key" | "connection" | "customer_token")[]
): Promise<Caller | undefined> {
  const found = await findCredential(desk.db, hashOf(secret), desk.now());
  if (!found || !kinds.some((kind) => kind === found.kind)) return undefined;
  const caller = holderOf(found);
  if (!can(caller, "use_tools")) return undefined;
  if (!found.used_at && found.kind !== "customer_token") desk.later(batch(desk.db, [markUsed(found.id, desk.now())]));
  return caller;
}

export async function keyOrConnection(desk: Desk, id: string): Promise<Credential | undefined> {
  const found = await loadCredential(desk.db, id);
  return found?.kind === "key" || found?.kind === "connection" ? found : undefined;
}

export async function adminFor(desk: Desk, secret: string): Promise<Caller | undefined> {
  if (sameSecret(secret, desk.secret)) return ROOT;
  const caller = await callerFor(desk, secret, "key");
  return caller && can(caller, "use_api") ? caller : undefined;
}

const CUSTOMER_TOKEN_LIFE = 30 * MINUTE;

type Issued = Pick<Credential, "kind" | "name"> & { secret: string };

/** Credentials for a shopper, which end with their issuer. Gives the time at which they expire. */
async function issue(desk: Desk, issuer: Caller, shopper: Shopper, ...issued: Issued[]): Promise<string> {
  const created_at = desk.now();
  const expires_at = created_at + CUSTOMER_TOKEN_LIFE;
  const issued_by = issuer.id === ROOT.id ? undefined : issuer.id;
  const shared = { role: "shopper", shopper, scopes: issuer.scopes, issued_by, created_at, expires_at } as const;
  await batch(
    desk.db,
    issued.map(({ secret, ...own }) => addCredential({ ...shared, ...own, id: newId("cst") }, hashOf(secret))),
  );
  return new Date(expires_at).toISOString();
}

const newToken = ({ name }: Caller): Issued => ({ kind: "customer_token", name, secret: newSecret("ac_customer") });

export async function issueCustomerToken(desk: Desk, issuer: Caller, shopper: Shopper) {
  const token = newToken(issuer);
  return { token: token.secret, expires_at: await issue(desk, issuer, shopper, token) };
}

/** The shop's word that a shopper is signed in there: a token for her assistant, and a way into the portal for her. */
export async function vouchFor(desk: Desk, issuer: Caller, shopper: Shopper) {
  const token = newToken(issuer);
  const entry: Issued = { kind: "portal_entry", name: "portal", secret: newSecret("ac_entry") };
  return {
    token: token.secret,
    expires_at: await issue(desk, issuer, shopper, token, entry),
    portal_url: `${desk.origin}/returns/enter/${entry.secret}`,
  };
}

/** A storefront bot acts as whichever shopper's token it passes, with no more rights than its own key has. */
export async function actingFor(desk: Desk, bot: Caller, token: string | undefined): Promise<Caller> {
  const early = take(desk, "shopper");
  const holder = (secret: string) =>
    early?.asked === secret ? early.found : callerFor(desk, secret, "customer_token");
  const shopper = token ? await holder(token) : undefined;
  if (!shopper?.shopper) throw new Refusal(can(bot, "write") ? why.verificationRequired() : why.tokenRequired());
  return {
    ...bot,
    kind: "shopper",
    shopper: shopper.shopper,
    scopes: bot.scopes.filter((scope) => shopper.scopes.includes(scope)),
  };
}
