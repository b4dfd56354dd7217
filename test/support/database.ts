import { env } from "cloudflare:workers";
import { spyOn } from "./shop.ts";

const prototype = Object.getPrototypeOf(env.DB);
const { batch } = prototype;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const isCommit = (statements) => statements[0].statement.includes("INSERT INTO events");

/** Puts `around(run)` in the way of every commit on the write path, in the Worker and its Durable Objects alike. */
export function aroundCommits(around) {
  return spyOn(prototype, "batch").mockImplementation(function (statements) {
    const run = () => batch.call(this, statements);
    return isCommit(statements) ? around(run) : run();
  });
}

/**
 * Local D1 answers so quickly that requests seldom overlap. This holds the first `count` commits until all of them
 * have loaded and decided, and then counts how many the database turns back.
 */
export function collide(count) {
  const seen = { held: 0, conflicts: [] };
  aroundCommits(async (run) => {
    if (seen.held < count) {
      seen.held++;
      for (let waited = 0; seen.held < count; waited++) {
        if (waited > 1000) throw new Error("The barrier never filled");
        await sleep(40);
      }
    }
    return run().catch((error) => {
      seen.conflicts.push(error.message);
      throw error;
    });
  });
  return seen;
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

export const tally = (values) =>
  Object.fromEntries([...Map.groupBy(values, (value) => value)].map(([value, all]) => [value, all.length]));

/** A claim's status or a refusal's code. */
export const outcomeOf = (result) =>
  result.isError ? result.content[0].text.split(":")[0] : result.structuredContent.status;

/** Counts rows read, and round trips that had to wait for an earlier one. */
export function meter() {
  let seen = { rows: 0, trips: 0 };
  const watch = (object, method) => {
    const real = object[method];
    spyOn(object, method).mockImplementation(async function (...args) {
      const depth = seen.trips + 1;
      const result = await real.apply(this, args);
      seen.trips = Math.max(seen.trips, depth);
      for (const { meta } of [result].flat()) seen.rows += meta.rows_read;
      return result;
    });
  };
  watch(prototype, "batch");
  watch(Object.getPrototypeOf(env.DB.prepare("")), "all");
  return async (work) => {
    seen = { rows: 0, trips: 0 };
    await work();
    return { ...seen };
  };
}
