import { AsyncLocalStorage } from "node:async_hooks";
import { GrantType, OAuthError, OAuthProvider, type OAuthResourceContext } from "@cloudflare/workers-oauth-provider";
import { readRequestBody } from "@modelcontextprotocol/server";
import { takesDocuments } from "../desk/access/client-documents.ts";
import { CONNECTION_LIFE, completeConnection } from "../desk/access/connections.ts";
import { assistantFor, callerFor } from "../desk/access/credentials.ts";
import { type Env, openDesk } from "../desk/desk.ts";
import { HOUR } from "../domain/calendar.ts";
import { type Caller, SCOPES } from "../domain/people/caller.ts";
import { Refusal } from "../domain/refusal.ts";
import { why } from "../locales/refusals.ts";
import { whyUnfetched } from "./client-documents.ts";
import { forOAuth } from "./oauth-kv.ts";

/** What a token carries: an OAuth grant's secret, to be looked up, or a bearer's caller, which has been. */
export type Props = { connection: string } | { caller: Caller };

type AroundCheck = (check: () => Promise<Caller | undefined>) => Promise<Caller | undefined>;

export type Entrances = {
  /** Runs the check of a bearer at `/mcp`, and may send reads of its own with it. */
  aroundCheck?: AroundCheck;
  mcp(request: Request, env: Env, context: ExecutionContext, caller: Caller): Promise<Response>;
  rest(request: Request, env: Env, context: ExecutionContext): Response | Promise<Response>;
};

/** A provider is slow to make, so requests share it, and its callbacks find their own request's parts here. */
const requests = new AsyncLocalStorage<{ background: ExecutionContext; entrances: Entrances }>();

function current() {
  const parts = requests.getStore();
  if (!parts) throw new Error("The OAuth provider was called outside a request");
  return parts;
}

const aroundCheck: AroundCheck = (check) => current().entrances.aroundCheck?.(check) ?? check();

const store = (env: Env, context: ExecutionContext) => ({
  db: env.DB,
  now: () => Date.now(),
  later: (work: Promise<unknown>) => context.waitUntil(work),
});

/** D1 is asked on every call, because KV would go on honouring a revoked grant for a minute. */
async function callerOf(env: Env, context: OAuthResourceContext<Props>): Promise<Caller | undefined> {
  const { props, auth } = context;
  if ("caller" in props) return props.caller;
  const caller = await aroundCheck(() => assistantFor(store(env, context), props.connection, "connection"));
  return (
    caller && { ...caller, scopes: caller.scopes.filter((scope) => scope === "read" || auth.scope.includes(scope)) }
  );
}

function revoked(origin: string): Response {
  const challenge = `Bearer error="invalid_token", resource_metadata="${origin}/.well-known/oauth-protected-resource/mcp"`;
  const body = { error: "invalid_token", error_description: "This connection has been revoked" };
  return Response.json(body, { status: 401, headers: { "www-authenticate": challenge } });
}

/** One provider for each origin that the Worker is reached at, so that no public URL needs configuring. */
function providerFor(origin: string, documents: boolean): OAuthProvider<Env> {
  const resource = `${origin}/mcp`;
  return new OAuthProvider<Env>({
    apiRoute: "/mcp",
    apiHandler: {
      async fetch(request, env, context) {
        const caller = await callerOf(env, context as OAuthResourceContext<Props>);
        return caller ? current().entrances.mcp(request, env, context, caller) : revoked(origin);
      },
    },
    defaultHandler: { fetch: (request, env, context) => current().entrances.rest(request, env, context) },
    authorizeEndpoint: "/authorize",
    tokenEndpoint: "/oauth/token",
    clientRegistrationEndpoint: "/oauth/register",
    clientIdMetadataDocumentEnabled: documents,
    scopesSupported: [...SCOPES],
    // Hosts ask for exactly these and few can step up later. The consent page lets a person leave out `write`.
    requiredScopes: [...SCOPES],
    resourceMetadata: { resource, authorization_servers: [origin], resource_name: "Aftercare" },
    // Long, because parallel refreshes sign some hosts out. Revocation does not wait for a token to expire.
    accessTokenTTL: (12 * HOUR) / 1000,
    refreshTokenTTL: CONNECTION_LIFE / 1000,
    async tokenExchangeCallback({ grantType, props, env }) {
      const { background } = current();
      if (grantType === GrantType.AUTHORIZATION_CODE)
        await completeConnection(await openDesk(env, background, origin), props.connection);
      if (!(await callerFor(store(env, background), props.connection, "connection"))) {
        throw new OAuthError("invalid_grant", { description: "This connection has been revoked" });
      }
    },
    async resolveExternalToken({ token, env }) {
      const { background } = current();
      const caller = await aroundCheck(() => assistantFor(store(env, background), token, "key", "customer_token"));
      return caller ? { props: { caller } satisfies Props, audience: resource } : null;
    },
    onError({ status, code, headers, internal }) {
      if (status !== 401) console.warn(JSON.stringify({ oauth: code, status, reason: internal.reason }));
      if (internal.reason !== "metadata_resolution_failed") return undefined;
      // The provider would say only that the client was not found.
      const { metadataUrl, message } = internal.detail as { metadataUrl: string; message: string };
      return Response.json(
        { error: code, error_description: whyUnfetched(metadataUrl, message).en },
        { status, headers },
      );
    },
  });
}

type Door = { bindings: Env; provider: OAuthProvider<Env> };

const doors = new WeakMap<Env, Map<string, Door>>();

/**
 * The provider leaves its helpers on the bindings, tied to the origin that it serves, so each origin has its own copy.
 * The copy is kept because what is read from the settings is cached by it.
 */
function doorFor(env: Env, origin: string): Door {
  const known = doors.get(env) ?? new Map<string, Door>();
  const door = known.get(origin) ?? {
    bindings: { ...env, OAUTH_KV: forOAuth(env.OAUTH_KV) },
    provider: providerFor(origin, true),
  };
  doors.set(env, known.set(origin, door));
  return door;
}

const MAX_FORM_BYTES = 64 * 1024;

/** The front door. OAuth's own endpoints need no sign-in and would read a body of any size, so it is capped here. */
export async function serveThroughOAuth(
  request: Request,
  env: Env,
  context: ExecutionContext,
  entrances: Entrances,
): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const isForm = request.method === "POST" && pathname.startsWith("/oauth/");
  const form = isForm ? await readRequestBody(request, MAX_FORM_BYTES) : undefined;
  if (form?.tooLarge) {
    return Response.json(
      { error: "invalid_request", error_description: new Refusal(why.tooLarge(MAX_FORM_BYTES)).message },
      { status: 413 },
    );
  }
  const capped = form ? new Request(request, { body: form.text }) : request;
  // Only discovery and `/authorize` heed the switch, so a tool call never reads it and a connection outlives it.
  const documents = pathname !== "/.well-known/oauth-authorization-server" || (await takesDocuments({ db: env.DB }));
  const { bindings, provider } = doorFor(env, origin);
  return requests.run({ background: context, entrances }, () =>
    (documents ? provider : providerFor(origin, false)).fetch(capped, bindings, context),
  );
}
