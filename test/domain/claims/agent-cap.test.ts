import { describe, expect, test } from "vitest";
import { capOnApproving } from "../../../src/domain/claims/agent-cap.ts";
import { amend, NEW_SHOP } from "../../../src/domain/policy/policy.ts";
import { packBook, storedBook } from "../../../src/domain/policy/stored-policy.ts";
import { AGENT, ASSISTANT, codeOf, OWNER, PROGRAM, shirtOrder } from "../../support/claim-book.ts";
import { UNSHIPPED, units } from "../../support/orders.ts";

const capped = (agent_limit, policy = {}, snapshot = {}) => shirtOrder({ agent_limit, ...policy }, snapshot);
const ONE = { items: units("s") };
const FAULTY = { ...ONE, reason: "defective" };
const swapFor = (new_sku) => ({ kind: "exchange", items: [{ item_id: "s", quantity: 1, new_sku }] });
const goodwill = (amount) => ({ reason: "goodwill", amount });
const APPROVE = { type: "approve" };
const RECEIVE = { type: "receive" };
const FEE = { rules: [{ name: "Postage", when: {}, then: { return_fee: "30" } }] };
const FOR_OWNER = { status: "awaiting_approval", rule: "owner_check", approved: false, payouts: [] };

test.for([
  ["100.00", undefined],
  ["99.99", "over_cap"],
])("with a cap of %s, approving 100 gives %s, as the page foretold", ([cap, code]) => {
  const { ask, act, state, book } = capped(cap);
  const claim = ask(FAULTY);
  expect(capOnApproving(claim, { state, book }, AGENT)?.code).toBe(code);
  expect(capOnApproving(claim, { state, book }, OWNER)).toBeUndefined();
  expect(codeOf(() => act(AGENT, claim, APPROVE))).toBe(code);
});

test.for([OWNER, PROGRAM])("it does not hold the $kind, nor count what that gave", (caller) => {
  const { ask, act, start } = capped("10");
  expect(act(caller, ask(FAULTY), APPROVE).status).toBe("processing");
  expect(start(AGENT, goodwill("10")).status).toBe("processing");
});

test("splitting gains nothing, among claims or among agents", () => {
  const { start, act } = capped("50");
  const other = { ...AGENT, person: "other@example.com" };
  expect(start(AGENT, goodwill("30")).status).toBe("processing");
  const over = start(other, goodwill("21"));
  expect(over).toMatchObject(FOR_OWNER);
  expect(over.overCap.textFor("person").en).toMatch(/21\.00.*only .*20\.00 more/);
  expect(codeOf(() => act(AGENT, over, APPROVE))).toBe("over_cap");
  expect(start(other, goodwill("20")).status).toBe("processing");
  expect(act(OWNER, over, APPROVE).status).toBe("processing");
});

test("a promise counts when it is made, once, and no longer when it is rejected", () => {
  const { start, act } = capped("100");
  const first = start(AGENT, ONE, { goods: "on_receipt" });
  expect(start(AGENT, goodwill("1"))).toMatchObject(FOR_OWNER);
  act(AGENT, first, { type: "reject" });
  const second = start(AGENT, ONE, { goods: "on_receipt" });
  expect(act(AGENT, second, RECEIVE).status).toBe("processing");
});

test("bonus credit counts", () => {
  const rules = [{ name: "More", when: { refund_to: "store_credit" }, then: { bonus_percent: 10 } }];
  const inCredit = (cap) => capped(cap, { rules }).start(AGENT, { ...ONE, method: "store_credit" }, { goods: "back" });
  expect([inCredit("109.99").status, inCredit("110").status]).toEqual(["awaiting_approval", "succeeded"]);
});

test("no cap covers another currency", () => {
  expect(capped("9999", {}, { currency: "USD" }).start(AGENT, goodwill("1"))).toMatchObject(FOR_OWNER);
});

test("an address moves no money, so she can change it at a cap of zero", () => {
  const request = { kind: "change", address: { line1: "新路 2 号", city: "杭州" } };
  expect(capped("0", {}, UNSHIPPED).start(AGENT, request, { done_in_shop: true }).status).toBe("succeeded");
});

