import type { Job } from "../../domain/outbox/jobs.ts";
import { PROBE_EVERY, RANKS } from "../../domain/outbox/routes.ts";
import { type Stored, whole } from "../parts.ts";
import { batch, each, type Statement, sql } from "../sql.ts";
import { JOB, jobIn } from "./jobs.ts";
import { BACKOFF_ENDS, IS_WAITING } from "./routes.ts";
import { IS_DOWN, showRoutes, wakeFor } from "./wakes.ts";

/** Takes jobs, so that nobody else does until `until`. One that may have gone must be checked first. */

export type Term = { now: number; until: number };

/** A damaged row is among the `faults`, and holds up none that was leased with it. */
export type Leased = { jobs: Job[]; faults: unknown[] };

/** An attempt before the end of its backoff is on top of a job's tries. The first one after it counts, however it came. */
const take = (which: Statement, { now, until }: Term) => sql`
  UPDATE outbox SET status = iif(status = 'queued', 'sending', 'checking'), attempts = attempts + 1, due_at = ${until},
    spared = spared + (${BACKOFF_ENDS} > ${now}), retry_at = iif(${BACKOFF_ENDS} > ${now}, ${BACKOFF_ENDS}, NULL),
    ready_at = NULL
  WHERE seq IN (${which}) RETURNING ${JOB}`;

async function lease(db: D1Database, before: Statement[], taking: Statement, after: Statement[]): Promise<Leased> {
  const rows = await whole(
    db,
    async () => (await batch<Stored>(db, [...before, taking, ...after]))[before.length] ?? [],
  );
  const leased: Leased = { jobs: [], faults: [] };
  for (const row of rows) {
    try {
      leased.jobs.push(jobIn(row));
    } catch (fault) {
      leased.faults.push(fault);
    }
  }
  return leased;
}

/** One job, or one order's jobs on a route. */
export type Named = { id: string } | { route: string; order_id: string | undefined };

/** For a request. A lease only puts a job off, so the message that was on its way for it will do. */
export function leaseNamed(db: D1Database, named: Named, term: Term): Promise<Leased> {
  const which = "id" in named ? sql`id = ${named.id}` : sql`order_id = ${named.order_id} AND +route = ${named.route}`;
  const due = sql`SELECT seq FROM outbox WHERE ${which} AND +due_at <= ${term.now}`;
  return lease(db, [], take(due, term), [showRoutes(sql`(SELECT route AS value FROM outbox WHERE ${which})`)]);
}

/** Rounds begin no more often than this, and a route saves up no more of its pace. */
const SECOND = 1000;

export type Wave = {
  route: string;
  most: number;
  /** Jobs a second. */
  pace: number;
  /** For a round's first wave: the time on the message that began it. */
  woken?: number;
  /** The last probes made no call, so the next need not wait. */
  probeAgain?: boolean;
};

/**
 * A route's next jobs, as far as its pace allows. While it is down, that is one of each kind now and then: a webhook may
 * refuse every event and still pay. The first wave also asks for the next round, so none depends on this one's end.
 */
export function leaseWave(db: D1Database, { route, most, pace, woken, probeAgain }: Wave, term: Term): Promise<Leased> {
  const { now } = term;
  const gap = Math.ceil(SECOND / pace);
  const usedTo = sql`max(paced_to, ${now - SECOND})`;
  const isOpen = sql`name = ${route} AND closed_until <= ${now}`;
  const isProbing = sql`${isOpen} AND ${IS_DOWN} AND (probe_at <= ${now} OR ${!!probeAgain})`;
  const allowed = sql`SELECT CAST(max(0, min(${most}, (${now} - ${usedTo}) / ${gap})) AS INTEGER)
    FROM routes WHERE ${isOpen} AND NOT ${IS_DOWN}`;
  const due = RANKS.map(
    (rank) => sql`SELECT * FROM (SELECT seq, rank, due_at FROM outbox
      WHERE route = ${route} AND rank = ${rank} AND due_at <= ${now} ORDER BY due_at LIMIT ${most})`,
  ).reduce((all, next) => sql`${all} UNION ALL ${next}`);
  // What is due comes first, and then what has been tried least, so that a job which always fails is seldom the probe.
  const probes = sql`SELECT seq, min((due_at > ${now}) * 1e9 + rank * 1e6 + attempts)
    FROM (SELECT name FROM routes WHERE ${isProbing}) CROSS JOIN outbox INDEXED BY outbox_due
    WHERE route = name AND rank IN (SELECT value FROM ${each(RANKS)}) AND due_at IS NOT NULL
      AND (due_at <= ${now} OR (ready_at <= ${now} AND ${IS_WAITING})) GROUP BY kind`;
  const which = sql`SELECT seq FROM (SELECT seq FROM (${due}) ORDER BY rank, due_at LIMIT coalesce((${allowed}), 0))
    UNION ALL SELECT seq FROM (${probes})`;
  const spend = sql`UPDATE routes SET paced_to = ${usedTo} + changes() * ${gap},
    probe_at = iif(${IS_DOWN}, ${now + PROBE_EVERY}, probe_at) WHERE name = ${route} AND changes() > 0`;
  if (woken === undefined) return lease(db, [], take(which, term), [spend, showRoutes(each([route]))]);
  // Only the message that is awaited makes way for another, so a repeat has no successor.
  const begin = sql`INSERT INTO routes (name, round_at) VALUES (${route}, ${now + SECOND})
    ON CONFLICT DO UPDATE SET round_at = excluded.round_at, wake_at = nullif(wake_at, ${woken})`;
  return lease(db, [begin], take(which, term), [spend, ...wakeFor(route)]);
}
