import { DOWN_AFTER, RANKS, type Route, storedRoute } from "../../domain/outbox/routes.ts";
import { each, parse, type Statement, sql } from "../sql.ts";

/**
 * How the queue learns of work. Every statement that leaves a job waiting or leased is followed, in its batch, by
 * `wakeFor`, whose rows say what to send. `watch` reads them from the batch's own result.
 */

/** A queue message: look at this route at this time. It names no job, so one that is lost or repeated harms none. */
export type Wake = { route: string; at: number };

/** These read the row of `routes` that is in scope. */
export const IS_DOWN = sql`((SELECT count(*) FROM json_each(routes.failed)) >= ${DOWN_AFTER})`;
export const ROUTE = sql`json_object('name', name, 'closed_until', closed_until, 'failed', json(failed),
  'problem', problem, 'failing_since', failing_since, 'probe_at', probe_at, 'refusal', refusal, 'refused_at', refused_at)`;

const DUE = sql`(SELECT min((SELECT min(due_at) FROM outbox WHERE route = named.value AND rank = ranks.value AND due_at IS NOT NULL))
  FROM ${each(RANKS)} ranks)`;
const READY = sql`(SELECT min(ready_at) FROM outbox WHERE route = named.value AND ready_at IS NOT NULL AND due_at IS NOT NULL)`;

/** Null if nothing waits. A route that is down has work as soon as any job can be its probe. */
const NEXT = sql`max(iif(${IS_DOWN}, max(probe_at, min(${DUE}, coalesce(${READY}, ${DUE}))), ${DUE}),
  coalesce(closed_until, 0), coalesce(round_at, 0))`;

/** Asks for a message for each route in the column `value`, unless one is on its way that will come soon enough. */
export const wakeEach = (names: Statement): Statement => sql`
  INSERT INTO routes (name, wake_at)
  SELECT * FROM (SELECT named.value, ${NEXT} AS at FROM ${names} named LEFT JOIN routes ON name = named.value LIMIT -1)
  WHERE at IS NOT NULL
  ON CONFLICT DO UPDATE SET wake_at = excluded.wake_at WHERE wake_at IS NULL OR wake_at > excluded.wake_at
  RETURNING name AS route_to_wake, wake_at`;

/** Has `watch` note how these routes stand. */
export const showRoutes = (names: Statement): Statement =>
  sql`SELECT ${ROUTE} AS route_shown FROM routes WHERE name IN (SELECT value FROM ${names})`;

export function wakeFor(...named: string[]): Statement[] {
  const routes = [...new Set(named)];
  return routes.length ? [wakeEach(each(routes)), showRoutes(each(routes))] : [];
}

type Row = { route_to_wake?: string; wake_at: number; route_shown?: string };

export type Watched = {
  db: D1Database;
  /** Each route as this invocation's last batch on it found it. */
  routes: ReadonlyMap<string, Route>;
  /** How many queries this invocation has made. A batch is one. */
  queries(): number;
};

/** The database as one invocation uses it. A batch that commits and still throws wakes nobody: the cron finds its jobs. */
export function watch(db: D1Database, send: (wakes: Wake[]) => void): Watched {
  const routes = new Map<string, Route>();
  let queries = 0;
  function prepare(text: string) {
    queries++;
    return db.prepare(text);
  }
  async function batch(statements: D1PreparedStatement[]) {
    queries -= statements.length - 1;
    const answers = await db.batch<Row>(statements);
    const wakes: Wake[] = [];
    for (const { route_to_wake, wake_at, route_shown } of answers.flatMap(({ results }) => results)) {
      if (route_to_wake) wakes.push({ route: route_to_wake, at: wake_at });
      const route = route_shown && storedRoute.parse(parse(route_shown));
      if (route) routes.set(route.name, route);
    }
    if (wakes.length) send(wakes);
    return answers;
  }
  return { db: { prepare, batch } as D1Database, routes, queries: () => queries };
}
