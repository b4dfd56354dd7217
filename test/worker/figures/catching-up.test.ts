import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { textOf } from "../../support/console.ts";
import { failLater, fileOf, overviewOf, reader } from "../../support/figures.ts";
import { item, order } from "../../support/orders.ts";
import { upgrade, useReleasedShop } from "../../support/release-1.ts";
import { cron, ORIGIN, put, send, setClock, spyOn, staff, useShop } from "../../support/shop.ts";

const database = Object.getPrototypeOf(env.DB);
const countAgain = () => env.DB.exec("UPDATE counting SET zone = ''");

describe("a shop of the first release", () => {
  useReleasedShop();

  test("has its refunds in the figures and the file as soon as it is upgraded", async () => {
    const paid = await env.DB.prepare(`SELECT count(*) AS payouts, sum(value ->> 'amount') / 100 AS amount
      FROM claims, json_each(doc, '$.payouts') WHERE value ->> 'status' = 'succeeded'`).first();
    await upgrade();
    const owner = await reader();
    expect(await overviewOf(owner)).toMatch(
      new RegExp(`^Refunded ¥${paid.amount}.00 Paid back in 5 refunds.* 2 of \\d+ units`),
    );
    const file = await fileOf(owner, "2026-12-31", "2026-12-31");
    expect([file.length, file.reduce((all, row) => all + Number(row.Refunded), 0)]).toEqual([
      paid.payouts,
      paid.amount,
    ]);
  });
});

