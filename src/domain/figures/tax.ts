import { type Claim, isHolding } from "../claims/claim.ts";
import { sum, totalOf } from "../money/arithmetic.ts";
import { originOf } from "../orders/ledger/swaps.ts";
import type { Order } from "../orders/order.ts";

/** The tax in a refund: the same part of it as was tax in what the shopper paid. */

type Rate = { tax?: number; share?: number };

/** An amount that goes back, and what it was paid for. */
type Part = Rate & { of: string; amount: number };

/** No line has these ids, since each of those has a prefix. */
const [SHIPPING, WHOLE_ORDER] = ["shipping", "order"];

const lineKey = (itemId: string) => `item:${originOf(itemId)}`;

function partsOf({ lines, compensates, amount, shipping }: Claim): Part[] {
  const goods = lines.map(({ item_id, swap, worth, tax, share }) => ({
    ...{ of: lineKey(item_id), tax, share },
    amount: swap ? -swap.difference : worth,
  }));
  const named = [...goods, ...compensates.map(({ item_id, amount }) => ({ of: lineKey(item_id), amount }))];
  return [...(named.length ? named : [{ of: WHOLE_ORDER, amount }]), { of: SHIPPING, amount: shipping }];
}

function ratesIn({ items, shipping, shipping_tax }: Order): Map<string, Rate> {
  const tax = shipping_tax === undefined ? undefined : shipping_tax + sum(items, (item) => item.tax ?? 0);
  return new Map<string, Rate>([
    ...items.map((item) => [lineKey(item.id), item] as const),
    [SHIPPING, { tax: shipping_tax, share: shipping }],
    [WHOLE_ORDER, { tax, share: shipping + sum(items, (item) => item.share) }],
  ]);
}

/** The claim's own rate stands once the shop has changed or dropped the line. */
const rateFor = (part: Part, now: Rate = {}): Rate =>
  part.tax === undefined || (now.tax !== undefined && now.share === part.share) ? now : part;

/**
 * `goods` is what the claim really gives back for them. Rounding goes on from the `earlier` claims, so that an order
 * that comes back piece by piece gives back exactly its tax. Nothing, if the shop never stated the tax.
 */
export function taxIn(claim: Claim, goods: number, order: Order, earlier: Claim[]): number | undefined {
  const rates = ratesIn(order);
  const taken = Map.groupBy(earlier.filter(isHolding).flatMap(partsOf), (part) => part.of);
  const parts = partsOf(claim).filter(({ amount }) => amount !== 0);
  const claimed = sum(parts, (part) => (part.of === SHIPPING ? 0 : part.amount));
  let total = 0;
  for (const part of parts) {
    const { tax, share } = rateFor(part, rates.get(part.of));
    if (tax === undefined) return undefined;
    const before = totalOf(taken.get(part.of) ?? []);
    const paid = part.of === SHIPPING || claimed <= goods ? part.amount : (part.amount * goods) / claimed;
    const taxOn = (amount: number) => (share ? Math.round((amount * tax) / share) : 0);
    total += taxOn(before + paid) - taxOn(before);
    taken.set(part.of, [{ ...part, amount: before + paid }]);
  }
  return Math.max(0, total);
}
