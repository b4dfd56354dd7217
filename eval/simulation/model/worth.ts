import { listValue, type Statement } from "../shop.ts";
import { minorOf, sum } from "../units.ts";
import { type Account, type Case, casesOf, rivalsOf, type Unit } from "./account.ts";
import { isOpen } from "./facts.ts";

/** What each unit is worth: its part of the total, and whatever has since been paid for it or given back. */

/** A part of a unit's worth that was paid as a price difference, by the claim that collected it. */
export type Layer = { payment_id: string; amount: number };

export type Standing = {
  unit: Unit;
  /** The `item_id` by which it is asked for. */
  name: string;
  /** How many units that line had at first. */
  among: number;
  sku: string;
  listPrice: number;
  /** Exact, so it may hold a fraction of a minor unit. `inexact` counts the divisions that left one. */
  worth: number;
  inexact: number;
  /** Oldest first. */
  layers: Layer[];
  discounted: boolean;
  holder?: Case;
  /** The exchange that last replaced it. */
  sentBy?: Case;
};

const lineOf = ({ lines }: Pick<Statement, "lines">, unit: Unit) => lines.find(({ id }) => id === unit.line);

function add(standing: Standing, amount: number): void {
  standing.worth = Math.max(0, standing.worth + amount);
  if (!Number.isInteger(amount)) standing.inexact++;
}

/** Takes an amount off the top, and gives the layers that it came from. */
export function peel(layers: Layer[], amount: number): Layer[] {
  const peeled: Layer[] = [];
  for (let left = amount, top = layers.pop(); top; top = layers.pop()) {
    const part = Math.min(left, top.amount);
    peeled.push({ ...top, amount: part });
    left -= part;
    if (left > 0) continue;
    if (top.amount > part) layers.push({ ...top, amount: top.amount - part });
    break;
  }
  return peeled;
}

/** The shop has changed the unit's line since this swap was asked for, and the line is now the new variant. */
function shows(statement: Statement, { saved, swaps, madeOn }: Case, unit: Unit): boolean {
  const [then, now] = [lineOf(madeOn, unit), lineOf(statement, unit)];
  const swap = swaps.find(({ units, sku }) => units.includes(unit) && sku === now?.sku);
  const isPart = swap?.was.name !== unit.line || swap.units.length < (then?.quantity ?? 0);
  const isMereCut = swap?.was.sku === swap?.sku || (isPart && now?.price !== swap?.price);
  const isMereStrike = isPart && swap?.was.sku !== swap?.sku;
  const isChanged = (now?.quantity !== then?.quantity && !isMereStrike) || (now?.price !== then?.price && !isMereCut);
  return statement.shown.includes(saved.id) || (!!swap && isChanged);
}

function applySwap(standing: Standing, it: Case, isShown: boolean): void {
  const { saved, swaps } = it;
  const swap = swaps.find(({ units }) => units.includes(standing.unit));
  if (!swap) return;
  if (saved.replacement) standing.sentBy = it;
  // A refund that was rejected, or ended when part of it was paid, lowers the unit by no more than was paid.
  const owed = -sum(swaps, ({ difference }) => difference);
  const cheaper = sum(swaps, ({ difference }) => Math.max(0, -difference));
  const unpaid = swap.difference < 0 ? Math.max(0, owed - saved.amount) / cheaper : 0;
  const difference = isOpen(saved) ? (swap.difference * (1 - unpaid)) / swap.units.length : 0;
  if (difference < 0) peel(standing.layers, -difference);
  else if (saved.charge) {
    const dearer = sum(swaps, (other) => Math.max(0, other.difference));
    standing.layers.push({ payment_id: saved.id, amount: (difference * saved.charge.amount) / dearer });
  }
  // The shop's line has the new price, though the shopper may not have had the difference back. Either figure will do.
  const open = Math.abs(swap.difference / swap.units.length - difference);
  if (isShown && open) standing.inexact += open + 1;
  if (isShown) return;
  if (swap.units.length < standing.among) Object.assign(standing, { name: swap.name, among: swap.units.length });
  add(standing, difference);
  Object.assign(standing, { sku: swap.sku, listPrice: swap.sku === swap.was.sku ? standing.listPrice : swap.price });
}

function applyDiscount(standing: Standing, { saved, units }: Case): void {
  peel(standing.layers, saved.amount / units.length);
  add(standing, -saved.amount / units.length);
  standing.discounted = true;
}

