import type { Action } from "../../domain/claims/actions/apply.ts";
import { countsOf, unitsDue } from "../../domain/claims/actions/goods.ts";
import { type Claim, CONDITIONS, type Receipt } from "../../domain/claims/claim.ts";
import { typedNumber } from "../../domain/input/typed.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import type { Units } from "../../domain/orders/order.ts";
import { receiptWords as words } from "../../locales/console/parcels.ts";
import { type Form, fieldsOf, type Read } from "./read-fields.ts";

/** Reads the form on which a person says what is in one parcel. */

/** Of more units than this, a person counts how many are in each condition. */
const MOST_ONE_BY_ONE = 5;
const MOST_REASON = 200;

/** The items that are not all back. Fields are named by an item's place, since its id can be anything. */
export function stillDue(claim: Claim, received: Units[] = claim.goods?.received ?? []) {
  const back = countsOf(received);
  return unitsDue(claim).flatMap(({ item_id, quantity: due }, place) => {
    const left = due - (back.get(item_id) ?? 0);
    const oneByOne = left <= MOST_ONE_BY_ONE;
    const keys = oneByOne ? Array.from({ length: left }, (_, unit) => unit) : CONDITIONS;
    const fields = keys.map((key) => `item${place}_${key}`);
    return left > 0 ? { item_id, due, left, oneByOne, fields } : [];
  });
}
export type Due = ReturnType<typeof stillDue>[number];

function unitsOf({ item_id, left, oneByOne, fields }: Due, form: Form, typed: ReturnType<typeof fieldsOf>) {
  const counts = CONDITIONS.map((condition, at) => {
    const quantity = oneByOne
      ? fields.filter((name) => form[name] === condition).length
      : typed.read(fields[at] ?? "", (figure) => typedNumber(figure, { least: 0, most: left }));
    return { item_id, condition, quantity: quantity ?? 0 };
  });
  if (sum(counts, (it) => it.quantity) > left) typed.fail(fields[0] ?? "", words.tooMany(left));
  return counts.filter(({ quantity }) => quantity > 0);
}

/** What was back before, as it was recorded. An older claim has counts and no receipts. */
function backBefore({ goods }: Claim): Receipt["items"] {
  const recorded = goods?.receipts?.flatMap(({ items }) => items) ?? [];
  const known = countsOf(recorded);
  const older = goods?.received.map((it) => ({ ...it, quantity: it.quantity - (known.get(it.item_id) ?? 0) })) ?? [];
  return [...older.filter(({ quantity }) => quantity > 0), ...recorded];
}

/** The form is about one parcel, and the action about all that is back. */
export function readReceipt(claim: Claim, form: Form, final: boolean): Read {
  const typed = fieldsOf(form);
  const due = stillDue(claim);
  const before = backBefore(claim);
  const fresh = due.flatMap((item) => unitsOf(item, form, typed));
  const [amount, reason] = [typed.amount("deduction", claim.currency), typed.text("deduction_reason", MOST_REASON)];
  if (amount || reason) {
    typed.need("deduction", amount);
    typed.need("deduction_reason", reason);
  }
  const deduction = amount && reason ? { amount, reason } : undefined;
  if (fresh.length === 0 && !(before.length > 0 && (final || deduction)))
    typed.fail(due[0]?.fields[0] ?? "", words.nothing);
  return typed.unlessWrong({ type: "receive", items: [...before, ...fresh], deduction, final });
}

/** What a final receipt would go without. */
export const missingFrom = (claim: Claim, action: Action): Due[] =>
  action.type === "receive" && action.final && action.items ? stillDue(claim, action.items) : [];
