import * as z from "zod";
import { MINUTE } from "../calendar.ts";
import { words } from "../input/stored-fields.ts";
import type { Job } from "./jobs.ts";

/** A route is the way to one provider. Its jobs share a pace, and an outage. */

export const storedRoute = z.object({
  name: z.string(),
  /** The provider asked for no calls until then. */
  closed_until: z.number(),
  /** The kind of each job, by its id, that has failed since a call last got through. */
  failed: z.record(z.string(), z.string()),
  problem: words,
  failing_since: z.number().optional(),
  /** While it is down, nothing that waits is tried before this. */
  probe_at: z.number(),
  /** A fault of the shop's own account, for which a sender last turned a message down. */
  refusal: words,
  refused_at: z.number().optional(),
});
export type Route = z.infer<typeof storedRoute>;

/** Jobs are counted and not calls, so that one which always fails takes no route down. */
export const DOWN_AFTER = 5;

/** After this many of one kind, even a first attempt waits for the next probe. */
export const HELD_AFTER = 20;

export const PROBE_EVERY = 15_000;

export const isDown = ({ failed }: Route): boolean => Object.keys(failed).length >= DOWN_AFTER;

export type Failing = { problem: string; since: number };

/**
 * Whether people should be told. A fault of the account counts at once. Anything else must have gone on for a minute, or
 * have taken the route down with no end named: each failure moves `probe_at` on, and a rate limit passes in seconds.
 */
export function failingOf(route: Route): Failing | undefined {
  const { refusal, refused_at = 0, problem = "no_reply", failing_since: since, probe_at, closed_until } = route;
  if (refusal) return { problem: refusal, since: Math.min(since ?? refused_at, refused_at) };
  const lasts = since !== undefined && (probe_at - since > MINUTE || (isDown(route) && closed_until < since));
  return lasts ? { problem, since } : undefined;
}

const codeEnds = (job: Job) => (job.kind === "message" ? job.doc.secret_until : undefined);

export const RANKS = [0, 1, 2];

/** Lowest first: somebody is waiting for a one-time code, and then for money. */
export const rankOf = (job: Job): number => (codeEnds(job) ? 0 : job.kind === "payout" ? 1 : 2);

/** Whether a request leaves its job to the queue. A code that would expire meanwhile is tried, as a quota can be raised. */
export function mustWait(job: Job, { closed_until, failed, probe_at }: Route, now: number): boolean {
  const expiry = codeEnds(job);
  if (expiry) return now < closed_until && closed_until < expiry;
  const alike = Object.values(failed).filter((kind) => kind === job.kind);
  return now < closed_until || (alike.length >= HELD_AFTER && now < probe_at);
}

const RECORDS = ":records";

/** A shop's records have a route of their own, so that a flood of webhooks holds up no refund. */
export const recordsRoute = (shop: string): string => shop + RECORDS;

export const providerOf = (route: string): string => route.replace(RECORDS, "");
