import type { Statement } from "../shop.ts";
import { total } from "../units.ts";
import type { Rule } from "./rules.ts";

/**
 * What the model is told: what each request was sent to do, and what the desk then did. It reads none of the desk's
 * reasons (its rule, its shares, whether it thinks a claim approved, its budgets).
 */

export type SavedPayout = {
  id: string;
  payment_id: string;
  rail: string;
  amount: number;
  status: string;
  in_doubt?: boolean;
};

/** A claim as it was committed. */
export type SavedClaim = {
  id: string;
  order_id: string;
  kind: string;
  status: string;
  amount: number;
  fees: { amount: number }[];
  bonus: number;
  /** Only for an order's history. */
  shop_rules: string[];
  moves: number;
  lines: unknown[];
  /** The shop is cleared to stop or replace the goods. */
  applied: boolean;
  goods?: { complete: boolean; tracking_number?: string };
  /** An exchange's, once it is cleared to go. */
  replacement?: { shipped_at?: number };
  postage?: { status: string; amount: number };
  label?: { status: string; problem?: string; purchase?: object; tracking_number?: string };
  charge?: { amount: number; rail: string; collected: boolean };
  payouts: SavedPayout[];
};

/** What it takes of the order. */
export const grossOf = ({ amount, fees }: SavedClaim): number => amount + total(fees);

/** Fees that are waived after the rest has been paid go in payouts of their own. */
export const isWaiver = ({ id }: { id: string }): boolean => /_w\d+(r\d+)?$/.test(id);

export const isOpen = ({ status }: SavedClaim): boolean => status !== "rejected" && status !== "withdrawn";

export const isSettled = ({ payouts, status, replacement }: SavedClaim): boolean =>
  payouts.length > 0 || status === "succeeded" || !!replacement;

export const owesGoods = (claim: SavedClaim): boolean => isOpen(claim) && claim.goods?.complete === false;

export const hasEnded = (claim: SavedClaim): boolean =>
  (!isOpen(claim) || claim.status === "succeeded" || claim.status === "unfulfilled") &&
  !owesGoods(claim) &&
  claim.postage?.status !== "requested";

export type Limits = Record<
  "instant_refund_limit" | "goodwill_limit" | "customer_daily_limit" | "shop_daily_limit",
  string
>;

export type Terms = {
  return_window_days: number;
  assumed_transit_days: number;
  holidays: string[];
  roll_past_weekends: boolean;
  excluded_categories: string[];
  refund_shipping: string;
  statutory_rights: string;
  rules: Rule[];
};

export type Policy = {
  policy: Limits & Terms & { label_price_cap: string; labels_per_day: number };
  history: { from: number; terms: Terms }[];
};

export type Item = { item_id: string; quantity: number; new_sku?: string };

export type Asks = {
  kind: string;
  amount?: string;
  items?: Item[];
  address?: object;
  reason: string;
  method?: string;
  after_claim_id?: string;
};

export const leavesNoGoods = (reason: string): boolean => ["not_received", "missing_item"].includes(reason);

export const isShopsFault = (reason: string): boolean =>
  leavesNoGoods(reason) || ["defective", "damaged", "wrong_item", "not_as_described"].includes(reason);

export const meansCompensation = (reason: string): boolean => ["goodwill", "late", "price_drop"].includes(reason);

export const isCompensation = ({ role, asks }: { role: string; asks: Asks }): boolean =>
  asks.kind === "refund" && (role !== "goods" || meansCompensation(asks.reason));

/** What somebody does to a claim. */
export type Deed = {
  type: string;
  claim_id?: string;
  pay?: string;
  keep_goods?: boolean;
  by_person?: boolean;
  items?: Item[];
  anyway?: boolean;
  reason?: string;
  method?: string;
  final?: boolean;
  deduction?: { amount: string };
  tracking_number?: string;
  amount?: string;
  to_store_credit?: boolean;
};

/** A carrier's word on a parcel. */
export type Scan = { number: string; at: number; delivered: boolean };

/** A change that the shop makes to a balance. */
export type Entry = { customer_id: string; amount: number; reference: string };

/** A provider's word on a payment. */
export type Report = { reference: string; payment_id: string; amount: number; state: string };

/** What a request was sent to do. */
export type Intent = {
  name: string;
  asking?: { orderId: string; asks: Asks; byStaff: boolean };
  deed?: Deed;
  /** The payout that a person makes by hand as they mark it paid. */
  paysByHand?: string;
  statement?: Statement;
  report?: Report & { orderId: string };
  scan?: Scan;
  entries?: Entry[];
  /** The order whose missing store credit it collects. */
  collects?: string;
};

/** The start of one try at a payout: its turn, and how much had been heard of the order by then. */
export type Attempt = { turn: number; heard: number };

/** One request: the turn at which it began, the policy that it was served, and the payouts that it has taken up. */
export type Visit = {
  intent: Intent;
  began: number;
  book: Policy;
  attempts: Map<string, Attempt>;
  /** It died, lost track of a commit, or could not reach the journal. */
  missedJournal?: boolean;
  /** The tracking number of each replacement that the shop's system has told it has left. */
  shipped: Map<string, string>;
};

/** A row that a batch wrote. */
export type Write =
  | { to: "events"; type: string; claim_id: string | null }
  | { to: "orders" | "reports" }
  | { to: "scans"; order_id: string; number: string }
  | ({ to: "credit"; kind: string; balance: number; order_id: string | null } & Entry)
  | { to: "claims"; claim: SavedClaim }
  | { to: "outbox"; id: string; order_id: string; leased: boolean };
