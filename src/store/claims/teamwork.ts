import { versionOf } from "../audit-trail.ts";
import { each, rows, type Statement, sql } from "../sql.ts";

/** Who has a claim, and what staff have noted on it. */

/** These are versioned apart from the order, so that neither makes a colleague's open form stale. */
export const teamworkSubject = (claimId: string): string => `inbox:${claimId}`;

/** `assignee` is empty for nobody. */
export type Teamwork = { claim_id: string; order_id: string; assignee: string; version: number };

export const loadTeamwork = (db: D1Database, claimIds: string[]) =>
  rows<Teamwork>(
    db,
    sql`SELECT id AS claim_id, order_id, coalesce(assignee, '') AS assignee,
        ${versionOf(sql`${teamworkSubject("")} || claims.id`)} AS version
      FROM claims WHERE id IN (SELECT value FROM ${each(claimIds)})`,
  );

/** One who has just left the staff gets nothing. */
export const saveAssignee = (claimIds: string[], email: string): Statement =>
  sql`UPDATE claims SET assignee = (SELECT email FROM staff WHERE email = ${email})
    WHERE id IN (SELECT value FROM ${each(claimIds)})`;

/** It is rare, so it reads the whole table: a finished claim can come back to the inbox. */
export const unassignClaims = (email: string): Statement =>
  sql`UPDATE claims SET assignee = NULL WHERE assignee = ${email}`;

export type Note = { author: string; text: string; at: number };

/** Oldest first. */
export const loadNotes = (db: D1Database, claimId: string) =>
  rows<Note>(
    db,
    sql`SELECT author, text, at FROM claim_notes
      WHERE order_id = (SELECT order_id FROM claims WHERE id = ${claimId}) AND claim_id = ${claimId} ORDER BY seq`,
  );

export const saveNote = ({ claim_id, order_id }: Teamwork, { author, text, at }: Note): Statement =>
  sql`INSERT INTO claim_notes (order_id, claim_id, author, text, at)
    VALUES (${order_id}, ${claim_id}, ${author}, ${text}, ${at})`;
