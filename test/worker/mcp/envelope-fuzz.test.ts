import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { asText, changedTables, fuzzer, SCALE, tableReader } from "../../support/fuzz.ts";
import { order } from "../../support/orders.ts";
import { newKey, put, setPolicy, spyOn, useShop } from "../../support/shop.ts";
import { HANDSHAKE, LANES, wireOn } from "../../support/wire.ts";

// A hang shows as a timeout.
vi.setConfig({ testTimeout: 60_000 * SCALE });

useShop();

const RUNS = 200 * SCALE;

const REFUND = { name: "process_refund", arguments: { order_id: "1", amount: "1" } };
const ANSWER = { requestState: "x", inputResponses: { confirm: { action: "accept", content: { confirm: true } } } };

const REQUESTS = [
  ["initialize", { ...HANDSHAKE, capabilities: { elicitation: { form: {} }, roots: { listChanged: true } } }],
  ["server/discover", {}],
  ["subscriptions/listen", { notifications: { toolsListChanged: true } }],
  ["ping", {}],
  ["logging/setLevel", { level: "info" }],
  ["tools/list", { cursor: "1" }],
  ["tools/call", { name: "query_order", arguments: { order_id: "1" }, task: { ttl: 1 } }],
  ["tools/call", REFUND],
  ["tools/call", { ...REFUND, ...ANSWER }],
  ["resources/list", { cursor: "1" }],
  ["resources/templates/list", { cursor: "1" }],
  ["resources/read", { uri: "kb://faq" }],
  ["prompts/list", { cursor: "1" }],
  ["prompts/get", { name: "order_inquiry", arguments: { order_id: "1" } }],
  [
    "completion/complete",
    {
      ref: { type: "ref/prompt", name: "order_inquiry" },
      argument: { name: "order_id", value: "1" },
      context: { arguments: { order_id: "1" } },
    },
  ],
];

const UNANSWERED = [
  { method: "notifications/cancelled", params: { requestId: 0, reason: "too slow" } },
  { method: "notifications/initialized" },
  { method: "notifications/progress", params: { progressToken: 0, progress: 1 } },
  { id: 0, result: { action: "accept", content: { confirm: true } } },
  { id: 1, error: { code: -1, message: "no" } },
];

const ACCEPTS = [undefined, "*/*", "application/json", "text/event-stream", "application/json, text/event-stream"];

function damagedBody(fuzz, { message }) {
  const one = (id) =>
    fuzz.below(5) ? message(...fuzz.pick(REQUESTS), id) : { jsonrpc: "2.0", ...fuzz.pick(UNANSWERED) };
  const batch = () => Array.from({ length: 1 + fuzz.below(4) }, () => one(fuzz.below(6)));
  return fuzz.oneOf(
    () => fuzz.mutate(one(0)),
    () => fuzz.mutate(one("a")),
    () => {
      const { params, ...rest } = one(0);
      return { ...rest, params: fuzz.mutate(params) };
    },
    () => (fuzz.below(2) ? batch() : fuzz.mutate(batch())),
    () => (fuzz.below(4) ? fuzz.bytes(JSON.stringify(one(0))) : fuzz.junk()),
  );
}

function idsAskedBy(body) {
  const messages = [JSON.parse(body instanceof Uint8Array ? new TextDecoder().decode(body) : JSON.stringify(body))];
  return messages
    .flat()
    .flatMap((it) => (it?.method !== undefined && it.id !== undefined ? [JSON.stringify(it.id)] : []));
}

/** What is wrong with an answer, whatever was asked. */
function problemsWith({ status, type, replies }, body, accept) {
  const errors = replies.flatMap(({ error }) => error ?? []);
  const answered = replies.filter((reply) => !reply.method).map(({ id }) => JSON.stringify(id));
  const isServed = status < 300;
  const isSubscription = replies.some(({ method }) => method === "notifications/subscriptions/acknowledged");
  return Object.entries({
    "a fault": status >= 500 || errors.some(({ code }) => code === -32603),
    "a validator's report": errors.some(({ code, message }) => code === -32602 && !/^[^\n]{1,300}$/u.test(message)),
    "no reason": !isServed && errors.length !== 1,
    "not one reply a request": isServed && String(answered.toSorted()) !== String(idsAskedBy(body).toSorted()),
    "an id left in flight": status === 409 && !Array.isArray(body),
    "an unwelcome form": status === 200 && !isSubscription && /^\w/.test(accept ?? "") && !accept.includes(type),
  }).flatMap(([problem, found]) => (found ? [problem] : []));
}

test.for(LANES)("%s: a damaged message gets one reply or a plain refusal, and is never half done", async (lane) => {
  await put(order("1"));
  // No host here shows forms, so this takes each claim through the confirmation and makes none.
  await setPolicy({ confirm_in_host: true });
  const wire = await wireOn(lane, await newKey("staff"));
  // A key's first request is noted on its row.
  await wire.post({});
  const logged = spyOn(console, "error").mockReturnValue(undefined);
  const readTables = await tableReader(env.DB);
  const before = await readTables();
  const fuzz = fuzzer(`envelope ${lane}`);
  const faults = [];
  const seen = { result: 0, badParams: 0, turnedAway: 0 };
  for (let run = 0; run < RUNS; run++) {
    const [body, accept] = [damagedBody(fuzz, wire), fuzz.pick(ACCEPTS)];
    const answer = await wire.post(body, { accept });
    const problems = [...problemsWith(answer, body, accept), ...logged.mock.calls.splice(0).flat()];
    const sent = body instanceof Uint8Array ? String(body) : asText(body);
    if (problems.length) faults.push(`${problems}: ${sent.slice(0, 600)} → ${asText(answer.replies).slice(0, 400)}`);
    if (answer.result) seen.result++;
    if (answer.error?.code === -32602) seen.badParams++;
    if (answer.status === 400) seen.turnedAway++;
  }
  expect(faults).toEqual([]);
  expect(changedTables(before, await readTables())).toEqual([]);
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(RUNS / 25);
});
