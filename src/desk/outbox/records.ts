import { CallFailed } from "../../connectors/connector.ts";
import type { JobOf } from "../../domain/outbox/jobs.ts";
import { Refusal } from "../../domain/refusal.ts";
import { endRecord } from "../../store/outbox/records.ts";
import type { Progress } from "../claims/consequences.ts";
import type { Desk } from "../desk.ts";
import { putReadings } from "../orders/save-readings.ts";
import { connectedShops, followClaims, problemOf, read, type Source } from "../orders/take-readings.ts";
import { attempt, note, retryAt } from "./attempts.ts";

/**
 * Reads a record that a webhook has named. It is tried until it has been read, since the poll cannot see a change that
 * leaves an order's time as it was.
 */

type Job = JobOf<"record">;

/** Asking again would not mend these, and the poll lists them. */
const LASTING = ["other_currency", "unknown_currency", "too_many_lines"];

function unlessLasting(error: unknown): undefined {
  if (!(error instanceof Refusal || (error instanceof CallFailed && LASTING.includes(error.problem)))) throw error;
}

/** Adds to `steps` as it goes, so that a later failure loses none. */
async function refresh(source: Source, { kind, record }: Job["doc"], steps: Progress[]): Promise<void> {
  for (const id of kind === "buyers" ? ((await source.feed.ordersOf?.(record)) ?? []) : [record]) {
    const reading = await read(source, kind === "buyers" ? "orders" : kind, { id }).catch(unlessLasting);
    if (!reading) continue;
    await putReadings(source.desk, source.from, [reading]);
    const followed = await followClaims(source, [reading]);
    steps.push(...followed.steps);
    if (followed.unsettled.size) throw new CallFailed("refund_unsettled", "unknown", { only_this: true });
  }
}

const READ = { state: "read" } as const;

const troubleOf = (error: unknown) =>
  ({
    state: "retry",
    problem: problemOf(error),
    ...(error instanceof CallFailed ? error.wait : { only_this: true }),
  }) as const;

export async function readRecord(desk: Desk, job: Job): Promise<{ steps: Progress[]; again: boolean }> {
  const source = connectedShops(desk).find(({ from }) => from === job.doc.shop);
  const steps: Progress[] = [];
  const answer = source && (await attempt(desk, () => refresh(source, job.doc, steps).then(() => READ, troubleOf)));
  if (!answer || answer.state === "read") return { steps, again: await endRecord(desk.db, job, desk.now()) };
  const { problem } = answer;
  await note(desk, job, { status: "queued", due_at: retryAt(desk, job), problem });
  return { steps, again: false };
}
