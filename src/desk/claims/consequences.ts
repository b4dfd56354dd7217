import type { AuditEvent } from "../../domain/audit-event.ts";
import { dayOf } from "../../domain/calendar.ts";
import { hasProvider } from "../../domain/claims/actions/payouts.ts";
import { overriddenIn } from "../../domain/claims/by-staff/overrides.ts";
import type { Claim, Payout } from "../../domain/claims/claim.ts";
import { dueAt, paidForOverdueGoods } from "../../domain/claims/deadlines.ts";
import { creditOf } from "../../domain/claims/journal-copy.ts";
import { queueOf } from "../../domain/claims/queues.ts";
import type { ActionName } from "../../domain/claims/statuses.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { ledgerOf } from "../../domain/orders/ledger/ledger.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import type { Actor } from "../../domain/people/caller.ts";
import { shoppersOf } from "../../domain/people/contact.ts";
import { type Limit, limitOf } from "../../domain/policy/policy.ts";
import { spend } from "../../store/claims/budgets.ts";
import { clearOverdue, markOverdue, saveClaim } from "../../store/claims/claims.ts";
import { unlessRewound } from "../../store/claims/journal-trail.ts";
import { fileClaim } from "../../store/orders/keys.ts";
import { orderSubject } from "../../store/orders/orders.ts";
import { enqueue } from "../../store/outbox/jobs.ts";
import { addCredit } from "../../store/people/credit.ts";
import { openAccount } from "../../store/people/customers.ts";
import type { Statement } from "../../store/sql.ts";
import { recheckAlertsOn } from "../../store/tickets/rechecks.ts";
import { followStatements, labelJobs, labelStatements, withLabel } from "../carriers/claim-steps.ts";
import type { Desk } from "../desk.ts";
import { countStep } from "../figures/count.ts";
import { noticesOf } from "../messages/claim-notices.ts";
import { leasedNow, timed } from "../outbox/new-jobs.ts";
import type { Plan } from "../write.ts";
import { type Checked, copyToJournal } from "./journal/copy.ts";
import { shopJobs, withShop } from "./shop-events.ts";

/** Everything that follows from one step of a claim is worked out here, from the claim before and after it. */

export type Step = Checked & {
  before?: Claim;
  after: Claim;
  type: ActionName | "create" | "restore";
  actor: Actor;
  /** An assistant is waiting for this step's outcome, and may want to tell the shopper in its own words. */
  watched: boolean;
};

export type Progress = {
  /** The order as it stands after the step. */
  situation: Checked;
  claim: Claim;
  /** Those that this request holds the lease on. */
  jobs: Job[];
  watched: boolean;
  unchanged: boolean;
  /** The journal has the step. */
  copied: boolean;
};

const newPayouts = ({ before, after }: Step) => (before?.payouts.length ? [] : after.payouts);

/** An exchange's status moves on after its refund, so its payouts say when that was. */
function paidOutAt({ kind, payouts, status_since }: Claim): number {
  const times = kind === "exchange" ? payouts.flatMap(({ paid_at }) => paid_at ?? []) : [];
  return times.length ? Math.max(...times) : status_since;
}

function budgetStatements(step: Step): Statement[] {
  const { after, state, book, type } = step;
  if (after.approved || newPayouts(step).length === 0) return [];
  // What is booked again has been paid already, whatever the limits now say.
  const most = (limit: Limit) => (type === "restore" ? Number.MAX_SAFE_INTEGER : limitOf(book.policy, limit));
  const budgets = [
    { spender: "shop", limit: most("shop_daily_limit") },
    ...shoppersOf(state.order.customer).map((spender) => ({ spender, limit: most("customer_daily_limit") })),
  ];
  const paidAt = type === "restore" ? (after.limited_at ?? paidOutAt(after)) : step.now;
  return [spend(dayOf(paidAt, book.policy.time_zone), after.currency, after.amount + after.bonus, budgets)];
}

export function creditChange({ before, after, state, type }: Step): number {
  const change = creditOf(after) - (before ? creditOf(before) : 0);
  // A restore can lose the balance that was spent, and with it the account.
  return type === "restore" ? (after.customer_id ? Math.max(-state.credit, change) : 0) : change;
}

function creditStatements(step: Step): Statement[] {
  const { after, state } = step;
  const amount = creditChange(step);
  if (amount === 0) return [];
  const customer_id = after.customer_id ?? state.order.customer.id;
  if (!customer_id) throw new Error("Store credit needs a customer");
  const account = { ...state.order.customer, id: customer_id, payment_methods: [] };
  const { id: claim_id, order_id, currency, moves } = after;
  return [
    ...(state.customer ? [] : [openAccount(account)]),
    addCredit(
      [{ id: `${claim_id}_${moves}`, kind: "claim", customer_id, currency, amount, order_id, claim_id }],
      step.now,
    ),
  ];
}

