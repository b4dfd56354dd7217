import { loadCrossings } from "../store/claims/crossings.ts";
import { tidy } from "../store/housekeeping.ts";
import { indexProducts } from "../store/orders/products.ts";
import { busyRoutes } from "../store/outbox/jobs.ts";
import { splitLargeDocuments } from "../store/parts.ts";
import { dueTicketIds } from "../store/tickets/tickets.ts";
import { keepUp } from "./claims/journal/keep-up.ts";
import { REMINDERS_A_RUN, remindAll, reportCrossing } from "./claims/reminders.ts";
import { type Desk, isConnected } from "./desk.ts";
import { logFault } from "./faults.ts";
import { catchUp } from "./figures/catch-up.ts";
import { passOverOrders } from "./orders/catalogue-pass.ts";
import { syncShop } from "./orders/shop-sync.ts";
import { connectedShops } from "./orders/take-readings.ts";
import { runDue } from "./outbox/run.ts";
import { checkPhotos } from "./photos/upkeep.ts";
import { republish } from "./policy/edit-policy.ts";
import { attendToTicket } from "./tickets/attend.ts";
import { alertStaffByEmail } from "./tickets/email-staff.ts";

/** What the cron does each minute. Runs may overlap or be skipped, so every part is safe to repeat. */

/** These keep one run inside the 1,000 D1 queries that an invocation may make. */
const JOBS_AT_ONCE = 5;
const JOBS_A_RUN = 150;
/** A carrier's job makes about twice as many as another, since a label's leads on to its purchase. */
const CARRIER_JOB_WEIGHT = 2;
/** A connected shop's takes its turn, reads its claim afresh, and leads on to events that save the order. */
const SHOP_JOB_WEIGHT = 8;
const RECORD_JOB_WEIGHT = 2;
const CROSSINGS_A_RUN = 5;
const SPLITS_A_RUN = 20;
const PRODUCT_PAGES_A_RUN = 10;
/** A run that books more orders than this after a restore does nothing else. */
const BOOKINGS_BESIDE = 10;

function weightOf(desk: Desk, route: string): number {
  if (isConnected(desk, route)) return SHOP_JOB_WEIGHT;
  if (route.endsWith(":records")) return RECORD_JOB_WEIGHT;
  return route !== "sandbox" && desk.connectors.carriers[route] ? CARRIER_JOB_WEIGHT : 1;
}

/** Each route drains by itself, so that a provider which is down holds up no other. */
async function drain(desk: Desk): Promise<void> {
  const routes = await busyRoutes(desk.db);
  await forEach(routes, "outbox", async (route) => {
    for (let left = JOBS_A_RUN / routes.length / weightOf(desk, route); left > 0; left -= JOBS_AT_ONCE) {
      if ((await runDue(desk, { route, limit: JOBS_AT_ONCE })) < JOBS_AT_ONCE) return;
    }
  });
}

async function indexCatalogue(desk: Desk): Promise<void> {
  for (let page = 0; page < PRODUCT_PAGES_A_RUN; page++) if (!(await indexProducts(desk.db))) return;
}

async function keepHouse(desk: Desk, now: number): Promise<void> {
  const { photos, counting } = await tidy(desk.db, now, desk.book.policy.time_zone);
  await forEach([() => checkPhotos(desk, photos), () => catchUp(desk, counting)], "part", (part) => part());
}

/** One failure stops nothing else. */
async function forEach<T>(things: readonly T[], during: string, work: (thing: T) => Promise<unknown>): Promise<void> {
  await Promise.all(things.map((thing) => work(thing).catch((error) => logFault(error, `sweep ${during}`))));
}

export async function sweep(desk: Desk): Promise<void> {
  const booked = await keepUp(desk).catch((error) => {
    logFault(error, "sweep journal");
    return 0;
  });
  if (booked > BOOKINGS_BESIDE) return;
  const now = desk.now();
  const parts = [
    () => drain(desk),
    () => remindAll(desk),
    async () => forEach(await dueTicketIds(desk.db, now, REMINDERS_A_RUN), "ticket", (id) => attendToTicket(desk, id)),
    () => forEach(connectedShops(desk), "shop", syncShop),
    async () => forEach(await loadCrossings(desk.db, CROSSINGS_A_RUN), "crossing", (it) => reportCrossing(desk, it)),
    () => alertStaffByEmail(desk),
    () => republish(desk, "policy"),
    () => republish(desk, "knowledge"),
    () => splitLargeDocuments(desk.db, SPLITS_A_RUN),
    () => indexCatalogue(desk),
    () => passOverOrders(desk),
    () => keepHouse(desk, now),
  ];
  await forEach(parts, "part", (part) => part());
}
