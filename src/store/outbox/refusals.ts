import { HOUR } from "../../domain/calendar.ts";
import { type Statement, sql } from "../sql.ts";

/** A sender that answers every call can still deliver nothing. Its route keeps why, until a message shows otherwise. */

export const noteRefusal = (
  route: string,
  problem: string | undefined,
  reported: boolean,
  now: number,
): Statement => sql`
  INSERT INTO routes (name, refusal, refused_at, reported) VALUES (${route}, ${problem}, ${now}, ${reported})
  ON CONFLICT DO UPDATE SET refusal = excluded.refusal, refused_at = excluded.refused_at, reported = excluded.reported`;

const clear = (route: string, when: Statement): Statement =>
  sql`UPDATE routes SET refusal = NULL, refused_at = NULL WHERE name = ${route} AND refusal IS NOT NULL AND ${when}`;

export const clearRefusal = (route: string): Statement => clear(route, sql`1`);

/**
 * Only a delivery disproves a report, and only after an hour. Such a fault may spare some countries, and a stranger who
 * could clear it at will would learn whose numbers bring it back.
 */
export const notePassage = (route: string, delivered: boolean, now: number): Statement =>
  clear(route, sql`(NOT reported OR (${delivered} AND refused_at <= ${now - HOUR}))`);
