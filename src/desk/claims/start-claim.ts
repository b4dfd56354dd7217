import type { Choices } from "../../domain/claims/by-staff/choices.ts";
import { withOverride } from "../../domain/claims/by-staff/overrides.ts";
import { type StaffClaim, staffClaim } from "../../domain/claims/by-staff/staff-claim.ts";
import { type Claim, isHolding, type Payout } from "../../domain/claims/claim.ts";
import type { Asking, ClaimRequest } from "../../domain/claims/new-claim.ts";
import { findRepeat } from "../../domain/claims/repeats.ts";
import { assertRoomFor } from "../../domain/claims/size-limits.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import type { Desk } from "../desk.ts";
import { dispatch } from "../outbox/run.ts";
import { hashOf, newId } from "../secrets.ts";
import { write } from "../write.ts";
import { noStep, planStep } from "./consequences.ts";
import { openFor, productsNamed } from "./make-claim.ts";

/** A claim that a person starts in the console: shown first, and made only if it is still as it was shown. */

/** `after` is the order's latest claim when she began. */
export type Intent = { order_id: string; after?: string; request: ClaimRequest; choices: Choices };

export const claimsSince = (claims: Claim[], after: string | undefined): Claim[] =>
  claims.slice(claims.findIndex(({ id }) => id === after) + 1);

/** Such a shop acts only on a claim that waits for it, so nobody may confirm one in its place beforehand. */
export const shopStopsOrders = (desk: Desk, order: Order): boolean =>
  Object.values(desk.connectors.shops).some((shop) => shop.wants("claim.awaiting_shop", order));

const digest = (value: unknown) => hashOf(JSON.stringify(value)).slice(0, 16);

/** It changes with anything that she was shown, though not when midnight gives the shopper another day. */
function sealOf({ claim, rules, exceptions }: StaffClaim): string {
  const { status, waits, amount, bonus, fees, charge, lines, compensates, reason, returns_goods } = claim;
  const payouts = claim.payouts.map((it) => [it.payment_id, it.rail, it.amount]);
  const money = [amount, bonus, fees, charge?.amount, claim.to_store_credit, payouts];
  const course = [status, waits, rules, exceptions, returns_goods, claim.by_staff?.goods];
  return digest([lines, compensates, reason, money, course]);
}

function draft(desk: Desk, { request, choices }: Intent, asking: Asking) {
  const { caller, state } = asking;
  if (!can(caller, "start_claims")) throw new Refusal(why.ownerOnly());
  const done_in_shop = choices.done_in_shop && !shopStopsOrders(desk, state.order);
  const drafted = staffClaim(request, { ...choices, done_in_shop }, asking);
  assertRoomFor(drafted.claim, state.claims, caller);
  return { ...drafted, seal: sealOf(drafted) };
}

/** Refuses what `startClaim` would refuse, and makes nothing. */
export async function previewStart(desk: Desk, caller: Caller, situation: Situation, intent: Intent) {
  const { state } = situation;
  const asking = {
    ...situation,
    caller,
    products: await productsNamed(desk, state, intent.request),
    claimId: "preview",
  };
  const drafted = draft(desk, intent, asking);
  const earlier = findRepeat(intent.request, asking);
  return {
    ...drafted,
    hasTwin: !!earlier && isHolding(earlier),
    shopStops: shopStopsOrders(desk, state.order),
    isByHand: ({ status, rail }: Payout) =>
      status === "awaiting_payout" || (status === "processing" && !desk.connectors.rails[rail]),
  };
}

export type Previewed = Awaited<ReturnType<typeof previewStart>>;

/** The claim that this very confirmation has made already, as after a double click. */
export const sentBefore = (claims: Claim[], after: string | undefined, caller: Caller, seal: string) =>
  claimsSince(claims, after).find(
    ({ by_staff, asked }) => by_staff?.seal === seal && asked.by.person === caller.person,
  );

/** `seal` is the preview's, and `reason` is for an override. An address has no figures, and so no preview. */
type Confirmation = { seal?: string; reason?: string };

/** Any other claim since she began makes this one stale, since it may be for the same thing. */
export async function startClaim(desk: Desk, caller: Caller, intent: Intent, confirmed: Confirmation) {
  const { order_id, after, request } = intent;
  const { reason } = confirmed;
  const seal = request.address ? digest(intent) : (confirmed.seal ?? "");
  const claimId = newId("clm");
  const progress = await write(
    desk,
    () => openFor(desk, caller, order_id, request),
    ({ situation, products }) => {
      const { claims } = situation.state;
      const hers = sentBefore(claims, after, caller, seal);
      if (hers) return noStep(situation, hers);
      if (claimsSince(claims, after).length > 0) throw new Refusal(why.stale());
      const { claim, exceptions, seal: current } = draft(desk, intent, { ...situation, caller, products, claimId });
      if (!request.address && seal !== current) throw new Refusal(why.stale());
      const made = withOverride({ ...claim, by_staff: { ...claim.by_staff, seal } }, exceptions, reason, caller);
      return planStep(desk, { ...situation, after: made, type: "create", actor: actorOf(caller), watched: false });
    },
  );
  return (await dispatch(desk, progress)).claim;
}
