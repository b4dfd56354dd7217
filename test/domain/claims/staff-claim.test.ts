import { expect, test } from "vitest";
import { withOverride } from "../../../src/domain/claims/by-staff/overrides.ts";
import { tasksOn } from "../../../src/domain/claims/by-staff/tasks.ts";
import { copyOf, fromCopy } from "../../../src/domain/claims/journal-copy.ts";
import { ledgerOf } from "../../../src/domain/orders/ledger/ledger.ts";
import { AGENT, codeOf, OWNER, shirtOrder } from "../../support/claim-book.ts";
import { daysAgo, deliveredDaysAgo, UNSHIPPED, units } from "../../support/orders.ts";

const ONE = { items: units("s") };
const swapFor = (new_sku) => ({ kind: "exchange", items: [{ item_id: "s", quantity: 1, new_sku }] });
const ruled = (then) => ({ rules: [{ name: "The rule", when: {}, then }] });
const LATE = { placed_at: daysAgo(60), shipments: [deliveredDaysAgo(50)] };
const MOVING = { status: "shipped", shipments: [{ carrier: "顺丰", tracking_number: "SF1", shipped_at: daysAgo(1) }] };

test.for([
  ["on_receipt", "awaiting_return", false],
  ["now", "processing", false],
  ["back", "processing", true],
  ["kept", "processing", undefined],
])("with limits at zero, goods %s make it %s", ([goods, status, complete]) => {
  const claim = shirtOrder().start(OWNER, ONE, { goods });
  expect(claim).toMatchObject({
    status,
    amount: 10_000,
    approved: true,
    rule: "by_staff",
    news: { kind: "requested" },
  });
  expect(claim.goods?.complete).toBe(complete);
});

test.for([
  ["M", "on_receipt", "awaiting_return"],
  ["M", "now", "awaiting_shipment"],
  ["M", "back", "awaiting_shipment"],
  ["PLAIN", "kept", "processing"],
  ["SILK", "back", "awaiting_payment"],
])("an exchange for %s with goods %s is %s", ([sku, goods, status]) => {
  expect(shirtOrder().start(OWNER, swapFor(sku), { goods }).status).toBe(status);
});

test("a cancellation pays only once it is stopped", () => {
  const cancel = (done_in_shop) => shirtOrder({}, UNSHIPPED).start(OWNER, { kind: "cancellation" }, { done_in_shop });
  expect([cancel(false).status, cancel(true).status]).toEqual(["awaiting_shop", "processing"]);
});

test.for([
  [[], {}, {}, ONE, { goods: "now" }],
  [[], {}, LATE, { ...ONE, reason: "damaged" }, { goods: "kept" }],
  [[], ruled({ keep_goods: true }), {}, ONE, { goods: "kept" }],
  [[], ruled({ review: true }), {}, ONE, { goods: "back" }],
  [["goods"], {}, {}, ONE, { goods: "kept" }],
  [["window_closed"], {}, LATE, ONE, { goods: "on_receipt" }],
  [["not_returnable", "window_closed"], ruled({ returnable: false }), LATE, ONE, { goods: "now" }],
  [["not_offered"], ruled({ offer: ["exchange"] }), {}, ONE, { goods: "now" }],
  [["photo_required"], ruled({ photo_required: true }), {}, ONE, { goods: "now" }],
  [["in_transit"], {}, MOVING, swapFor("M"), { goods: "on_receipt" }],
  [["fees"], ruled({ return_fee: "5" }), {}, ONE, { goods: "now", waive_fees: true }],
  [["fees", "goods"], ruled({ return_fee: "5" }), {}, ONE, { goods: "kept" }],
])("it is an exception to %j: case %#", ([exceptions, policy, snapshot, request, choices]) => {
  const claim = shirtOrder(policy, snapshot).start(OWNER, request, choices);
  expect(claim).toMatchObject({ exceptions, approved: true, fees: [] });
});

test("fees stay unless she waives them", () => {
  const claim = shirtOrder(ruled({ return_fee: "5" })).start(OWNER, ONE, { goods: "back" });
  expect(claim).toMatchObject({ amount: 9500, exceptions: [] });
});

test("an owner sees and pays what the agent chose", () => {
  const { start, act } = shirtOrder(ruled({ return_fee: "5" }));
  const claim = start(AGENT, ONE, { goods: "kept" });
  expect(claim).toMatchObject({ status: "awaiting_approval", amount: 10_000, exceptions: ["fees", "goods"] });
  expect(act(OWNER, claim, { type: "approve" })).toMatchObject({
    status: "processing",
    amount: 10_000,
    goods: undefined,
  });
});

test("no choice sets aside the ledger or a dispute", () => {
  const attempt = (order, request) => codeOf(() => order.start(OWNER, request, { goods: "kept", waive_fees: true }));
  expect(attempt(shirtOrder({}, { disputed: true }), ONE)).toBe("payment_disputed");
  expect(attempt(shirtOrder(), { reason: "goodwill", amount: "300.01" })).toBe("exceeds_refundable");
  const order = shirtOrder();
  order.start(OWNER, { items: units("s", 2) }, { goods: "on_receipt" });
  expect(attempt(order, { items: units("s", 2) })).toBe("exceeds_refundable");
});

test.for([
  [{}, ["refund", "return", "exchange", "compensate"]],
  [UNSHIPPED, ["cancel", "change", "compensate", "address"]],
  [{ ...UNSHIPPED, status: "unpaid", payments: [] }, ["address"]],
  [{ disputed: true }, []],
])("an order offers only what it can bear: case %#", ([snapshot, tasks]) => {
  const { order } = shirtOrder({}, snapshot).state;
  expect(tasksOn(order, ledgerOf(order, []))).toEqual(tasks);
});

test("the journal keeps what was set aside and what agents gave, and not her words", () => {
  const { start, state } = shirtOrder({ agent_limit: "100" });
  const first = withOverride(start(AGENT, ONE, { goods: "kept" }).claim, ["goods"], "张三 is a regular", AGENT);
  const copy = copyOf(withOverride(first, ["fees"], "张三 rang", OWNER));
  expect(JSON.stringify(copy.overrides)).not.toContain("张三");
  expect(copy.by_agents).toBe(10_000);
  expect(fromCopy(copy, first, state.order).overrides).toMatchObject([
    { of: ["goods"], reason: "张三 is a regular" },
    { of: ["fees"], by: { person: OWNER.person } },
  ]);
});
