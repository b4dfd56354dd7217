import { labelWithoutPerson } from "../carriers/label.ts";
import type { Order } from "../orders/order.ts";
import type { Claim, Goods } from "./claim.ts";

/** A claim with the person taken out and the amounts left in. What anybody typed goes, since it may name them. */

/** What an erasure took from it must not come back from a carrier, the shop or an old link. */
export const isErased = (claim: Claim, order: Order): boolean => !!(claim.erased || order.erased);

/** Stands in for the reason that staff gave. */
export const ERASED_DEDUCTION = "deduction";

const plainFee = (fee: Claim["fees"][number]) => (fee.deducted ? { ...fee, name: ERASED_DEDUCTION } : fee);

const plainGoods = (goods: Goods): Goods => ({
  ...goods,
  carrier: undefined,
  tracking_number: goods.tracking_number && "erased",
  written_off: goods.written_off && "erased",
  receipts: goods.receipts?.map(({ deduction, ...receipt }) => ({
    ...receipt,
    deduction: deduction && { ...deduction, reason: ERASED_DEDUCTION },
  })),
});

/** `alias` stands in for their customer id. */
export const claimWithoutPerson = (claim: Claim, alias: string): Claim => ({
  ...claim,
  customer_id: claim.customer_id && alias,
  note: undefined,
  photos: undefined,
  explanation: undefined,
  address: undefined,
  by_staff: claim.by_staff && { goods: claim.by_staff.goods },
  overrides: claim.overrides?.map(({ of, by }) => ({ of, by })),
  fees: claim.fees.map(plainFee),
  deductions: claim.deductions?.map(plainFee),
  goods: claim.goods && plainGoods(claim.goods),
  label: claim.label && labelWithoutPerson(claim.label),
  replacement: claim.replacement && { ...claim.replacement, carrier: undefined, tracking_number: undefined },
  postage: claim.postage && { ...claim.postage, explanation: undefined },
});
