import type { OptionsOf } from "../../desk/orders/variant-options.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import type { Line } from "../../domain/orders/ledger/lines.ts";
import type { Item, Order } from "../../domain/orders/order.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { orderWords as words } from "../../locales/console/orders.ts";
import { useView } from "../view.ts";
import { BillRows, type Books, SumRow } from "./sums.tsx";

const variantOf = (line: Item | Line, optionsOf: OptionsOf) =>
  [...new Set([Object.values(optionsOf(line) ?? {}).join(" / "), line.sku])].filter(Boolean).join(" · ");

/** A cancelled order's units are not waited for. */
export const unshippedIn = ({ status }: Order, lines: Line[]): number =>
  status === "cancelled" ? 0 : sum(lines, (line) => (line.requires_shipping ? line.unshipped : 0));

/** `lines` are what has become of the item's units. */
function Standing({
  order,
  item,
  lines,
  optionsOf,
}: {
  order: Order;
  item: Item;
  lines: Line[];
  optionsOf: OptionsOf;
}) {
  const { say } = useView();
  const counts = [
    [words.unshipped, unshippedIn(order, lines), "warn"],
    [words.coming, sum(lines, (line) => line.coming), "warn"],
    [words.returning, sum(lines, (line) => line.returning), "warn"],
    [words.claimed, sum(lines, (line) => line.quantity - line.open), ""],
  ] as const;
  const swapped = lines.filter(({ sku }) => sku !== item.sku);
  return (
    <>
      {swapped.map((line) => (
        <div>{say(words.swapped(line.quantity, `${line.name} · ${variantOf(line, optionsOf)}`))}</div>
      ))}
      <div class="row">
        {counts.map(([text, units, tone]) => units > 0 && <span class={`tag ${tone}`}>{say(text(units))}</span>)}
      </div>
    </>
  );
}

/** Every line as the shop sold it, so that they add up to its total whatever has been swapped since. */
export function Items({ order, ledger, optionsOf }: Books & { optionsOf: OptionsOf }) {
  const { say } = useView();
  const { currency } = order;
  const linesOf = Map.groupBy(ledger.lines, ({ origin }) => origin.id);
  return (
    <section class="card">
      <h2 id="items">{say(caseWords.items)}</h2>
      <table class="order-sums" aria-labelledby="items">
        <tbody>
          {order.items.map((item) => {
            const detail = (
              <>
                <div class="row">
                  <span class="money">{`${showMoney(item.unit_price, currency)} × ${item.quantity}`}</span>
                  <span>{variantOf(item, optionsOf)}</span>
                </div>
                <Standing order={order} item={item} lines={linesOf.get(item.id) ?? []} optionsOf={optionsOf} />
              </>
            );
            const amount = item.unit_price * item.quantity;
            return <SumRow label={item.name} detail={detail} amount={amount} currency={currency} />;
          })}
          <BillRows order={order} />
        </tbody>
      </table>
    </section>
  );
}
