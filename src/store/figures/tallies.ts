import { ALL_PRODUCTS } from "../../domain/figures/sales.ts";
import type { Counters, Figures } from "../../domain/figures/tallies.ts";
import { batch, each, inSlices, rows, type Statement, sql } from "../sql.ts";

/** The overview's counters. They move as claims do, so that reading them reads no claim. */

const ofClaims = (ids: string[]) => sql`claim_id IN (SELECT value FROM ${each(ids)})`;

/** Adds to the totals what these claims have stored, or takes it off. */
const shift = (claimIds: string[], sign: "+" | "-"): Statement => sql`
  INSERT INTO tallies (kind, period, subject, doc)
  SELECT kind, period, subject, json_group_object(name, iif(${sign} = '+', moved, -moved) + coalesce(
    (SELECT doc ->> name FROM tallies t WHERE t.kind = m.kind AND t.period = m.period AND t.subject = m.subject), 0))
  FROM (SELECT kind, period, subject, counter.key AS name, sum(counter.value) AS moved
    FROM claim_tallies CROSS JOIN json_each(doc) counter WHERE ${ofClaims(claimIds)} GROUP BY 1, 2, 3, 4) m
  WHERE 1 GROUP BY 1, 2, 3
  ON CONFLICT DO UPDATE SET doc = json_patch(doc, excluded.doc)`;

export const removeFigures = (claimIds: string[]): Statement[] => [
  shift(claimIds, "-"),
  sql`DELETE FROM claim_tallies WHERE ${ofClaims(claimIds)}`,
  sql`DELETE FROM refund_rows WHERE ${ofClaims(claimIds)}`,
];

/** For claims that have none stored. It breaks no constraint even so, since a figure must never stop a payment. */
export const addFigures = (all: Figures[]): Statement[] => [
  ...inSlices(
    all.flatMap(({ claim_id, tallies }) => tallies.map((it) => [claim_id, it.kind, it.period, it.subject, it.doc])),
    (some) => sql`INSERT OR REPLACE INTO claim_tallies (claim_id, kind, period, subject, doc)
      SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value -> 4 FROM ${some}`,
  ),
  shift(
    all.map(({ claim_id }) => claim_id),
    "+",
  ),
  ...inSlices(
    all.flatMap(({ rows }) => rows),
    (some) => sql`INSERT OR REPLACE INTO refund_rows (claim_id, id, paid_at, doc)
      SELECT value ->> 'claim_id', value ->> 'id', value ->> 'paid_at', value FROM ${some}`,
  ),
];

const withCounters = <Row>({ doc, ...row }: Row & { doc: string }) => ({
  ...row,
  counters: JSON.parse(doc) as Counters,
});

export type DayTally = { day: string; currency: string; counters: Counters };

/** Both days are included. */
export async function readDays(db: D1Database, from: string, to: string): Promise<DayTally[]> {
  const days = sql`SELECT period AS day, subject AS currency, doc FROM tallies
    WHERE kind = 'day' AND period BETWEEN ${from} AND ${to}`;
  return (await rows<{ day: string; currency: string; doc: string }>(db, days)).map(withCounters);
}

/** Of the orders of these months: the units sold, each month's returns, and the products of which most came back. */
export async function readReturns(db: D1Database, from: string, to: string, limit: number) {
  const soldOf = (product: Statement) =>
    sql`(SELECT coalesce(sum(units), 0) FROM sales WHERE product = ${product} AND month BETWEEN ${from} AND ${to})`;
  const [[all] = [], months = [], products = []] = await batch<{ name: string; sold: number; doc: string }>(db, [
    sql`SELECT ${soldOf(sql`${ALL_PRODUCTS}`)} AS sold`,
    sql`SELECT doc FROM tallies WHERE kind = 'month' AND period BETWEEN ${from} AND ${to}`,
    sql`SELECT doc, ${soldOf(sql`subject`)} AS sold,
        coalesce((SELECT name FROM sales WHERE product = subject ORDER BY month DESC LIMIT 1), subject) AS name
      FROM tallies INDEXED BY most_returned WHERE kind = 'product' AND period = ${to} AND doc ->> 'returned' > 0
      ORDER BY doc ->> 'returned' DESC, subject DESC LIMIT ${limit}`,
  ]);
  return { sold: all?.sold ?? 0, months: months.map(withCounters), products: products.map(withCounters) };
}
