import { addDays, dayOf } from "../domain/calendar.ts";
import { countingIn, selectCounting } from "./figures/counting.ts";
import { type DuePhoto, takeDuePhotos } from "./photos/keys.ts";
import { saveSetting } from "./settings.ts";
import { batch, sql } from "./sql.ts";

/** Deletes what has expired, and notes that the sweep ran. Gives the photos that are due a look, and what the figures lack. */
export async function tidy(db: D1Database, now: number, zone: string) {
  const yesterday = addDays(dayOf(now, zone), -1);
  const [photos = [], counted] = await batch<DuePhoto & { doc: string }>(db, [
    takeDuePhotos(now),
    selectCounting(zone),
    sql`DELETE FROM chat_people WHERE expires_at <= ${now}`,
    sql`DELETE FROM codes WHERE expires_at <= ${now}`,
    sql`DELETE FROM rates WHERE expires_at <= ${now}`,
    sql`DELETE FROM credentials WHERE expires_at <= ${now}`,
    sql`DELETE FROM budgets WHERE day < ${yesterday}`,
    saveSetting("swept_at", now),
  ]);
  return { photos, counting: countingIn(counted) };
}
