import type { Log } from "../log.ts";
import type { Statement } from "../shop.ts";
import { sum, total } from "../units.ts";
import { type Account, type Case, casesOf, drawnOn, lastHeard, rivalsOf } from "./account.ts";
import { grossOf, isOpen, isSettled, isWaiver, type Terms } from "./facts.ts";
import { linesDiffer, mistakable, outsideHeard, sourcesOf } from "./knowledge.ts";
import { goodsPrice, leftBeside, owedToEarlier, paidBeforeCut, priceOf } from "./price.ts";
import { isStruckOffUnpaid, type Layer, looseCompensation, peel, standingOf, standings } from "./worth.ts";

/** It is the right money, and it goes back in the form that it came in. */

const DUST = 1e-6;

/** How far rounding to whole minor units may move a figure that was divided this often. */
export const slack = (inexact: number): number => (inexact ? inexact - DUST : DUST);

/** Whichever units took the spare cents, they come to exactly what was paid once the last has gone. */
function driftOfOthers(account: Account, it: Case): number | undefined {
  const { statement } = lastHeard(account);
  const others = rivalsOf(account, it.saved.id);
  const isDisturbed =
    statement.outside.some(({ item_id }) => item_id) ||
    statement.shown.length > 0 ||
    linesDiffer(statement, account.placed) ||
    others.some(({ short }) => short) ||
    casesOf(account).some(
      ({ role, saved }) => role !== "goods" && saved.amount > 0 && !(isOpen(saved) && isSettled(saved)),
    );
  return isDisturbed ? undefined : sum(others, ({ drift }) => drift);
}

/** Checks a claim's amount as it is made, and again as it is paid. */
export function checkAmount(
  account: Account,
  it: Case,
  terms: Terms,
  log: Log,
): Pick<Case, "extras" | "drift" | "short"> {
  const heard = lastHeard(account);
  const { saved } = it;
  const price = priceOf(account, it, heard.statement, terms);
  const room = leftBeside(account, saved.id, heard);
  // A claim that is all fees moves no money, however little is left.
  const left = saved.amount === 0 && saved.fees.length > 0 ? { ...room, most: Infinity } : room;
  const amount = grossOf(saved) - (saved.charge?.amount ?? 0);
  const drifted = price.last ? driftOfOthers(account, it) : undefined;
  const [due, spare] = drifted === undefined ? [price.amount, slack(price.inexact)] : [price.amount - drifted, DUST];
  const [least, most] = [Math.min(due - spare, left.least), Math.min(due + spare, left.most)];
  const detail = `${amount} for a price of ${due.toFixed(2)}, with ${left.least} to ${left.most} left`;
  const isLoose = drifted === undefined && price.inexact > 0 && looseCompensation(account, it.units) > 0;
  log.count(isLoose ? "checked: amount, give or take its line's compensation" : "checked: amount");
  if (amount > most) {
    const reason = amount <= left.most && reasonForMore(account, it, amount - most);
    if (!reason) log.violation("too much", detail, saved.order_id);
    else if (isSettled(saved)) log.count(`apart: paid more, ${reason}`);
  } else if (amount < least) {
    const reason = reasonForLess(account, it, { amount, least, left: left.least, extras: price.extras });
    if (!reason) log.violation("too little", detail, saved.order_id);
    else if (isSettled(saved)) log.count(`apart: paid less, ${reason}`);
  }
  const short = due - amount > spare || (amount < due - DUST && amount >= left.least);
  const extras = short ? Math.max(0, price.extras - Math.round(due - amount)) : price.extras;
  return { extras, drift: amount - price.amount, short };
}

/** The shop does not say whose unit it has struck off, and a claim whose own it may be keeps its quote. */
const mayBeStruck = ({ madeOn, units }: Case, { struckOff }: Statement): boolean =>
  !madeOn.parcel && struckOff.some(({ item_id }) => units.some(({ line }) => line === item_id));

function reasonForMore(account: Account, it: Case, excess: number): string | undefined {
  const { statement } = lastHeard(account);
  if (excess <= owedToEarlier(account, it, statement))
    return "making up for an earlier claim on a line whose price has since moved";
  const fall = goodsPrice(account, it, it.madeOn).amount - goodsPrice(account, it, statement).amount;
  return mayBeStruck(it, statement) && it.waived === "by a person" && excess <= fall
    ? "with approval, at the price before a cut, where a unit that was struck off could have been its own"
    : undefined;
}

/** The cases in which the rules give no single figure. */
function reasonForLess(
  account: Account,
  it: Case,
  figures: { amount: number; least: number; left: number; extras: number },
) {
  const heard = lastHeard(account);
  const kept = isStruckOffUnpaid(account, heard.statement) ? figures.extras : 0;
  if (figures.amount >= figures.least - kept)
    return "keeping the shipping and fees for a unit that was struck off unpaid";
  if (it.saved.status !== "awaiting_approval" && it.waived !== "by a person") return undefined;
  if (figures.amount >= figures.least - kept - paidBeforeCut(account, it, heard.statement))
    return "with approval, on a line that was cut after part of it was claimed";
  if (
    mayBeStruck(it, heard.statement) &&
    figures.amount >= figures.least - kept - paidBeforeCut(account, it, it.madeOn)
  )
    return "with approval, as quoted after a cut, where a unit that was struck off could have been its own";
  return figures.amount >= figures.left - mistakable(account)
    ? "with approval, while the shop's refunds could not be matched"
    : undefined;
}

