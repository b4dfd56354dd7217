import * as z from "zod";
import { MINUTE } from "../../../../domain/calendar.ts";
import { CallFailed } from "../../../connector.ts";
import { call, errorCode, neverArrived, type Reply, readJson, waitOf } from "../../../http.ts";
import { API_VERSION, OPERATIONS, type Operation } from "./operations.ts";

/** Shopify's Admin GraphQL API: tokens, the throttle, and replies checked for shape. */

type Client = { url: string; client_id: string; client_secret: string };

/** One with no token of its own asks for one. */
export type App = Client | { url: string; token: string };

export type Api = {
  /** Throws `CallFailed` unless the whole answer came. */
  ask<S extends z.ZodType>(name: Operation, variables: object, shape: S): Promise<z.output<S>>;
  /** Waits until half of the throttle's bucket is free. */
  rest(): Promise<void>;
};

const TRIES = 3;
const LONGEST_WAIT = 3000;

export const sleep = (time: number) => new Promise<void>((resolve) => setTimeout(resolve, time));

export const gid = (type: string, id: string | number): string => `gid://shopify/${type}/${id}`;
export const numberOf = (id: string): string => id.slice(id.lastIndexOf("/") + 1);

const post = (url: string, headers: Record<string, string>, body: string): Promise<Reply> =>
  call(url, { method: "POST", headers: { accept: "application/json", ...headers }, body });

/** Tokens and not promises, because a Worker's request cannot wait on another's call. */
const tokens = new Map<string, { token: string; until: number }>();
const keyOf = (app: App) => JSON.stringify(app);

const grant = z.object({ access_token: z.string(), expires_in: z.number() });

/** The reason comes as JSON or in a page of HTML. */
const REFUSED_GRANT = /shop_not_permitted|app_not_installed/;

async function tokenFor(app: App): Promise<string> {
  if ("token" in app) return app.token;
  const kept = tokens.get(keyOf(app));
  if (kept && kept.until > Date.now()) return kept.token;
  const { url, ...client } = app;
  const reply = await post(
    `${url}/admin/oauth/access_token`,
    { "content-type": "application/x-www-form-urlencoded" },
    String(new URLSearchParams({ grant_type: "client_credentials", ...client })),
  ).catch(() => undefined);
  const granted = reply?.ok ? readJson(grant, reply.body) : undefined;
  if (!reply) throw new CallFailed("no_reply", "turned_away");
  if (!granted)
    throw new CallFailed(
      REFUSED_GRANT.exec(reply.body)?.[0] ?? `token_http_${reply.status}`,
      "turned_away",
      waitOf(reply),
    );
  tokens.set(keyOf(app), { token: granted.access_token, until: Date.now() + granted.expires_in * 1000 - MINUTE });
  return granted.access_token;
}

const cost = z.object({
  requestedQueryCost: z.number(),
  throttleStatus: z.object({ maximumAvailable: z.number(), currentlyAvailable: z.number(), restoreRate: z.number() }),
});
type Cost = z.output<typeof cost>;

const envelope = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ extensions: z.object({ code: errorCode }).optional() })).default([]),
  extensions: z.object({ cost }).optional().catch(undefined),
});

const timeToHave = (points: number, { throttleStatus: { currentlyAvailable, restoreRate } }: Cost) =>
  Math.max(0, ((points - currentlyAvailable) / restoreRate) * 1000);

export function apiOf(app: App): Api {
  let latest: Cost | undefined;

  async function send(body: string): Promise<z.output<typeof envelope> | "unauthorized"> {
    const headers = { "content-type": "application/json", "x-shopify-access-token": await tokenFor(app) };
    const reply = await post(`${app.url}/admin/api/${API_VERSION}/graphql.json`, headers, body).catch(() => {
      throw new CallFailed("no_reply", "unknown");
    });
    if (reply.status === 401) return "unauthorized";
    // 402 and 423 are a shop that is frozen or locked.
    if ([402, 403, 423, 429].includes(reply.status) || neverArrived(reply.status))
      throw new CallFailed(`http_${reply.status}`, "turned_away", waitOf(reply));
    const answer = reply.ok ? readJson(envelope, reply.body) : undefined;
    if (!answer) throw new CallFailed(reply.ok ? "bad_reply" : `http_${reply.status}`, "unknown", waitOf(reply));
    latest = answer.extensions?.cost;
    return answer;
  }

  return {
    async ask(name, variables, shape) {
      for (let tries = 1; ; tries++) {
        const answer = await send(JSON.stringify({ query: OPERATIONS[name], variables }));
        if (answer === "unauthorized") {
          tokens.delete(keyOf(app));
          if (tries > 1) throw new CallFailed("http_401", "turned_away");
          continue;
        }
        const [problem] = answer.errors.map(({ extensions }) => extensions?.code?.toLowerCase() ?? "graphql_error");
        if (problem === "throttled") {
          const wait = latest ? timeToHave(latest.requestedQueryCost, latest) : LONGEST_WAIT;
          if (tries >= TRIES || wait > LONGEST_WAIT)
            throw new CallFailed(problem, "turned_away", { not_before: Date.now() + wait });
          await sleep(wait);
          continue;
        }
        // A token that is older than a scope may lack it.
        if (problem === "access_denied") tokens.delete(keyOf(app));
        // A mutation can be carried out and then be denied a field of its reply.
        const denied = problem === "access_denied" && OPERATIONS[name].startsWith("query");
        if (problem) throw new CallFailed(problem, denied ? "turned_away" : "unknown");
        const read = shape.safeParse(answer.data);
        if (!read.success) throw new CallFailed("bad_reply", "unknown");
        return read.data;
      }
    },
    rest: () =>
      sleep(latest ? Math.min(LONGEST_WAIT, timeToHave(latest.throttleStatus.maximumAvailable / 2, latest)) : 0),
  };
}
