import * as z from "zod";
import { storedLabel } from "../carriers/label.ts";
import { storedAddress, words } from "../input/stored-fields.ts";
import { RAILS } from "../orders/order.ts";
import { KEY_ROLES } from "../people/caller.ts";
import { storedPhoto } from "../photos/photo.ts";
import { RULE_NAMES } from "../policy/rule-names.ts";
import { EXCEPTIONS, GOODS_CHOICES } from "./by-staff/choices.ts";
import { CLAIM_KINDS, CONDITIONS, NEWS, POSTAGE_STATUSES } from "./claim.ts";
import { REASONS } from "./reasons.ts";
import { CLAIM_STATUSES, PAYING, WAITS } from "./statuses.ts";

/** A claim as it is stored. A field that is added later must be optional or have a default. */

const amount = z.number();
const rule = z.enum(RULE_NAMES);
const units = z.object({ item_id: z.string(), quantity: z.number() });

const askedUnits = units.extend({ new_sku: words });
export type AskedUnits = z.infer<typeof askedUnits>;

/** One that staff `deducted` is named by their reason, and any other by its rule. */
const fee = z.object({ name: z.string(), amount, deducted: z.literal(true).optional() });
const rate = z.object({ rule: z.string(), percent: z.number() });

const line = units.extend({
  sku: words,
  name: z.string(),
  /** The quantity on the shop's line at the time. */
  ordered: z.number(),
  /** How many of these units had not shipped. */
  unshipped: z.number(),
  /** The share of the shop's whole line at the time. */
  share: amount.optional(),
  /** The tax within that share. */
  tax: amount.optional(),
  /** For a swap, how many units of the new sku the shop's lines had already. */
  alike: z.number().optional(),
  /** What was paid for them, less their `markdown`: the compensation that they have already had. */
  worth: amount,
  markdown: amount.optional(),
  /** From the shop's rules. They are kept as rates, so that the claim can be priced again. */
  restocking: rate.optional(),
  bonus: rate.optional(),
  swap: z
    .object({
      sku: z.string(),
      name: words,
      options: z.record(z.string(), z.string()).optional(),
      unit_price: amount,
      difference: amount,
    })
    .optional(),
});
export type ClaimLine = z.infer<typeof line>;

/** `before_tax` is its face value, in a shop that takes a coupon off its prices and then adds tax. */
const coupon = z.object({ code: z.string(), before_tax: amount.optional() });
export type Coupon = z.infer<typeof coupon>;

const payout = z.object({
  /** Also the provider's idempotency key. */
  id: z.string(),
  payment_id: z.string(),
  rail: z.enum(RAILS),
  method_id: words,
  /** It is store credit that the shop issues, so its rail is the shop's and our own ledger has no part in it. */
  as_credit: z.literal(true).optional(),
  amount,
  /** The claim's bonus, if the shop issues it with this payout. */
  bonus: amount.optional(),
  /** What credit at the shop takes of each payment. `payment_id` is the first of them. */
  shares: z.array(z.object({ payment_id: z.string(), amount })).optional(),
  coupon: coupon.optional(),
  status: z.enum(PAYING),
  reference: words,
  /** Why a person has it, if that is not simply because the rail is manual. */
  problem: words,
  paid_at: z.number().optional(),
  /** The provider may have paid it, or may still. */
  in_doubt: z.boolean().optional(),
  /** The step in which it was sent back to its provider as surely unpaid, or by somebody who insisted. */
  resent_in: z.number().optional(),
});
export type Payout = z.infer<typeof payout>;

/** A price difference that the shopper owes. Once collected it is a payment on the order like any other. */
const charge = z.object({
  amount,
  rail: z.enum(RAILS),
  method_id: words,
  reference: words,
  collected: z.boolean(),
  /** The shop's own payments when it was asked for, and how much of them was store credit. */
  captured_before: amount,
  credit_before: amount.optional(),
});
export type Charge = z.infer<typeof charge>;

