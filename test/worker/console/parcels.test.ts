import { beforeEach, describe, expect, test } from "vitest";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { pressAs } from "../../support/forms.ts";
import { DAY, item, order, POLICY, units } from "../../support/orders.ts";
import { act, api, list, put, setPolicy, staff, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en", instant_refund_limit: "0" });

let owner;
beforeEach(async () => {
  owner = await colleague();
});

const ask = async (tool, args) => (await staff()).call(tool, { order_id: "1", ...args });
const pageOf = ({ claim_id }) => owner.get(`/claims/${claim_id}`);
const press = async (claim, label, typed) => pressAs(owner, await pageOf(claim), label, typed);
const now = ({ claim_id }) => api("GET", `/claims/${claim_id}`);
const lastNotice = async () => (await list("messages", "1"))[0].text;
const wrongFields = ({ html }) => [...html.matchAll(/name="(\w+)" aria-invalid="true"/g)].map(([, name]) => name);

describe("a parcel", () => {
  const ALL = [...units("s", 2), ...units("m")];
  let claim;
  beforeEach(async () => {
    await put(basket("1"));
    claim = await ask("request_return", { items: ALL });
  });

  test("is one of several, each unit with its condition, and the shopper is told of a deduction", async () => {
    await press(claim, "Record this parcel", { item0_0: "as_new" });
    expect(await now(claim)).toMatchObject({ status: "awaiting_return", amount: "250.00" });
    expect(await lastNotice()).toContain("1 of the 3 units");
    expect(textOf(await pageOf(claim))).toContain("Still to come 商品 s × 1; 商品 m × 1");

    const rest = { item0_0: "as_new", item1_0: "damaged", deduction: "¥12,50", deduction_reason: "<i>Chipped</i>" };
    await press(claim, "Record this parcel", rest);
    expect(await now(claim)).toMatchObject({ status: "succeeded", amount: "237.50" });
    expect(await lastNotice()).toMatch(/¥237\.50 has been refunded.*¥12\.50.*<i>Chipped<\/i>/);
    expect(textOf(await pageOf(claim))).toMatch(
      /Receipt 1 .* 商品 s × 1 \(As new\) Receipt 2 .* 商品 s × 1 \(As new\); 商品 m × 1 \(Damaged\) · ¥12\.50 deducted: &lt;i&gt;/,
    );
  });

  test("that is short ends a return only after a warning about those very figures", async () => {
    const warned = await press(claim, "Nothing more is coming…", { item0_0: "opened", item0_1: "used" });
    expect(textOf(warned)).toContain(
      "Not back: 商品 m × 1. This ends the return. The refund will be ¥200.00 and not ¥250.00",
    );
    const edited = await pressAs(owner, warned, "End the return without the rest", { item0_1: "" });
    expect(textOf(edited)).toContain("The refund will be ¥100.00");
    expect(await now(claim)).toMatchObject({ status: "awaiting_return", amount: "250.00" });
    await pressAs(owner, edited, "End the return without the rest");
    expect(await now(claim)).toMatchObject({ status: "succeeded", amount: "100.00" });
  });

  test("that is sent twice counts once, and the return can end with no other", async () => {
    const page = await pageOf(claim);
    await pressAs(owner, page, "Record this parcel", { item0_0: "as_new" });
    const stale = await pressAs(owner, page, "Record this parcel", { item0_0: "as_new" });
    expect(stale.status).toBe(409);
    // The page that comes back must not offer the same parcel as the next one.
    expect(wrongFields(await pressAs(owner, stale, "Record this parcel"))).toEqual(["item0_0"]);
    await pressAs(owner, await press(claim, "Nothing more is coming…"), "End the return without the rest");
    expect(await now(claim)).toMatchObject({ status: "succeeded", amount: "100.00" });
  });

  test("with something wrong records nothing, and comes back as it was typed", async () => {
    const one = { item1_0: "used" };
    for (const [typed, field] of [
      [{}, "item0_0"],
      [{ ...one, deduction: "5" }, "deduction_reason"],
      [{ ...one, deduction_reason: "Worn" }, "deduction"],
      [{ ...one, deduction: "0", deduction_reason: "Worn" }, "deduction"],
      [{ ...one, deduction: "-5", deduction_reason: "Worn" }, "deduction"],
    ])
      expect(wrongFields(await press(claim, "Record this parcel", typed))).toEqual([field]);
    const tooMuch = await press(claim, "Record this parcel", { ...one, deduction: "251", deduction_reason: "Worn" });
    expect(tooMuch.html).toMatch(/more than the ¥250\.00.*value="used" selected.*value="251"/s);
    expect(textOf(await pageOf(claim))).not.toContain("Receipt 1");
  });
});

test("many units are counted by condition, and a paid return is warned of as a write-off", async () => {
  await setPolicy({ instant_refund_limit: "500" });
  await put(order("1", { total: "90.00", items: [item("1", "10", { quantity: 9 })] }));
  const claim = await ask("request_return", { items: units("1", 9) });
  expect(textOf(await pageOf(claim))).not.toContain("Deduct");
  const tooMany = await press(claim, "Record this parcel", { item0_as_new: "6", item0_used: "4" });
  expect(wrongFields(tooMany)).toEqual(["item0_as_new"]);
  await act(claim, "receive", { items: units("1", 1) });
  const warned = await press(claim, "Nothing more is coming…", { item0_as_new: "４", item0_used: "2" });
  expect(textOf(warned)).toContain("Not back: 商品 1 × 2. This ends the return, and writes off the rest");
  await pressAs(owner, warned, "Record it: more is to come");
  expect(await now(claim)).toMatchObject({ goods_owed: true, items: [{ received: 7 }] });
  await pressAs(owner, await press(claim, "Nothing more is coming…"), "End the return without the rest");
  expect(textOf(await pageOf(claim))).toContain("Goods written off No more was expected");
});

describe("a replacement", () => {
  let claim;
  beforeEach(async () => {
    await stockShop();
    await put(basket("1", { source: "api" }));
    claim = await ask("request_exchange", { items: swap("SILK") });
    expect(textOf(await pageOf(claim))).toContain("¥30.00 to collect");
    await press(claim, "Confirm that it is collected");
    await press(claim, "All goods received");
  });

  test("waits in its queue with its address, goes late, and is shipped and corrected", async () => {
    const inbox = textOf(await owner.get("/shipments"));
    expect(inbox).toMatch(/Inbox 1 .*To send 1.*SILK.*to leave by.*示例路 1 号.*Difference collected ¥30\.00/);
    expect(inbox).not.toMatch(/to collect|Late/);
    wait(5 * DAY);
    owner = await colleague();
    expect(textOf(await owner.get("/shipments"))).toContain("Late");

    expect(wrongFields(await press(claim, "Mark shipped", { tracking_number: "<1>" }))).toEqual(["tracking_number"]);
    await press(claim, "Mark shipped", { carrier: "顺丰", tracking_number: "SF100200" });
    expect(await lastNotice()).toContain("顺丰 SF100200");
    expect(textOf(await owner.get("/shipments"))).toContain("No replacement is waiting");
    await press(claim, "Save, and tell the shopper", { tracking_number: "SF100201" });
    expect(await lastNotice()).toContain("顺丰 SF100201");
  });

  test("for an order that is since disputed is shipped only past a warning", async () => {
    await put(basket("1", { source: "api", disputed: true }));
    expect(textOf(await pageOf(claim))).toContain("The payment is disputed. Check the order before");
    await press(claim, "Mark shipped anyway");
    expect((await now(claim)).status).toBe("succeeded");
  });

  test("that is out of stock gives way to a refund, which waits for a person", async () => {
    await press(claim, "End the exchange");
    const [refund] = await list("claims", "1");
    expect(refund).toMatchObject({ kind: "refund", status: "awaiting_approval", amount: "130.00" });
    expect((await pageOf(claim)).html).toContain(`href="/console/claims/${refund.claim_id}"`);
  });
});

describe("postage", () => {
  let claim;
  beforeEach(async () => {
    await put(order("1"));
    claim = await ask("request_return", { items: units("1"), reason: "defective" });
    await act(claim, "approve", { pay: "now" });
  });

  test("that is asked for waits in the inbox, and is paid at staff's figure", async () => {
    await act(claim, "ask-postage", { amount: "18" });
    expect(textOf(await owner.get(""))).toMatch(/To decide 1.*Postage to decide.*¥18\.00 · Asked for/);
    expect(wrongFields(await press(claim, "Pay it in store credit", { postage: "" }))).toEqual(["postage"]);
    await press(claim, "Pay it in store credit", { postage: "12" });
    expect(await lastNotice()).toContain("postage of ¥12.00 has been added to your store credit");
    expect(textOf(await pageOf(claim))).not.toContain("Mark postage paid");
  });

  test("is rejected with a reason, and can still be paid by hand", async () => {
    await act(claim, "ask-postage", { amount: "180" });
    await press(claim, "Reject the postage", { reason: "No receipt" });
    expect(await lastNotice()).toContain("No receipt");
    expect(wrongFields(await press(claim, "Mark postage paid", { postage: "18" }))).toEqual(["postage_reference"]);
    await press(claim, "Mark postage paid", { postage: "18", postage_reference: "bank-9" });
    expect(textOf(await pageOf(claim))).toContain("¥18.00 · Paid back · By hand · bank-9");
  });
});

test("postage is no way for an agent to give more credit than the order cost", async () => {
  await put(order("1"));
  const claim = await act(await ask("request_return", { items: units("1"), reason: "defective" }), "approve");
  const agent = await colleague("agent@example.com", "agent");
  const pay = async (person) =>
    pressAs(person, await person.get(`/claims/${claim.claim_id}`), "Pay it in store credit", { postage: "299.01" });
  expect(textOf(await pay(agent))).toContain("an owner");
  expect((await now(claim)).postage).toBeUndefined();
  await pay(owner);
  expect((await now(claim)).postage).toMatchObject({ amount: "299.01", destination: "store_credit" });
});
