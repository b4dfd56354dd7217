import * as z from "zod";
import type { Wait } from "./connector.ts";

/** Short enough that a look-up and a resend both fit inside an outbox lease. */
const TIMEOUT = 15_000;

export const isLoopback = (url: string): boolean => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

/** Keys and shoppers' details travel to it, so it is never plain http across a network. */
export const urlSetting = z
  .url({ protocol: /^https?$/, error: "is not a URL", abort: true })
  .refine((url) => url.startsWith("https:") || isLoopback(url), "must use https");

export const baseUrlSetting = (standard: string) =>
  urlSetting.transform((url) => url.replace(/\/+$/, "")).default(standard);

export const secretSetting = z.string().trim().min(1);

export type Reply = { status: number; ok: boolean; headers: Headers; body: string };

/** The whole reply, within the time limit. A redirect is not followed, so that no credential goes elsewhere. */
export async function call(
  url: string,
  init: { method: string; headers: Record<string, string>; body?: string },
): Promise<Reply> {
  const headers = { "user-agent": "Aftercare", ...init.headers };
  const response = await fetch(url, { ...init, headers, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT) });
  return { status: response.status, ok: response.ok, headers: response.headers, body: await response.text() };
}

/** Nothing, if the text is not JSON of that shape. */
export function readJson<S extends z.ZodType>(schema: S, text: string): z.output<S> | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/**
 * Cloudflare's own answers when it made no connection: refused, no route, a failed handshake, a bad certificate, and no
 * such host. After its 520, 522 or 524, the request may have been read.
 */
export const neverArrived = (status: number): boolean => [521, 523, 525, 526, 530].includes(status);

/** `Retry-After` is a number of seconds, or a date. */
export function waitOf({ ok, headers }: Reply): Wait {
  const given = (!ok && headers.get("retry-after")) || "";
  if (/^\d+(\.\d+)?$/.test(given)) return { not_before: Date.now() + Number(given) * 1000 };
  const date = given.endsWith(" GMT") && Date.parse(given);
  return date ? { not_before: date } : {};
}

/** What an HTTP error says of a message. A server that broke part-way may have sent it. */
export function stateAfter(status: number): "retry" | "failed" | "unknown" {
  if ([401, 403, 429].includes(status) || neverArrived(status)) return "retry";
  return status >= 400 && status < 500 && status !== 408 && status !== 409 ? "failed" : "unknown";
}

/** A provider's own error code. Anything longer or looser might be prose, and is dropped. */
export const errorCode = z
  .string()
  .regex(/^[\w.:-]{1,60}$/)
  .optional()
  .catch(undefined);
