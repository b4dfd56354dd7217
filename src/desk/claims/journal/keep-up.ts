import { listed } from "../../../domain/input/plain-text.ts";
import { Refusal } from "../../../domain/refusal.ts";
import { why } from "../../../locales/refusals.ts";
import { DEEDS, restoreWords as words } from "../../../locales/restore.ts";
import { type Locale, t } from "../../../locales/text.ts";
import type { Head, Loss } from "../../../store/claims/journal.ts";
import { type Line, readTrail } from "../../../store/claims/journal-trail.ts";
import { readSetting } from "../../../store/settings.ts";
import type { Desk } from "../../desk.ts";
import { logFault } from "../../faults.ts";
import { ITSELF, openOrder } from "../../orders/open-order.ts";
import { type Alert, alertOwner } from "../../tickets/raise-ticket.ts";
import { copiesOf } from "./copy.ts";
import { beginRecovery, bookLost } from "./recover.ts";

/** The sweep's part: it copies what requests could not, and sees a recovery through. */

const LINES_A_RUN = 1000;
const ORDERS_COPIED_A_RUN = 15;

/** Each costs two D1 queries. */
const ORDERS_BOOKED_A_RUN = 300;

/** An order that cannot be read must not hold up the others. Any other fault is tried again. */
function passOver(error: unknown): undefined {
  if (error instanceof Error && error.message.includes("D1_")) throw error;
  logFault(error, "journal");
}

/** If it has to stop short, it gives the lines that it got through. */
async function copyClaims(desk: Desk, { epoch, mark }: Head, lines: Line[]): Promise<Line[] | undefined> {
  const steps = lines.flatMap(({ claim_id, seq }) => (claim_id ? { claim_id, seq } : []));
  const lacking = new Set(steps.length ? await desk.journal.lacks(steps) : []);
  const wanted = lines.filter(({ claim_id }) => claim_id && lacking.has(claim_id));
  const orderIds = [...new Set(wanted.flatMap(({ order_id }) => order_id ?? []))].slice(0, ORDERS_COPIED_A_RUN);
  for (const id of orderIds) {
    const { state } = (await openOrder(desk, ITSELF, { order_id: id }, mark).catch(passOver)) ?? {};
    if (!state) continue;
    if (state.rewound) throw new Refusal(why.busy());
    const ids = wanted.flatMap(({ order_id, claim_id }) => (order_id === id && claim_id) || []);
    await desk.journal.record(epoch, copiesOf(state.claims, ids, state.mark));
  }
  const left = wanted.find(({ order_id }) => !orderIds.includes(order_id ?? ""));
  return left && lines.slice(0, lines.indexOf(left));
}

/** False if D1 has been restored. */
async function readOn(desk: Desk, head: Head): Promise<boolean> {
  const trail = await readTrail(desk.db, head, Object.keys(DEEDS), LINES_A_RUN);
  if (!trail?.end) return !!trail;
  const part = await copyClaims(desk, head, trail.lines);
  const { seq, operation } = part?.at(-1) ?? trail.end;
  const deeds = (part ?? trail.lines).flatMap(({ claim_id, order_id: _, ...deed }) => (claim_id ? [] : deed));
  await desk.journal.readUpTo(head.epoch, { seq, operation }, deeds);
  return true;
}

function reportIn(locale: Locale, { claims, deeds }: Loss, missing: string[]): string {
  const done = Object.entries(DEEDS).flatMap(([type, deed]) => {
    const found = deeds.filter((it) => it.type === type);
    const about = [...new Set(found.map((it) => it.about))].join(" ");
    return found.length ? `- ${deed[locale]} × ${found.length} ${about}`.trim() : [];
  });
  const lines = [
    words.restored(claims)[locale],
    words.credit[locale],
    missing.length > 0 && words.missing(missing.length, listed(missing))[locale],
    ...(done.length ? [words.redo[locale], ...done] : []),
    words.finish[locale],
  ];
  return lines.filter(Boolean).join("\n");
}

/** Resuming refunds is its last step, but does not show that a revoked key, say, has been revoked again. */
async function reportOf(desk: Desk, loss: Loss, missing: string[]): Promise<Alert> {
  const endsOnResuming = loss.deeds.length + missing.length === 0 && (await readSetting(desk.db, "paused"));
  return {
    words: t(reportIn("en", loss, missing), reportIn("zh-CN", loss, missing)),
    cause: endsOnResuming ? "paused" : undefined,
  };
}

/** Says how many orders it booked again. */
export async function keepUp(desk: Desk): Promise<number> {
  const head = await desk.journal.head();
  const intact = await readOn(desk, head);
  if (!intact) await beginRecovery(desk, head);
  if (intact && !head.behind) return 0;
  const { booked, missing } = await bookLost(desk, ORDERS_BOOKED_A_RUN);
  const loss = await desk.journal.untold();
  if (loss) {
    await alertOwner(desk, `restore:${loss.epoch}`, await reportOf(desk, loss, missing));
    await desk.journal.told(loss.epoch);
  }
  return booked;
}