/** One parcel, as it was opened. */
const receipt = z.object({
  at: z.number(),
  /** The units that were not back before. */
  items: z.array(units.extend({ condition: z.enum(CONDITIONS).optional() })),
  deduction: z.object({ amount, reason: z.string() }).optional(),
  /** Nothing more was expected after it. */
  final: z.boolean(),
});
export type Receipt = z.infer<typeof receipt>;

const goods = z.object({
  send_by: z.string(),
  address: words,
  carrier: words,
  tracking_number: words,
  /** When the carrier says that it delivered the parcel. Only a receipt says what was in it. */
  arrived_at: z.number().optional(),
  /** Staff have been told that the parcel lies unopened. */
  reminded: z.boolean().optional(),
  /** How many of each item are back in all. */
  received: z.array(units),
  receipts: z.array(receipt).optional(),
  complete: z.boolean(),
  overdue: z.boolean().optional(),
  /** Why the shop gave up what had not come back. */
  written_off: words,
});
export type Goods = z.infer<typeof goods>;

/** The new units of an exchange, from when they are cleared to go. */
const replacement = z.object({
  cleared_at: z.number(),
  /** The day by which they should leave, from when the shop is asked to send them. */
  ship_by: words,
  shipped_at: z.number().optional(),
  carrier: words,
  tracking_number: words,
  /** The carrier's latest scan. */
  seen_at: z.number().optional(),
  delivered_at: z.number().optional(),
  /** When the shop said that it cannot send them, and the refund that took their place, if there could be one. */
  given_up_at: z.number().optional(),
  refunded_by: words,
});
export type Replacement = z.infer<typeof replacement>;

/** What the shopper paid to send goods back for the shop's fault. It takes nothing of the order's payments. */
const postage = z.object({
  amount,
  status: z.enum(POSTAGE_STATUSES),
  asked_at: z.number(),
  paid_at: z.number().optional(),
  to_store_credit: z.boolean().optional(),
  reference: words,
  /** What the person who rejected it told the shopper. */
  explanation: words,
  reminded: z.boolean().optional(),
});
export type Postage = z.infer<typeof postage>;

/**
 * A connected shop has been `asked` for the replacement, has `made` it under this `name`, or leaves it to be sent `by_hand`;
 * or it has `left` although the exchange was called off.
 */
const inShop = z.object({ replacement: z.enum(["asked", "made", "by_hand", "left"]).optional(), name: words });

const actor = z.object({
  role: z.enum([...KEY_ROLES, "shopper", "system"]),
  id: z.string(),
  name: z.string(),
  person: words,
});

/** A person started it in the console. No shopper sees any of this. */
const byStaff = z.object({
  goods: z.enum(GOODS_CHOICES).optional(),
  /** Of the figures that she confirmed, by which a second click is known. */
  seal: words,
});

/** Rules that a person set aside. No shopper sees it, and erasure takes the reason away. */
const override = z.object({ of: z.array(z.enum(EXCEPTIONS)), reason: words, by: actor });

