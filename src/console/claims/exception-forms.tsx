import { approvable, withGoodsKept } from "../../domain/claims/actions/approve.ts";
import { isPayable } from "../../domain/claims/actions/payouts.ts";
import { withoutFees } from "../../domain/claims/actions/waive.ts";
import type { Exception } from "../../domain/claims/by-staff/choices.ts";
import { setAsideBy } from "../../domain/claims/by-staff/overrides.ts";
import { isSettled } from "../../domain/claims/claim.ts";
import { checkGate } from "../../domain/claims/payment-gate.ts";
import { formatAmount, showMoney } from "../../domain/money/amounts.ts";
import { totalOf } from "../../domain/money/arithmetic.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { useView } from "../view.ts";
import { Folded, Post, Press, type Shown, Stopped } from "./form-parts.tsx";
import { Override } from "./override.tsx";

/** The forms that can set a rule aside, and then take a reason. */

function Why({ claim, typed: all, move, exceptions }: Shown & { move: string; exceptions: Exception[] }) {
  const typed = all?.form.move === move ? all : undefined;
  return (
    <Override exceptions={exceptions} id={`${claim.id}-${move}`} reason={typed?.form.why} error={typed?.errors?.why} />
  );
}

/** `amount` is what approving would pay if the goods came back. */
export function KeepGoods({ amount, ...props }: Shown & { amount: number }) {
  const { claim, state, typed } = props;
  const books = { state, book: useView().book };
  const ifKept = approvable(checkGate(withGoodsKept(claim), books)).amount;
  const text = ifKept === amount ? words.keepGoods : words.keepGoodsFree(showMoney(ifKept, claim.currency));
  const values = { amount_if_kept: formatAmount(ifKept, claim.currency) };
  const exceptions = setAsideBy({ type: "approve", keep_goods: true }, claim, books);
  if (exceptions.length === 0)
    return (
      <Post {...props} values={values}>
        <Press move="keep" text={text} look="quiet" />
      </Post>
    );
  return (
    <Folded text={words.keepGoodsAsk} open={typed?.form.move === "keep"}>
      <Post {...props} values={values} kept="keep">
        <Why {...props} move="keep" exceptions={exceptions} />
        <Press move="keep" text={text} look="quiet" />
      </Post>
    </Folded>
  );
}

export function Waive(props: Shown) {
  const { claim, state, typed } = props;
  const books = { state, book: useView().book };
  const found = checkGate(withoutFees(claim), books);
  const paid = isSettled(claim);
  if (paid && !isPayable(found)) return null;
  return (
    <Folded text={words.waive} open={typed?.form.move === "waive_fees"}>
      <Post {...props} values={paid && found.stop ? { anyway: "yes" } : {}} kept="waive">
        {paid && <Stopped found={found} />}
        <Why {...props} move="waive_fees" exceptions={setAsideBy({ type: "waive_fees" }, claim, books)} />
        <Press move="waive_fees" text={words.waiveNow(showMoney(totalOf(claim.fees), claim.currency), paid)} />
      </Post>
    </Folded>
  );
}
