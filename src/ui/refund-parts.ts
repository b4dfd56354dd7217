import type { Claim } from "../domain/claims/claim.ts";
import { goodsIn } from "../domain/claims/pricing.ts";
import { totalOf } from "../domain/money/arithmetic.ts";
import { figureWords } from "../locales/portal/asking.ts";
import { orderWords } from "../locales/portal/orders.ts";
import { type Text, t } from "../locales/text.ts";

/** The parts of a refund, its goods first, which come to its amount and its bonus. */
export function partsOfRefund(draft: Claim): [label: Text, minor: number][] {
  const { shipping, order_fees, fees, bonus, amount } = draft;
  const short = amount - goodsIn(draft) - shipping - order_fees + totalOf(fees);
  const others: [Text, number][] = [
    [orderWords.shipping, shipping],
    [figureWords.orderFees, order_fees],
    [figureWords.refundedBefore, short],
    ...fees.map(({ name, amount }): [Text, number] => [t(name, name), -amount]),
    [figureWords.bonus, bonus],
  ];
  return [[orderWords.items, goodsIn(draft)], ...others.filter(([, minor]) => minor !== 0)];
}