describe("her assistant is no way round it", () => {
  test("by goodwill", () => {
    const { ask, start } = capped("50", { goodwill_limit: "40" });
    expect(ask(goodwill("40")).status).toBe("processing");
    expect(start(AGENT, goodwill("11"))).toMatchObject(FOR_OWNER);
  });

  test("by goodwill that she has sent again", () => {
    const { ask, act, start } = capped("50", { goodwill_limit: "40" });
    const claim = ask(goodwill("40"));
    act(undefined, claim, { type: "settle", payout_id: claim.payouts[0].id, paid: false, problem: "http_500" });
    act(AGENT, claim, { type: "retry" });
    expect(start(AGENT, goodwill("11"))).toMatchObject(FOR_OWNER);
  });

  test.for([ONE, swapFor("M")])("by goods that she says are back, which are recorded for an owner: %j", (request) => {
    const { ask, act } = capped("99");
    const received = act(AGENT, ask(request), RECEIVE);
    expect(received).toMatchObject({ ...FOR_OWNER, applied: false, goods: { complete: true } });
    expect(act(OWNER, received, APPROVE).status).toBe(request.kind ? "awaiting_shipment" : "processing");
  });

  test("by a cancellation that she says is stopped", () => {
    const { ask, act } = capped("99", {}, UNSHIPPED);
    const stopped = act(AGENT, ask({ kind: "cancellation" }), { type: "confirm" });
    expect(stopped).toMatchObject({ ...FOR_OWNER, applied: true });
    expect(act(OWNER, stopped, APPROVE)).toMatchObject({ status: "processing", amount: 30_000 });
  });

  test.for([RECEIVE, { type: "write_off", reason: "lost" }])("by a cheaper exchange that is paid: $type", (action) => {
    const { ask, act } = capped("99", { instant_refund_limit: "500" });
    const claim = ask(swapFor("PLAIN"));
    expect(claim.payouts).toHaveLength(1);
    expect(codeOf(() => act(AGENT, claim, action))).toBe("over_cap");
  });

  test("by amending what waits for an owner", () => {
    const { start, act } = capped("0", { ...FEE, instant_refund_limit: "500" });
    const claim = start(AGENT, ONE, { goods: "now", waive_fees: true });
    const amended = act(ASSISTANT, claim, { type: "amend", caller: ASSISTANT, reason: "other" });
    expect(amended).toMatchObject({ status: "awaiting_approval", payouts: [] });
  });
});

describe("compensation that is rejected afterwards is no way round it", () => {
  /** She asks for more than she may give, which waits, and which makes the goods look cheap meanwhile. */
  function cheapened(cap, compensation, request = ONE, choices = { goods: "on_receipt" }, snapshot = {}) {
    const shop = capped(cap, {}, snapshot);
    const decoy = shop.start(AGENT, compensation);
    const claim = shop.start(AGENT, request, choices);
    shop.act(AGENT, decoy, { type: "reject" });
    return { ...shop, claim };
  }

  test.for([
    ["its units", { ...ONE, ...goodwill("90") }, AGENT],
    ["its units, with the warehouse receiving", { ...ONE, ...goodwill("90") }, PROGRAM],
    ["the order", goodwill("290"), AGENT],
  ])("for a return, off %s", ([, compensation, receiver]) => {
    const { act, claim } = cheapened("10", compensation);
    expect(claim.status).toBe("awaiting_return");
    expect(act(receiver, claim, RECEIVE)).toMatchObject({ rule: "owner_check", amount: 10_000, payouts: [] });
    expect(codeOf(() => act(AGENT, claim, APPROVE))).toBe("over_cap");
    expect(act(OWNER, claim, APPROVE)).toMatchObject({ status: "processing", amount: 10_000 });
  });

  test.for(["0", undefined])("for a return that its fee had left at nothing, at a cap of %j", (cap) => {
    const { act, start } = capped(cap, FEE);
    const decoy = start(AGENT, goodwill("290"));
    const claim = start(AGENT, ONE, { goods: "on_receipt" });
    expect(claim).toMatchObject({ status: "awaiting_return", amount: 0 });
    act(AGENT, decoy, { type: "reject" });
    expect(act(AGENT, claim, RECEIVE)).toMatchObject({ rule: "owner_check", amount: 7000, payouts: [] });
  });

  test("for a cancellation", () => {
    const { act, claim } = cheapened("10", goodwill("290"), { kind: "cancellation" }, {}, UNSHIPPED);
    expect(act(PROGRAM, claim, { type: "confirm" })).toMatchObject({ rule: "owner_check", payouts: [] });
  });

  test("for a replacement", () => {
    const { claim } = cheapened("10", { ...ONE, ...goodwill("90") }, swapFor("M"), { goods: "now" });
    expect(claim).toMatchObject(FOR_OWNER);
  });

  test("and a refund that grows within the cap is paid, and counted", () => {
    const { act, start, claim } = cheapened("100", goodwill("290"));
    expect(act(AGENT, claim, RECEIVE)).toMatchObject({ status: "processing", amount: 10_000 });
    expect(start(AGENT, goodwill("1"))).toMatchObject(FOR_OWNER);
  });
});