describe("a shop", () => {
  useShop();

  const kettles = (id, quantity, rest = {}, line = {}) =>
    order(id, { total: `${quantity}00`, items: [item("1", "100", { name: "Kettle", quantity, ...line })], ...rest });
  const refund = (desk, order_id, after_claim_id) =>
    desk.call("process_refund", { order_id, after_claim_id, amount: 100, items: [{ item_id: "1", quantity: 1 }] });

  /** Runs `rival` once, just before the next batch that holds this text. */
  function before(text, rival) {
    const { batch } = database;
    const spy = spyOn(database, "batch").mockImplementation(async function (statements) {
      if (statements.some(({ statement }) => statement.includes(text))) {
        spy.mockRestore();
        await rival();
      }
      return batch.call(this, statements);
    });
  }

  test("counts once what changes while it is being counted, and follows an order that is sent again", async () => {
    setClock("2027-03-10T12:00:00+08:00");
    await put(kettles("B", 3), kettles("C", 2));
    const [desk, owner] = [await staff(), await reader()];
    const { claim_id } = await refund(desk, "B");
    const failing = await refund(desk, "C");

    await countAgain();
    before("DELETE FROM uncounted_orders", async () => {
      await refund(desk, "B", claim_id);
      await failLater(failing);
      before("SET sales_until = ?", () => put(kettles("A", 4), kettles("C", 1)));
    });
    await cron();
    expect(await overviewOf(owner)).toMatch(/^Refunded ¥200.00 Paid back in 2 refunds.* 2 of 8 units.* 8 2 25%/);

    // A connected shop knows the product's id and the tax, which a file did not.
    const known = { product_id: "p9", name: "Steel kettle" };
    await put(kettles("B", 3, { tax: "30" }, known), kettles("A", 4, { status: "cancelled", shipments: [] }));
    expect(await overviewOf(owner)).toMatch(/ 2 of 4 units.* Steel kettle Changed their mind × 2 3 2 67%/);
    expect((await fileOf(owner, "2027-03-10", "2027-03-10")).map((row) => row["Tax included"])).toEqual([
      "10.00",
      "10.00",
    ]);

    await env.DB.exec("UPDATE orders SET doc = 'lost' WHERE id = 'B'");
    await countAgain();
    expect(textOf(await owner.get("/export"))).toContain("may be missing here: B.");
    await put(kettles("B", 3));
    expect(textOf(await owner.get("/overview"))).not.toContain("may be missing");
    expect(await overviewOf(owner)).toMatch(/^Refunded ¥200.00 .* 2 of 4 units/);
  });

  /** Copies the one order and its claim, as if an earlier release had stored them, each of a product of its own. */
  async function copy(from, count) {
    const numbers = `WITH RECURSIVE n(i) AS (SELECT ${from} UNION ALL SELECT i + 1 FROM n WHERE i < ${from + count - 1})`;
    await env.DB.batch(
      [
        `INSERT INTO orders (id, doc) SELECT 'o' || i, json_set(doc, '$.id', 'o' || i, '$.items[0].product_id', 'p' || i)
          FROM n, orders WHERE id = '1'`,
        `INSERT INTO claims (id, order_id, status, held, doc)
          SELECT 'c' || i, 'o' || i, status, held, json_set(replace(doc, id, 'c' || i), '$.order_id', 'o' || i)
          FROM n, claims WHERE order_id = '1'`,
      ].map((insert) => env.DB.prepare(`${numbers} ${insert}`)),
    );
    await countAgain();
  }

  async function rowsRead(member, path) {
    let rows = 0;
    const spies = [
      [database, "batch"],
      [Object.getPrototypeOf(env.DB.prepare("")), "all"],
    ].map(([object, name]) => {
      const real = object[name];
      return spyOn(object, name).mockImplementation(async function (...args) {
        const result = await real.apply(this, args);
        for (const { meta } of [result].flat()) rows += meta.rows_read;
        return result;
      });
    });
    await member.get(path);
    for (const spy of spies) spy.mockRestore();
    return rows;
  }

  test("gives no file until it is counted, and then reads no more for being large", async () => {
    setClock("2027-03-10T12:00:00+08:00");
    await put(kettles("1", 2));
    await refund(await staff(), "1");
    const owner = await reader();
    const work = async () => [await rowsRead(owner, "/overview"), await rowsRead(owner, "/export")];
    await copy(1, 50);
    await cron();
    const small = await work();

    await copy(51, 459);
    const early = await owner.get("/export?file=csv");
    expect([early.status, textOf(early)]).toEqual([409, expect.stringContaining("still being counted")]);
    await cron();
    expect(await overviewOf(owner)).toMatch(/^Refunded ¥51000.00 Paid back in 510 refunds.* 510 of 1020 units/);
    expect(await work()).toEqual(small);

    // More rows than a page of the file holds, all paid in the same millisecond.
    await env.DB.exec(
      "INSERT INTO refund_rows SELECT claim_id, r.id || value, paid_at, json_set(doc, '$.id', r.id || value) FROM refund_rows r, json_each('[1,2,3]')",
    );
    const payouts = (await fileOf(owner, "2027-03-10", "2027-03-10")).map(({ Payout }) => Payout);
    expect([payouts.length, new Set(payouts).size]).toEqual([2040, 2040]);

    await env.DB.exec("UPDATE tallies SET doc = json_set(doc, '$.rows', 200001) WHERE kind = 'day'");
    expect(textOf(await owner.get("/export?file=csv"))).toContain("One file holds up to 200,000 rows");
  });

  test("refuses days that are not days, and gives no file to a stranger", async () => {
    const owner = await reader();
    for (const [query, cause] of [
      ["from=2027-02-30&to=2027-03-01", "Enter a date"],
      ["from=2027-03-01&to=%22%0D%0A", "Enter a date"],
      ["from=2027-03-02&to=2027-03-01", "must not be before the first"],
    ]) {
      const page = await owner.get(`/export?${query}&file=csv`);
      expect([page.status, textOf(page)]).toEqual([422, expect.stringContaining(cause)]);
    }
    expect(await overviewOf(owner, "?month=2027-13&currency=XYZ")).toMatch(/^Refunded ¥0.00/);
    expect((await send(`${ORIGIN}/console/export?file=csv`, { redirect: "manual" })).status).toBe(303);
  });
});
