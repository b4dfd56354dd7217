import { DurableObject } from "cloudflare:workers";
import {
  type InitializeRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { Lifecycle } from "agents/lifecycle";
import type { Ahead } from "../desk/ahead.ts";
import { type Env, openDesk } from "../desk/desk.ts";
import { DAY, HOUR } from "../domain/calendar.ts";
import { tidy } from "../domain/input/rpc.ts";
import type { Caller } from "../domain/people/caller.ts";
import { acceptingBoth, accepts, JSON_TYPE, STREAM_TYPE } from "./accept.ts";
import { showsForms } from "./confirmation.ts";
import { requestIds, withoutNotifications } from "./messages.ts";
import { idInUse, noSuchSession } from "./rpc-error.ts";
import { authInfoFor, createServer } from "./server.ts";

export const CALLER_HEADER = "aftercare-caller";
/** How many characters at the start of the body are what the Worker has read ahead. */
export const AHEAD_HEADER = "aftercare-ahead";
export const SESSION_HEADER = "mcp-session-id";

const HANDSHAKE = "handshake";
const EXPIRY = "expiry";

type Replies = "json" | "stream";

/**
 * One MCP session. It keeps the handshake and the requests in flight, and nothing about a shopper. Only the Worker
 * can reach it, having checked that the session is this caller's.
 */
export class McpSession extends DurableObject<Env> {
  readonly lifecycle = Lifecycle.install(this);
  /** Replies are plain JSON, unless a form may have to be sent ahead of one, which needs a stream. */
  #transports: Partial<Record<Replies, Promise<Transport>>> = {};
  readonly #inFlight = new Set<unknown>();

  async onRequest(request: Request): Promise<Response> {
    const text = await request.text();
    const split = Number(request.headers.get(AHEAD_HEADER));
    const ahead: Ahead | undefined = split ? JSON.parse(text.slice(0, split)) : undefined;
    const parsedBody: unknown = request.method === "POST" ? tidy(JSON.parse(text.slice(split))) : undefined;
    if (!request.headers.has(SESSION_HEADER)) return this.#begin(request, parsedBody as InitializeRequest);
    const handshake = this.ctx.storage.kv.get<InitializeRequest>(HANDSHAKE);
    if (!handshake || request.method === "DELETE") {
      await this.#end();
      return handshake ? new Response(null, { status: 200 }) : noSuchSession();
    }
    await this.#putOffExpiry();
    return this.#serve(request, parsedBody, handshake, ahead);
  }

  /** The only job is the expiry. It ends the session in `onAlarm`, once the queue has finished with its own rows. */
  onJob(): undefined {
    this.ctx.storage.kv.delete(HANDSHAKE);
  }

  async onAlarm(): Promise<void> {
    if (!this.ctx.storage.kv.get(HANDSHAKE)) await this.#end();
  }

  async #greet(
    url: string,
    handshake: InitializeRequest,
    replies: Replies,
  ): Promise<{ transport: Transport; response: Response }> {
    const transport = new Transport({
      sessionIdGenerator: () => this.lifecycle.name,
      enableJsonResponse: replies === "json",
    });
    const send = transport.send.bind(transport);
    transport.send = (message, options) =>
      send(message, options).finally(() => "method" in message || this.#inFlight.delete(message.id));
    await createServer().connect(transport);
    const request = acceptingBoth(new Request(url, { headers: { "content-type": JSON_TYPE } }));
    // Plain JSON has no room for a form, so its server is not told that the host shows them.
    const params = replies === "json" ? { ...handshake.params, capabilities: {} } : handshake.params;
    const response = await transport.handleRequest(request, { parsedBody: { ...handshake, params } });
    return { transport, response };
  }

  async #begin(request: Request, handshake: InitializeRequest): Promise<Response> {
    const { transport, response } = await this.#greet(request.url, handshake, "json");
    if (response.ok) {
      this.#transports.json = Promise.resolve(transport);
      this.ctx.storage.kv.put(HANDSHAKE, handshake);
    }
    await (response.ok ? this.#putOffExpiry() : this.#end());
    return response;
  }

  async #serve(request: Request, parsedBody: unknown, handshake: InitializeRequest, ahead?: Ahead): Promise<Response> {
    const messages = withoutNotifications(parsedBody);
    if (messages.length === 0) return new Response(null, { status: 202 });

    const ids = requestIds(messages);
    if (ids.some((id) => this.#inFlight.has(id))) return idInUse();
    for (const id of ids) this.#inFlight.add(id);
    let response: Response | undefined;
    try {
      const caller: Caller = JSON.parse(decodeURIComponent(request.headers.get(CALLER_HEADER) ?? ""));
      const desk = await openDesk(this.env, this.ctx, request.url);
      const mayAsk =
        desk.book.policy.confirm_in_host && showsForms(handshake.params.capabilities) && accepts(request, STREAM_TYPE);
      // What holds no request is the answer to a form, and goes to the server that sent it.
      const transport = await this.#transportFor(
        mayAsk || ids.length === 0 ? "stream" : "json",
        request.url,
        handshake,
      );
      const authInfo = authInfoFor({ desk: { ...desk, ahead }, caller });
      response = await transport.handleRequest(acceptingBoth(request), { parsedBody: messages, authInfo });
      return response;
    } finally {
      // An id is freed when its reply is sent, and a request that was turned away gets none.
      if (response?.status !== 200) for (const id of ids) this.#inFlight.delete(id);
    }
  }

  /** After an eviction, the stored handshake brings a new server to where the old one was. */
  #transportFor(replies: Replies, url: string, handshake: InitializeRequest): Promise<Transport> {
    this.#transports[replies] ??= this.#greet(url, handshake, replies).then(async ({ transport, response }) => {
      await response.text();
      return transport;
    });
    return this.#transports[replies];
  }

  /** An hour's slack means that a busy session writes once an hour, and not once a request. */
  async #putOffExpiry(): Promise<void> {
    const earliest = Date.now() + DAY;
    if ((this.lifecycle.jobs.get(EXPIRY)?.time ?? 0) < earliest) {
      await this.lifecycle.jobs.push({ id: EXPIRY, fn: EXPIRY, time: earliest + HOUR });
    }
  }

  async #end(): Promise<void> {
    this.#transports = {};
    await this.lifecycle.disableAlarms();
    await this.ctx.storage.deleteAll();
  }
}
