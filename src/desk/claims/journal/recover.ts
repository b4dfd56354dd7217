import type { Claim } from "../../../domain/claims/claim.ts";
import { creditOf, fromCopy } from "../../../domain/claims/journal-copy.ts";
import { nameReference } from "../../../domain/orders/order.ts";
import type { Mark } from "../../../domain/orders/order-state.ts";
import { type Caller, system } from "../../../domain/people/caller.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { why } from "../../../locales/refusals.ts";
import { readVersion } from "../../../store/audit-trail.ts";
import { saveCrossing } from "../../../store/claims/crossings.ts";
import type { Head } from "../../../store/claims/journal.ts";
import { isRewound, newestKept } from "../../../store/claims/journal-trail.ts";
import { type OrderRef, ownersOf } from "../../../store/orders/orders.ts";
import { enqueue } from "../../../store/outbox/jobs.ts";
import { saveSetting } from "../../../store/settings.ts";
import { take } from "../../ahead.ts";
import { labelJobs } from "../../carriers/claim-steps.ts";
import type { Desk } from "../../desk.ts";
import { logFault } from "../../faults.ts";
import { ITSELF, openOrder } from "../../orders/open-order.ts";
import { bookingJobs } from "../../outbox/new-jobs.ts";
import { type Plan, write } from "../../write.ts";
import { bookingsOf, creditChange, eventOf, payoutJobs, type Step, stateAfter } from "../consequences.ts";
import { type Checked, copyToJournal } from "./copy.ts";

/** Notices that D1 has been restored to an earlier time, pauses refunds, and books the lost claims again. */

const actor = system("restore");

const MARKS_A_QUERY = 2000;
const MOST_LOST_ORDERS = 10_000;

/** As many as a request can book without keeping its caller waiting. The sweep does the rest. */
const ORDERS_A_REQUEST = 10;

async function findRestorePoint(desk: Desk, before = Number.MAX_SAFE_INTEGER): Promise<Mark | undefined> {
  const marks = await desk.journal.marks(before, MARKS_A_QUERY);
  const oldest = marks.at(-1);
  return oldest && ((await newestKept(desk.db, marks)) ?? findRestorePoint(desk, oldest.seq));
}

/** The pause comes first: if we stop after it, the restore is still there to be noticed. */
export async function beginRecovery(desk: Desk, { epoch }: Head): Promise<void> {
  const kept = await findRestorePoint(desk);
  await write(
    desk,
    () => readVersion(desk.db, "pause"),
    (version) => ({
      result: undefined,
      events: [{ subject: "pause", version: version + 1, type: "refunds.pause", actor, data: {} }],
      statements: [saveSetting("paused", true)],
    }),
  );
  await desk.journal.rewind(epoch, kept);
}

/** The provider is asked about each payout and label, since its notices may have been lost too. */
const lostJobs = (step: Step) =>
  [...payoutJobs(step, step.after.payouts), ...labelJobs(step)].map((job) => ({
    ...job,
    status: "unknown" as const,
    due_at: step.now,
  }));

/**
 * Nobody is told again: the shopper and the shop heard of each step when it was first taken. A connected shop may
 * not have caught up, and only does what is missing.
 */
function planBooking(desk: Desk, checked: Checked, lost: Claim[]): Plan<Checked> {
  const steps: Step[] = [];
  let { state } = checked;
  for (const copy of lost) {
    const before = state.claims.find(({ id }) => id === copy.id);
    if (before && before.moves >= copy.moves) continue;
    const after = fromCopy(copy, before, state.order);
    const step: Step = { ...checked, state, before, after, type: "restore", actor, watched: false };
    steps.push(step);
    state = stateAfter(step);
  }
  const isShort = (step: Step) =>
    creditChange(step) !== creditOf(step.after) - (step.before ? creditOf(step.before) : 0);
  return {
    result: checked,
    events: steps.map(eventOf),
    statements: steps.flatMap((step) => [
      ...bookingsOf(step),
      ...enqueue([...lostJobs(step), ...bookingJobs(desk, step.after, step.state.order, `b${step.state.version}`)]),
      ...(isShort(step) ? [saveCrossing({ claim_id: step.after.id, with: "credit" })] : []),
    ]),
    committed: async (mark) => ({ ...checked, state: { ...state, mark } }),
  };
}

async function bookOrder(desk: Desk, order_id: string): Promise<void> {
  let lost: Claim[] = [];
  const booked = await write(
    desk,
    async () => {
      const { epoch, mark } = await desk.journal.head();
      const claims = await desk.journal.lostClaims(order_id);
      const situation = await openOrder(desk, ITSELF, { order_id }, mark);
      // A second restore is noticed first, or the marks of this booking would hide it.
      lost = situation.state.rewound ? [] : claims;
      return { ...situation, epoch, witness: mark };
    },
    (checked) => planBooking(desk, checked, lost),
  );
  await copyToJournal(
    desk,
    booked,
    lost.map(({ id }) => id),
  );
}

/** Books up to `most` orders' lost claims. An order that D1 has lost too must first be imported again. */
export async function bookLost(desk: Desk, most: number): Promise<{ booked: number; missing: string[] }> {
  const lost = await desk.journal.lostOrders(MOST_LOST_ORDERS);
  const owners = await ownersOf(desk.db, lost.map(nameReference));
  const { present = [], missing = [] } = Object.groupBy(lost, (id) =>
    owners.get(nameReference(id)) === id ? "present" : "missing",
  );
  const now = present.slice(0, most);
  for (const id of now) await bookOrder(desk, id).catch((error) => logFault(error, "restore"));
  return { booked: now.length, missing };
}

/** For a page that may tell a person to pay. */
export async function checkForRestore(desk: Desk): Promise<void> {
  const head = await desk.journal.head();
  const rewound = await isRewound(desk.db, head.mark);
  if (rewound) await beginRecovery(desk, head);
  if (rewound || head.behind) await bookLost(desk, ORDERS_A_REQUEST);
}

/** The way to an order whose claims are about to change, or whose payout is about to be sent. */
export async function openChecked(desk: Desk, reader: Caller | typeof ITSELF, ref: OrderRef): Promise<Checked> {
  for (let tries = 0; tries < 4; tries++) {
    const head = take(desk, "head") ?? (await desk.journal.head());
    const situation = await openOrder(desk, reader, ref, head.mark).catch(async (error) => {
      // The claim that was asked for may be one of those lost.
      if (tries > 0 || !(error instanceof Refusal) || !(head.behind || (await isRewound(desk.db, head.mark))))
        throw error;
      return undefined;
    });
    if (!situation || situation.state.rewound) await checkForRestore(desk);
    else if (head.behind && (await desk.journal.lostClaims(situation.state.order.id)).length > 0)
      await bookOrder(desk, situation.state.order.id);
    else return { ...situation, epoch: head.epoch, witness: head.mark };
  }
  throw new Refusal(why.busy());
}

/** An order that was read before a slow call, to be decided on again. Nothing, if a restore has been noticed since. */
export async function stillGood(desk: Desk, known: Checked): Promise<Checked | undefined> {
  const { epoch, mark, behind } = await desk.journal.head();
  return epoch === known.epoch && !behind ? { ...known, now: desk.now(), witness: mark } : undefined;
}
