import { addMonths, DAY, dayOf, HOUR, monthOf } from "../calendar.ts";
import { type Claim, type ClaimLine, isHolding, isPaidOut, isReturn, returnsGoods } from "../claims/claim.ts";
import type { Reason } from "../claims/reasons.ts";
import { sum } from "../money/arithmetic.ts";
import { originOf, splitId } from "../orders/ledger/swaps.ts";
import { type Papers, type RefundRow, refundRowsOf } from "./refund-rows.ts";
import { ALL_PRODUCTS, MONTHS_RATED, productKey } from "./sales.ts";

/** What one claim adds to the overview. It follows from the claim as it stands, whatever led there. */

/** How long a claim may take to fall in each band. */
export const BANDS = {
  hour: HOUR,
  day: DAY,
  three_days: 3 * DAY,
  week: 7 * DAY,
  fortnight: 14 * DAY,
  longer: Infinity,
};
export type Band = keyof typeof BANDS;

const ROW_SUMS = ["refunded", "fees", "bonus", "postage", "kept_as_credit"] as const;

export type Counter =
  | (typeof ROW_SUMS)[number]
  | ("rows" | "tax" | "rows_without_tax" | "refunded_unaided" | "refunds" | "refunds_unaided")
  | ("kept_by_exchange" | "paid_under_limits" | "resolved" | "seconds_to_resolve" | "returned")
  | `${"refunded" | "refunds" | "returned"}_${Reason}`
  | `resolved_in_${Band}`;
export type Counters = Partial<Record<Counter, number>>;

type Tally = { kind: "day" | "month" | "product"; period: string; subject: string; doc: Counters };

export type Figures = { claim_id: string; tallies: Tally[]; rows: RefundRow[] };

export function addUp(all: Counters[]): Counters {
  const total: Record<string, number> = {};
  for (const [name, count] of all.flatMap(Object.entries)) if (count) total[name] = (total[name] ?? 0) + count;
  return total;
}

/** What is counted on the day of a moment. */
type Dated = [at: number, Counters];

/** A claim is one refund, on the day of its first payout. */
function moneyIn(rows: RefundRow[]): Dated[] {
  const first = rows.find(({ refunded }) => refunded > 0);
  return rows.map((row) => {
    const { reason, refunded, is_unaided, tax } = row;
    const refunds = Number(row === first);
    const counters = {
      ...Object.fromEntries(ROW_SUMS.map((name) => [name, row[name]])),
      ...{ rows: 1, tax, rows_without_tax: Number(tax === undefined), refunds },
      ...{ [`refunded_${reason}`]: refunded, [`refunds_${reason}`]: refunds },
      ...(is_unaided && { refunded_unaided: refunded, refunds_unaided: refunds }),
    };
    return [row.paid_at, counters];
  });
}

/** What has been paid of the claim's part of the daily limits, on the day whose limits it was. */
function limitsIn({ limited_at, approved, created_at }: Claim, rows: RefundRow[]): Dated[] {
  const at = limited_at ?? (approved ? undefined : created_at);
  const paid_under_limits = sum(rows, (row) => (row.kind === "waived_fees" ? 0 : row.refunded + row.bonus));
  return at === undefined || !paid_under_limits ? [] : [[at, { paid_under_limits }]];
}

/** A claim that was withdrawn was not resolved, and one that could not be sent goes on as a refund. */
function resolutionIn({ status, status_since, created_at }: Claim): Dated[] {
  if (status !== "succeeded" && status !== "rejected") return [];
  const took = Math.max(0, status_since - created_at);
  const band = Object.entries(BANDS).find(([, most]) => took <= most)?.[0];
  return [[status_since, { resolved: 1, seconds_to_resolve: Math.round(took / 1000), [`resolved_in_${band}`]: 1 }]];
}

/** Its lines, but for those that an earlier exchange sent: they were not sold, and have been counted once. */
function soldLines(claim: Claim, claims: Claim[]): ClaimLine[] {
  const replacements = claims.slice(0, claims.indexOf(claim)).flatMap(({ kind, applied, lines }, number) => {
    if (kind !== "exchange" || !applied) return [];
    return lines.flatMap(({ item_id, quantity, ordered }, position) => [
      splitId(originOf(item_id), number, position),
      ...(quantity === ordered ? [item_id] : []),
    ]);
  });
  const known = new Set(replacements);
  return claim.lines.filter(({ item_id }) => !known.has(item_id));
}

/** An exchange from before replacements were followed was done when it succeeded. */
function exchangeIn(claim: Claim, claims: Claim[]): Dated[] {
  const { kind, replacement, status, status_since } = claim;
  const at = replacement ? replacement.shipped_at : status === "succeeded" ? status_since : undefined;
  if (kind !== "exchange" || at === undefined) return [];
  const worth = sum(soldLines(claim, claims), (line) => line.worth);
  return [[at, { kept_by_exchange: Math.max(0, worth - (isHolding(claim) ? claim.amount : 0)) }]];
}

/** Returns count under the month of their order, and a product's under each three months that hold that one. */
function returnsIn(claim: Claim, { order, claims }: Papers, zone: string): Tally[] {
  const isGranted =
    claim.status === "succeeded" || (claim.kind === "exchange" ? !!claim.replacement : isPaidOut(claim));
  if (!isGranted || !isReturn(claim) || !returnsGoods(claim)) return [];
  const month = monthOf(order.placed_at, zone);
  const periods = Array.from({ length: MONTHS_RATED }, (_, later) => addMonths(month, later));
  const items = new Map(order.items.map((item) => [item.id, item]));
  return soldLines(claim, claims).flatMap((line): Tally[] => {
    const returned = line.quantity - line.unshipped;
    const doc = { returned, [`returned_${claim.reason}`]: returned };
    const subject = productKey(items.get(originOf(line.item_id)) ?? line);
    return [
      { kind: "month", period: month, subject: ALL_PRODUCTS, doc },
      ...periods.map((period): Tally => ({ kind: "product", period, subject, doc })),
    ];
  });
}

function merged(tallies: Tally[]): Tally[] {
  const alike = Map.groupBy(tallies, ({ kind, period, subject }) => `${kind} ${period} ${subject}`);
  return [...alike.values()].flatMap((same) => {
    const doc = addUp(same.map((tally) => tally.doc));
    return same[0] && Object.keys(doc).length ? { ...same[0], doc } : [];
  });
}

/** `claim` must be one of the papers' own. */
export function figuresOf(claim: Claim, papers: Papers, zone: string): Figures {
  const rows = refundRowsOf(claim, papers);
  const dated = [
    ...moneyIn(rows),
    ...limitsIn(claim, rows),
    ...resolutionIn(claim),
    ...exchangeIn(claim, papers.claims),
  ];
  const days = dated.map(
    ([at, doc]): Tally => ({ kind: "day", period: dayOf(at, zone), subject: claim.currency, doc }),
  );
  return { claim_id: claim.id, rows, tallies: merged([...days, ...returnsIn(claim, papers, zone)]) };
}
