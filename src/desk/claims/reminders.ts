import { applyAction } from "../../domain/claims/actions/apply.ts";
import { isWithShop } from "../../domain/claims/actions/in-shop.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { type Cause, dueAt, dueFor, expires } from "../../domain/claims/deadlines.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import type { Crossing } from "../../domain/outbox/jobs.ts";
import { system } from "../../domain/people/caller.ts";
import type { Policy } from "../../domain/policy/policy.ts";
import { CAUSE_OF_CROSSING, holds } from "../../domain/tickets/causes.ts";
import { writtenDay } from "../../locales/dates.ts";
import { alerts } from "../../locales/messages.ts";
import { CROSSINGS, REMINDERS } from "../../locales/rules.ts";
import type { Text } from "../../locales/text.ts";
import { postponeClaim } from "../../store/claims/claims.ts";
import { dropCrossing } from "../../store/claims/crossings.ts";
import { batch } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { claimIn, ITSELF, openOrder } from "../orders/open-order.ts";
import { dispatch } from "../outbox/run.ts";
import { alertStaff } from "../tickets/raise-ticket.ts";
import { write } from "../write.ts";
import { noStep, planStep } from "./consequences.ts";
import { openChecked } from "./journal/recover.ts";

/** What the sweep does about claims that have waited too long. */

function wordsFor(claim: Claim, cause: Cause, policy: Policy): Text | undefined {
  const { id, goods, replacement, postage, charge, currency } = claim;
  switch (cause) {
    case "goods":
      return goods && !expires(claim) ? alerts.overdue(id, goods.send_by) : undefined;
    case "unopened":
      return REMINDERS.unopened(id);
    case "postage":
      return REMINDERS.postage(id, showMoney(postage?.amount ?? 0, currency));
    case "shipment": {
      const remind = isWithShop(claim) ? REMINDERS.shipmentInShop : REMINDERS.shipment;
      return replacement?.ship_by ? remind(id, writtenDay(replacement.ship_by)) : undefined;
    }
    case "stale":
      return alerts.stale(id, claim.status, policy.stale_claim_hours);
    case "stranded_charge":
      return alerts.strandedCharge(id, showMoney(charge?.amount ?? 0, currency));
  }
}

const isDue = (claim: Claim, { book, now }: Situation) => !!dueFor(claim, book.policy, now);

async function remind(desk: Desk, claim_id: string): Promise<void> {
  const { situation, claim, ...progress } = await write(
    desk,
    async () => {
      const situation = await openChecked(desk, ITSELF, { claim_id });
      const before = claimIn(situation.state, claim_id);
      // The ticket comes first: if we stop here, the claim is still due and the ticket is found again.
      const cause = dueFor(before, situation.book.policy, situation.now);
      const words = cause && wordsFor(before, cause, situation.book.policy);
      if (words) await alertStaff(desk, situation.state.order, claim_id, { words, cause });
      return { situation, before };
    },
    ({ situation, before }) => {
      if (!isDue(before, situation)) return noStep(situation, before);
      const after = applyAction(before, { type: "remind" }, situation);
      return planStep(desk, { ...situation, before, after, type: "remind", actor: system("sweep"), watched: false });
    },
  );
  // A change of policy can make a claim due later than its row says.
  if (progress.unchanged)
    await batch(desk.db, [postponeClaim(claim_id, dueAt(claim, desk.book.policy), situation.state.version)]);
  await dispatch(desk, { situation, claim, ...progress });
}

/** One that fails goes to the back of the queue. */
export const attendToClaim = (desk: Desk, id: string): Promise<unknown> =>
  remind(desk, id).catch((error) => {
    logFault(error, "sweep claim");
    return batch(desk.db, [postponeClaim(id, desk.now())]);
  });

export async function reportCrossing(desk: Desk, crossing: Crossing): Promise<void> {
  const { claim_id } = crossing;
  const situation = await openOrder(desk, ITSELF, { claim_id });
  const words = CROSSINGS[crossing.with](claim_id, crossing.problem ?? "");
  const cause = CAUSE_OF_CROSSING[crossing.with];
  // One that seems over already would close before anybody had read it.
  const isWatched = cause && holds(cause, { situation, claim: claimIn(situation.state, claim_id) });
  await alertStaff(desk, situation.state.order, claim_id, { words, cause: isWatched ? cause : undefined });
  await batch(desk.db, [dropCrossing(crossing)]);
}
