import * as z from "zod";
import { LABEL_TASKS } from "../carriers/label.ts";
import { REASONS } from "../claims/reasons.ts";
import { words } from "../input/stored-fields.ts";

/** What leaves through the outbox. */

const refundOrder = z.object({
  /** The idempotency key: the same on every attempt. */
  id: z.string(),
  order_id: z.string(),
  /** The shop's own key for the order, if it was read through a connector. */
  live_id: words,
  claim_id: z.string(),
  amount: z.number(),
  currency: z.string(),
  reason: z.enum(REASONS),
  /** The payment being refunded, with its whole amount. */
  payment: z.object({ id: z.string(), reference: words, amount: z.number() }),
  /** The shop is to issue it as store credit, with this `bonus` on top. */
  credit: z.object({ bonus: z.number() }).optional(),
  /** The references of the shop's own refunds that were known when this one was decided. */
  known_refunds: z.array(z.string()).optional(),
  /** As on its payout. */
  resent_in: z.number().optional(),
});
export type RefundOrder = z.infer<typeof refundOrder>;

/** A link to the portal, less its signature. `buyer` is a keyed hash, and `last_day` counts days since 1970. */
const orderLink = z.object({ origin: z.string(), claim_id: z.string(), buyer: z.string(), last_day: z.number() });
export type OrderLink = z.infer<typeof orderLink>;

const message = z.object({
  id: z.string(),
  to: z.string(),
  subject: z.string(),
  text: z.string(),
  /** For senders that take only approved templates. Free text has none. */
  template: z.object({ name: z.string(), values: z.record(z.string(), z.string()) }).optional(),
  /** It holds a one-time code, which is worthless after this time and is erased once sent. */
  secret_until: z.number().optional(),
  /** It is signed, and added to the text, only on its way to the sender. */
  link: orderLink.optional(),
  /** Its channel was asked for, so it goes by no other if it fails. */
  pinned: z.boolean().optional(),
});
export type Message = z.infer<typeof message>;

/** The same news by the buyer's other channel is a message of its own, whoever sends it. */
export const copyId = (id: string): string => `${id}b`;

const shopEvent = z.object({
  id: z.string(),
  type: z.string(),
  claim_id: words,
  at: z.number(),
  /** An erasure removes it. */
  data: z.record(z.string(), z.unknown()).default({}),
});
export type ShopEvent = z.infer<typeof shopEvent>;

/** A parcel to follow. With no `claim_id`, it is one of the order's own. */
const parcel = z.object({ id: z.string(), claim_id: words, number: z.string(), carrier: words });

const labelWork = z.object({ id: z.string(), claim_id: z.string(), task: z.enum(LABEL_TASKS) });

/** What a connected shop is asked for. */
export const SYNCED_KINDS = ["orders", "products"] as const;
export type SyncedKind = (typeof SYNCED_KINDS)[number];

/** A record to read again, by the shop's own key. For one of its buyers, that means their orders. */
const shopRecord = z.object({
  id: z.string(),
  shop: z.string(),
  kind: z.enum([...SYNCED_KINDS, "buyers"]),
  record: z.string(),
});

/**
 * The shop did what a claim asked, just as the claim was `closed` or the goods were `shipped`; or it `replaced` goods
 * for an exchange that had been called off; one that was called off is `unrefunded`; a restore lost its `credit`; or a
 * label was used with no goods expected, or may have been bought. For a `problem`, a connected shop has
 * `not_booked` a step, or has `not_made` or `not_stopped` a replacement.
 */
export const storedCrossing = z.object({
  claim_id: z.string(),
  with: z.enum([
    "closed",
    "shipped",
    "credit",
    "replaced",
    "unrefunded",
    "label_used",
    "label_in_doubt",
    "not_booked",
    "not_made",
    "not_stopped",
  ]),
  problem: words,
});
export type Crossing = z.infer<typeof storedCrossing>;

const jobStatus = z.enum([
  /** Certainly not sent yet. */
  "queued",
  "sending",
  /** Leased after an attempt whose outcome is in doubt: the provider must be asked before any resend. */
  "checking",
  "unknown",
  /** The provider has the refund and has not finished it. */
  "pending",
  "accepted",
  "delivered",
  "succeeded",
  "failed",
]);
export type JobStatus = z.infer<typeof jobStatus>;

const job = z.object({
  /** The rail, sender, shop or carrier that takes it. */
  route: z.string(),
  order_id: words,
  status: jobStatus,
  attempts: z.number(),
  /** How many of those came ahead of its backoff, because the provider might be back. They use up none of its tries. */
  spared: z.number().optional(),
  /** If this attempt is one of them: when the backoff ends. */
  retry_at: z.number().optional(),
  due_at: z.number().optional(),
  reference: words,
  problem: words,
  created_at: z.number(),
});

export const storedJob = z.discriminatedUnion("kind", [
  job.extend({ kind: z.literal("payout"), doc: refundOrder }),
  job.extend({ kind: z.literal("message"), doc: message }),
  job.extend({ kind: z.literal("event"), doc: shopEvent }),
  job.extend({ kind: z.literal("parcel"), doc: parcel }),
  job.extend({ kind: z.literal("label"), doc: labelWork }),
  job.extend({ kind: z.literal("record"), doc: shopRecord }),
]);
export type Job = z.infer<typeof storedJob>;

export type JobOf<K extends Job["kind"]> = Extract<Job, { kind: K }>;
