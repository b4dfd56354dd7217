import { DAY, HOUR, MINUTE } from "../../domain/calendar.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { countHit, forgiveHit } from "../../store/access/rate-limits.ts";
import { batch } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";
import { sign } from "../secrets.ts";

/** How many, in how long. They are counted in D1, so they are exact and hold everywhere at once. */
const RATES = {
  codesPerAddress: [30, 10 * MINUTE],
  codesPerKey: [600, 10 * MINUTE],
  codesPerContact: [5, HOUR],
  codesPerContactDaily: [15, DAY],
  adminKeyTries: [10, 10 * MINUTE],
  uploadsPerClaim: [30, HOUR],
  photosPerShopper: [50, DAY],
  messagesPerContact: [30, DAY],
  ticketsPerVisitor: [5, DAY],
  ticketsPerKey: [30, 10 * MINUTE],
  ticketsPerShopper: [30, DAY],
  ticketsPerNetwork: [20, HOUR],
  withdrawalsPerNetwork: [20, HOUR],
  acknowledgementsPerOrder: [3, DAY],
  acknowledgementsPerMailbox: [3, 7 * DAY],
  acknowledgementsUnmatched: [100, DAY],
  testMessages: [10, HOUR],
  chatsPerNetwork: [20, HOUR],
} as const;

export type Hit = [rate: keyof typeof RATES, who: string];

const keyOf = (desk: Desk, hit: Hit) => sign(desk.secret, "rate", ...hit);

/** Counts in turn, so that a caller who is over the first limit cannot use up somebody else's. */
export async function limitRate(desk: Desk, ...hits: Hit[]): Promise<void> {
  for (const hit of hits) {
    const [most, period] = RATES[hit[0]];
    const { count, expires_at } = await countHit(desk.db, keyOf(desk, hit), desk.now(), period);
    if (count > most) throw new Refusal(why.rateLimited(Math.ceil((expires_at - desk.now()) / MINUTE)));
  }
}

/** Takes back hits that turned out to be honest. */
export async function forgive(desk: Desk, ...hits: Hit[]): Promise<void> {
  await batch(desk.db, [forgiveHit(hits.map((hit) => keyOf(desk, hit)))]);
}
