import * as z from "zod";
import type { Product } from "../../domain/orders/product.ts";
import { docs, inSlices, json, type Statement, sql } from "../sql.ts";
import { SEARCH_PASS, searchPass } from "./search-pass.ts";
import { SOLD_AS, withSkus } from "./sold-variants.ts";

/** Where the sweep has got to in matching stored orders with the catalogue. There is no row while it has nothing to do. */

const NAME = "catalogue_pass";

/** A pass that was `asked` for after this one had `begun` follows it. */
const storedPass = z.object({ after: z.string(), asked: z.number(), begun: z.number() });
export type Pass = z.infer<typeof storedPass>;

/** This pass and the search's, so that a sweep with neither to make asks once. */
export async function readPasses(db: D1Database) {
  const both = sql`SELECT json_group_object(name, json(value)) AS doc FROM settings WHERE name IN (${NAME}, ${SEARCH_PASS})`;
  const [passes] = await docs(db, both, z.object({ [NAME]: storedPass, [SEARCH_PASS]: searchPass }).partial());
  return { catalogue: passes?.[NAME], search: passes?.[SEARCH_PASS] };
}

/** Before these products are saved: asks for a pass, unless they are new and no order has sold them. */
export const askForPass = (products: Product[]): Statement[] =>
  inSlices(
    withSkus(products),
    (some) => sql`WITH given AS (SELECT value FROM ${some})
      INSERT INTO settings (name, value) SELECT ${NAME}, ${json({ after: "", asked: 1, begun: 1 })}
      WHERE EXISTS (SELECT 1 FROM products WHERE id IN (SELECT value ->> 0 FROM given)) OR EXISTS (${SOLD_AS(sql`given`)})
      ON CONFLICT DO UPDATE SET value = json_set(settings.value, '$.asked', (settings.value ->> 'asked') + 1)`,
  );

/** Of two runs that overlap, only the first moves it on. With no `after`, it has reached the end. */
export function movePass(from: Pass, after: string | undefined): Statement[] {
  const isThere = sql`name = ${NAME} AND value ->> 'after' = ${from.after} AND value ->> 'begun' = ${from.begun}`;
  if (after) return [sql`UPDATE settings SET value = json_set(value, '$.after', ${after}) WHERE ${isThere}`];
  return [
    sql`DELETE FROM settings WHERE ${isThere} AND value ->> 'asked' = ${from.begun}`,
    sql`UPDATE settings SET value = json_set(value, '$.after', '', '$.begun', value -> 'asked') WHERE ${isThere}`,
  ];
}
