import { onWake } from "../../src/desk/outbox/rounds.ts";
import { sweep } from "../../src/desk/sweep.ts";
import * as claims from "./operations/claims.ts";
import * as credit from "./operations/credit.ts";
import * as edits from "./operations/edits.ts";
import * as imports from "./operations/imports.ts";
import * as notices from "./operations/notices.ts";
import * as owner from "./operations/owner.ts";
import * as people from "./operations/people.ts";
import type { Random } from "./random.ts";
import type { Operation, Request } from "./world.ts";

/** How often each thing happens. */

export const runSweep = (): Request => ({ intent: { name: "sweep" }, run: sweep });

export const takeMessage: Operation = ({ queue }) => {
  const wake = queue.deliver();
  return wake && { intent: { name: "round" }, run: (desk) => onWake(desk, wake) };
};

export type Mix = [weight: number, Operation | "clock" | "restore"][];

const { onClaim, WAITING } = people;

const USUAL: Mix = [
  [9, claims.askToCancelOrReturn],
  [2, claims.askForARefund],
  [8, claims.askForASwap],
  [2, claims.askForCompensation],
  [2, claims.askForAPriceMatch],
  [1, claims.askToMove],
  [6, claims.askAgain],
  [3, claims.askForASecond],
  [1, claims.askForTheRest],
  [0.5, claims.notify],
  [2, claims.lookAtOrder],
  [9, onClaim(["awaiting_approval"], people.approve)],
  [1.5, onClaim([...WAITING, "awaiting_payout"], people.reject)],
  [1.5, onClaim(WAITING, people.withdraw)],
  [0.5, onClaim(["awaiting_return"], people.track)],
  [1, onClaim(WAITING, people.amend)],
  [6, onClaim(["awaiting_shop", "awaiting_payment"], people.confirm)],
  [6, onClaim(["awaiting_return"], people.receive)],
  [2, onClaim(["awaiting_approval", "processing", "awaiting_shipment", "succeeded"], people.receive)],
  [4, onClaim(["awaiting_shipment"], people.ship)],
  [0.5, onClaim(["awaiting_payout", "succeeded"], people.ship)],
  [0.7, onClaim(["awaiting_shipment"], people.refundInstead)],
  [1.5, people.onPostage],
  [0.7, onClaim(["awaiting_return", "succeeded"], people.writeOff)],
  [3, people.onFees],
  [2, onClaim(["awaiting_payout"], people.retry)],
  [3, onClaim(["awaiting_payout"], people.markPaid)],
  [0.7, owner.setPolicy],
  [1, owner.stopForToday],
  [1.5, owner.switchPause],
  [0.5, owner.backUp],
  [0.08, "restore"],
  [5, imports.placeOrder],
  [3, imports.importNewer],
  [1.5, imports.importOlder],
  [0.2, imports.importCatalogue],
  [1, credit.spendOrGive],
  [0.5, credit.debitForAnOrder],
  [0.7, credit.collectWhatWasShort],
  [2, edits.moveOn],
  [1.5, edits.switchDispute],
  [0.4, edits.refundByHand],
  [0.3, edits.refundAUnit],
  [0.7, edits.cutPrice],
  [0.3, edits.renameSku],
  [12, edits.showSwap],
  [6, edits.strikeOff],
  [5, edits.reportDifferenceRightly],
  [2, edits.reportDifferenceWrongly],
  [0.2, edits.captureMore],
  [0.5, notices.overloadProvider],
  [0.5, notices.endPendingRefund],
  [0.7, notices.failPaidRefund],
  [0.2, notices.refundInDashboard],
  [0.15, notices.dispute],
  [0.5, notices.reportDelivery],
  [5, notices.scanParcel],
  [2, notices.deliverLate],
  [0.7, notices.deliverAgain],
  [2, runSweep],
  [6, takeMessage],
  [5, "clock"],
];

/** Each shop has habits of its own, so that some go through long chains of what is rare on average. */
export const mixFor = (random: Random): Mix =>
  USUAL.map(([weight, operation]) => [weight * random.pick([0.3, 1, 1, 2.5]), operation]);