/** The differences that a claim's refund comes out of, latest first. */
function layersFor(account: Account, it: Case): Layer[] {
  const all = standings(account, lastHeard(account).statement, it.saved.id);
  const parts = it.role === "swap" ? it.swaps : [{ units: it.units, difference: -it.saved.amount }];
  const peeled = parts.flatMap(({ units, difference }) =>
    standingOf(all, units).flatMap(({ layers }) =>
      it.role === "goods" ? layers : peel(layers, Math.max(0, -difference) / units.length),
    ),
  );
  const order = [...account.cases.keys()];
  return peel(
    peeled.toSorted((a, b) => order.indexOf(a.payment_id) - order.indexOf(b.payment_id)),
    it.saved.amount,
  );
}

/** What each payment should give back. Nothing, where that rests on figures which the rules leave open. */
function splitFor(account: Account, it: Case): Map<string, number> | undefined {
  const heard = lastHeard(account);
  const { statement } = heard;
  const sources = sourcesOf(account, statement);
  const drawn = rivalsOf(account, it.saved.id).flatMap(({ saved }) => saved.payouts);
  const leftOn = new Map(sources.map(({ id, amount }) => [id, amount - total(drawnOn(id, drawn))]));
  const unsure =
    outsideHeard(heard).length > 0 ||
    mistakable(account) > 0 ||
    sources.some(({ id, amount }) => total(drawnOn(id, drawn)) > amount) ||
    (sources.length > statement.payments.length &&
      (looseCompensation(account, account.units) > 0 ||
        rivalsOf(account, it.saved.id).some(
          ({ short, saved }) => short || saved.fees.length || saved.payouts.some(isWaiver),
        ))) ||
    JSON.stringify(statement.payments) !== JSON.stringify(account.placed.payments) ||
    rivalsOf(account).some(({ swaps }) => swaps.some((a) => swaps.some((b) => a.difference * b.difference < 0)));
  if (unsure) return undefined;
  const split = new Map<string, number>();
  for (const { payment_id, amount } of layersFor(account, it))
    split.set(payment_id, Math.min((split.get(payment_id) ?? 0) + amount, leftOn.get(payment_id) ?? 0));
  const rest = it.saved.amount - sum(split.values(), (part) => part);
  // What was collected for a swap that then ended is a payment like any other.
  const common = sources.filter(({ id }) => !rivalsOf(account).some(({ saved }) => saved.id === id));
  const own = sum(common, ({ id }) => leftOn.get(id) ?? 0);
  if (rest > own + DUST) return undefined;
  for (const { id } of common) split.set(id, own && (rest * (leftOn.get(id) ?? 0)) / own);
  return split;
}

/** The shop has reported one of two differences that were collected alike, and does not say which. */
function twinPayments(account: Account): string[] {
  const collected = casesOf(account).flatMap(({ saved: { id, charge } }) =>
    charge?.collected ? { ...charge, id } : [],
  );
  return lastHeard(account).statement.payments.flatMap(({ id, amount, rail, collects }) => {
    const alike = collected.filter((it) => collects && it.amount === amount && it.rail === rail);
    return alike.length > 1 ? [id, ...alike.map((it) => it.id)] : [];
  });
}

/** Checks a claim's payouts as they are made. */
export function checkForm(account: Account, it: Case, log: Log): void {
  const { payouts, order_id, amount } = it.saved;
  const sources = sourcesOf(account, lastHeard(account).statement);
  const wrong = (detail: string) => log.violation("wrong form", detail, order_id);
  if (total(payouts) !== amount) wrong(`a claim for ${amount} has payouts of ${total(payouts)}`);
  const twins = twinPayments(account);
  const wrongFor = (id: string, detail: string) =>
    twins.includes(id) ? log.count("apart: went back to the other of two differences that were alike") : wrong(detail);
  for (const payout of payouts) {
    const rail = it.asks.method ?? sources.find(({ id }) => id === payout.payment_id)?.rail;
    if (payout.rail !== rail) wrongFor(payout.payment_id, `${payout.amount} goes by ${payout.rail}, not ${rail}`);
  }
  const split = splitFor(account, it);
  log.count(split ? "checked: split between payments" : "checked: split between payments, by its bounds alone");
  for (const { id, rail } of split ? sources : []) {
    const [got, due] = [total(drawnOn(id, payouts)), split?.get(id) ?? 0];
    if (Math.abs(got - due) > slack(1 + it.units.length))
      wrongFor(id, `${got} goes back to ${rail}, not ${due.toFixed(2)}`);
  }
}
