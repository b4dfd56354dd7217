import { formatAmount } from "../domain/money/amounts.ts";
import { fileNotes } from "../locales/import/files.ts";
import { ORDER_NOTES, type OrderNote } from "../locales/import/orders.ts";
import type { Text } from "../locales/text.ts";
import type { Rejection } from "./problems.ts";
import type { FoundOrder } from "./spool.ts";
import { type Counts, type Entries, type Send, uploadOrders } from "./upload.ts";

/** `orders`, `total` and `refunded` cover the orders that were accepted, as the files state them. */
export type Summary = {
  orders: number;
  rejected: Rejection[];
  /** Accepted orders whose parts do not add up. */
  unmatched: Rejection[];
  total: Record<string, string>;
  refunded: Record<string, string>;
  notes: Text[];
};

/** What reading the files found, besides the orders. */
type Findings = Pick<Summary, "rejected" | "notes">;

const add = <Key>(sums: Map<Key, number>, key: Key, amount: number) => sums.set(key, (sums.get(key) ?? 0) + amount);

const written = (sums: Map<string, number>): Record<string, string> =>
  Object.fromEntries([...sums].sort().map(([currency, amount]) => [currency, formatAmount(amount, currency)]));

function tally(findings: Findings) {
  const [totals, refunds] = [new Map<string, number>(), new Map<string, number>()];
  const noted = new Map<OrderNote, number>();
  const unmatched: Rejection[] = [];
  let orders = 0;
  return {
    count({ file, row, input, total, refunded, notes, unmatched: cause }: FoundOrder): void {
      if (cause) unmatched.push({ file, row, order: input.id, cause });
      orders++;
      add(totals, input.currency, total);
      add(refunds, input.currency, refunded);
      for (const note of notes) add(noted, note, 1);
    },
    summary: (refused: Rejection[]): Summary => ({
      orders,
      rejected: findings.rejected.concat(refused),
      unmatched,
      total: written(totals),
      refunded: written(refunds),
      notes: [
        ...findings.notes,
        ...[...noted].sort().map(([note, count]) => fileNotes.someOrders(count, ORDER_NOTES[note])),
      ],
    }),
  };
}

/** What saving would come to, if the server refused nothing. */
export async function previewOrders(orders: Entries<FoundOrder>, findings: Findings): Promise<Summary> {
  const { count, summary } = tally(findings);
  for await (const found of orders) count(found);
  return summary([]);
}

export async function saveOrders(
  orders: Entries<FoundOrder>,
  findings: Findings,
  send: Send,
): Promise<Summary & Counts> {
  const { count, summary } = tally(findings);
  const { counts, refused } = await uploadOrders(send, orders, count);
  const rejected = refused.map(({ entry: { file, row, input }, cause }) => ({ file, row, order: input.id, cause }));
  return { ...counts, ...summary(rejected) };
}
