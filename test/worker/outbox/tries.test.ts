import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { openDesk } from "../../../src/desk/desk.ts";
import { leasedNow, messageJob } from "../../../src/desk/outbox/new-jobs.ts";
import { runJobs } from "../../../src/desk/outbox/run.ts";
import { sweep } from "../../../src/desk/sweep.ts";
import { saveCrossing } from "../../../src/store/claims/crossings.ts";
import { enqueue } from "../../../src/store/outbox/jobs.ts";
import { batch } from "../../../src/store/sql.ts";
import { basket } from "../../support/catalogue.ts";
import { connectShop } from "../../support/connected-shop.ts";
import { backlog, flow, sender } from "../../support/flow.ts";
import { order, units } from "../../support/orders.ts";
import { list, ORIGIN, put, setClock, staff, useShop, wait } from "../../support/shop.ts";

useShop();
beforeEach(() => void setClock("2027-03-01T09:00:00+08:00"));

const aDesk = () => openDesk(env, { waitUntil() {} }, ORIGIN);

const mostTries = (kind) =>
  env.DB.prepare("SELECT max(attempts - spared) AS n FROM outbox WHERE kind = ? AND due_at IS NOT NULL")
    .bind(kind)
    .first("n");

test("tries are used up on time when every answer is a short Retry-After", async () => {
  sender(() => ({ state: "retry", problem: "http_429", not_before: Date.now() + 2000 }));
  await backlog(5);
  // They fall due at once, at 15 seconds and at 75.
  await flow(110_000);
  expect(await mostTries("message")).toBe(3);
});

test("tries are used up on time when a job is brought forward and must then wait for its order's turn", async () => {
  const shop = connectShop();
  await shop.has(basket("1"));
  shop.tell.mockResolvedValue({ state: "unknown", problem: "http_500" });
  await (await staff()).call("request_return", { order_id: "1", items: units("s") });
  for (let turn = 0; turn < 20; turn++) {
    await backlog(1, `m${turn}_`);
    await flow(20_000);
  }
  // Each doubt holds the turn for 90 seconds, so the first of the order's two events has tries at 90, 180 and 270.
  expect(await mostTries("event")).toBe(3);
});

test("a job whose lease is nearly over before its first call is left to the queue", async () => {
  const messages = sender();
  const desk = await aDesk();
  const jobs = messageJob(desk, { id: "late", to: "a@example.com", subject: "", text: "您好" }, leasedNow(Date.now()));
  await batch(desk.db, enqueue(jobs));
  wait(50_000);
  await runJobs(desk, jobs);
  expect(messages.calls).toEqual([]);
  await flow(1000);
  expect(messages.sent).toEqual(["late"]);
});

test("a sweep whose early parts use up its queries still gets on with the later ones", async () => {
  await put(order("1"));
  const { claim_id } = await (await staff()).call("process_refund", { order_id: "1", amount: "299" });
  const desk = await aDesk();
  await batch(desk.db, [saveCrossing({ claim_id, with: "replaced" })]);
  await sweep({ ...desk, queries: () => desk.queries() + 600 });
  expect(await list("tickets")).toHaveLength(1);
});
