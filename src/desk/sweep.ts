import { dueClaimIds } from "../store/claims/claims.ts";
import { loadCrossings } from "../store/claims/crossings.ts";
import { tidy } from "../store/housekeeping.ts";
import { indexProducts } from "../store/orders/products.ts";
import { splitLargeDocuments } from "../store/parts.ts";
import { dueTicketIds } from "../store/tickets/tickets.ts";
import { keepUp } from "./claims/journal/keep-up.ts";
import { attendToClaim, reportCrossing } from "./claims/reminders.ts";
import type { Desk } from "./desk.ts";
import { logFault } from "./faults.ts";
import { catchUp } from "./figures/catch-up.ts";
import { passOverOrders } from "./orders/catalogue-pass.ts";
import { syncShop } from "./orders/shop-sync.ts";
import { connectedShops } from "./orders/take-readings.ts";
import { pickUpLost } from "./outbox/rounds.ts";
import { checkPhotos } from "./photos/upkeep.ts";
import { republish } from "./policy/edit-policy.ts";
import { attendToTicket } from "./tickets/attend.ts";
import { alertStaffByEmail } from "./tickets/email-staff.ts";
import { watchSize } from "./watch-size.ts";

/** What the cron does each minute. Runs may overlap or be skipped, so every part is safe to repeat. */

/** Of the 1,000 that an invocation may make. Past this, a list gets only its first thing done, so that none starves. */
const QUERIES_A_RUN = 550;
const REMINDERS_A_RUN = 20;
const CROSSINGS_A_RUN = 5;
const SPLITS_A_RUN = 20;
const PRODUCT_PAGES_A_RUN = 10;
/** A run that books more orders than this after a restore does nothing else. */
const BOOKINGS_BESIDE = 10;

async function keepHouse(desk: Desk, now: number): Promise<void> {
  const { photos, counting } = await tidy(desk.db, now, desk.book.policy.time_zone);
  await inOrder([() => checkPhotos(desk, photos), () => catchUp(desk, counting)]);
}

async function indexCatalogue(desk: Desk): Promise<void> {
  for (let page = 0; page < PRODUCT_PAGES_A_RUN; page++) if (!(await indexProducts(desk.db))) return;
}

/** One at a time, since an invocation has six connections. One failure stops nothing else. */
async function inOrder(parts: (() => Promise<unknown>)[]): Promise<void> {
  for (const part of parts) await part().catch((error) => logFault(error, "sweep part"));
}

async function forEach<T>(desk: Desk, things: readonly T[], during: string, work: (thing: T) => Promise<unknown>) {
  for (const thing of things) {
    await work(thing).catch((error) => logFault(error, `sweep ${during}`));
    if (desk.queries() >= QUERIES_A_RUN) return;
  }
}

export async function sweep(given: Desk): Promise<void> {
  const desk = { ...given, unhurried: true };
  const booked = await keepUp(desk).catch((error) => {
    logFault(error, "sweep journal");
    return 0;
  });
  if (booked > BOOKINGS_BESIDE) return;
  await pickUpLost(desk).catch((error) => logFault(error, "sweep outbox"));
  const now = desk.now();
  const parts = [
    () => keepHouse(desk, now),
    () => republish(desk, "policy"),
    () => republish(desk, "knowledge"),
    async () =>
      forEach(desk, await dueTicketIds(desk.db, now, REMINDERS_A_RUN), "ticket", (id) => attendToTicket(desk, id)),
    async () =>
      forEach(desk, await dueClaimIds(desk.db, now, REMINDERS_A_RUN), "claim", (id) => attendToClaim(desk, id)),
    async () =>
      forEach(desk, await loadCrossings(desk.db, CROSSINGS_A_RUN), "crossing", (it) => reportCrossing(desk, it)),
    () => alertStaffByEmail(desk),
    () => watchSize(desk),
    () => splitLargeDocuments(desk.db, SPLITS_A_RUN),
    () => indexCatalogue(desk),
    () => passOverOrders(desk),
  ];
  // A shop can be slow to answer, so it is read beside the rest.
  await Promise.all([forEach(desk, connectedShops(desk), "shop", syncShop), inOrder(parts)]);
}
