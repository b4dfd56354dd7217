import { type Job, type JobOf, type JobStatus, storedJob } from "../../domain/outbox/jobs.ts";
import { rankOf } from "../../domain/outbox/routes.ts";
import { ORDER_VERSION } from "../orders/orders.ts";
import { documentIn, readAll, readPage, type Stored, withParts } from "../parts.ts";
import { each, inSlices, type Numbered, type Paging, parse, type Statement, sql, where } from "../sql.ts";
import { wakeFor } from "./wakes.ts";

export const JOB = sql`seq, doc, json_object('kind', kind, 'route', route, 'order_id', order_id, 'status', status,
  'attempts', attempts, 'spared', spared, 'retry_at', retry_at,
  'due_at', due_at, 'reference', reference, 'problem', problem, 'created_at', created_at) AS facts`;

export const jobIn = (row: Stored): Job => storedJob.parse(Object.assign({ doc: documentIn(row) }, parse(row.facts)));

function jobOfKind<K extends Job["kind"]>(kind: K, row: Stored): JobOf<K> {
  const job = jobIn(row);
  const isOfKind = (it: Job): it is JobOf<K> => it.kind === kind;
  if (!isOfKind(job)) throw new Error(`A ${job.kind} was selected as a ${kind}`);
  return job;
}

/** A job that is already there is replaced only if nobody has ever tried it, or if it is a payout that has ended or is sent back. */
const insert = (jobs: Statement): Statement => sql`
  INSERT INTO outbox (id, kind, route, rank, order_id, status, attempts, due_at, doc, created_at)
  SELECT value ->> '$.doc.id', value ->> 'kind', value ->> 'route', value ->> 'rank', value ->> 'order_id', value ->> 'status',
    value ->> 'attempts', value ->> 'due_at', value -> 'doc', value ->> 'created_at' FROM ${jobs}
  WHERE 1 ON CONFLICT (id) DO UPDATE SET route = excluded.route, status = excluded.status, attempts = excluded.attempts,
    due_at = excluded.due_at, doc = excluded.doc, rank = excluded.rank, spared = 0, ready_at = NULL, retry_at = NULL
    WHERE attempts = 0 OR (kind = 'payout' AND (due_at IS NULL OR excluded.status = 'checking'))`;

/**
 * After a restore, a payout that a person has may still have a job. Sending it back while that is leased would make two
 * calls at once, so this fails the commit as a conflict.
 */
const awaitHolder = ({ doc, created_at: now }: Job): Statement => sql`
  INSERT INTO outbox (id, kind, route, status, attempts, doc, created_at)
  SELECT id, kind, route, status, attempts, doc, created_at FROM outbox
  WHERE id = ${doc.id} AND +status IN ('sending', 'checking') AND +due_at > ${now}`;

export const enqueue = (jobs: Job[]): Statement[] => [
  ...jobs.filter(({ status }) => status === "checking").map(awaitHolder),
  ...withParts(
    "outbox",
    jobs.map((job) => ({ ...job, id: job.doc.id, rank: rankOf(job) })),
    (packed) => inSlices(packed, insert),
  ),
  ...wakeFor(...jobs.map(({ route }) => route)),
];

/** A job that was `untried` was only held back, and gets its attempt again. */
export type Outcome = { status: JobStatus; due_at?: number; reference?: string; problem?: string; untried?: boolean };

/** Once it will not be sent again, a message keeps no one-time code. The sandbox's outbox is its mailbox. */
const WITHOUT_CODE = sql`iif(route != 'sandbox' AND (doc ->> 'secret_until') IS NOT NULL,
  json_remove(json_set(doc, '$.text', ''), '$.template.values.code'), doc)`;

/** Records an attempt, unless the job has since been finished or leased again. */
export const record = (
  { doc, attempts, route }: Job,
  { status, due_at, reference, problem, untried }: Outcome,
): Statement[] => [
  sql`UPDATE outbox SET status = ${status}, due_at = ${due_at}, reference = coalesce(${reference}, reference), problem = ${problem},
    attempts = attempts - ${!!untried}, spared = spared - (${!!untried} AND retry_at IS NOT NULL),
    doc = iif(${due_at === undefined || status === "accepted"}, ${WITHOUT_CODE}, doc)
  WHERE id = ${doc.id} AND attempts = ${attempts} AND due_at IS NOT NULL`,
  ...(due_at === undefined ? [] : wakeFor(route)),
];

/**
 * Ends a payout's job, unless its order has moved on from `version`. A person may have sent the payout back meanwhile,
 * and it has no other job.
 */
export const endPayoutJob = ({ doc, attempts }: JobOf<"payout">, status: JobStatus, version: number): Statement => sql`
  UPDATE outbox SET status = ${status}, due_at = NULL, problem = NULL
  WHERE id = ${doc.id} AND attempts = ${attempts} AND due_at IS NOT NULL AND ${ORDER_VERSION(sql`outbox.order_id`)} = ${version}`;

/** Records a provider's own word on one of its messages. Delivery and failure are final, whatever comes after. */
export const noteDelivery = (id: string, route: string, { status, reference, problem }: Outcome): Statement => sql`
  UPDATE outbox SET status = ${status}, due_at = NULL, reference = coalesce(reference, ${reference}), problem = ${problem}, doc = ${WITHOUT_CODE}
  WHERE id = ${id} AND +kind = 'message' AND +route = ${route} AND status NOT IN ('delivered', 'failed')`;

/** Ends a job whoever holds it, because its outcome is now known. */
export const finish = (id: string, { status, reference, problem }: Outcome): Statement => sql`
  UPDATE outbox SET status = ${status}, due_at = NULL, reference = coalesce(${reference}, reference), problem = ${problem}
  WHERE id = ${id}`;

export async function loadJob<K extends Job["kind"]>(
  db: D1Database,
  kind: K,
  id: string,
): Promise<JobOf<K> | undefined> {
  const [row] = await readAll(db, sql`SELECT ${JOB} FROM outbox WHERE id = ${id} AND +kind = ${kind}`);
  return row && jobOfKind(kind, row);
}

export async function loadJobs<K extends Job["kind"]>(db: D1Database, kind: K, ids: string[]): Promise<JobOf<K>[]> {
  const found = sql`SELECT ${JOB} FROM outbox WHERE id IN (SELECT value FROM ${each(ids)}) AND +kind = ${kind}`;
  return (await readAll(db, found)).map((row) => jobOfKind(kind, row));
}

export const listMessages = (db: D1Database, orderId: string | undefined, { before, limit }: Paging) =>
  readPage<{ seq: number }, Numbered<JobOf<"message">>>(
    db,
    sql`SELECT ${JOB} FROM outbox
      ${where(orderId ? sql`order_id = ${orderId} AND +kind = 'message'` : sql`kind = 'message'`, before && sql`seq < ${before}`)}
      ORDER BY seq DESC LIMIT ${limit}`,
    (row) => ({ ...jobOfKind("message", row), seq: row.seq }),
  );
