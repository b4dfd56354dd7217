import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { colleague } from "../../support/console.ts";
import { meter, times } from "../../support/database.ts";
import { daysAgo } from "../../support/orders.ts";
import { boughtBy, idsOn, searchPath } from "../../support/search.ts";
import { cron, put, staff, useShop } from "../../support/shop.ts";

useShop();

/** Each name, postcode and phone ending is on a third of the orders or more, in turn. */
const PEOPLE = [
  ["John Smith", "10001", "0142"],
  ["Mary Smith", "94107", "0177"],
  ["John Jones", "94107", "0177"],
];

const sale = (id, [name, postal_code, ending], days) =>
  boughtBy(id, { name, phone: `+1415555${ending}` }, { postal_code }, { placed_at: daysAgo(days) });

test("two common clues that seldom meet read no more rows in a larger shop", async () => {
  const [{ call }, owner] = [await staff(), await colleague()];
  const claimOn = (order_id) => call("process_refund", { order_id, amount: "10" });
  const grow = async (from, count) =>
    put(...(await times(count, (n) => sale(`G${from + n}`, PEOPLE[(from + n) % 3], 6 + (from + n) / 1000))));
  await put(sale("rare", ["John Smith", "94107", "0177"], 90), sale("rarer", ["Mary Jones", "10001", "0177"], 91));
  const { status } = await claimOn("rare");
  await claimOn("rarer");
  const tool = (clues) => async () => (await call("find_orders", clues)).orders.map(({ order_id }) => order_id);
  const box = (text) => async () => idsOn(await owner.get(searchPath(text)));
  const searches = [
    [tool({ name: "John Smith", postal_code: "94107" }), ["rare"]],
    [tool({ name: "John Smith", claim_status: status }), ["rare"]],
    [tool({ postal_code: "10001", claim_status: status }), ["rarer"]],
    [box("john smith 94107"), ["rare"]],
    [box("smith john 0177"), ["rare"]],
    [box("jones 10001"), ["rarer"]],
    [box("mary jones"), ["rarer"]],
    [box("10001 0177"), ["rarer"]],
    [box("jones 0142"), []],
    [box("smith"), expect.objectContaining({ length: 20 })],
    [async () => (await owner.get("/order?id=G0")).status, 200],
  ];
  const count = meter();
  async function measure() {
    const read = [];
    for (const [work, expected] of searches) {
      const { rows } = await count(async () => expect(await work()).toEqual(expected));
      read.push(rows);
    }
    return read;
  }
  await grow(0, 45);
  await claimOn("G1");
  const small = await measure();
  for (let from = 45; from < 405; from += 90) await grow(from, 90);
  await times(6, (n) => claimOn(`G${3 * n + 46}`));
  const large = await measure();
  expect(large.map((rows, at) => Math.max(0, rows - small[at] - 2))).toEqual(searches.map(() => 0));

  // More than one of the sweep's pages.
  const keys = () => env.DB.prepare("SELECT count(*) AS keys FROM order_keys").first("keys");
  const filed = await keys();
  await env.DB.exec(
    "DELETE FROM order_keys WHERE key GLOB 'clue:*'; INSERT INTO settings VALUES ('search_pass', '{}')",
  );
  await cron();
  expect(await keys()).toBe(filed);
});
