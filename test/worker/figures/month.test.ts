import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { backUp } from "../../support/backup.ts";
import { basket, deliver, stockShop, swap } from "../../support/catalogue.ts";
import { textOf } from "../../support/console.ts";
import { failLater, fileOf, overviewOf, reader } from "../../support/figures.ts";
import { returning } from "../../support/money.ts";
import { item, LI, order, units } from "../../support/orders.ts";
import { booksOf, EIGHT, setRules } from "../../support/rules.ts";
import { act, cron, put, setClock, setPolicy, spyOn, staff, useShop } from "../../support/shop.ts";

// Every expected figure here was worked out from the story's amounts, and none was taken from the code.

useShop();

const at = (time) => setClock(`2027-${time}:00+08:00`);
const one = (id, name, total, rest = {}, line = {}) =>
  order(id, { total, items: [item("1", total, { name, ...line })], customer: LI, ...rest });
const shirts = (name, rest) => item("s", "100", { name, sku: "M", product_id: "shirt", quantity: 2, ...rest });
const furniture = { category: "furniture" };

function orders() {
  const halves = [
    { id: "card", rail: "sandbox", reference: "ch_1", amount: "150" },
    { id: "gift", rail: "manual", tender: "prepaid", amount: "50" },
  ];
  return [
    one("FEBRUARY", "Kettle", "299"),
    basket("TAXED", { total: "231", shipping: "10", shipping_tax: "1", items: [shirts("Shirt - M", { tax: "20" })] }),
    basket("SWAP", { total: "200", items: [shirts("Shirt - M")] }),
    one("SOFA", "Sofa", "800", {}, furniture),
    one("STOOL", "Stool", "600", {}, furniture),
    one("CREDIT", "Lamp", "200", { payments: halves }),
    one("00123", "Kettle", "299"),
    one("UNPAID", "Kettle", "70", { rail: "manual" }),
    one("SWISS", "Clock", "40", { currency: "CHF" }),
    one("KEPT", "Kettle", "299"),
    one("NEVER-PAID", "Kettle", "299", { status: "unpaid", payments: [], shipments: [] }),
  ];
}

/** The first of March, from when it is still February in UTC. */
async function firstDay(desk) {
  const refund = (order_id, amount, rest = {}) => desk.call("process_refund", { order_id, amount, ...rest });
  at("02-28T23:30");
  await refund("FEBRUARY", 299);
  at("03-01T00:30");
  await refund("TAXED", 110, { items: units("s"), reason: "wrong_size" });
  await refund("CREDIT", 200, { refund_to: "store_credit" });
  await refund("UNPAID", 70);
  return {
    failing: await refund("00123", 299),
    swiss: await refund("SWISS", 40, { reason: "defective" }),
    sofa: await returning(desk, "SOFA", "1"),
    stool: await returning(desk, "STOOL", "1"),
    exchange: await desk.call("request_exchange", { order_id: "SWAP", items: swap("PLAIN"), reason: "wrong_size" }),
  };
}

async function laterDays(desk, { failing, swiss, sofa, stool, exchange }) {
  at("03-03T00:30");
  await act(failing, "mark-paid", { reference: "4200001234567890123456" });
  await act(swiss, "approve");
  for (const claim of [swiss, sofa, stool, exchange]) await act(claim, "receive");
  await act(swiss, "pay-postage", { amount: "6", reference: "=1+1" });
  await deliver(exchange);
  at("03-05T00:30");
  await act(stool, "waive-fees");
  await desk.call("process_refund", { order_id: "SWAP", amount: 80, items: units("s~1.1") });
}

const cells = (rows, ...headings) => rows.map((row) => headings.map((it) => row[it]).join(" | ")).toSorted();

