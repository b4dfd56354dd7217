import { parcelsSent } from "../../desk/orders/order-view.ts";
import { hasPlaceForCredit } from "../../domain/claims/payment-method.ts";
import { addressLine } from "../../domain/input/fields.ts";
import type { Ledger } from "../../domain/orders/ledger/ledger.ts";
import type { Shipment } from "../../domain/orders/order.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import { windowOf } from "../../domain/orders/return-window.ts";
import { choicesByLine, latest } from "../../domain/policy/choices.ts";
import { termsAt } from "../../domain/policy/policy.ts";
import { orderWords as words } from "../../locales/console/orders.ts";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";
import { unshippedIn } from "./items.tsx";

function Parcel({ carrier, tracking_number, shipped_at, delivered_at }: Shipment) {
  const { say, time } = useView();
  const at = delivered_at ?? shipped_at;
  return (
    <Fact label={words.parcel}>
      {[carrier, tracking_number].join(" ").trim()}
      <div class="soft">{`${say(delivered_at ? words.delivered : words.shipped)} ${at ? time(at) : ""}`}</div>
    </Fact>
  );
}

export function Delivery({ situation, ledger }: { situation: Situation; ledger: Ledger }) {
  const { state, book, now } = situation;
  const { order } = state;
  const { say } = useView();
  const terms = termsAt(book, order.placed_at);
  const window = windowOf(state, terms, book.policy.time_zone, now);
  const takesCredit = hasPlaceForCredit(order, book.policy.currency);
  const choicesOf = choicesByLine({ ledger, terms, window, takesCredit }, situation);
  const last = latest(ledger.lines.map((line) => choicesOf(line).window));
  const unshipped = unshippedIn(order, ledger.lines);
  const parcels = parcelsSent(state, ledger);
  if (!ledger.address && !last && !order.returns?.length && unshipped + parcels.length === 0) return null;
  return (
    <section class="card">
      <h2>{say(words.delivery)}</h2>
      <dl class="facts">
        <Fact label={words.address}>{ledger.address && addressLine(ledger.address)}</Fact>
        <Fact label={words.notShipped}>{unshipped > 0 && say(words.units(unshipped))}</Fact>
        {parcels.map((parcel) => (
          <Parcel {...parcel} />
        ))}
        <Fact label={words.shopsReturns}>{order.returns?.map(({ reference }) => reference).join("; ")}</Fact>
        <Fact label={words.deadline}>
          {last && [
            last.deadline + (window?.assumed ? ` (${say(words.assumed)}) ` : " "),
            !last.open && <span class="tag">{say(words.passed)}</span>,
          ]}
        </Fact>
      </dl>
    </section>
  );
}
