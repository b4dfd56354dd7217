import { each, rows, type Statement, sql } from "../sql.ts";

/** Money paid or promised with no person, by day. */

export const spend = (
  day: string,
  currency: string,
  amount: number,
  budgets: { spender: string; limit: number }[],
) => sql`
  INSERT INTO budgets (day, spender, currency, spent, headroom)
  SELECT ${day}, value ->> 'spender', ${currency}, ${amount}, (value ->> 'limit') - ${amount} FROM ${each(budgets)}
  WHERE 1 ON CONFLICT DO UPDATE SET spent = spent + excluded.spent, headroom = excluded.headroom - spent`;

/** What has been paid or promised today with no person: in all, and to the shopper who has had the most. */
export async function spentOn(
  db: D1Database,
  day: string,
  currency: string,
): Promise<{ shop: number; shopper: number }> {
  const most = (spender: Statement) =>
    sql`coalesce((SELECT spent FROM budgets WHERE day = ${day} AND currency = ${currency} AND ${spender} ORDER BY spent DESC LIMIT 1), 0)`;
  const [spent] = await rows<{ shop: number; shopper: number }>(
    db,
    sql`SELECT ${most(sql`spender = 'shop'`)} AS shop, ${most(sql`spender != 'shop'`)} AS shopper`,
  );
  return spent ?? { shop: 0, shopper: 0 };
}