test("a month's figures and its file are right through a failure, a restore and a change of time zone", async () => {
  at("02-28T12:00");
  await stockShop();
  await setRules([EIGHT.furniture, EIGHT.bonus]);
  await put(...orders());
  const [desk, restore] = [await staff(), await backUp()];
  const claims = await firstDay(desk);
  let owner = await reader();

  // 110 + 200 with a bonus of 15 + 299 + 20 are paid, and 70 waits for a person.
  expect(await overviewOf(owner)).toContain("Paid ¥644.00 Promised, not paid ¥70.00 Left of ¥20000.00 ¥19286.00");
  await failLater(claims.failing);
  const afterFailure = await overviewOf(owner, "?month=2027-03");
  expect(afterFailure).toMatch(/^Refunded ¥330.00 Paid back in 3 refunds/);
  expect(afterFailure).toContain("Paid ¥345.00 Promised, not paid ¥369.00 Left of ¥20000.00 ¥19286.00");

  await laterDays(desk, claims);
  owner = await reader();
  const march = await overviewOf(owner, "?month=2027-03");
  for (const figures of [
    // 110 + 200 + 20, then 299 + 680 + 510, then 90 + 80.
    "Refunded CNY 1989.00 CHF 40.00 Paid back in 8 refunds",
    "Money kept CNY 350.00 CHF 0.00",
    // The shirt, the credit, the cheaper exchange and its replacement.
    "Paid with no person 50%",
    // Three at once, four after two days, and the stool after four: 12 days among 8.
    "Time to resolve 36 hours",
    "Mar 1 CNY 330.00 CNY 0.00 Mar 3 CNY 0.00 CNY 1489.00 Mar 5 CNY 80.00 CNY 90.00",
    "Changed their mind × 5 CNY 1859.00 Wrong size × 2 CNY 130.00",
    "Exchanges CNY 80.00",
    "Store credit CNY 150.00",
    "Fees CNY 120.00",
    "Bonus credit CNY 15.00",
    "67% 8 of 12 units By reason Changed their mind × 5 42% Wrong size × 2 17% Faulty × 1 8.3%",
    "Shirt Wrong size × 2 4 2 50% Kettle Changed their mind × 2 4 2 50%",
  ])
    expect.soft(march).toContain(figures);
  expect(await overviewOf(owner, "?month=2027-03&currency=CHF")).toMatch(
    /Faulty × 1 CHF 40.00.*Return postage CHF 6.00/,
  );
  expect(await overviewOf(owner, "?month=2027-02")).toMatch(/^Refunded ¥299.00 Paid back in 1 refund,/);

  const file = await fileOf(owner, "2027-03-01", "2027-03-31");
  expect(
    cells(file, "Order", "Kind", "Goods", "Fees kept", "Refunded", "Tax included", "Bonus credit", "Rail"),
  ).toEqual([
    "'00123 | Refund | 299.00 | 0.00 | 299.00 |  | 0.00 | By hand",
    "CREDIT | Refund | 150.00 | 0.00 | 150.00 |  | 15.00 | Store credit",
    "CREDIT | Refund | 50.00 | 0.00 | 50.00 |  | 0.00 | Store credit",
    "SOFA | Refund | 800.00 | 120.00 | 680.00 |  | 0.00 | Sandbox",
    "STOOL | Fees waived | 0.00 | -90.00 | 90.00 | 0.00 | 0.00 | Sandbox",
    "STOOL | Refund | 600.00 | 90.00 | 510.00 |  | 0.00 | Sandbox",
    "SWAP | Exchange | 20.00 | 0.00 | 20.00 |  | 0.00 | Sandbox",
    "SWAP | Refund | 80.00 | 0.00 | 80.00 |  | 0.00 | Sandbox",
    "SWISS | Refund | 40.00 | 0.00 | 40.00 |  | 0.00 | Sandbox",
    "SWISS | Return postage | 0.00 | 0.00 | 0.00 | 0.00 | 0.00 | By hand",
    "TAXED | Refund | 110.00 | 0.00 | 110.00 | 10.00 | 0.00 | Sandbox",
  ]);
  const byHand = file.filter(({ Rail }) => Rail === "By hand");
  expect(cells(byHand, "Paid at", "Currency", "Return postage", "Reference", "Original payment")).toEqual([
    "2027-03-03 00:30:00 | CHF | 6.00 | '=1+1 | ",
    "2027-03-03 00:30:00 | CNY | 0.00 | '4200001234567890123456 | pay-00123",
  ]);
  for (const id of ["TAXED", "SWAP", "SOFA", "STOOL", "CREDIT", "UNPAID", "SWISS"]) {
    const inFile = file.reduce((all, row) => all + (row.Order === id ? Number(row.Refunded) : 0), 0);
    expect([id, inFile.toFixed(2)]).toEqual([id, (await booksOf(desk, id)).refunded]);
  }
  expect(textOf(await owner.get("/export"))).toMatch(
    /CNY · 9 rows Refunded CNY 1989.00 Tax included CNY 10.00 Fees kept CNY 120.00.*CHF · 2 rows.*blank in 8 rows/,
  );
  expect(cells(await fileOf(owner, "2027-02-28", "2027-02-28"), "Order")).toEqual(["FEBRUARY"]);

  // The provider is asked again about each payout that is booked again.
  spyOn(SANDBOX.rail, "lookUp").mockImplementation(async ({ id, claim_id }) =>
    claim_id === claims.failing.claim_id
      ? { state: "failed", problem: "card_closed" }
      : { state: "paid", reference: `sandbox_${id}` },
  );
  await restore();
  await cron();
  owner = await reader();
  expect(await overviewOf(owner, "?month=2027-03")).toBe(march);
  expect(await fileOf(owner, "2027-03-01", "2027-03-31")).toEqual(file);

  await setPolicy({ time_zone: "UTC" });
  expect(await overviewOf(owner, "?month=2027-02")).toMatch(/^Refunded ¥629.00 Paid back in 4 refunds.*8 of 12 units/);
  expect(await overviewOf(owner, "?month=2027-03")).toMatch(/^Refunded CNY 1659.00 CHF 40.00/);
});
