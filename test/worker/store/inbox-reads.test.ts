import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CLAIM_SORTS, listWaiting } from "../../../src/store/claims/inbox.ts";
import { order } from "../../support/orders.ts";
import { put, spyOn, staff, useShop } from "../../support/shop.ts";

useShop();

/** Copies of one waiting claim and its order, spread over statuses, people, urgencies and amounts. */
function grow(from, to) {
  const numbers = `WITH RECURSIVE n (i) AS (SELECT ${from} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ${to})`;
  return env.DB.batch([
    env.DB.prepare(`${numbers} INSERT INTO orders (id, doc) SELECT 'o' || i, doc FROM n, orders WHERE id = '1'`),
    env.DB.prepare(`${numbers} INSERT INTO claims (id, order_id, status, held, queue, queued_at, urgency, assignee, doc)
      SELECT 'c' || i, 'o' || i, iif(i % 2, 'awaiting_approval', 'awaiting_payout'), i % 7, 'decision', i, i % 5 > 0,
        iif(i % 3, iif(i % 3 = 1, 'a@example.com', 'b@example.com'), NULL), doc FROM n, claims WHERE order_id = '1'`),
  ]);
}

const LISTINGS = CLAIM_SORTS.flatMap((sort) =>
  [undefined, "awaiting_payout", "awaiting_shop"].flatMap((status) =>
    [undefined, "nobody", "a@example.com", "idle@example.com"].map((assignee) => ({
      queue: "decision",
      sort,
      status,
      assignee,
    })),
  ),
);

test("no filter, order or page of the inbox reads more rows when ten times as many claims wait", async () => {
  await put(order("1"));
  await (await staff()).call("process_refund", { order_id: "1", amount: 60 });
  const reads = spyOn(Object.getPrototypeOf(env.DB.prepare("")), "all");
  async function measure() {
    const rows = [];
    for (const listing of LISTINGS) {
      reads.mockClear();
      const first = await listWaiting(env.DB, listing, undefined, 2);
      const second = first.length ? await listWaiting(env.DB, listing, first[1].place, 2) : [];
      expect(new Set([...first, ...second].map(({ claim_id }) => claim_id)).size).toBe(first.length * 2);
      rows.push(reads.mock.settledResults.reduce((all, { value }) => all + value.meta.rows_read, 0));
    }
    return rows;
  }
  await grow(0, 100);
  const small = await measure();
  await grow(100, 1000);
  const large = await measure();
  // Whether a scan steps past its last row depends on where the list ends.
  expect(LISTINGS.filter((_, at) => large[at] > small[at] + 4)).toEqual([]);
  expect(Math.max(...small)).toBeGreaterThan(0);
});
