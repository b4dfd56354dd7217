import type * as z from "zod";
import type { Tracking } from "../domain/carriers/tracking.ts";
import type { Coupon } from "../domain/claims/claim.ts";
import type { RailName } from "../domain/orders/order.ts";
import type { Standing } from "../domain/orders/order-state.ts";
import type { Report } from "../domain/orders/provider-reports.ts";
import type { Message, RefundOrder, SyncedKind } from "../domain/outbox/jobs.ts";
import type { Carrier } from "./carriers/carrier.ts";
import type { Shop } from "./shops/shop.ts";

/**
 * What Aftercare asks of the outside world. A call that throws or times out has an unknown outcome. A `problem` is a
 * short code, never a provider's prose, which can quote a shopper's details.
 */

/** What a `retry` or an `unknown` may add. Without `only_this`, it counts against the whole provider. */
export type Wait = {
  /** The time that the provider named, as by `Retry-After` or the end of a daily quota. Nothing is sent before it. */
  not_before?: number;
  /** The trouble is this job's or this shopper's alone, as a limit on one phone number is. */
  only_this?: boolean;
};

export type RefundAnswer =
  | { state: "paid"; reference?: string; coupon?: Coupon }
  /** The provider has it and has not finished. If it is `unmarked`, the shop lists it with nothing else to show whose it is. */
  | { state: "pending"; reference?: string; unmarked?: boolean }
  /** No money moved, and none will under this id. */
  | { state: "failed"; problem: string; reference?: string }
  /** The money is neither with the shopper nor surely back with the shop, and only a person can move it on. */
  | { state: "stuck"; problem: string; reference?: string }
  /** This call was turned away unread, as by a rate limit or a bad key. That says nothing of an earlier call. */
  | ({ state: "retry"; problem: string } & Wait)
  | ({ state: "unknown"; problem: string } & Wait);

export type Rail = {
  /** `standing` is what the gate has just passed, for a shop that books a refund's lines with its money. */
  refund(order: RefundOrder, standing: Standing): Promise<RefundAnswer>;
  /** `absent` leads to a resend under the same id, so it must be the provider's word and never a guess. */
  lookUp(order: RefundOrder): Promise<RefundAnswer | { state: "absent" }>;
  /** It may pay and keep no record, so `absent` proves nothing, and only a person can have a payout sent again. */
  forgets?: boolean;
};

/** `for_owner`: the fault is in the shop's account or settings, so other messages will meet it until somebody mends it. */
export type Blame = { for_owner?: boolean };

export type SendAnswer =
  | { state: "accepted" | "delivered"; reference?: string }
  /** `retry`: certainly not sent, and may work later. `failed`: never will; the problem `opted_out` is remembered. */
  | ({ state: "retry" | "failed" | "unknown"; problem: string } & Wait & Blame);

export type Sender = {
  takesFreeText: boolean;
  /** For a sender that takes no free text: whether the shop has set up this template. */
  hasTemplate?(name: string): boolean;
  reaches(contact: string): boolean;
  send(message: Message): Promise<SendAnswer>;
  /** For how many milliseconds the provider itself drops a repeat of a message's id. */
  dropsRepeatsFor?: number;
  /** For a provider that reports delivery only when asked. */
  lookUp?(message: Message, sentAt: number): Promise<SendAnswer>;
};

/** A call that gave no answer to use. One that was `turned_away` did nothing, and others like it would fare the same. */
export class CallFailed extends Error {
  readonly problem: string;
  readonly outcome: "turned_away" | "unknown";
  readonly wait: Wait;

  constructor(problem: string, outcome: CallFailed["outcome"], wait: Wait = {}) {
    super(problem);
    this.problem = problem;
    this.outcome = outcome;
    this.wait = wait;
  }
}

/** `caps` are in tokens: for one conversation, for one network in a day, and for the shop in a day. */
export type ChatModel = {
  endpoint: { baseUrl: string; model: string; key: string | undefined };
  caps: { chat: number; network: number; day: number };
};

/** Each by the name of its route. The first sender that reaches a contact is the one used. */
export type Connectors = {
  rails: Partial<Record<RailName, Rail>>;
  senders: Record<string, Sender>;
  shops: Record<string, Shop>;
  carriers: Record<string, Carrier>;
  listeners: Record<string, Listener>;
  model?: ChatModel;
};

export type Notice =
  /** Only a hint: the rail is asked what is true now, so a notice that is late, repeated or out of order does no harm. */
  | { about: "payout"; id: string }
  /** Also a hint. `id` is the shop's own key. */
  | { about: "record"; kind: SyncedKind; id: string }
  /** Something about a shop's buyer has changed that its orders show. */
  | { about: "buyer"; id: string }
  /** `payments` holds every reference that an order might use for the payment. */
  | { about: "payment"; payments: string[]; report: Report }
  | ({
      about: "message";
      id: string;
      state: "accepted" | "delivered" | "failed";
      reference?: string;
      problem?: string;
    } & Blame)
  | { about: "parcel"; tracking_number: string; tracking: Tracking }
  /** `key` is the provider's id for the notice, so that a replay is known. */
  | { about: "consent"; key: string; contact: string; opted_out: boolean };

export type Listener = {
  /**
   * Nothing, if the request is forged or stale. It throws when it cannot tell yet, so that the provider sends again. A
   * shop's listener makes no calls, since its webhooks must be answered at once.
   */
  hear(request: { url: string; headers: Headers; body: string }): Promise<Notice[] | undefined>;
  /** For a provider that wants more than an empty 204. */
  acknowledge?(): Response;
};

export type Parts = {
  rail?: Rail;
  sender?: Sender;
  shop?: Shop;
  carrier?: Carrier;
  listener?: Listener;
  model?: ChatModel;
  /** Tries the credentials without moving money or sending anything. Gives the problem, if there is one. */
  check?(): Promise<string | undefined>;
};

export type Channel = "sms" | "email";

export type Provider<Settings extends z.ZodObject = z.ZodObject> = {
  /** Its route, its rail's name, and the end of `/hooks/NAME`. */
  name: string;
  /** Keyed by the names of its secrets. Setting any one of them, other than a binding, turns it on. */
  settings: Settings;
  /** It reaches no shopper and no money, so a demo database may use it. */
  servesDemo?: boolean;
  /** The channels on which it is meant to send, even while its settings are incomplete. */
  channels?(env: Record<string, unknown>): Channel[];
  connect(settings: z.output<Settings>, site: { noticeUrl: string | undefined }): Parts;
};

export const provider = <Settings extends z.ZodObject>(definition: Provider<Settings>): Provider =>
  definition as unknown as Provider;
