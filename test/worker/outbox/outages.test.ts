import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { sendCode } from "../../../src/desk/access/codes.ts";
import { openDesk } from "../../../src/desk/desk.ts";
import { isDown } from "../../../src/domain/outbox/routes.ts";
import { readRoutes } from "../../../src/store/outbox/routes.ts";
import { backlog, flow, sender, waiting } from "../../support/flow.ts";
import { provider } from "../../support/money.ts";
import { DAY, HOUR, order } from "../../support/orders.ts";
import { api, ORIGIN, put, setClock, setPolicy, staff, useShop } from "../../support/shop.ts";

useShop();
beforeEach(() => void setClock("2027-03-01T09:00:00+08:00"));

const MINUTE = 60_000;
const BUSY = { state: "retry", problem: "http_429" };

const down = async () => (await readRoutes(env.DB)).some(isDown);

async function refunds(count, prefix = "o") {
  const ids = Array.from({ length: count }, (_, index) => prefix + index);
  await setPolicy({ customer_daily_limit: "99999" });
  await put(...ids.map((id) => order(id)));
  const assistant = await staff();
  for (const order_id of ids) await assistant.call("process_refund", { order_id, amount: "299" });
}

test("an outage costs four calls a minute and no more tries than before, and its end frees the backlog at once", async () => {
  const messages = sender(() => BUSY);
  await backlog(6);
  await flow(10 * MINUTE);
  expect(messages.calls.length).toBeLessThanOrEqual(5 + 40);
  // By its own backoff, a job has had five tries after eight minutes, and would next go at 23.
  expect(await env.DB.prepare("SELECT max(attempts - spared) AS n FROM outbox").first("n")).toBeLessThanOrEqual(5);
  messages.trouble = () => {};
  await flow(30_000);
  expect([messages.sent.length, await waiting(), await down()]).toEqual([6, 0, false]);
});

test("in a deep outage new payouts wait untried, and none is asked about within ten seconds of a call", async () => {
  const rail = provider();
  const [times, gaps] = [new Map(), []];
  const pay = SANDBOX.rail.refund.getMockImplementation();
  const look = SANDBOX.rail.lookUp.getMockImplementation();
  SANDBOX.rail.refund.mockImplementation(async (payout) => {
    times.set(payout.id, Date.now());
    return rail.broken ? { state: "unknown", problem: "http_500" } : pay(payout);
  });
  SANDBOX.rail.lookUp.mockImplementation(async (payout) => {
    gaps.push(Date.now() - times.get(payout.id));
    return look(payout);
  });
  rail.broken = true;
  await refunds(23);
  expect(times.size).toBe(20);
  await flow(MINUTE);
  rail.broken = false;
  await flow(30_000);
  expect([rail.ids.length, new Set(rail.ids).size]).toEqual([23, 23]);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(10_000);
  expect(new Set((await api("GET", "/claims")).claims.map(({ status }) => status))).toEqual(new Set(["succeeded"]));
});

test("a new job that gets through frees one that was deep in its backoff", async () => {
  const rail = provider(true);
  await refunds(1, "old");
  await flow(HOUR);
  rail.busy = false;
  await refunds(1, "new");
  await flow(1000);
  expect(rail.paid).toHaveLength(2);
});

test("Retry-After holds back waiting jobs and new requests alike, and no longer than it says", async () => {
  const rail = provider();
  const not_before = Date.now() + 5000;
  SANDBOX.rail.refund.mockResolvedValueOnce({ ...BUSY, not_before });
  await refunds(3);
  await flow(4999);
  expect(SANDBOX.rail.refund).toHaveBeenCalledOnce();
  await flow(1);
  expect(rail.paid).toHaveLength(3);
});

test("a daily quota uses up no tries, and a code that cannot wait finds out whether it has been raised", async () => {
  const not_before = Date.now() + DAY;
  const messages = sender(() => ({ ...BUSY, not_before }));
  await backlog(8);
  expect([await flow(20 * HOUR), messages.calls.length]).toEqual([3, 5]);
  messages.trouble = () => {};
  await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
  const background = [];
  const desk = await openDesk(env, { waitUntil: (work) => background.push(work) }, ORIGIN);
  await sendCode(desk, {
    purpose: "sign_in",
    contact: "owner@example.com",
    from: ["codesPerContact", "here"],
    staffToo: true,
  });
  await Promise.all(background);
  await flow(MINUTE);
  expect([messages.sent.length, await waiting()]).toEqual([9, 0]);
});

test("one shopper's limit delays only her messages", async () => {
  const not_before = Date.now() + HOUR;
  const limited = ({ id }) => id.startsWith("hers") && Date.now() < not_before;
  const messages = sender((message) => (limited(message) ? { ...BUSY, not_before, only_this: true } : undefined));
  await backlog(6, "hers");
  await flow(1000);
  await backlog(2);
  await flow(1000);
  expect([messages.sent, await down()]).toEqual([["m0", "m1"], false]);
  await flow(HOUR);
  expect([messages.calls.length, messages.sent.length]).toEqual([14, 8]);
});

test("a job that always fails takes no route down, and gives up after four hours however busy the route is", async () => {
  const messages = sender(({ id }) => (id === "poison0" ? BUSY : undefined));
  await backlog(1, "poison");
  const began = Date.now();
  for (let turn = 0; turn < 25; turn++) {
    await flow(10 * MINUTE);
    expect(await down()).toBe(false);
    await backlog(1, `m${turn}_`);
  }
  await flow(1000);
  const calls = messages.calls.filter(({ id }) => id === "poison0");
  expect([messages.sent.length, await waiting()]).toEqual([25, 0]);
  expect(calls.length).toBeLessThan(2 * 9);
  expect(calls.at(-1).at - began).toBeGreaterThan(3.8 * HOUR);
});

test("a route whose messages all fail still pays", async () => {
  const rail = provider(true);
  sender(() => BUSY);
  await backlog(40);
  await refunds(1);
  await flow(1000);
  expect(await down()).toBe(true);
  rail.busy = false;
  await flow(20_000);
  expect(rail.paid).toHaveLength(1);
});