/** Every unit as it stands on this statement, leaving out one claim and whatever happened to its units later. */
export function standings(account: Account, statement: Statement, without?: string): Standing[] {
  const listed = listValue(statement);
  const cases = casesOf(account);
  return account.units.map((unit) => {
    const { sku = "", price = 0, quantity: among = 0 } = lineOf(statement, unit) ?? lineOf(account.placed, unit) ?? {};
    const blank = { worth: 0, inexact: 0, layers: [], discounted: false };
    const standing: Standing = { unit, name: unit.line, among, sku, listPrice: price, ...blank };
    add(standing, (price * (listed - statement.voucher)) / listed);
    const own = cases.filter(({ units }) => units.includes(unit));
    // A swap back to the line's own variant looks shown after a mere cut, and its refund still rests on the swaps before.
    const shownUpTo = own.findLastIndex((it) =>
      it.saved.id === without ? statement.shown.includes(without) : it.saved.applied && shows(statement, it, unit),
    );
    for (const [index, it] of own.entries()) {
      if (it.saved.id === without) {
        if (it.role !== "goods") break;
      } else if (it.role === "swap" && it.saved.applied) applySwap(standing, it, index <= shownUpTo);
      else if (it.role === "discount") {
        if (isOpen(it.saved)) applyDiscount(standing, it);
      } else if (isOpen(it.saved)) standing.holder = it;
    }
    return standing;
  });
}

export const standingOf = (all: Standing[], units: Unit[]): Standing[] =>
  all.filter(({ unit }) => units.includes(unit));

/**
 * Compensation on the lines of these units that the rules tie to no one unit. After a swap or a strike, or where it was given
 * twice or has been taken back, they fix only what the line comes to in all.
 */
export function looseCompensation(account: Account, units: Unit[]): number {
  return sum(new Set(units.map(({ line }) => line)), (id) => {
    const onLine = casesOf(account).filter((it) => it.role !== "goods" && it.units.some(({ line }) => line === id));
    const isLoose =
      (onLine.length > 1 || onLine.some(({ saved }) => !isOpen(saved)) || isStruckOffUnpaid(account, account.order)) &&
      account.units.filter(({ line }) => line === id).length > 1;
    return isLoose ? sum(onLine, ({ role, asks }) => (role === "discount" ? minorOf(asks.amount ?? "0") + 1 : 0)) : 0;
  });
}

/** The shop has struck a unit off, and the claim that cancelled it has then ended unpaid. */
export const isStruckOffUnpaid = (account: Account, { struckOff }: Pick<Statement, "struckOff">): boolean =>
  struckOff.some(({ by }) => !rivalsOf(account).some(({ saved }) => saved.id === by));

/** The shop does not say whose unit it has struck off, so one that no claim holds passes for that of any which could. */
function unclaimedStrikes(all: Standing[], statement: Statement, beside?: string): Statement["struckOff"] {
  const { struckOff } = statement;
  const couldBe = all.filter(
    ({ holder, unit }) =>
      holder &&
      !struckOff.some(({ by }) => by === holder.saved.id) &&
      lineOf(holder.madeOn, unit)?.quantity !== lineOf(statement, unit)?.quantity,
  );
  return struckOff.filter(({ by, item_id }) => {
    if (by === beside || all.some(({ holder }) => holder?.saved.id === by)) return false;
    const other = couldBe.findIndex(({ unit }) => unit.line === item_id);
    return other < 0 || !couldBe.splice(other, 1);
  });
}

/** The units that no claim holds, compensated ones first, less those that the shop has refunded or struck off. */
export function freeUnits(all: Standing[], statement: Statement, beside?: string): Standing[] {
  const free = all.filter(({ holder }) => !holder).toSorted((a, b) => Number(b.discounted) - Number(a.discounted));
  const refunded = statement.reports === "running total" ? [] : statement.outside;
  const struckOff = unclaimedStrikes(all, statement, beside);
  for (const { item_id } of [...refunded, ...struckOff]) {
    const named = free.filter(({ name }) => name === item_id);
    const gone = named.find(({ sku, unit }) => sku === lineOf(statement, unit)?.sku) ?? named[0];
    if (gone) free.splice(free.indexOf(gone), 1);
  }
  return free;
}
