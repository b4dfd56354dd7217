import { type Claim, isHolding } from "../claim.ts";
import type { Books } from "../payment-gate.ts";
import { queueOf } from "../queues.ts";
import type { Does } from "./action.ts";
import { stopBeforeShipping } from "./replacement.ts";

/** A claim as a connected shop's books follow it. */

/**
 * One that had ended before they could is left alone, since staff will have seen to the books. So is a replacement that
 * staff have been asked to send.
 */
export function followedInShop(before: Claim | undefined, after: Claim): Claim {
  if (!after.in_shop && before && !queueOf(before) && before.status !== "processing") return after;
  const askedBefore = !!before?.replacement?.ship_by;
  const { in_shop = askedBefore ? { replacement: "by_hand" } : {} } = after;
  const isAsked = after.status === "awaiting_shipment" && !askedBefore && !in_shop.replacement;
  return { ...after, in_shop: isAsked ? { replacement: "asked" } : in_shop };
}

/**
 * What the shop should do about an exchange's replacement. `send`: make it if it is missing, and release it if it is
 * held. `hold`: make none, and keep one that exists from leaving. `cancel`: make none, and cancel one that has not left.
 * `leave`: it has been sent or is staff's to send, or the claim is no exchange.
 */
export type Wanted = "send" | "hold" | "cancel" | "leave";

export function wantedOfShop(claim: Claim, books: Books): Wanted {
  const { kind, status, replacement, in_shop } = claim;
  const isPast = replacement?.shipped_at !== undefined || in_shop?.replacement === "left";
  if (kind !== "exchange" || isPast || in_shop?.replacement === "by_hand") return "leave";
  if (!isHolding(claim) || replacement?.given_up_at !== undefined) return "cancel";
  return status === "awaiting_shipment" && !stopBeforeShipping(claim, books) ? "send" : "hold";
}

/** The shop has the replacement, or may have, so staff must not send another. */
export const isWithShop = ({ in_shop }: Claim): boolean =>
  in_shop?.replacement === "asked" || in_shop?.replacement === "made";

export const shop_report: Does<"shop_report"> = (claim, { in_shop }) => ({ ...claim, in_shop });