function overdueStatements({ before, after, state }: Step): Statement[] {
  const overdue = paidForOverdueGoods(after);
  if (overdue === (!!before && paidForOverdueGoods(before))) return [];
  return [overdue ? markOverdue(after.id, shoppersOf(state.order.customer)) : clearOverdue(after.id)];
}

/** The outbox row of each of these payouts that a provider makes. */
export function payoutJobs({ after, state, now }: Step, payouts: Payout[]): Job[] {
  const { order_id, currency, reason } = after;
  const sent = payouts.filter(hasProvider);
  const payments = sent.length ? ledgerOf(state.order, state.claims).payments : [];
  const { live_id, refunds } = state.order;
  const known_refunds = live_id ? refunds.flatMap(({ reference }) => reference ?? []) : undefined;
  return sent.map(({ id, rail, amount, payment_id, as_credit, bonus = 0, resent_in }) => {
    const credit = as_credit && { bonus };
    const source = payments.find((payment) => payment.id === payment_id);
    const payment = { id: payment_id, reference: source?.reference, amount: source?.amount ?? amount };
    const doc = {
      id,
      order_id,
      live_id,
      claim_id: after.id,
      amount,
      currency,
      reason,
      payment,
      credit,
      known_refunds,
      resent_in,
    };
    return { kind: "payout", route: rail, order_id, doc, ...leasedNow(now) };
  });
}

function jobsToPay(step: Step): Job[] {
  const was = new Map(step.before?.payouts.map(({ id, status }) => [id, status]));
  const due = step.after.payouts.filter(({ id, status }) => status === "processing" && was.get(id) !== "processing");
  // A payout that a person sends back under its old id may have gone before.
  return payoutJobs(step, due).map((job) => (was.has(job.doc.id) ? { ...job, status: "checking" } : job));
}

/** The most that all of the order's claims may hold, for the database to check a second time. */
function ceilingFor({ before, after, state, type }: Step): number | undefined {
  if (type === "restore" || after.amount <= (before?.amount ?? 0)) return undefined;
  const { paid, outside } = ledgerOf(state.order, state.claims);
  return paid - outside;
}

function callsForStaff(before: Claim | undefined, after: Claim): boolean {
  const queue = queueOf(after);
  const isNew = after.status !== before?.status || queue !== queueOf(before);
  return isNew && (queue === "decision" || queue === "shipment");
}

export function eventOf({ before, after, type, actor, state }: Step): AuditEvent {
  const data = {
    claim_id: after.id,
    kind: after.kind,
    from: before?.status,
    to: after.status,
    rule: after.rule,
    amount: formatAmount(after.amount, after.currency),
    currency: after.currency,
    overrode: overriddenIn(before, after),
    needs_staff: callsForStaff(before, after) || undefined,
  };
  const { order_id } = after;
  return { subject: orderSubject(order_id), version: state.version + 1, type: `claim.${type}`, order_id, actor, data };
}

export const bookingsOf = (step: Step): Statement[] => [
  ...unlessRewound(step.witness),
  ...recheckAlertsOn([step.after.order_id]),
  ...saveClaim(step.after, dueAt(step.after, step.book.policy), ceilingFor(step)),
  ...fileClaim(step.state.order, step.before, step.after),
  ...budgetStatements(step),
  ...creditStatements(step),
  ...overdueStatements(step),
  ...countStep(step.before, step.after, stateAfter(step), step.book.policy.time_zone),
  ...labelStatements(step),
];

export function stateAfter(step: Step): OrderState {
  const { before, after, state } = step;
  const claims = before
    ? state.claims.map((claim) => (claim.id === after.id ? after : claim))
    : [...state.claims, after];
  return { ...state, claims, version: state.version + 1, credit: state.credit + creditChange(step) };
}

export function planStep(desk: Desk, given: Step): Plan<Progress> & { statements: Statement[] } {
  const step = withShop(desk, withLabel(desk, given));
  const { after, book, now, epoch, witness, watched } = step;
  const notices = noticesOf(desk, step);
  const jobs = [...notices.jobs, ...jobsToPay(step), ...shopJobs(desk, step), ...labelJobs(step)].map((job) =>
    timed(desk, job),
  );
  const result: Progress = {
    situation: { state: stateAfter(step), book, now, epoch, witness },
    claim: after,
    jobs: jobs.filter((job) => job.attempts > 0),
    watched,
    unchanged: false,
    copied: false,
  };
  return {
    result,
    events: [eventOf(step)],
    statements: [...bookingsOf(step), ...notices.statements, ...followStatements(desk, step), ...enqueue(jobs)],
    async committed(mark) {
      const situation = { ...result.situation, state: { ...result.situation.state, mark } };
      return { ...result, situation, copied: await copyToJournal(desk, situation, [after.id]) };
    },
  };
}

/** For a step that turns out to be done already. */
export const noStep = (situation: Checked, claim: Claim): Plan<Progress> => ({
  result: { situation, claim, jobs: [], watched: false, unchanged: true, copied: false },
});
