import type { Wanted } from "../../domain/claims/actions/in-shop.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Standing } from "../../domain/orders/order-state.ts";
import type { ShopEvent, SyncedKind } from "../../domain/outbox/jobs.ts";
import type { Wait } from "../connector.ts";

/** What Aftercare asks of the system that holds a shop's orders. */

export type Shipped = { claim_id: string; carrier?: string; tracking_number?: string; delivered_at?: number };

/** A record as the shop has it now. `id` is the shop's own key, and `input` is as the REST API would take it. */
export type Reading =
  | {
      kind: "orders";
      id: string;
      /** An order that we made for a replacement is no sale, and has none. */
      input: object | undefined;
      /** What only a connector can say of an order. */
      live?: Pick<Order, "returns" | "credit_at" | "live_lines">;
      /** Aftercare's own refunds, as the order shows them. */
      payouts: { id: string; status: "succeeded" | "pending" | "failed" }[];
      /** Replacements of ours that have left the shop. */
      shipped?: Shipped[];
    }
  /** A product that was deleted has no `input`. */
  | { kind: "products"; id: string; input: object | undefined; currency: string };

/** One that comes with its `reading` costs no call of its own. */
export type Listing = { id: string; name: string; reading?: Reading };

/** A shop whose records can be fetched. Its calls throw `CallFailed`. */
export type Feed = {
  /** A page of up to 100 records that have changed, oldest change first. A `mark` is given back with the next call, in this pass or the next. */
  changed(
    kind: SyncedKind,
    from: { since?: number; after?: string; mark?: string },
  ): Promise<{ records: Listing[]; next?: string; mark?: string }>;
  /** Nothing, if it is none of our business. */
  read(kind: SyncedKind, id: string): Promise<Reading | undefined>;
  /** The orders to read again when a buyer has changed. */
  ordersOf?(buyer: string): Promise<string[]>;
  /** Names how much of a record the connector can read. When that changes, everything is read again. */
  edition?(): Promise<string>;
  /** Waits for as long as it takes to leave refunds their share of the rate limit. */
  rest(): Promise<void>;
  /** Asks for webhooks. It is absent while we have no address that the shop would send to. */
  subscribe?(): Promise<void>;
};

/**
 * `confirmed` means that the shop has stopped or changed what a claim in `awaiting_shop` asks. `reading` is the order as
 * that left it. The problem `shipped_meanwhile` says that it did so too late. Staff are told of whatever has `failed`.
 */
export type ShopAnswer = {
  reading?: Reading;
  /** What staff call the claim's replacement in the shop, such as `#1042`, whenever it has one that is not cancelled. */
  replacement?: string;
} & (
  | { state: "accepted" | "confirmed" }
  /** Only from a shop with no `feed`. */
  | { state: "shipped"; carrier?: string; tracking_number?: string }
  /** After `unknown`, a write may still land, so the order is left alone for a while. */
  | ({ state: "retry" | "unknown" | "failed"; problem: string } & Wait)
);

export type Current = Standing & { replacement: Wanted };

/** A shop with a `feed` gets one order's events and payouts one at a time. */
export type Shop = {
  wants(type: string, order: Partial<Pick<Order, "source" | "live_id">>): boolean;
  /** An event can wait for days, so a connector that acts on one asks `current` how its claim stands now. A `reading` is saved first. */
  tell(event: ShopEvent, current: (reading?: Reading) => Promise<Current>): Promise<ShopAnswer>;
  feed?: Feed;
};
