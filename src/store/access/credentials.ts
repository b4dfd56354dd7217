import * as z from "zod";
import { storedShopper } from "../../domain/input/stored-fields.ts";
import { KEY_ROLES, SCOPES } from "../../domain/people/caller.ts";
import { docs, each, json, rows, type Statement, sql, where } from "../sql.ts";

/** Nothing here is cached, so a revocation holds from the next call. */

const common = z.object({
  id: z.string(),
  kind: z.enum(["key", "connection", "customer_token", "sign_in", "consent", "console", "portal", "portal_entry"]),
  name: z.string(),
  scopes: z.array(z.enum(SCOPES)),
  person: z.string().optional(),
  /** The owner who made a key. One that was made with `ADMIN_KEY` has none. */
  maker: z.string().optional(),
  /** The owner that a key ends with: its maker, until another takes it over. */
  keeper: z.string().optional(),
  created_at: z.int(),
  expires_at: z.int().optional(),
  /** When a key or a connection was first accepted at `/mcp`. */
  used_at: z.int().optional(),
});

const stored = z.discriminatedUnion("role", [
  common.extend({ role: z.enum(KEY_ROLES), shopper: z.undefined().optional() }),
  common.extend({
    role: z.literal("shopper"),
    shopper: storedShopper,
  }),
]);

/** `issued_by` is the credential that it ends with. It is only ever written. */
export type Credential = z.infer<typeof stored> & { issued_by?: string };
export type CredentialKind = Credential["kind"];

const CREDENTIAL = sql`json_object('id', id, 'kind', kind, 'name', name, 'role', role, 'scopes', json(scopes),
  'shopper', shopper, 'person', person, 'maker', maker, 'keeper', keeper,
  'created_at', created_at, 'expires_at', expires_at, 'used_at', used_at) AS doc`;

const read = (db: D1Database, statement: Statement): Promise<Credential[]> => docs(db, statement, stored);

const isLive = (now: number) => sql`(expires_at IS NULL OR expires_at > ${now})`;

/** Adds nothing if its issuer has ended meanwhile, since it would have ended too. Nor twice, nor unless `only` holds. */
export const addCredential = (it: Credential, hash: string, only = sql`1`): Statement => sql`
  INSERT INTO credentials (id, kind, hash, name, role, scopes, shopper, person, maker, keeper, issued_by,
    created_at, expires_at)
  SELECT ${it.id}, ${it.kind}, ${hash}, ${it.name}, ${it.role}, ${json(it.scopes)}, ${it.shopper}, ${it.person},
    ${it.maker}, ${it.keeper}, ${it.issued_by}, ${it.created_at}, ${it.expires_at}
  WHERE ${only} AND (${it.issued_by} IS NULL OR EXISTS (SELECT 1 FROM credentials WHERE id = ${it.issued_by}))
  ON CONFLICT (hash) DO NOTHING`;

export async function findCredential(db: D1Database, hash: string, now: number): Promise<Credential | undefined> {
  return (await read(db, sql`SELECT ${CREDENTIAL} FROM credentials WHERE hash = ${hash} AND ${isLive(now)}`))[0];
}

/** Finds a credential and uses it up, in one step. */
export async function takeCredential(db: D1Database, kind: CredentialKind, hash: string, now: number) {
  const taken = sql`DELETE FROM credentials WHERE hash = ${hash} AND +kind = ${kind} AND ${isLive(now)} RETURNING ${CREDENTIAL}`;
  return (await read(db, taken))[0];
}

/** Uses one up by turning it into another, which is for the same holder and ends with the same issuer. */
export const becomeCredential = (
  kind: CredentialKind,
  hash: string,
  next: { kind: CredentialKind; hash: string; expires_at: number },
  now: number,
): Statement => sql`UPDATE credentials SET kind = ${next.kind}, hash = ${next.hash}, expires_at = ${next.expires_at}
  WHERE hash = ${hash} AND +kind = ${kind} AND ${isLive(now)}`;

/** Newest first. */
export const listCredentials = (
  db: D1Database,
  kind: CredentialKind,
  now: number,
  limit: number,
  before?: { at: number; id: string },
) =>
  read(
    db,
    sql`SELECT ${CREDENTIAL} FROM credentials ${where(sql`kind = ${kind}`, isLive(now), before && sql`(created_at, id) < (${before.at}, ${before.id})`)}
      ORDER BY created_at DESC, id DESC LIMIT ${limit}`,
  );

export async function loadCredential(db: D1Database, id: string): Promise<Credential | undefined> {
  return (await read(db, sql`SELECT ${CREDENTIAL} FROM credentials WHERE id = ${id}`))[0];
}

export const markUsed = (id: string, now: number): Statement =>
  sql`UPDATE credentials SET used_at = ${now} WHERE id = ${id} AND used_at IS NULL`;

export const removeCredential = (id: string): Statement => sql`DELETE FROM credentials WHERE id = ${id}`;

export const keysKeptBy = (db: D1Database, owner: string) =>
  read(db, sql`SELECT ${CREDENTIAL} FROM credentials WHERE keeper = ${owner} ORDER BY created_at DESC, id DESC`);

export const passKeys = (ids: string[], owner: string): Statement =>
  sql`UPDATE credentials SET keeper = ${owner} WHERE id IN (SELECT value FROM ${each(ids)})`;

/** The customer tokens that they issued go with them. */
export const removeKeysOf = (owner: string): Statement => sql`DELETE FROM credentials WHERE keeper = ${owner}`;

/** Not yet a connection. */
const UNFINISHED = sql`+kind IN ('sign_in', 'consent')`;

/** Gives its id, if there is such a sign-in. */
export async function noteConsent(
  db: D1Database,
  hash: string,
  { name, scopes, expires_at }: Pick<Credential, "name" | "scopes" | "expires_at">,
  now: number,
): Promise<string | undefined> {
  const noted = sql`UPDATE credentials SET kind = 'consent', name = ${name}, scopes = ${json(scopes)},
    expires_at = ${expires_at} WHERE hash = ${hash} AND ${UNFINISHED} AND ${isLive(now)} RETURNING id`;
  return (await rows<{ id: string }>(db, noted))[0]?.id;
}

/** From here on it outlives the console session that it came from. */
export const becomeConnection = (id: string, created_at: number, expires_at: number): Statement =>
  sql`UPDATE credentials SET kind = 'connection', issued_by = NULL, created_at = ${created_at},
    expires_at = ${expires_at} WHERE id = ${id}`;

export const removeSignIn = (hash: string): Statement =>
  sql`DELETE FROM credentials WHERE hash = ${hash} AND ${UNFINISHED}`;

export const removeSignIns = (person: string): Statement =>
  sql`DELETE FROM credentials WHERE person = ${person} AND ${UNFINISHED}`;
