import { why } from "../../../locales/refusals.ts";
import { formatAmount, parseAmount, showMoney } from "../../money/amounts.ts";
import type { Situation } from "../../orders/order-state.ts";
import { Refusal } from "../../refusal.ts";
import { advance, withNews } from "../advance.ts";
import { type Claim, swapsUnits } from "../claim.ts";
import { agreedTo, checkGate, type GateCheck, withBonus } from "../payment-gate.ts";
import { cutTo, grossOf } from "../pricing.ts";
import type { Does } from "./action.ts";
import { assertPayable } from "./payouts.ts";

/** What approving a claim would pay: its price today, or what is left of a refund that no longer fits. */
export function approvable({ priced, room, ledger }: GateCheck): Claim {
  const fits = grossOf(priced) <= room || room === 0 || swapsUnits(priced) || priced.compensates.length > 0;
  return fits ? priced : withBonus(cutTo(priced, room), ledger);
}

export const canApprove = (found: GateCheck): boolean =>
  found.stop !== "disputed" && grossOf(approvable(found)) <= found.room;

const haveLeft = ({ goods }: Claim) => !!(goods?.complete || goods?.tracking_number || goods?.received.length);

/** Nobody approves a figure that they have not seen, unless it has only gained shipping or fees. */
function atAgreedPrice(claim: Claim, stated: string | undefined, situation: Situation): Claim {
  const { currency } = claim;
  const found = checkGate(claim, situation);
  const next = approvable(found);
  if (stated === undefined || !canApprove(found)) assertPayable(found);
  const unseen =
    stated === undefined
      ? next.amount !== claim.amount && found.changed
      : parseAmount(stated, currency) !== next.amount;
  if (unseen)
    throw new Refusal(why.priceChanged(showMoney(next.amount, currency), formatAmount(next.amount, currency)));
  // Goods that were asked for before a new reason sent it here get a new date, if they have not left.
  return { ...next, goods: haveLeft(next) ? next.goods : undefined, seen: found.seen };
}

/** Goods that are kept have no fees, so this comes before the price. It is too late for any that have left. */
export const withGoodsKept = (claim: Claim): Claim => ({
  ...claim,
  returns_goods: claim.returns_goods && haveLeft(claim),
});

export const approve: Does<"approve"> = (asked, { pay, keep_goods, amount }, situation) => {
  const claim = atAgreedPrice(keep_goods ? withGoodsKept(asked) : asked, amount, situation);
  const goodsToCome = claim.returns_goods && !claim.goods?.complete;
  if (pay === "on_receipt" && !goodsToCome) throw new Refusal(why.noGoodsOwed());
  const onReceipt = pay ? pay === "on_receipt" : claim.kind === "exchange" && goodsToCome;
  const waits = [...claim.waits.slice(1), ...(onReceipt ? (["awaiting_return"] as const) : [])];
  return advance(withNews({ ...agreedTo(claim, situation), agent_agreed: undefined, waits }, "approved"), situation);
};
