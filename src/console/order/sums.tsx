import type { Child } from "hono/jsx";
import type { Claim } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { Ledger } from "../../domain/orders/ledger/ledger.ts";
import type { Order } from "../../domain/orders/order.ts";
import { billOf, givenBesides, type Step, stepsToPaid, stepsToRefundable } from "../../domain/orders/statement.ts";
import { RAIL } from "../../locales/console/names.ts";
import { STEP, sumWords as words } from "../../locales/console/orders.ts";
import { kindOf } from "../claims/heading.tsx";
import { useView } from "../view.ts";

/** One column of figures, in which each bold line is the one before it with the lines between. */

export type Books = { order: Order; claims: Claim[]; ledger: Ledger };

type RowProps = { label: Child; detail?: Child; amount: number; currency: string; isResult?: boolean };

export const SumRow = ({ label, detail, amount, currency, isResult }: RowProps) => (
  <tr class={isResult ? "result" : undefined}>
    <th scope="row">
      {label}
      {detail && <div class="soft">{detail}</div>}
    </th>
    <td class="money">{`${amount < 0 ? "−" : ""}${showMoney(Math.abs(amount), currency)}`}</td>
  </tr>
);

/** From the lines, which are above these rows, to the order's total. */
export function BillRows({ order }: { order: Order }) {
  const { say } = useView();
  const { currency } = order;
  const bill = billOf(order);
  const parts: [string, number][] = [
    [say(words.discount), -bill.discount],
    [say(words.shipping), bill.shipping],
    [say(words.tax), bill.tax],
    ...order.fees.map(({ name, amount }): [string, number] => [name, amount]),
    [say(words.duties), order.duties ?? 0],
    [say(words.rounding), bill.rounding],
    [say(words.unmatched), order.unmatched ?? 0],
  ];
  const rows = parts.filter(([, amount]) => amount !== 0);
  const included = bill.includedTax > 0 && say(words.includesTax(showMoney(bill.includedTax, currency)));
  return (
    <>
      {rows.length > 0 && <SumRow label={say(words.goods)} amount={bill.goods} currency={currency} isResult />}
      {rows.map(([label, amount]) => (
        <SumRow label={label} amount={amount} currency={currency} />
      ))}
      <SumRow label={say(words.total)} detail={included} amount={order.total} currency={currency} isResult />
    </>
  );
}

function StepRow({ step: { kind, amount, claim, name }, currency }: { step: Step; currency: string }) {
  const { say, time } = useView();
  const source = claim && <a href={`#${claim.id}`}>{`${say(kindOf(claim))} · ${time(claim.created_at)}`}</a>;
  const detail = name && source ? [`${name} · `, source] : (name ?? source);
  return <SumRow label={say(STEP[kind])} detail={detail} amount={amount} currency={currency} />;
}

/** From the order's total to what is left to refund. */
export function Payments({ order, claims, ledger }: Books) {
  const { say } = useView();
  const { currency } = order;
  const money = (minor: number) => showMoney(minor, currency);
  const rows = (steps: Step[]) => steps.map((step) => <StepRow step={step} currency={currency} />);
  const toPaid = stepsToPaid(order, claims, ledger);
  const payments = ledger.payments.map(({ amount, rail, reference }) => (
    <div>
      <span class="money">{money(amount)}</span>
      {["", say(RAIL[rail]), reference].filter((part) => part !== undefined).join(" · ")}
    </div>
  ));
  const { bonus, postage } = givenBesides(claims);
  return (
    <section class="card">
      <h2 id="payments">{say(words.payments)}</h2>
      <table class="order-sums" aria-labelledby="payments">
        <tbody>
          {toPaid.length > 0 && <SumRow label={say(words.total)} amount={order.total} currency={currency} isResult />}
          {rows(toPaid)}
          <SumRow label={say(words.paid)} detail={payments} amount={ledger.paid} currency={currency} isResult />
          {rows(stepsToRefundable(order, claims, ledger))}
          <SumRow label={say(words.refundable)} amount={ledger.refundable} currency={currency} isResult />
        </tbody>
      </table>
      {ledger.doubtful > 0 && <p class="soft">{say(words.doubtful(money(ledger.doubtful)))}</p>}
      {bonus > 0 && <p class="soft">{say(words.bonus(money(bonus)))}</p>}
      {postage > 0 && <p class="soft">{say(words.postage(money(postage)))}</p>}
    </section>
  );
}
