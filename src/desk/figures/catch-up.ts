import { salesOf } from "../../domain/figures/sales.ts";
import { figuresOf } from "../../domain/figures/tallies.ts";
import {
  addSales,
  beginCounting,
  type Counting,
  loadUncounted,
  markCounted,
  moveSalesOn,
  readCounting,
  unlessOrdersChanged,
} from "../../store/figures/counting.ts";
import { addFigures, removeFigures } from "../../store/figures/tallies.ts";
import { ordersAfter, type StoredOrder } from "../../store/orders/orders.ts";
import { batch, isConflict, type Listed, type Statement } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";

/** Counts what is stored and not yet in the figures: after an upgrade, or a change of the shop's time zone. */

const CLAIMED_ORDERS_A_STEP = 200;
const ORDERS_A_STEP = 500;
const STEPS_A_RUN = 6;

/** Enough for a small shop, which then never sees a figure that is short. */
const STEPS_A_PAGE = 3;

async function countClaims(desk: Desk, seen: Counting, zone: string): Promise<Statement[]> {
  const found = await loadUncounted(desk.db, CLAIMED_ORDERS_A_STEP);
  const idsOf = (isRead: boolean) => found.flatMap(({ order, order_id }) => (!!order === isRead ? order_id : []));
  const figures = found.flatMap((entry) => (entry.order ? entry.claims.map((it) => figuresOf(it, entry, zone)) : []));
  return [
    unlessOrdersChanged(seen, zone, [...idsOf(true), ...idsOf(false)]),
    ...removeFigures(figures.map(({ claim_id }) => claim_id)),
    ...addFigures(figures),
    ...markCounted(idsOf(true), idsOf(false)),
  ];
}

async function countSales(desk: Desk, seen: Counting, zone: string): Promise<Statement[]> {
  const page: Listed<StoredOrder> = await ordersAfter(desk.db, seen.sales_until ?? "", ORDERS_A_STEP);
  const isLast = page.length < ORDERS_A_STEP && !page.more;
  return [
    ...moveSalesOn(seen, zone, isLast ? undefined : page.at(-1)?.id),
    ...addSales(page.flatMap(({ order }) => (order ? salesOf(order, zone) : []))),
  ];
}

/** Claims come first, since the accountant's file waits for them. */
function nextStep(desk: Desk, seen: Counting, zone: string) {
  if (seen.is_stale) return beginCounting(zone);
  if (seen.lacks_claims) return countClaims(desk, seen, zone);
  return seen.sales_until === undefined ? undefined : countSales(desk, seen, zone);
}

export async function catchUp(desk: Desk, seen: Counting, steps = STEPS_A_RUN): Promise<Counting> {
  const zone = desk.book.policy.time_zone;
  const statements = steps > 0 && (await nextStep(desk, seen, zone));
  if (!statements) return seen;
  await batch(desk.db, statements).catch((error) => (isConflict(error) ? [] : Promise.reject(error)));
  return catchUp(desk, await readCounting(desk.db, zone), steps - 1);
}

const lacksClaims = ({ is_stale, lacks_claims }: Counting) => !!(is_stale || lacks_claims);

/** What the figures still lack. */
export type Gaps = { claims: boolean; sales: boolean; unreadable: string[] };

export async function gapsInFigures(desk: Desk): Promise<Gaps> {
  const seen = await readCounting(desk.db, desk.book.policy.time_zone);
  // Sales can take the sweep hours, and are not worth slowing every page for.
  const now = lacksClaims(seen) ? await catchUp(desk, seen, STEPS_A_PAGE) : seen;
  const claims = lacksClaims(now);
  return { claims, sales: claims || now.sales_until !== undefined, unreadable: now.unreadable };
}
