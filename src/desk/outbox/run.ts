import type { Job } from "../../domain/outbox/jobs.ts";
import { mustWait } from "../../domain/outbox/routes.ts";
import { type Leased, leaseNamed, type Named, type Term } from "../../store/outbox/leases.ts";
import type { Progress } from "../claims/consequences.ts";
import { connectedShop, type Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { note } from "./attempts.ts";
import { keepBooks } from "./bookings.ts";
import { tellShop } from "./events.ts";
import { overhearing } from "./health.ts";
import { workOnLabel } from "./labels.ts";
import { send } from "./messages.ts";
import { LEASE } from "./new-jobs.ts";
import { askToFollow } from "./parcels.ts";
import { pay } from "./payouts.ts";
import { readRecord } from "./records.ts";
import { inTurn, lanesOf, takesTurns } from "./turns.ts";

/** The one way out. A job is committed and leased before it is tried, and tried until its outcome is known. */

/** How long a caller is kept waiting for providers. Whatever is slower goes on after the reply. */
const PATIENCE = 8000;

type Report = (progress: Progress) => void;

/** The steps that an attempt took, and the jobs that fell due because it has ended. */
type Tried = { steps: Progress | Progress[] | undefined; due?: Named };

async function tryJob(desk: Desk, job: Job, after?: Progress): Promise<Tried> {
  switch (job.kind) {
    case "message":
      return { steps: undefined, due: await send(desk, job) };
    case "payout":
      return { steps: await pay(desk, job, after) };
    case "event": {
      const shop = connectedShop(desk, job.route);
      return { steps: await (shop ? keepBooks(desk, shop, job, after) : tellShop(desk, job, after)) };
    }
    case "label":
      return { steps: await workOnLabel(desk, job, after) };
    case "parcel":
      return { steps: await askToFollow(desk, job) };
    case "record": {
      const { steps, again } = await readRecord(desk, job);
      return { steps, due: again ? { id: job.doc.id } : undefined };
    }
  }
}

async function tryInTurn(desk: Desk, job: Job, after?: Progress): Promise<Tried> {
  const { result, awaited } = (await inTurn(desk, job, () => tryJob(desk, job, after))) ?? {};
  return { steps: result?.steps, due: awaited ? { route: job.route, order_id: job.order_id } : undefined };
}

/** After waiting behind other work, it might still be calling when another takes its lease. A turn renews the lease. */
const isLate = (desk: Desk, job: Job) => !takesTurns(desk, job) && (job.due_at ?? 0) - desk.now() < LEASE / 2;

/** Puts a job back untried if its provider is not to be called now, and says so. Its commit showed how the route stands. */
async function holdBack(desk: Desk, job: Job): Promise<boolean> {
  const route = desk.routes.get(job.route);
  if (!isLate(desk, job) && !(route && mustWait(job, route, desk.now()))) return false;
  const status = job.status === "sending" ? "queued" : "unknown";
  await note(desk, job, { status, due_at: desk.now(), untried: true });
  return true;
}

/** `after` is the step that made the jobs. Those that are `cleared` were leased as their route allows. */
type Run = { after?: Progress; report?: Report; cleared?: boolean };

/**
 * Tries a leased job, and whatever follows from it. A fault leaves the lease to run out, for the queue to take up. Says
 * whether its provider was called.
 */
async function runJob(desk: Desk, job: Job, { after, report, cleared }: Run): Promise<boolean> {
  try {
    if (!cleared && (await holdBack(desk, job))) return false;
    const work = takesTurns(desk, job) ? tryInTurn : tryJob;
    const { result, called } = await overhearing(desk, job, (desk) => work(desk, job, after));
    const { steps = [], due } = result;
    for (const next of [steps].flat()) {
      report?.(next);
      await runLanes(desk, next.jobs, { after: next, report });
    }
    if (due && !desk.unhurried) await runDue(desk, due);
    return called;
  } catch (error) {
    logFault(error, `outbox ${job.doc.id}`);
    return false;
  }
}

/** The order may change while a job waits for those before it, so only the first goes on the gate's last word. */
async function runLane(desk: Desk, jobs: Job[], run: Run): Promise<boolean> {
  const waited = { ...run, after: run.after && { ...run.after, copied: false } };
  let called = false;
  for (const [place, job] of jobs.entries()) called = (await runJob(desk, job, place > 0 ? waited : run)) || called;
  return called;
}

/** Side by side, so that a provider which is slow holds up no other. */
const runLanes = async (desk: Desk, jobs: Job[], run: Run): Promise<boolean> =>
  (await Promise.all(lanesOf(desk, jobs).map((lane) => runLane(desk, lane, run)))).includes(true);

/** The first attempt at jobs that this request has committed. */
export const runJobs = (desk: Desk, jobs: Job[]): Promise<unknown> => runLanes(desk, jobs, {});

/** Tries a wave of a round, and says whether the provider was called. */
export const runLeased = (desk: Desk, jobs: Job[]): Promise<boolean> => runLanes(desk, jobs, { cleared: true });

/** Waits for work that a caller would like to see done, but not for long. */
export async function briefly(desk: Desk, work: Promise<unknown>, patience = PATIENCE): Promise<void> {
  desk.later(work);
  const { promise: impatience, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, patience);
  await Promise.race([work, impatience]).finally(() => clearTimeout(timer));
}

/** The first attempt at a step's jobs, within the request. Gives the claim as it then stands. */
export async function dispatch(desk: Desk, progress: Progress): Promise<Progress> {
  let latest = progress;
  const report: Report = (next) => {
    // A step may be another claim's.
    const { claims, version } = next.situation.state;
    const claim = claims.find(({ id }) => id === progress.claim.id);
    if (claim && version > latest.situation.state.version) latest = { ...next, claim };
  };
  if (progress.jobs.length) await briefly(desk, runLanes(desk, progress.jobs, { after: progress, report }));
  return latest;
}

export const leaseTerm = (desk: Desk): Term => ({ now: desk.now(), until: desk.now() + LEASE });

export function jobsIn({ jobs, faults }: Leased): Job[] {
  for (const fault of faults) logFault(fault, "outbox row");
  return jobs;
}

/** Leases what is due of one job or one order, and tries it. */
export const runDue = async (desk: Desk, named: Named): Promise<unknown> =>
  runJobs(desk, jobsIn(await leaseNamed(desk.db, named, leaseTerm(desk))));
