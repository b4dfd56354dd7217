import { digestOf, type Order } from "../../domain/orders/order.ts";
import { claimsToShip } from "../../store/claims/claims.ts";
import { enqueue } from "../../store/outbox/jobs.ts";
import { nameRecord } from "../../store/outbox/records.ts";
import type { Statement } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";
import { bookingJobs, recordJob } from "../outbox/new-jobs.ts";

/** What follows when a connected shop's order changes. It is committed with the order, and the queue does it. */

type Change = { before?: Order; after: Order; version: number };

/** Whatever can make the gate stop a replacement, or let it go again. */
const gated = ({ disputed, refunded, refunds, returns, payments, status }: Order) =>
  digestOf([disputed, refunded, refunds.length, returns ?? [], payments.map(({ amount }) => amount), status]);

/** Returns and disputes may leave an order's time as it was, so a reading that drops one may be the older of two. */
const mayBeStale = ({ before, after }: Change) =>
  !!before &&
  before.updated_at === after.updated_at &&
  ((before.disputed && !after.disputed) || (before.returns?.length ?? 0) > (after.returns?.length ?? 0));

export async function followLiveChanges(desk: Desk, changes: Change[]): Promise<Statement[]> {
  const live = changes.filter(({ before, after }) => before && after.live_id);
  const moved = live.filter(({ before, after }) => before && gated(before) !== gated(after));
  const ids = moved.map(({ after }) => after.id);
  const claims = ids.length ? await claimsToShip(desk.db, ids) : [];
  const jobs = moved.flatMap(({ after: order, version }) =>
    claims.flatMap((claim) => (claim.order_id === order.id ? bookingJobs(desk, claim, order, `o${version}`) : [])),
  );
  const again = live
    .filter(mayBeStale)
    .map(({ after }) => recordJob(desk, after.source, "orders", after.live_id ?? ""));
  return [...enqueue(jobs), ...again.flatMap(nameRecord)];
}
