import { paceOf } from "../../connectors/paces.ts";
import { providerOf } from "../../domain/outbox/routes.ts";
import { leaseWave, type Wave } from "../../store/outbox/leases.ts";
import { lateWakes } from "../../store/outbox/routes.ts";
import type { Wake } from "../../store/outbox/wakes.ts";
import { type Desk, isConnected } from "../desk.ts";
import { logFault } from "../faults.ts";
import { briefly, jobsIn, leaseTerm, runLeased } from "./run.ts";

/**
 * A queue message begins a round: a few seconds of one route's jobs, leased a few at a time. A backlog gets a new round
 * each second, so they overlap as far as the provider is slow.
 */

/** An invocation has six connections, and one is left for the queue. */
const AT_ONCE = 5;

/** No wave begins after this. An invocation lives for 30 seconds after its handler returns, and a call may take 15. */
const ROUND_TIME = 5000;

/** A connected shop's job is many calls, so the handler stays with it. With those 30 seconds, this is its whole turn. */
const SHOP_PATIENCE = 120_000;

/** Of the 1,000 that an invocation may make. The wave under way adds to these. */
const QUERIES_A_ROUND = 500;
const QUERIES_FOR_THE_CRON = 200;

async function nextWave(desk: Desk, wave: Omit<Wave, "pace">) {
  const pace = paceOf(providerOf(wave.route));
  return jobsIn(await leaseWave(desk.db, { ...wave, pace }, leaseTerm(desk)));
}

/** What a round may use of its invocation: jobs at once, and the count of queries at which it stops. */
type Share = { most: number; queries: number };

/** Settles once the first wave is leased. After a fault in the `rest`, the next round is already asked for. */
async function beginRound(
  given: Desk,
  { route, at }: Wake,
  { most, queries }: Share,
): Promise<{ rest: Promise<unknown> }> {
  const desk = { ...given, unhurried: true };
  const deadline = desk.now() + ROUND_TIME;
  let jobs = await nextWave(desk, { route, most, woken: at });
  async function rest(): Promise<void> {
    while (jobs.length) {
      const called = await runLeased(desk, jobs);
      if (desk.now() >= deadline || desk.queries() >= queries) return;
      jobs = await nextWave(desk, { route, most, probeAgain: !called });
    }
  }
  return { rest: rest().catch((error) => logFault(error, "outbox round")) };
}

/** The round goes on after the message is acknowledged, so a slow provider keeps no other's message waiting. */
export async function onWake(desk: Desk, wake: Wake): Promise<void> {
  const { rest } = await beginRound(desk, wake, { most: AT_ONCE, queries: QUERIES_A_ROUND });
  if (isConnected(desk, providerOf(wake.route))) await briefly(desk, rest, SHOP_PATIENCE);
  else desk.later(rest);
}

/** The cron's part: a round for each message that is late. So work goes on, slowly, even with no queue at all. */
export async function pickUpLost(desk: Desk): Promise<void> {
  const late = await lateWakes(desk.db, desk.now());
  for (let from = 0; from < late.length; from += AT_ONCE) {
    // Side by side, so that a provider which hangs holds up no other.
    const some = late.slice(from, from + AT_ONCE);
    const queries = desk.queries() + (QUERIES_FOR_THE_CRON * some.length) / late.length;
    const round = async (wake: Wake) =>
      (await beginRound(desk, wake, { most: Math.floor(AT_ONCE / some.length), queries })).rest;
    await Promise.all(some.map((wake) => round(wake).catch((error) => logFault(error, "sweep outbox"))));
  }
}
