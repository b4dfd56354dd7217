import { differences } from "../../domain/claims/actions/amend.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { swapsUnits } from "../../domain/claims/claim.ts";
import { type Asking, type ClaimRequest, newClaim } from "../../domain/claims/new-claim.ts";
import { findRepeat } from "../../domain/claims/repeats.ts";
import { assertRoomFor } from "../../domain/claims/size-limits.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { type Desk, say } from "../desk.ts";
import { productsToSwap } from "../orders/products.ts";
import { dispatch } from "../outbox/run.ts";
import { newId } from "../secrets.ts";
import { write } from "../write.ts";
import { type ClaimView, viewClaim } from "./claim-view.ts";
import { figuresOf } from "./confirmation-view.ts";
import { noStep, planStep } from "./consequences.ts";
import { openChecked } from "./journal/recover.ts";

/** Bounds what one decision reads, and what a looping model can pile on an order. */
const MOST_CLAIMS = 200;

export const productsNamed = async (desk: Desk, state: OrderState, request: ClaimRequest) =>
  swapsUnits(request) && request.items ? productsToSwap(desk, state, request.items) : [];

export async function openFor(desk: Desk, caller: Caller, order_id: string, request: ClaimRequest) {
  const situation = await openChecked(desk, caller, { order_id });
  if (request.address && !can(caller, "change_address")) throw new Refusal(why.signInFirst());
  return { situation, products: await productsNamed(desk, situation.state, request) };
}

export function draftClaim(request: ClaimRequest, asking: Asking): Claim {
  const { state, caller } = asking;
  if (state.claims.length >= MOST_CLAIMS && !can(caller, "exceed_shopper_limits"))
    throw new Refusal(why.tooManyClaims(MOST_CLAIMS));
  const claim = newClaim(request, asking);
  assertRoomFor(claim, state.claims, caller);
  return claim;
}

/** What a request would make, in words for a person. A repeat makes nothing, and has no figures. */
export type Preview = { figures?: string; claim?: Claim };

/** Refuses what `makeClaim` would refuse, and makes nothing. */
export async function previewClaim(
  desk: Desk,
  caller: Caller,
  order_id: string,
  request: ClaimRequest,
): Promise<Preview> {
  const { situation, products } = await openFor(desk, caller, order_id, request);
  const asking = { ...situation, caller, products, claimId: "preview" };
  if (findRepeat(request, asking)) return {};
  const claim = draftClaim(request, asking);
  return { figures: say(desk, figuresOf(claim)), claim };
}

/** Whether a draft is what a person confirmed, given the order's earlier claims. */
type Agreement = (draft: Claim, earlier: Claim[]) => boolean;

/**
 * Every claim that is asked for comes in here. With a preview that a person has `confirmed`,
 * a claim with any other figures is refused as stale.
 */
export async function makeClaim(
  desk: Desk,
  caller: Caller,
  order_id: string,
  request: ClaimRequest,
  confirmed?: Preview | Agreement,
): Promise<ClaimView> {
  const claimId = newId("clm");
  const progress = await write(
    desk,
    () => openFor(desk, caller, order_id, request),
    ({ situation, products }) => {
      const asking = { ...situation, caller, products, claimId };
      const repeat = findRepeat(request, asking);
      if (repeat) return noStep(situation, repeat);
      const after = draftClaim(request, asking);
      const isAgreed =
        typeof confirmed === "function"
          ? confirmed(after, situation.state.claims)
          : !confirmed || confirmed.figures === say(desk, figuresOf(after));
      if (!isAgreed) throw new Refusal(why.stale());
      return planStep(desk, { ...situation, after, type: "create", actor: actorOf(caller), watched: true });
    },
  );
  const { claim, situation } = await dispatch(desk, progress);
  return viewClaim(
    claim,
    desk,
    caller,
    progress.unchanged ? differences(claim, request, caller, situation) : undefined,
  );
}
