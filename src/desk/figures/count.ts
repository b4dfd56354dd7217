import type { Claim } from "../../domain/claims/claim.ts";
import type { Papers } from "../../domain/figures/refund-rows.ts";
import { movesItsClaims, salesMoved } from "../../domain/figures/sales.ts";
import { figuresOf } from "../../domain/figures/tallies.ts";
import type { Order } from "../../domain/orders/order.ts";
import { addSales, COUNT_AGAIN, countIn, recountClaimsOf } from "../../store/figures/counting.ts";
import { addFigures, removeFigures } from "../../store/figures/tallies.ts";
import type { Statement } from "../../store/sql.ts";

/** What keeps the figures true, in the same commit as the change. */

/** `papers` are as they stand after the step. */
export function countStep(before: Claim | undefined, after: Claim, papers: Papers, zone: string): Statement[] {
  const earlier = before && { ...papers, claims: papers.claims.map((it) => (it === after ? before : it)) };
  const was = earlier && figuresOf(before, earlier, zone);
  const is = figuresOf(after, papers, zone);
  if (JSON.stringify(was) === JSON.stringify(is)) return [];
  const removed = was?.tallies.length ? removeFigures([after.id]) : [];
  const moves = [...removed, ...(is.tallies.length ? addFigures([is]) : [])];
  return moves.length ? [countIn(zone), ...moves] : [];
}

/** Before the orders are saved. Nobody knows what was counted of one that was `stored` and cannot be read. */
export function countOrders(changes: { before?: Order; after: Order; stored: boolean }[], zone: string): Statement[] {
  const sales = changes.flatMap(({ before, after }) => salesMoved(before, after, zone));
  const moved = changes.flatMap(({ before, after }) => (before && movesItsClaims(before, after, zone) ? after.id : []));
  const isLost = changes.some(({ before, stored }) => stored && !before);
  return [isLost ? COUNT_AGAIN : countIn(zone), ...addSales(sales), ...recountClaimsOf(moved)];
}