test("she can receive what an owner has approved", () => {
  const { start, act } = capped("0");
  expect(act(AGENT, start(OWNER, ONE, { goods: "on_receipt" }), RECEIVE).status).toBe("processing");
});

test("waived fees count, before and after payment", () => {
  const { ask, act } = capped("59", FEE);
  const [first, second] = [ask(ONE), ask(ONE)];
  expect(act(AGENT, first, { type: "waive_fees" }).amount).toBe(10_000);
  const [{ id: payout_id }] = act(PROGRAM, second, RECEIVE).payouts;
  act(undefined, second, { type: "settle", payout_id, paid: true });
  expect(codeOf(() => act(AGENT, second, { type: "waive_fees" }))).toBe("over_cap");
});

test("postage counts, even once its claim is rejected", () => {
  const { start, act } = capped("50");
  const pay = (amount) => {
    const claim = start(OWNER, FAULTY, { goods: "on_receipt" });
    return act(AGENT, claim, { type: "pay_postage", amount, to_store_credit: true });
  };
  act(AGENT, pay("40"), { type: "reject" });
  expect(codeOf(() => pay("11"))).toBe("over_cap");
});

test("she can try a provider again, and cannot send what the pause or the gate has stopped", () => {
  const attempt = (paused, anyway) => {
    const { ask, act, state } = capped("0", { instant_refund_limit: "500" });
    const claim = ask(ONE);
    act(undefined, claim, { type: "settle", payout_id: claim.payouts[0].id, paid: false, problem: "http_500" });
    state.paused = paused;
    return codeOf(() => act(AGENT, claim, { type: "retry", anyway }));
  };
  expect([attempt(false, false), attempt(true, false), attempt(false, true)]).toEqual([
    undefined,
    "over_cap",
    "over_cap",
  ]);
});

test("a new shop's cap is zero, and so is a new currency's", () => {
  expect(shirtOrder().start(AGENT, goodwill("0.01"))).toMatchObject(FOR_OWNER);
  expect(amend(capped("50").book, { currency: "JPY" }, 0).policy.agent_limit).toBe("0");
});

test("under a policy from before the cap, agents approve as they did, and start no payment alone", () => {
  const { agent_limit: _, ...policy } = NEW_SHOP.policy;
  const stored = storedBook.parse({ ...packBook(NEW_SHOP), policy });
  expect(amend(stored, { currency: "CNY" }, 0).policy.agent_limit).toBeUndefined();
  const { ask, act, start } = capped(undefined);
  expect(act(AGENT, ask(FAULTY), APPROVE).status).toBe("processing");
  const hers = start(AGENT, goodwill("1"));
  expect(hers).toMatchObject(FOR_OWNER);
  expect(codeOf(() => act(AGENT, hers, APPROVE))).toBe("over_cap");
});
