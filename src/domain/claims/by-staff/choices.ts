/** What a person decides when she starts a claim in the console. */

/** Shipped goods are to come back `on_receipt` of which it is settled, or after it is settled `now`; are `back`; or are `kept`. */
export const GOODS_CHOICES = ["kept", "on_receipt", "now", "back"] as const;
type GoodsChoice = (typeof GOODS_CHOICES)[number];

/** All that an override can set aside: the policy's bars and demands, its fees, and the goods' coming back. */
export const EXCEPTIONS = [
  "not_returnable",
  "window_closed",
  "not_offered",
  "in_transit",
  "photo_required",
  "fees",
  "goods",
] as const;
export type Exception = (typeof EXCEPTIONS)[number];

export type Choices = {
  goods?: GoodsChoice;
  waive_fees?: boolean;
  /** She has already stopped or changed what had not shipped. */
  done_in_shop?: boolean;
};
