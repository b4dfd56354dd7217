import { MINUTE } from "../../../../domain/calendar.ts";
import { priceDifference } from "../../../../domain/claims/claim.ts";
import { sum } from "../../../../domain/money/arithmetic.ts";
import { CallFailed } from "../../../connector.ts";
import { ifAllowed } from "../access.ts";
import type { Outbound } from "../graphql/return-shapes.ts";
import { claimNote } from "../marks.ts";
import { moneyOf } from "../reading/books.ts";
import { differenceIn, differencesPaid, replacementsIn } from "../reading/own-work.ts";
import { type Change, refund } from "./changes.ts";
import { processings } from "./goods.ts";
import { reopen, unprocessed } from "./returns.ts";
import { cancelled, isIn, isWaiting, packedOf, toPackOf } from "./units.ts";
import { make, makeOneOf, type Work } from "./work.ts";

/** An exchange's replacement. Processing its lines is what gives the warehouse work, so that waits until it is cleared. */

const OUR_HOLD = "aftercare";

/** Shopify's own holds on an exchange, which a cleared one has outlived. */
const OUTLIVED = ["AWAITING_PAYMENT", "AWAITING_RETURN_ITEMS"];

/** How long Shopify is given to make the fulfilment order. */
const TO_APPEAR = 10 * MINUTE;

const newUnits = ({ order, made }: Work) => ({ lines: replacementsIn(order, made) });

const outboundOf = (work: Work): Outbound[] => [...new Set(toPackOf(work, newUnits(work)).map((it) => it.outbound))];

const isUnsent = (work: Work) =>
  newUnits(work).lines.some((it) => Math.min(it.currentQuantity, it.unfulfilledQuantity) > 0);

/** Its fulfilment order is one that the app may not see, such as a fulfilment service's, or is yet to be made. */
const isOutOfSight = (work: Work) => isUnsent(work) && outboundOf(work).length === 0;

/** The return's name, while the warehouse has its replacement to send or has sent it. */
export const replacementName = (work: Work): string | undefined =>
  isUnsent(work) || packedOf(work.order, newUnits(work)).length > 0 ? work.made?.name : undefined;

/** The old units are booked with the new, even before they are back, or Shopify would ask the shopper to pay in full. */
async function confirm(work: Work): Promise<void> {
  if (unprocessed(work.made?.exchangeLineItems.nodes).length === 0) return;
  await reopen(work);
  const { made, standing } = work;
  if (!made) return;
  const exchanges = unprocessed(made.exchangeLineItems.nodes);
  const ways = await processings(work, made, { exchanges, note: claimNote(standing.claim.id) });
  await makeOneOf(work, ways, "exchange_refused");
}

/** The shop collected any difference before it cleared the exchange, so Shopify is only told that it was paid. */
async function settleDifference(work: Work): Promise<void> {
  const { order, made, warehouse, standing } = work;
  if (!made || !warehouse) return;
  const { amount, rounding } = differenceIn(order, made);
  if (Math.abs(amount - priceDifference(standing.claim)) > rounding)
    return void work.problems.push("difference_differs");
  const { read } = moneyOf(order);
  const owed = Number(warehouse.totalOutstandingSet) > 0 ? read(warehouse.totalOutstandingSet) : 0;
  if (!standing.claim.charge?.collected || owed === 0 || differencesPaid(order).has(standing.claim.id)) return;
  // Marking an order paid settles all that it owes, and would capture a payment that is only authorised.
  if (Math.abs(owed - amount) > rounding || read(warehouse.totalCapturableSet) > 0)
    return void work.problems.push("difference_not_booked");
  await make(work, { name: "markPaid", variables: { id: order.id } }, "difference_not_booked");
}

/** An app may be allowed to see a fulfilment order, and not to hold or release it. */
async function changeHold(work: Work, change: Change, problem: string): Promise<void> {
  if (!(await ifAllowed(make(work, change, problem).then(() => true)))) work.problems.push(problem);
}

async function release(work: Work): Promise<void> {
  for (const { id, fulfillmentHolds, lineItems } of outboundOf(work)) {
    const isAllOurs = lineItems.nodes.every((it) => isIn(newUnits(work), it.lineItem.id));
    const holds = fulfillmentHolds.filter(
      (it) => it.handle === OUR_HOLD || (isAllOurs && OUTLIVED.includes(it.reason)),
    );
    if (holds.length === 0) continue;
    await changeHold(work, { name: "release", variables: { id, holds: holds.map((it) => it.id) } }, "replacement_held");
  }
}

export async function sendReplacement(work: Work, askedAt: number): Promise<void> {
  await confirm(work);
  if (newUnits(work).lines.length === 0) return;
  if (!replacementName(work)) return void work.problems.push("replacement_cancelled");
  await settleDifference(work);
  await release(work);
  // Shopify holds an exchange only when there is something to pay.
  if (!isOutOfSight(work) || priceDifference(work.standing.claim) <= 0) return;
  if (work.warehouse?.outbound && Date.now() < askedAt + TO_APPEAR)
    throw new CallFailed("still_running", "turned_away", { only_this: true });
  work.problems.push("replacement_held");
}

async function hold(work: Work): Promise<void> {
  const { id: claim_id, status } = work.standing.claim;
  // One that only waits for its difference to reach the shopper has passed the gate.
  if (isOutOfSight(work) && status !== "processing") work.problems.push("replacement_not_stopped");
  const note = claimNote(claim_id);
  for (const { id, fulfillmentHolds } of outboundOf(work))
    if (!fulfillmentHolds.some((it) => it.handle === OUR_HOLD))
      await changeHold(work, { name: "hold", variables: { id, handle: OUR_HOLD, note } }, "replacement_not_stopped");
}

/** The refund that takes its place then names no lines, since Shopify has booked the old units already. */
async function callOff(work: Work): Promise<void> {
  const { order, standing } = work;
  if (!isUnsent(work)) return;
  const { lines: given } = newUnits(work);
  const lines = cancelled(work, { lines: given, unshipped: sum(given, (line) => line.quantity) });
  if (lines.length === 0 || !outboundOf(work).every(isWaiting))
    return void work.problems.push("replacement_not_stopped");
  const { id, currency } = standing.claim;
  await make(
    work,
    refund(order.id, currency, { key: `${id}_off`, note: claimNote(id), lines }),
    "replacement_not_stopped",
  );
}

export async function stopReplacement(work: Work): Promise<void> {
  if (work.replacement === "hold") await hold(work);
  else if (work.replacement === "cancel") await callOff(work);
}
