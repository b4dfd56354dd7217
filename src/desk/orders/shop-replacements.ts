import type { Reading, Shipped } from "../../connectors/shops/shop.ts";
import { type Action, applyAction } from "../../domain/claims/actions/apply.ts";
import { allows, type Claim, owesReplacement } from "../../domain/claims/claim.ts";
import { isErased } from "../../domain/claims/without-person.ts";
import { carrierField, trackingNumberField } from "../../domain/input/fields.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import { isSameParcel } from "../../domain/orders/parcels.ts";
import { system } from "../../domain/people/caller.ts";
import { loadClaims } from "../../store/claims/claims.ts";
import { saveCrossing } from "../../store/claims/crossings.ts";
import { noStep, type Progress, planStep } from "../claims/consequences.ts";
import { openChecked } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { write } from "../write.ts";
import { claimIn, ITSELF } from "./open-order.ts";

/** What a connected shop says of the replacements that it has made. It says the same many times. */

async function act(
  desk: Desk,
  from: string,
  claim_id: string,
  actionFor: (claim: Claim, situation: Situation) => Action | undefined,
) {
  const progress = await write(
    desk,
    () => openChecked(desk, ITSELF, { claim_id }),
    (situation) => {
      const before = claimIn(situation.state, claim_id);
      const action = situation.state.order.source === from && actionFor(before, situation);
      if (!action) return noStep(situation, before);
      const after = applyAction(before, action, situation);
      const step = { ...situation, before, after, type: action.type, actor: system(from), watched: false };
      const plan = planStep(desk, step);
      const crossed = after.in_shop?.replacement === "left" ? [saveCrossing({ claim_id, with: "replaced" })] : [];
      return { ...plan, statements: [...plan.statements, ...crossed] };
    },
  );
  return progress.unchanged ? [] : [progress];
}

export async function recordInShop(desk: Desk, from: string, claim: Claim, in_shop: NonNullable<Claim["in_shop"]>) {
  const actionFor = ({ kind, in_shop: was = {} }: Claim): Action | undefined => {
    const isNews = was.replacement !== in_shop.replacement || was.name !== in_shop.name;
    return kind === "exchange" && isNews && was.replacement !== "left" ? { type: "shop_report", in_shop } : undefined;
  };
  return actionFor(claim) ? act(desk, from, claim.id, actionFor) : [];
}

/** The shop only adds to what is known of a parcel, so that it never undoes a correction of staff's. */
function actionOn(claim: Claim, shipped: Shipped, now: number): Action | undefined {
  const { kind, replacement: was, in_shop } = claim;
  if (kind !== "exchange" || in_shop?.replacement === "left") return undefined;
  if (was?.shipped_at === undefined && !(owesReplacement(claim) && allows(claim, "ship")))
    return { type: "shop_report", in_shop: { ...in_shop, replacement: "left" } };
  // A number that cannot be read does not undo the fact that the parcel has left.
  const number = trackingNumberField.safeParse(shipped.tracking_number).data;
  if (!was || !allows(claim, "ship")) return undefined;
  if (was.tracking_number && number && !isSameParcel(was, { tracking_number: number })) return undefined;
  const carrier = was.carrier ?? carrierField.safeParse(shipped.carrier).data;
  const tracking_number = was.tracking_number ?? number;
  // The shop's clock is not ours.
  const delivered = shipped.delivered_at && Math.min(now, Math.max(claim.created_at, shipped.delivered_at));
  const delivered_at = was.delivered_at ?? delivered;
  const isNews =
    was.shipped_at === undefined || tracking_number !== was.tracking_number || delivered_at !== was.delivered_at;
  return isNews ? { type: "ship", carrier, tracking_number, delivered_at, anyway: true } : undefined;
}

/** Ships their claims. One that has left for an exchange that was called off is reported to staff, once. */
export async function shipReplacements(desk: Desk, from: string, readings: Reading[]): Promise<Progress[]> {
  const parcels = readings.flatMap((it) => (it.kind === "orders" && it.shipped) || []);
  if (parcels.length === 0) return [];
  const ids = parcels.map(({ claim_id }) => claim_id);
  const claims = new Map((await loadClaims(desk.db, ids)).map((claim) => [claim.id, claim]));
  const steps: Progress[] = [];
  for (const parcel of parcels) {
    const { claim_id, delivered_at } = parcel;
    // An erasure took the number away, and it must not come back.
    const actionFor = (claim: Claim, { state, now }: Situation) =>
      actionOn(claim, isErased(claim, state.order) ? { claim_id, delivered_at } : parcel, now);
    const claim = claims.get(claim_id);
    if (claim && actionOn(claim, parcel, desk.now())) steps.push(...(await act(desk, from, claim_id, actionFor)));
  }
  return steps;
}
