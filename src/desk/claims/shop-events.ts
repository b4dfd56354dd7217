import { followedInShop } from "../../domain/claims/actions/in-shop.ts";
import { stopBeforeShipping } from "../../domain/claims/actions/replacement.ts";
import { claimWithoutPerson } from "../../domain/claims/without-person.ts";
import { addressOf } from "../../domain/orders/ledger/ledger.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import { connectedShop, type Desk, isConnected } from "../desk.ts";
import { eventJobs } from "../outbox/new-jobs.ts";
import { viewClaim } from "./claim-view.ts";
import type { Step } from "./consequences.ts";

/** What shops hear of a claim's steps. */

export function withShop(desk: Desk, step: Step): Step {
  const { order } = step.state;
  const follows = order.live_id && connectedShop(desk, order.source)?.wants(`claim.${step.after.status}`, order);
  return follows ? { ...step, after: followedInShop(step.before, step.after) } : step;
}

/** For the shop's own webhook, which acts on each event as it is worded. */
function isNews({ before, after, type }: Step): boolean {
  if (after.status !== before?.status) return true;
  if (type === "label") return after.label?.status !== before.label?.status;
  return type !== "remind" && type !== "settle" && type !== "shop_report";
}

/** For a connected shop, whose books follow each payout and label. */
function touchesBooks({ before, after, type }: Step): boolean {
  if (!after.in_shop) return false;
  if (after.status !== before?.status) return true;
  if (type === "scan") return after.goods?.tracking_number !== before.goods?.tracking_number;
  return type !== "remind" && type !== "shop_report";
}

export function shopJobs(desk: Desk, step: Step): Job[] {
  const { before, after, state } = step;
  if (!isNews(step) && !touchesBooks(step)) return [];
  const toShip = after.status === "awaiting_shipment";
  // A payout that fails and is paid again brings an exchange back, and the shop must not be asked for a second parcel.
  const askedBefore = toShip && !!before?.replacement?.ship_by;
  // The shop needs the whole address, and must know when to send a replacement.
  const data = {
    ...viewClaim(after, desk),
    // An erasure leaves an event its figures, so staff's own words are kept out of them.
    ...(after.deductions && { breakdown: viewClaim(claimWithoutPerson(after, ""), desk).breakdown }),
    version: state.version + 1,
    shipping_address: toShip ? addressOf(state.order, state.claims) : after.address?.to,
    applied: after.applied,
    stopped_by: stopBeforeShipping(after, step),
  };
  const type = after.status !== before?.status && !askedBefore ? `claim.${after.status}` : "claim.updated";
  return eventJobs(desk, { id: `${after.id}_e${after.moves}`, type, claim_id: after.id, data }, state.order).filter(
    ({ route }) => (isConnected(desk, route) ? touchesBooks(step) : isNews(step)),
  );
}
