import type { Log } from "../log.ts";
import { sum } from "../units.ts";
import { type Account, type Case, casesOf, lastHeard } from "./account.ts";
import { verdictOn } from "./eligibility.ts";
import type { Intent, SavedClaim } from "./facts.ts";
import { describeTerms } from "./history.ts";
import { isInDoubt, mistakable } from "./knowledge.ts";
import { leftBeside } from "./price.ts";
import { type Reading, readRequest } from "./request.ts";
import { rulingOn, type Scene } from "./terms.ts";
import { looseCompensation, standingOf, standings } from "./worth.ts";

/** The model's own record of each claim, kept from what was asked for and what people have done since. */

type Asking = NonNullable<Intent["asking"]>;
export type Moment = Scene & { log: Log };

/** The same words make no second claim, unless the first was withdrawn or replaced, or there are more units to take. */
function isRepeat(account: Account, it: Case): boolean {
  const cases = casesOf(account);
  const at = cases.findLastIndex(({ words, saved }) => words === it.words && saved.status !== "withdrawn");
  const first = cases[at];
  if (!first) return false;
  if (it.asks.kind === "cancellation" && !it.asks.items) return first.saved.status === "rejected";
  const replaces = (later: Case) =>
    it.asks.address ? later.asks.address : it.role === "swap" && later.role === "swap";
  return !cases.slice(at + 1).some(replaces);
}

export function newCase(moment: Moment, saved: SavedClaim, { asks, byStaff }: Asking): Case {
  const { account, now, log } = moment;
  const heard = lastHeard(account);
  const { statement } = heard;
  const reading = readRequest(account, statement, asks);
  if (!reading) log.violation("unit claimed twice", JSON.stringify(asks.items), saved.order_id);
  // With no items, the whole of what is left means every unit, and less is compensation. Its amount is checked as either.
  const takesUnits = reading && (asks.items || saved.lines.length > 0);
  const read: Reading = takesUnits ? reading : { role: "other", units: [], swaps: [] };
  // Whether an amount is all that a unit is worth can rest on which unit had its line's earlier compensation.
  if (asks.amount && saved.lines.length === 0 && looseCompensation(account, read.units) > 0) read.role = "discount";
  const ruling = rulingOn(moment, { ...read, asks, byStaff, saved });
  if (account.cases.size === 0) log.note(saved.order_id, describeTerms(moment.visit.book, statement));
  if (ruling.rates.unsure) log.count("apart: a rule's threshold was too close to call, so its rules went unchecked");
  if (ruling.units.some(({ floored }) => floored)) log.count("checked: the law sets a rule aside");
  const it: Case = {
    ...read,
    names: new Map(ruling.units.map(({ standing }) => [standing.unit, standing.name])),
    rates: ruling.rates,
    returns: ruling.returns,
    saved,
    words: JSON.stringify(asks),
    asks,
    byStaff,
    shipped: !!statement.parcel,
    needs: { shop: false, goods: false },
    madeAt: now,
    madeOn: statement,
    decidedOn: heard,
    overstated: 0,
    pricedOn: statement,
    received: [],
    deductions: [],
    deducted: 0,
    extras: 0,
    drift: 0,
  };
  const { refused, ...needs } = verdictOn(moment, it, ruling);
  const isLeftToAPerson = saved.status === "awaiting_approval" && refused !== "payment_disputed" && isInDoubt(account);
  if (refused && !isLeftToAPerson) log.violation("should have been refused", refused, saved.order_id);
  if (needs.person) log.count(`needs a person: ${needs.person}`);
  if (moment.visit.intent.asking && isRepeat(account, it))
    log.violation("retry made a second claim", `a ${saved.kind}`, saved.order_id);
  return { ...it, needs: { person: refused, ...needs } };
}

/** The desk may refuse only what the rules refuse. */
export function checkRefusal(moment: Moment, { asks, byStaff }: Asking, code: string): void {
  const { account, log } = moment;
  const heard = lastHeard(account);
  const reading = readRequest(account, heard.statement, asks);
  const followsLostClaim = asks.after_claim_id && !account.cases.has(asks.after_claim_id);
  if (!reading || (followsLostClaim && code === "invalid_input")) return;
  const asked = { ...reading, asks, byStaff };
  const ruling = rulingOn(moment, asked);
  const { refused } = verdictOn(moment, asked, ruling);
  const plainReturn = asks.kind === "refund" && !asks.amount && !asks.method && reading.role === "goods";
  const isLeft = leftBeside(account, undefined, heard).least > mistakable(account);
  const judged =
    ["payment_disputed", "window_closed", "not_returnable", "not_offered"].includes(code) || (plainReturn && isLeft);
  if (!judged || ruling.rates.unsure) return;
  log.count("checked: refusal");
  if (!refused) log.violation("refused wrongly", `${code}, for ${JSON.stringify(asks)}`, account.order.id);
}

/** A swap keeps the difference that was quoted, but never refunds more than its units have come to be worth. */
export function repriced(account: Account, it: Case): Case {
  const { statement } = lastHeard(account);
  if (statement.shown.includes(it.saved.id)) return it;
  const all = it.swaps.length ? standings(account, statement, it.saved.id) : [];
  const swaps = it.swaps.map((swap) => ({
    ...swap,
    difference: Math.max(swap.difference, -sum(standingOf(all, swap.units), ({ worth }) => worth)),
  }));
  return { ...it, swaps, pricedOn: statement };
}
