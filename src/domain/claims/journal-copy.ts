import { sum } from "../money/arithmetic.ts";
import { originOf } from "../orders/ledger/swaps.ts";
import type { Order } from "../orders/order.ts";
import { type Claim, type ClaimLine, type Goods, isHolding } from "./claim.ts";
import { claimWithoutPerson } from "./without-person.ts";

/** A claim as the journal keeps it, and as it comes back from there. */

/** What it has added to the shopper's balance in our own ledger, all told. */
export function creditOf({ payouts, charge, bonus, postage }: Claim): number {
  const given = sum(payouts, ({ rail, problem, amount }) => (rail === "store_credit" && !problem ? amount : 0));
  const ourBonus = bonus - sum(payouts, (payout) => payout.bonus ?? 0);
  const onTop =
    (given > 0 ? ourBonus : 0) + (postage?.status === "paid" && postage.to_store_credit ? postage.amount : 0);
  return given + onTop - (charge?.rail === "store_credit" && charge.collected ? charge.amount : 0);
}

/** A row of the journal has to stay under 2 MB, with a thousand lines. */
const withFewOptions = (swap: NonNullable<ClaimLine["swap"]>) =>
  JSON.stringify([swap.name, swap.options]).length > 150 ? { ...swap, name: undefined, options: undefined } : swap;

const MOST_INSPECTED = 200;

/** `received` still counts the units. */
const withFewConditions = (goods: Goods): Goods =>
  sum(goods.receipts ?? [], ({ items }) => items.length) > MOST_INSPECTED
    ? { ...goods, receipts: goods.receipts?.map((receipt) => ({ ...receipt, items: [] })) }
    : goods;

/** Erasing a shopper need not reach the copy. The order has the items' names, which are most of a long claim. */
export const copyOf = (claim: Claim): Claim => ({
  ...claimWithoutPerson({ ...claim, goods: claim.goods && withFewConditions(claim.goods) }, ""),
  address: claim.address && { to: {} },
  lines: claim.lines.map((line) => ({ ...line, name: "", swap: line.swap && withFewOptions(line.swap) })),
  compensates: claim.compensates.map((units) => ({ ...units, name: "" })),
});

const withReasons = (fees: Claim["fees"], known: Claim["fees"] = []) =>
  fees.map((fee, index) =>
    fee.deducted && known[index]?.deducted && known[index].amount === fee.amount ? known[index] : fee,
  );

/** `earlier` is the claim as the restored database has it, if at all. */
export function fromCopy(copy: Claim, earlier: Claim | undefined, order: Order): Claim {
  const names = new Map(order.items.map(({ id, name }) => [id, name]));
  const named = <Units extends { item_id: string }>(units: Units) => ({
    ...units,
    name: names.get(originOf(units.item_id)) ?? units.item_id,
  });
  const { carrier, tracking_number = copy.goods?.tracking_number && "unknown" } = earlier?.goods ?? {};
  const sent = earlier?.replacement;
  // Receipts and overrides are only ever added, so those that the database still has are the first.
  const receipts = copy.goods?.receipts?.map((receipt, index) => earlier?.goods?.receipts?.[index] ?? receipt);
  const claim = {
    ...copy,
    customer_id: earlier?.customer_id ?? order.customer.id,
    note: earlier?.note,
    by_staff: earlier?.by_staff ?? copy.by_staff,
    overrides: copy.overrides?.map((override, index) => earlier?.overrides?.[index] ?? override),
    photos: earlier?.photos,
    address: earlier?.address,
    goods: copy.goods && { ...copy.goods, carrier, tracking_number, receipts },
    replacement: copy.replacement && {
      ...copy.replacement,
      carrier: sent?.carrier,
      tracking_number: sent?.tracking_number,
    },
    fees: withReasons(copy.fees, earlier?.fees),
    deductions: copy.deductions && withReasons(copy.deductions, earlier?.deductions),
    lines: copy.lines.map(named),
    compensates: copy.compensates.map(named),
  };
  // Nobody could carry out a change of address that has lost its address.
  if (!copy.address || claim.address || claim.applied || !isHolding(claim)) return claim;
  const charge = claim.charge?.rail === "store_credit" ? { ...claim.charge, collected: false } : claim.charge;
  return { ...claim, charge, status: "withdrawn", waits: [] };
}
