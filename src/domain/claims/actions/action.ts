import type { Label } from "../../carriers/label.ts";
import type { Tracking } from "../../carriers/tracking.ts";
import type { Units } from "../../orders/order.ts";
import type { Situation } from "../../orders/order-state.ts";
import type { Caller } from "../../people/caller.ts";
import type { Claim, Condition, Coupon } from "../claim.ts";
import type { Reason } from "../reasons.ts";
import type { ActionName } from "../statuses.ts";

/** Everything that can happen to a claim after it is made. `why` is a person's reason for setting a rule aside. */
export type Action =
  | { type: "approve"; pay?: "now" | "on_receipt"; keep_goods?: boolean; amount?: string; why?: string }
  | { type: "reject"; explanation?: string }
  | { type: "withdraw" }
  | { type: "confirm"; reference?: string }
  | {
      type: "receive";
      /** How many of each are back in all. An item may be listed once for each condition. */
      items?: (Units & { condition?: Condition })[];
      /** Of the units that are given none of their own. */
      condition?: Condition;
      deduction?: { amount: string; reason: string };
      final?: boolean;
    }
  | { type: "ship"; carrier?: string; tracking_number?: string; delivered_at?: number; anyway?: boolean }
  /** `refund_id` is the claim that is made in the same commit. */
  | { type: "refund_instead"; refund_id?: string }
  | { type: "ask_postage"; amount: string }
  | { type: "pay_postage"; amount?: string; to_store_credit?: boolean; reference?: string; anyway?: boolean }
  | { type: "reject_postage"; explanation?: string }
  | { type: "track"; carrier?: string; tracking_number?: string }
  | {
      type: "settle";
      payout_id: string;
      paid: boolean;
      in_doubt: boolean;
      /** The provider has given it a reference, and has not finished. */
      pending?: boolean;
      reference?: string;
      problem?: string;
      coupon?: Coupon;
    }
  | { type: "mark_paid"; payout_id?: string; reference?: string; anyway?: boolean }
  | { type: "retry"; payout_id?: string; anyway?: boolean }
  | { type: "write_off"; reason: string }
  | { type: "waive_fees"; anyway?: boolean; why?: string }
  | { type: "amend"; caller: Caller; reason?: Reason; method?: string; note?: string }
  | { type: "label"; label: Label }
  | { type: "scan"; number: string; tracking: Tracking }
  | { type: "shop_report"; in_shop: Claim["in_shop"] }
  | { type: "remind" };

/** There is no `caller` when Aftercare itself acts, on an answer or on the clock. */
export type Does<M extends ActionName> = (
  claim: Claim,
  action: Extract<Action, { type: M }>,
  situation: Situation,
  caller?: Caller,
) => Claim;