const claim = z.object({
  id: z.string(),
  order_id: z.string(),
  /** What people call the order. */
  order_name: z.string(),
  /** Whose store credit it touches. */
  customer_id: words,
  kind: z.enum(CLAIM_KINDS),
  status: z.enum(CLAIM_STATUSES),
  /** The rule that last decided its course. */
  rule,
  reason: z.enum(REASONS),
  note: words,
  /** The ticket with the statement, if it is a withdrawal from the contract. Nobody signed in to make it. */
  withdrawal: words,
  /** The request as it was first decided. Repeats are compared with this, whatever happens to the claim later. */
  asked: z.object({
    amount,
    units: z.array(askedUnits),
    everything: z.boolean(),
    by: actor,
    rule,
    /** The shopper's earlier returns, if any rule counted them. */
    returns: z.number().optional(),
  }),
  currency: z.string(),
  /** Money going back to the shopper, with `shipping` and `order_fees`, and less `fees`. */
  amount,
  shipping: amount,
  order_fees: amount.default(0),
  /** What the shop keeps. */
  fees: z.array(fee).default([]),
  /** As its rule sets it. `fees` has as much of it as the claim can bear. */
  return_fee: fee.optional(),
  /** As staff set them at receipt, unless they have been waived since. `fees` has as much as the claim can bear. */
  deductions: z.array(fee).optional(),
  fees_waived: z.boolean().optional(),
  /** Store credit on top of `amount`. It is the shop's gift, and takes nothing of the order. */
  bonus: amount.default(0),
  /** The names of the shop's rules that bore on it, but for the one that asked for a review. */
  shop_rules: z.array(z.string()).default([]),
  review_rule: words,
  photo_required: z.boolean().optional(),
  photos: z.array(storedPhoto).optional(),
  return_address: words,
  to_store_credit: z.boolean(),
  charge: charge.optional(),
  lines: z.array(line),
  /** Units that the shopper keeps, and the part of this compensation that is for them. */
  compensates: z.array(units.extend({ sku: words, name: z.string(), amount })).default([]),
  address: z.object({ from: storedAddress.optional(), to: storedAddress }).optional(),
  /** What is still to happen, in order. */
  waits: z.array(z.enum(WAITS)),
  /** Whether shipped units must come back. */
  returns_goods: z.boolean(),
  goods: goods.optional(),
  /** What was asked for before a new reason made it needless, so that changing back does not restart the clock. */
  goods_set_aside: goods.optional(),
  label: storedLabel.optional(),
  /** An exchange that was cleared before replacements were followed has none. */
  replacement: replacement.optional(),
  postage: postage.optional(),
  /** A connected shop's books follow it. */
  in_shop: inShop.optional(),
  /** A person has agreed to the payment, or the goods are back, so the limits do not apply. */
  approved: z.boolean(),
  /** It was a person, so the pause does not apply either. */
  reviewed: z.boolean().optional(),
  /** How many restores there had been by then. A later one may have lost what the person would need to know. */
  reviewed_in: z.number().optional(),
  by_staff: byStaff.optional(),
  /** Oldest first. */
  overrides: z.array(override).optional(),
  /** How much of it counts against the cap on agents. */
  by_agents: amount.optional(),
  /** It goes ahead on an agent's word, and nobody has approved it since. */
  agent_agreed: z.boolean().optional(),
  /** The limit under which it was, or is to be, paid with no person. */
  allowance: z.enum(["instant", "goodwill"]).optional(),
  /** When its payouts were counted against the daily limits. */
  limited_at: z.number().optional(),
  /** The shop has stopped or swapped the units, or changed the address; or a replacement is cleared to go. */
  applied: z.boolean(),
  payouts: z.array(payout),
  /** `basisOf` the order when the claim was made. */
  basis: z.number(),
  /** The outside refunds and the shop's prices when it was last decided. If they move, the gate looks again. */
  seen: z.object({
    outside: amount,
    unexplained: amount,
    doubtful: amount.default(0),
    captured: amount.optional(),
    prices: z.number().optional(),
    /** The units in the shop's own returns. */
    returning: z.array(units).optional(),
  }),
  /** The shop's total of refunds when the payouts were made. While it stays so, it includes none of them. */
  refunded_before: amount.optional(),
  /** What the person who rejected it told the shopper. */
  explanation: words,
  /** The latest news for the shopper, and the id that the message telling it has, however it is sent. */
  news: z.object({ kind: z.enum(NEWS), message_id: z.string() }),
  /** Staff have been told that it is stuck in this status. */
  reminded: z.boolean(),
  /** Whoever made it was erased after its order had passed to another buyer. */
  erased: z.literal(true).optional(),
  moves: z.number(),
  created_at: z.number(),
  /** For the shopper's timeline. Older claims have none. */
  approved_at: z.number().optional(),
  confirmed_at: z.number().optional(),
  sent_at: z.number().optional(),
  status_since: z.number(),
});

/** The one record behind every refund, return, exchange, cancellation and change. */
export const storedClaim = claim.transform((it) => ({
  ...it,
  // Where nothing says who received the goods, it may have been a program.
  reviewed: it.reviewed ?? (it.approved && !it.goods?.complete),
}));
export type Claim = z.infer<typeof storedClaim>;
