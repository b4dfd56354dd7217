import type { KeyObject } from "node:crypto";
import * as z from "zod";
import type { Rail, RefundAnswer, Wait } from "../connector.ts";
import { errorCode, type Reply, readJson, waitOf } from "../http.ts";
import { isFresh } from "./fields.ts";
import { isSignedBy, lines } from "./rsa.ts";

/** Alipay and WeChat Pay sign their replies alike, may leave an error unsigned, and pay once under a refund's number. */

/** With no `key`, no signature is good. `problem` says why one is bad, where that is known. */
export type Signer = { prefix: string; key: KeyObject | undefined; problem?: string };

export function signatureOn(
  { headers, body }: { headers: Headers; body: string },
  { prefix, key }: Signer,
): "good" | "bad" | "none" {
  const [timestamp = "", nonce = "", signature = ""] = ["timestamp", "nonce", "signature"].map(
    (part) => headers.get(`${prefix}-${part}`) ?? "",
  );
  // Alipay can send the word in place of a signature.
  if (signature === "" || signature === "null") return "none";
  // Ten figures are seconds, and thirteen are milliseconds.
  const time = Number(timestamp.padEnd(13, "0"));
  return key && isFresh(time) && isSignedBy(key, lines(timestamp, nonce, body), signature) ? "good" : "bad";
}

export type Failure = { problem: string; signed: boolean; wait?: Wait };

const error = z.object({ code: errorCode });

export const problemIn = ({ body, status }: Reply): string => readJson(error, body)?.code ?? `http_${status}`;

/** What a successful reply says, only if it is signed and of that shape. */
export function readReply<S extends z.ZodType>(
  schema: S,
  reply: Reply,
  signer: Signer,
): { said: z.output<S> } | Failure {
  const signature = signatureOn(reply, signer);
  const signed = signature === "good";
  // A request to wait settles nothing, so it needs no signature.
  const wait = waitOf(reply);
  if (signature === "bad") return { problem: signer.problem ?? "bad_signature", signed, wait };
  if (!reply.ok) return { problem: problemIn(reply), signed, wait };
  if (!signed) return { problem: "bad_signature", signed };
  const said = readJson(schema, reply.body);
  return said === undefined ? { problem: "bad_reply", signed } : { said };
}

/** The errors that may pass if the same number is sent again later, and those that will not. Any other is unknown. */
export type ErrorCodes = { passing: string[]; lasting: string[] };

export const unknownAfter = ({ problem, wait }: Failure): RefundAnswer => ({ state: "unknown", problem, ...wait });

export type Found = RefundAnswer | { state: "absent"; signed: boolean };

/** Absent, even if unsigned or too soon, is safe here: the resend has the same number, which pays only once. */
export const asLookedUp = (found: Found): Awaited<ReturnType<Rail["lookUp"]>> =>
  found.state === "absent" ? { state: "absent" } : found;

/**
 * A refusal may be of a repeat whose first call paid, so it counts only once a look-up finds nothing. Unless both are
 * signed, it never frees a new number: it goes to a person in doubt, whose retry keeps the old one.
 */
export async function answerToFailure(
  failure: Failure,
  { passing, lasting }: ErrorCodes,
  find: () => Promise<Found>,
): Promise<RefundAnswer> {
  const { problem, signed, wait } = failure;
  if (signed && passing.includes(problem)) return { state: "retry", problem, ...wait };
  if (!lasting.includes(problem)) return unknownAfter(failure);
  const found = await find();
  return found.state === "absent" ? { state: signed && found.signed ? "failed" : "stuck", problem } : found;
}
