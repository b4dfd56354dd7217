import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { backUp } from "../../support/backup.ts";
import { provider, refused, reread, returning, sweepLater } from "../../support/money.ts";
import { order } from "../../support/orders.ts";
import { act, api, list, put, shopper, spyOn, useShop } from "../../support/shop.ts";

// A person sends a payout back under its old id, while an earlier attempt at it is still going.

useShop();

async function paidOnce(claim, rail) {
  rail.busy = false;
  await sweepLater();
  expect([(await reread(claim)).status, rail.paid]).toEqual(["succeeded", [29_900]]);
}

/** Runs `work` once, between an attempt's last reading of its claim and the ending of its job. */
function beforeJobEnds(work) {
  const database = Object.getPrototypeOf(env.DB);
  const { batch } = database;
  const waiting = [work];
  spyOn(database, "batch").mockImplementation(async function (statements) {
    if (/^\s*UPDATE outbox SET status = \?, due_at = NULL/.test(statements[0].statement)) await waiting.pop()?.();
    return batch.call(this, statements);
  });
}

/** A payout that the pause has sent to a person, with the job that a restore has brought back. */
async function restored() {
  await put(order("1"));
  const rail = provider(true);
  const claim = await returning(await shopper(), "1", "1");
  const restore = await backUp();
  await api("PUT", "/pause", { paused: true });
  await sweepLater();
  await restore();
  return { claim, rail };
}

test("it waits while a restored job is being tried, so no two calls go at once", async () => {
  const { claim, rail } = await restored();
  let refusal;
  beforeJobEnds(async () => {
    refusal = await refused(claim, "retry");
  });
  await sweepLater();
  expect(refusal).toBe("busy");
  await act(claim, "retry");
  await paidOnce(claim, rail);
});

test("it takes over a restored job that is waiting, so no round calls beside it", async () => {
  const { claim, rail } = await restored();
  const calls = [];
  SANDBOX.rail.refund.mockImplementationOnce(async () => {
    calls.push(await env.DB.prepare("SELECT status, attempts FROM outbox WHERE kind = 'payout'").first());
    return { state: "retry", problem: "http_429" };
  });
  await act(claim, "retry");
  expect(calls).toEqual([{ status: "checking", attempts: 1 }]);
  await paidOnce(claim, rail);
});

test("an attempt that has outlived its lease does not end the job that it then has", async () => {
  await put(order("1"));
  const rail = provider(true);
  const stuck = { state: "stuck", problem: "abnormal" };
  let claim;
  SANDBOX.rail.refund.mockImplementationOnce(async () => {
    SANDBOX.rail.lookUp.mockResolvedValueOnce(stuck);
    await sweepLater();
    beforeJobEnds(async () => {
      claim = await act((await list("claims", "1"))[0], "retry");
    });
    return stuck;
  });
  await returning(await shopper(), "1", "1");
  expect(claim.status).toBe("processing");
  await paidOnce(claim, rail);
});
