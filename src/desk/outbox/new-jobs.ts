import { MINUTE } from "../../domain/calendar.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Job, JobOf, ShopEvent } from "../../domain/outbox/jobs.ts";
import { recordsRoute } from "../../domain/outbox/routes.ts";
import { type Desk, isConnected } from "../desk.ts";
import { senderFor } from "../messages/choose-sender.ts";
import type { Content } from "../messages/message-text.ts";

/** Builds outbox rows. Nothing here sends. */

/** Longer than any attempt can take, so that a lease runs out only when its holder has died. */
export const LEASE = MINUTE;

/** A row that the request which commits it will try at once, and so already holds the lease on. */
export const leasedNow = (now: number) =>
  ({ status: "sending", attempts: 1, due_at: now + LEASE, created_at: now }) as const;

export const queuedUntil = (due_at: number, now: number) =>
  ({ status: "queued", attempts: 0, due_at, created_at: now }) as const;

/** With no caller waiting, a step's messages and events go at their own routes' pace, and not at this one's. */
export const timed = (desk: Desk, job: Job): Job =>
  desk.unhurried && job.attempts > 0 && (job.kind === "message" || job.kind === "event")
    ? { ...job, ...queuedUntil(job.created_at, job.created_at) }
    : job;

type Timing = Pick<Job, "status" | "attempts" | "due_at" | "created_at">;

/** Nothing, if there is no contact or no sender that reaches it. */
export function messageJob(
  desk: Desk,
  {
    id,
    to,
    order_id,
    subject,
    text,
    template,
    secret_until,
    link,
    pinned,
  }: Content & { id: string; to: string | undefined; order_id?: string },
  timing: Timing,
): JobOf<"message">[] {
  const route = to && senderFor(desk, to);
  return to && route
    ? [
        {
          kind: "message",
          route,
          order_id,
          doc: { id, to, subject, text, template, secret_until, link, pinned },
          ...timing,
        },
      ]
    : [];
}

/** One job for each shop connector that wants the event. */
export function eventJobs(
  desk: Desk,
  event: Omit<ShopEvent, "at">,
  order: Partial<Pick<Order, "id" | "source" | "live_id">>,
): Job[] {
  const at = desk.now();
  return Object.entries(desk.connectors.shops)
    .filter(([, shop]) => shop.wants(event.type, order))
    .map(([route]) => ({
      kind: "event",
      route,
      order_id: order.id,
      doc: { ...event, id: `${event.id}_${route}`, at },
      ...leasedNow(at),
    }));
}

/** Has a connected shop look at a claim again, with no step to tell of. `cause` keeps its id apart from a step's. */
export function bookingJobs(desk: Desk, { id, in_shop }: Claim, order: Order, cause: string): Job[] {
  const event = { id: `${id}_${cause}`, type: "claim.updated", claim_id: id, data: {} };
  return (in_shop ? eventJobs(desk, event, order) : [])
    .filter(({ route }) => isConnected(desk, route))
    .map((job) => ({ ...job, ...queuedUntil(desk.now(), desk.now()) }));
}

export const recordJob = (desk: Desk, shop: string, kind: JobOf<"record">["doc"]["kind"], record: string) =>
  ({
    kind: "record",
    route: recordsRoute(shop),
    doc: { id: `${shop}:${kind}:${record}`, shop, kind, record },
    ...queuedUntil(desk.now(), desk.now()),
  }) satisfies Job;
