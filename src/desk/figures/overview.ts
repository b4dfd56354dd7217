import { addDays, addMonths, dayOf, daysOfMonth } from "../../domain/calendar.ts";
import { MONTHS_RATED } from "../../domain/figures/sales.ts";
import { addUp, type Counters } from "../../domain/figures/tallies.ts";
import { spentOn } from "../../store/claims/budgets.ts";
import { type DayTally, readDays, readReturns } from "../../store/figures/tallies.ts";
import type { Desk } from "../desk.ts";
import { gapsInFigures } from "./catch-up.ts";

const RECENT_DAYS = 30;
const MOST_PRODUCTS = 10;

export type InCurrency = { currency: string; total: Counters; days: DayTally[] };

/** Amounts are never added across currencies. The shop's own comes first, and is there even if nothing was paid in it. */
export function byCurrency(days: DayTally[], own: string): [InCurrency, ...InCurrency[]] {
  const groups = Map.groupBy(days, ({ currency }) => currency);
  const figuresIn = (currency: string) => {
    const days = groups.get(currency) ?? [];
    return { currency, days, total: addUp(days.map(({ counters }) => counters)) };
  };
  const others = [...groups.keys()].filter((currency) => currency !== own).toSorted();
  return [figuresIn(own), ...others.map(figuresIn).filter(({ total }) => total.rows || total.kept_by_exchange)];
}

/** What is promised takes room under the limits just as what is paid does, but it is not yet money out. */
async function readLimits(desk: Desk, today: string) {
  const { currency } = desk.book.policy;
  const [spent, tallies] = await Promise.all([spentOn(desk.db, today, currency), readDays(desk.db, today, today)]);
  const paid = Math.min(spent.shop, tallies.find((it) => it.currency === currency)?.counters.paid_under_limits ?? 0);
  return { paid, promised: spent.shop - paid, topShopper: spent.shopper };
}

/** The figures of a month, or else of the last 30 days. Return rates are of the three months that end with it. */
export async function readOverview(desk: Desk, month: string | undefined) {
  const { time_zone, currency } = desk.book.policy;
  const today = dayOf(desk.now(), time_zone);
  const recent = () => Array.from({ length: RECENT_DAYS }, (_, index) => addDays(today, index + 1 - RECENT_DAYS));
  const days = month ? daysOfMonth(month) : recent();
  const [from = today, to = today] = [days[0], days.at(-1)];
  const rated = { from: addMonths(to.slice(0, 7), 1 - MONTHS_RATED), to: to.slice(0, 7) };
  const gaps = await gapsInFigures(desk);
  const [tallies, { sold, months, products }, limits] = await Promise.all([
    readDays(desk.db, from, to),
    readReturns(desk.db, rated.from, rated.to, MOST_PRODUCTS),
    readLimits(desk, today),
  ]);
  return {
    ...{ today, from, to, days, gaps, limits },
    currencies: byCurrency(tallies, currency),
    /** Only its counts and times mean anything. */
    claims: addUp(tallies.map(({ counters }) => counters)),
    returns: { ...rated, sold, products, counters: addUp(months.map(({ counters }) => counters)) },
  };
}

export type Overview = Awaited<ReturnType<typeof readOverview>>;
