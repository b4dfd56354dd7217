import type { Order } from "../../domain/orders/order.ts";
import type { Shopper } from "../../domain/people/contact.ts";
import { keysLeftBehind } from "../../domain/people/erasure.ts";
import { batch, inSlices, rows, type Statement, sql } from "../sql.ts";

/** A claim holds the words, address and photos of whoever made it, also once its order is somebody else's. */

export const fileFormerBuyers = (changes: { before?: Order; after: Order }[]): Statement[] =>
  inSlices(
    changes.flatMap(({ before, after }) =>
      before ? keysLeftBehind(before.customer, after.customer).map((key) => [key, after.id, before.customer.id]) : [],
    ),
    (some) => sql`INSERT OR IGNORE INTO former_buyers (shopper, claim_id, account)
      SELECT given.value ->> 0, c.id, given.value ->> 2 FROM ${some} given CROSS JOIN claims c ON c.order_id = given.value ->> 1`,
  );

export async function formerKeysOf(db: D1Database, account: string): Promise<Shopper[]> {
  const keys = sql`SELECT DISTINCT shopper FROM former_buyers WHERE account = ${account}`;
  return (await rows<{ shopper: Shopper }>(db, keys)).map(({ shopper }) => shopper);
}

/** Those that were made under her account, or on an order that has since lost one of her keys. */
export async function claimsOnceOf(db: D1Database, shoppers: Shopper[], account: string | undefined) {
  const found = await batch<{ id: string; order_id: string }>(db, [
    sql`SELECT id, order_id FROM claims WHERE iif(json_valid(doc), doc ->> 'customer_id', NULL) = ${account}`,
    ...inSlices(
      shoppers,
      (keys) => sql`SELECT c.id, c.order_id FROM former_buyers f CROSS JOIN claims c ON c.id = f.claim_id
        WHERE f.shopper IN (SELECT value FROM ${keys}) AND coalesce(f.account = ${account}, 1)`,
    ),
  ]);
  return found.flat();
}
