import { openOrder } from "../../src/desk/orders/open-order.ts";
import { viewOrder } from "../../src/desk/orders/order-view.ts";
import { runSweep, takeMessage } from "./mix.ts";
import { type Case, casesOf } from "./model/account.ts";
import { auditFigures, auditPayouts } from "./model/audit.ts";
import { hasEnded } from "./model/facts.ts";
import { describeClaim } from "./model/history.ts";
import { auditLabels } from "./model/labels.ts";
import { importLatest } from "./operations/imports.ts";
import * as notices from "./operations/notices.ts";
import * as people from "./operations/people.ts";
import { BUYERS } from "./shop.ts";
import { HOUR } from "./units.ts";
import { ADMIN, request, type World } from "./world.ts";

/** The end of a shop's run: faults stop, everything is finished, and the books are audited. */

/** Longer than any backoff, so that every message which the queue lost is then late. */
const UNTIL_LATE = 5 * HOUR;
const TIME_TO_SETTLE = 30 * HOUR;
const ROUNDS_TO_END = 10;

/** A label waits for as long as the pause lasts. */
const JOBS_LEFT = "SELECT kind FROM outbox WHERE due_at IS NOT NULL AND (kind <> 'label' OR problem IS NOT 'paused')";

const jobsLeft = ({ database }: World) => database.rows(JOBS_LEFT).length;

/** The cron runs once, for what the queue has lost. From then on the queue alone must see every job through. */
async function drain(world: World): Promise<void> {
  const { scheduler, queue } = world;
  if (jobsLeft(world) === 0) return;
  await scheduler.advance(UNTIL_LATE);
  await world.runAlone(runSweep());
  const deadline = scheduler.now + TIME_TO_SETTLE;
  for (let next = queue.next(); next && next < deadline && jobsLeft(world) > 0; next = queue.next()) {
    await scheduler.advance(Math.max(0, next - scheduler.now));
    const taken = takeMessage(world);
    if (taken) await world.runAlone(taken);
  }
  if (jobsLeft(world) > 0) world.log.violation("outbox not drained", `${jobsLeft(world)} jobs are left`);
}

/** Providers finish what they began, the shop sends every order once more, and the cron runs. No person helps. */
async function settle(world: World): Promise<void> {
  world.scheduler.faulty = false;
  world.provider.busyUntil = 0;
  await world.scheduler.runUntil(0);
  for (const order of world.orders) await world.runAlone(importLatest(world, order));
  await world.runAlone(runSweep());
  for (const refund of world.provider.refunds) {
    // Some fail only now, after whatever people have done about them.
    if (refund.state !== "failed" && world.random.chance(0.1)) notices.conclude(world, refund, "failed");
    else if (refund.state === "pending") notices.conclude(world, refund, "paid");
  }
  for (const posted of world.notices) if (!posted.heard) await world.runAlone(notices.deliver(posted));
  await drain(world);
}

/** What a person tries, in this order, until the claim moves. */
function waysToEnd({ saved: { status, postage } }: Case): people.Act[] {
  if (postage?.status === "requested") return [people.rejectPostage];
  if (status === "awaiting_shipment") return [people.ship, people.refundInstead];
  if (status === "awaiting_approval") return [people.approve, people.reject];
  if (status === "awaiting_shop" || status === "awaiting_payment") return [people.confirm, people.reject];
  if (status === "awaiting_payout") return [people.markPaid, people.reject, people.retry, people.retryDoubtful];
  return [people.writeOff];
}

const unended = ({ model }: World): Case[] =>
  [...model.accounts.values()].flatMap(casesOf).filter(({ saved }) => !hasEnded(saved));

/** Disputes stay open, the pause stays as it is, and no goods come back. */
async function endClaims(world: World): Promise<void> {
  const { model, log } = world;
  for (let round = 0; round < ROUNDS_TO_END && unended(world).length > 0; round++) {
    for (const it of unended(world)) {
      const { cases } = model.account(it.saved.order_id);
      for (const act of waysToEnd(it)) {
        if (cases.get(it.saved.id) !== it) break;
        const tried = act(world, it);
        await world.runAlone({
          ...tried,
          refused: (why) => log.note(it.saved.order_id, `${tried.intent.name}: ${why}`),
        });
      }
    }
    await drain(world);
  }
  for (const { saved } of unended(world))
    log.violation("no way to end", describeClaim(model.account(saved.order_id), saved), saved.order_id);
}

async function auditOrders(world: World): Promise<void> {
  for (const account of world.model.accounts.values()) {
    await world.runAlone(importLatest(world, account.order));
    await world.runAlone(
      request({
        intent: { name: "read" },
        run: async (desk) => viewOrder(await openOrder(desk, ADMIN, { order_id: account.order.id }), ADMIN),
        answered: (view) => auditFigures(account, view, world.log),
      }),
    );
  }
}

export async function close(world: World): Promise<void> {
  const { model, log, database } = world;
  await settle(world);
  for (const account of model.accounts.values()) model.memory.check(account);
  for (const account of model.accounts.values()) auditPayouts(account, log);
  await endClaims(world);
  for (const account of model.accounts.values()) auditPayouts(account, log);
  await auditOrders(world);
  for (const { kind } of database.rows<{ kind: string }>("SELECT kind FROM outbox WHERE spared > 0"))
    log.count(`queue: ${kind} tried ahead of its backoff`);
  for (const account of model.accounts.values()) auditLabels(account, log);
  const entries = database.rows<{ id: string; balance: number }>(
    "SELECT customer_id AS id, balance FROM credit_entries ORDER BY seq",
  );
  for (const { id } of BUYERS) model.wallets.check(id, entries.findLast((entry) => entry.id === id)?.balance);
}
