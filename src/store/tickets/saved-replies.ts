import { type SavedReply, storedReply } from "../../domain/tickets/saved-reply.ts";
import { docs, json, type Statement, sql } from "../sql.ts";

export const listReplies = (db: D1Database): Promise<SavedReply[]> =>
  docs(db, sql`SELECT doc FROM saved_replies`, storedReply);

export const putReply = (reply: SavedReply): Statement =>
  sql`INSERT OR REPLACE INTO saved_replies (id, doc) VALUES (${reply.id}, ${json(reply)})`;

export const dropReply = (id: string): Statement => sql`DELETE FROM saved_replies WHERE id = ${id}`;
