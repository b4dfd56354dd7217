import {
  INVALID_REQUEST,
  isInitializeRequest,
  isLegacyRequest,
  localhostAllowedOrigins,
  originValidationResponse,
  PARSE_ERROR,
  readRequestBody,
} from "@modelcontextprotocol/server";
import type { Ahead } from "../desk/ahead.ts";
import { type Desk, type Env, openDesk } from "../desk/desk.ts";
import { newId, sameSecret, sign } from "../desk/secrets.ts";
import { parseBody } from "../domain/input/json.ts";
import { isRecord } from "../domain/input/read-input.ts";
import { tidy } from "../domain/input/rpc.ts";
import type { Caller } from "../domain/people/caller.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { why } from "../locales/refusals.ts";
import { asAccepted, JSON_TYPE } from "./accept.ts";
import { requestIds } from "./messages.ts";
import { refuseMalformedParams } from "./params.ts";
import { idInUse, noSuchSession, rpcError } from "./rpc-error.ts";
import { authInfoFor } from "./server.ts";
import { AHEAD_HEADER, CALLER_HEADER, SESSION_HEADER } from "./session.ts";
import { serveLegacy, serveModern } from "./sessionless.ts";

/** `/mcp`: settles origin and size, then picks a lane. */

const MAX_BODY_BYTES = 256 * 1024;
const MOST_IN_A_BATCH = 10;

/** Hosts that are known to send an Origin, although they call from a server or a desktop. */
const HOST_ORIGINS = ["claude.ai", "claude.com", "chatgpt.com", "chat.openai.com"];

export function refuseOrigin(request: Request, env: Env): Response | undefined {
  const extra = env.ALLOWED_ORIGINS?.split(",").map((name) => name.trim()) ?? [];
  return originValidationResponse(request, [
    new URL(request.url).hostname,
    ...localhostAllowedOrigins(),
    ...HOST_ORIGINS,
    ...extra,
  ]);
}

/** Signed together with its caller, so that an id which is made up or borrowed reaches no object. */
const sessionIdFor = (env: Env, caller: Caller, nonce: string) =>
  `${nonce}.${sign(env.ADMIN_KEY, "session", nonce, caller.id)}`;

async function inSession(
  request: Request,
  env: Env,
  caller: Caller,
  text: string | undefined,
  opening: boolean,
  ahead?: Ahead,
): Promise<Response> {
  const given = request.headers.get(SESSION_HEADER) ?? "";
  const id = sessionIdFor(env, caller, opening ? newId("ses") : (given.split(".")[0] ?? ""));
  if (!opening && !sameSecret(given, id)) return noSuchSession();
  const headers = new Headers({
    accept: request.headers.get("accept") ?? "*/*",
    "content-type": JSON_TYPE,
    [CALLER_HEADER]: encodeURIComponent(JSON.stringify(caller)),
  });
  const version = request.headers.get("mcp-protocol-version");
  if (version) headers.set("mcp-protocol-version", version);
  if (!opening) headers.set(SESSION_HEADER, id);
  const read = ahead && JSON.stringify(ahead);
  if (read) headers.set(AHEAD_HEADER, `${read.length}`);
  const body = read ? read + text : text;
  const answer = await env.SESSIONS.getByName(id).fetch(request.url, { method: request.method, headers, body });
  const response = new Response(answer.body, answer);
  response.headers.set("access-control-expose-headers", SESSION_HEADER);
  return response;
}

export type Received = { text: string; body: unknown; ahead?: Ahead; open(): Promise<Desk> };

/** The SDK would say the same, but only after parsing the whole message, which its handler then does again. */
const isModernCall = ({ headers }: Request, body: unknown) =>
  headers.get("mcp-protocol-version") === "2026-07-28" &&
  isRecord(body) &&
  body.method === "tools/call" &&
  "id" in body;

async function inLane(
  request: Request,
  env: Env,
  caller: Caller,
  { text, body, ahead, open }: Received,
): Promise<Response> {
  const authInfo = async () => authInfoFor({ desk: { ...(await open()), ahead }, caller });
  if (isModernCall(request, body) || !(await isLegacyRequest(request, body))) {
    const response = await serveModern(request, body, await authInfo());
    return (response.status === 400 && refuseMalformedParams(body)) || response;
  }
  const ids = requestIds(body);
  if (new Set(ids).size < ids.length) return idInUse();
  const opening = ids.length > 0 && isInitializeRequest(body);
  if (opening || request.headers.get(SESSION_HEADER)) return inSession(request, env, caller, text, opening, ahead);
  return serveLegacy(request, body, await authInfo());
}

/** A post's messages, or their refusal. */
export async function receive(request: Request, env: Env, context: ExecutionContext): Promise<Received | Response> {
  const read = await readRequestBody(request, MAX_BODY_BYTES);
  if (read.tooLarge)
    return rpcError(413, INVALID_REQUEST, `too_large: ${new Refusal(why.tooLarge(MAX_BODY_BYTES)).message}`);
  const body = orRefusal(() => tidy(parseBody(read.text)));
  if (body instanceof Refusal) return rpcError(400, PARSE_ERROR, body.say("en"));
  if (Array.isArray(body) && body.length > MOST_IN_A_BATCH)
    return rpcError(413, INVALID_REQUEST, `too_large: a batch holds at most ${MOST_IN_A_BATCH} messages.`);
  let desk: Promise<Desk> | undefined;
  const open = () => (desk ??= openDesk(env, context, request.url));
  return { text: read.text, body, open };
}

export async function serveMcp(
  request: Request,
  env: Env,
  context: ExecutionContext,
  caller: Caller,
  early?: Received | Response,
): Promise<Response> {
  if (request.method === "DELETE" && request.headers.get(SESSION_HEADER))
    return inSession(request, env, caller, undefined, false);
  // There is no stream to GET: one held open would keep a session's object awake, and billed.
  if (request.method !== "POST")
    return rpcError(405, -32000, "Method not allowed.", { headers: { allow: "POST, DELETE" } });

  const received = early ?? (await receive(request, env, context));
  if (received instanceof Response) return received;
  return asAccepted(request, received.body, await inLane(request, env, caller, received));
}
