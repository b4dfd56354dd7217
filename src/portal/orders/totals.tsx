import type { OwnOrder } from "../../desk/orders/own-orders.ts";
import { billOf } from "../../domain/orders/statement.ts";
import { orderWords as words } from "../../locales/portal/orders.ts";
import { Card, type Sum, Sums } from "../parts.tsx";
import { useVisit } from "../visit.ts";

/** What the order came to, and then what has become of that. Each column adds up to its last line. */
export function Totals({ own: { order, ledger } }: { own: OwnOrder }) {
  const { say, money, signed } = useVisit();
  const { currency, total } = order;
  const rows = (parts: [string, number][]) =>
    parts.filter(([, minor]) => minor !== 0).map(([label, minor]): Sum => [label, signed(minor, currency)]);
  const { goods, discount, tax, shipping, rounding } = billOf(order);
  const bill = rows([
    [say(words.discount), -discount],
    [say(words.tax), tax],
    [say(words.shipping), shipping],
    ...order.fees.map(({ name, amount }): [string, number] => [name, amount]),
    [say(words.duties), order.duties ?? 0],
    [say(words.adjustments), rounding + (order.unmatched ?? 0)],
  ]);
  const since = rows([
    [say(words.refunded), -ledger.refunded],
    [say(words.held), -ledger.held],
    [say(words.retained), -ledger.retained],
  ]);
  const left = ledger.paid - ledger.refunded - ledger.held - ledger.retained;
  return (
    <Card title={say(words.payment)}>
      <Sums
        rows={[[say(words.items), money(goods, currency)], ...bill]}
        total={[say(words.total), money(total, currency)]}
      />
      {(since.length > 0 || ledger.paid !== total) && (
        <Sums
          rows={[[say(words.paid), money(ledger.paid, currency)], ...since]}
          total={since.length > 0 ? [say(words.left), money(left, currency)] : undefined}
        />
      )}
    </Card>
  );
}
