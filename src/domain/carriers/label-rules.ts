import { type Claim, isHolding, owesGoods } from "../claims/claim.ts";
import { isShopsFault } from "../claims/reasons.ts";
import { isErased } from "../claims/without-person.ts";
import type { Address } from "../input/fields.ts";
import { parseAmount } from "../money/amounts.ts";
import { addressOf } from "../orders/ledger/ledger.ts";
import type { Order } from "../orders/order.ts";
import type { OrderState, Situation } from "../orders/order-state.ts";
import { buysLabels, labelAddress, limitOf, type Policy } from "../policy/policy.ts";
import { orRefusal } from "../refusal.ts";
import type { Label, LabelTask, Rate } from "./label.ts";

/** Which returns get a label, at what price, and what a carrier has still to do about it. */

/** The shopper has goods to send, and has not found a way of their own. */
export const needsLabel = (claim: Claim): boolean =>
  owesGoods(claim) && !claim.goods?.tracking_number && !claim.goods?.received.length;

export function addressesFor(
  claim: Claim,
  { order, claims }: OrderState,
  policy: Policy,
): { shopper: Address; shop: Address } | { problem: string } {
  const [shop, shopper] = [labelAddress(policy), addressOf(order, claims)];
  if (!shop || !buysLabels(policy)) return { problem: "labels_off" };
  if (claim.return_address && claim.return_address !== policy.return_address) return { problem: "other_address" };
  if (!shopper?.line1 || !shopper.city || !shopper.postal_code) return { problem: "no_address" };
  // A parcel that crosses a border needs a customs form. A country that is written out is left for the carrier to read.
  const { country = shop.country, name = order.customer.name, phone = order.customer.phone } = shopper;
  if (country?.length === 2 && country.toUpperCase() !== shop.country) return { problem: "abroad" };
  return { shopper: { ...shopper, country, name, phone }, shop };
}

export const offersLabel = ({ reason }: Pick<Claim, "reason">, policy: Policy): boolean =>
  buysLabels(policy) && (policy.labels_for === "every_return" || isShopsFault(reason));

/** Asking and withdrawing would otherwise let one shopper take all of the day's labels. */
const MOST_WASTED = 2;

const wastedItsLabel = (claim: Claim) => isCounted(claim.label) && !owesGoods(claim) && !claim.goods?.received.length;

/** The label that a claim has after a step. It gets one in its life at most. `route` is a connector that sells them. */
export function labelAfter(
  { before, after, state, book: { policy } }: Situation & { before?: Claim; after: Claim },
  route: string | undefined,
): Label | undefined {
  const { label } = after;
  if (label) return label.status === "bought" && !owesGoods(after) ? { ...label, status: "voiding" } : label;
  const isNewlyDue = !before || !owesGoods(before) || before.reason !== after.reason;
  if (!route || !isNewlyDue || !needsLabel(after) || !offersLabel(after, policy)) return undefined;
  if (state.claims.filter(wastedItsLabel).length >= MOST_WASTED)
    return { route, status: "failed", problem: "unused_labels" };
  const found = addressesFor(after, state, policy);
  if ("problem" in found) return { route, status: "failed", problem: found.problem };
  return { route, status: "buying", problem: state.paused ? "paused" : undefined };
}

export function taskOf(claim: Claim, order: Order): LabelTask | undefined {
  const { status, purchase, url } = claim.label ?? {};
  if (status === "buying") return purchase ? "buy" : "quote";
  if (status === "voiding") return "void";
  // The journal keeps no link to a label, so a restore loses it.
  return (status === "bought" || status === "used") && !url && !isErased(claim, order) && owesGoods(claim)
    ? "fetch"
    : undefined;
}

export function chooseRate(rates: Rate[], policy: Policy): { rate_id: string; price: number } | { problem: string } {
  const [cheapest] = rates
    .flatMap(({ id, price: written, currency }) => {
      const price = currency === policy.currency && orRefusal(() => parseAmount(written, currency));
      return typeof price === "number" ? { rate_id: id, price } : [];
    })
    .toSorted((a, b) => a.price - b.price);
  if (!cheapest) return { problem: "no_rates" };
  return cheapest.price <= limitOf(policy, "label_price_cap") ? cheapest : { problem: "over_price_cap" };
}

/** What a person must be told, when a step has changed the label's status. */
export function alertOn(claim: Claim): "label_used" | "label_in_doubt" | undefined {
  const { label, goods } = claim;
  if (label?.status === "used") return !isHolding(claim) || !goods || goods.written_off ? "label_used" : undefined;
  return label?.problem === "in_doubt" ? "label_in_doubt" : undefined;
}

/** It takes one of the day's labels from before it is bought, and gives it back only if it surely was not. */
export const isCounted = (label: Label | undefined): boolean =>
  !!label?.purchase && (label.status !== "failed" || label.problem === "in_doubt");
