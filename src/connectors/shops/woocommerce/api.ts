import { Buffer } from "node:buffer";
import * as z from "zod";
import { CallFailed, type Wait } from "../../connector.ts";
import { call, errorCode, neverArrived, type Reply, readJson, waitOf } from "../../http.ts";

/** WooCommerce's REST API, version 3. */

export type Site = { url: string; key: string; secret: string; keysInUrl: boolean };

export type Query = Record<string, string | number | boolean | (string | number)[] | undefined>;

type Read = <S extends z.ZodType>(path: string, query: Query, shape: S) => Promise<z.output<S>>;
type Write = <S extends z.ZodType>(path: string, body: object, shape: S) => Promise<z.output<S>>;

/** Each call asks for the fields of its shape, and throws `CallFailed` unless they came. */
export type Api = {
  get: Read;
  /** Every page of a list. */
  all<S extends z.ZodType>(path: string, query: Query, item: S): Promise<z.output<S>[]>;
  /** Those of a list that have these ids. */
  each<S extends z.ZodType>(path: string, ids: number[], query: Query, item: S): Promise<z.output<S>[]>;
  post: Write;
  put: Write;
  delete: Read;
};

/** WordPress answered with an error of its own, so the request has ended. It may have done part of its work. */
export class ShopError extends CallFailed {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, wait?: Wait) {
    const [problem, outcome] = meaningOf(status, code);
    super(problem, outcome, wait);
    this.status = status;
    this.code = code;
  }
}

function meaningOf(status: number, code: string): [string, CallFailed["outcome"]] {
  if (code === "rest_no_route") return ["no_rest_api", "turned_away"];
  if ([401, 403, 429].includes(status)) return [`http_${status}`, "turned_away"];
  return [code.replace(/^woocommerce_(rest_)?/, ""), "unknown"];
}

/** For `.catch`: nothing, if the shop says that it has no such record. */
export function ifMissing(error: unknown): undefined {
  if (error instanceof ShopError && /_invalid_id$/.test(error.code)) return undefined;
  throw error;
}

const MOST_A_PAGE = 100;
const MOST_PAGES = 21;
/** A shared host must be able to build this many whole orders within the time limit of a call. */
const MOST_BY_ID = 50;

/** The call that refunds gives its status bare. */
const wordPressError = z.object({ code: errorCode, data: z.union([z.object({ status: z.int() }), z.int()]) });

function failureOf(reply: Reply, method: string): CallFailed {
  const { status, ok, headers, body } = reply;
  const { code } = readJson(wordPressError, body) ?? {};
  if (code && !ok) return new ShopError(status, code, waitOf(reply));
  // A plugin may send the browser on with a 302 after it has done the work.
  const isMoved = method === "GET" || [301, 307, 308].includes(status);
  // With Plain permalinks, WordPress takes the path for a page's, and adds a slash to it.
  const whyMoved = /\/wp-json\/[^?]*\/(\?|$)/.test(headers.get("location") ?? "") ? "no_rest_api" : "redirected";
  if (status >= 300 && status < 400) return new CallFailed(whyMoved, isMoved ? "turned_away" : "unknown");
  if ([401, 403, 429].includes(status) || neverArrived(status))
    return new CallFailed(`http_${status}`, "turned_away", waitOf(reply));
  if (status === 404) return new CallFailed("no_rest_api", "turned_away");
  if (!ok) return new CallFailed(`http_${status}`, "unknown", waitOf(reply));
  if (readJson(z.unknown(), body) !== undefined) return new CallFailed("bad_reply", "unknown");
  // Once PHP has printed a warning it cannot set a status, so the 200 does not say what became of a write.
  const isPage = /^\s*<(!doctype|html)/i.test(body);
  return new CallFailed(isPage ? "no_rest_api" : "stray_output", method === "GET" ? "turned_away" : "unknown");
}

/** A shop works out only what it is asked for, and what is not sent cannot leak. */
function fieldsOf(shape: unknown): string[] | undefined {
  if (shape instanceof z.ZodArray) return fieldsOf(shape.element);
  return shape instanceof z.ZodObject ? Object.keys(shape.shape) : undefined;
}

export function apiOf({ url, key, secret, keysInUrl }: Site): Api {
  const keys = keysInUrl ? { consumer_key: key, consumer_secret: secret } : {};
  const headers = {
    // WordPress keeps PHP's warnings out of a reply only if it is asked for JSON.
    accept: "application/json",
    ...(!keysInUrl && { authorization: `Basic ${Buffer.from(`${key}:${secret}`).toString("base64")}` }),
  };

  async function ask<S extends z.ZodType>(method: string, path: string, query: Query, shape: S, body?: object) {
    const given = Object.entries({ _fields: fieldsOf(shape), ...query, ...keys });
    const search = new URLSearchParams(given.flatMap(([name, it]) => (it === undefined ? [] : [[name, String(it)]])));
    const reply = await call(`${url}/wp-json/wc/v3${path}?${search}`, {
      method,
      headers: { ...headers, ...(body && { "content-type": "application/json" }) },
      body: JSON.stringify(body),
    }).catch(() => {
      throw new CallFailed("no_reply", "unknown");
    });
    const answer = reply.ok ? readJson(shape, reply.body) : undefined;
    if (answer === undefined) throw failureOf(reply, method);
    return answer;
  }

  return {
    get: (path, query, shape) => ask("GET", path, query, shape),
    async all(path, query, item) {
      const found: z.output<typeof item>[] = [];
      for (let page = 1; page <= MOST_PAGES; page++) {
        const items = await ask("GET", path, { ...query, per_page: MOST_A_PAGE, page }, z.array(item));
        found.push(...items);
        if (items.length < MOST_A_PAGE) return found;
      }
      throw new CallFailed("too_many_lines", "unknown");
    },
    async each(path, ids, query, item) {
      const wanted = [...new Set(ids)].filter(Boolean).toSorted((a, b) => a - b);
      const found: z.output<typeof item>[] = [];
      for (let at = 0; at < wanted.length; at += MOST_BY_ID) {
        const include = wanted.slice(at, at + MOST_BY_ID);
        found.push(...(await ask("GET", path, { ...query, include, per_page: MOST_BY_ID }, z.array(item))));
      }
      return found;
    },
    post: (path, body, shape) => ask("POST", path, {}, shape, body),
    put: (path, body, shape) => ask("PUT", path, {}, shape, body),
    delete: (path, query, shape) => ask("DELETE", path, query, shape),
  };
}
