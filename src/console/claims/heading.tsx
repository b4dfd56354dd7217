import { dayOf } from "../../domain/calendar.ts";
import { approvable } from "../../domain/claims/actions/approve.ts";
import {
  type Claim,
  isCompensation,
  isHolding,
  isSettled,
  liesUnopened,
  toCollect,
} from "../../domain/claims/claim.ts";
import { checkGate } from "../../domain/claims/payment-gate.ts";
import { needsDecision, urgentFor } from "../../domain/claims/queues.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { Buyer } from "../../domain/people/contact.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { inboxWords } from "../../locales/console/inbox.ts";
import { CLAIM_KIND, CLAIM_STATUS } from "../../locales/console/names.ts";
import { parcelWords, postageWords, replacementWords } from "../../locales/console/parcels.ts";
import type { Text } from "../../locales/text.ts";
import { Tag } from "../parts.tsx";
import { useView, type View } from "../view.ts";
import type { Shown } from "./form-parts.tsx";
import { PhotoTag } from "./photos.tsx";

/** What says at a glance what a claim is, on its card and in a list. */

export const kindOf = (claim: Claim): Text => CLAIM_KIND[isCompensation(claim) ? "compensation" : claim.kind];

export const buyerName = ({ name, email, phone }: Buyer, { say }: View): string =>
  name ?? email ?? phone ?? say(words.unnamed);

/** Until it is paid, a claim is worth what the order now says. */
export const pricedNow = (claim: Claim, state: Shown["state"], { book }: View): Claim =>
  isHolding(claim) && !isSettled(claim) ? approvable(checkGate(claim, { state, book })) : claim;

/** The money that it moves, either way, if any. */
export function figureOf(claim: Claim, state: Shown["state"], view: View): string | undefined {
  const owed = toCollect(claim);
  if (owed > 0) return view.say(words.toCollect(showMoney(owed, claim.currency)));
  const { amount } = pricedNow(claim, state, view);
  return amount > 0 || claim.amount > 0 ? showMoney(amount, claim.currency) : undefined;
}

/** What is late about it, if anything. */
export function latenessOf(claim: Claim, { now, policy }: View): Text | undefined {
  const shipBy = claim.status === "awaiting_shipment" && claim.replacement?.ship_by;
  if (shipBy && shipBy < dayOf(now, policy.time_zone)) return replacementWords.late;
  return claim.goods?.overdue && !liesUnopened(claim) ? words.overdue : undefined;
}

export function ClaimTags({ claim }: { claim: Claim }) {
  const view = useView();
  const urgent = urgentFor(claim);
  const tags: [tone: string, text: Text | false | undefined][] = [
    ["bad", urgent === "before_shipping" && inboxWords.beforeShipping],
    ["bad", urgent === "held_up" && inboxWords.heldUp],
    ["info", claim.status === "awaiting_approval" && claim.rule === "owner_check" && inboxWords.needsOwner],
    ["warn", !!claim.withdrawal && words.withdrawal],
    ["bad", latenessOf(claim, view)],
    ["bad", claim.reminded && needsDecision(claim.status) && inboxWords.waitingLong],
    ["warn", liesUnopened(claim) && parcelWords.arrived],
    ["warn", claim.postage?.status === "requested" && postageWords.waiting],
  ];
  return (
    <>
      <Tag of={claim.status} names={CLAIM_STATUS} />
      {tags.map(([tone, text]) => text && <span class={`tag ${tone}`}>{view.say(text)}</span>)}
      <PhotoTag claim={claim} />
    </>
  );
}
