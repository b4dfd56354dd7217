import { Hono } from "hono";
import { openOrderWithHistory } from "../../desk/orders/order-history.ts";
import { hasPlaceForCredit } from "../../domain/claims/payment-method.ts";
import { addressLine } from "../../domain/input/fields.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import { windowOf } from "../../domain/orders/return-window.ts";
import { choicesByLine, latest } from "../../domain/policy/choices.ts";
import { termsAt } from "../../domain/policy/policy.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { ORDER_STATUS, RAIL } from "../../locales/console/names.ts";
import { orderWords as words } from "../../locales/console/orders.ts";
import type { Web } from "../../web/app.tsx";
import { ClaimCard } from "../claims/card.tsx";
import { show } from "../frame.tsx";
import { CreditFact, CreditShortfall } from "../order-credit.tsx";
import { orderSearch } from "../order-search.tsx";
import { Fact, Notice, Tag } from "../parts.tsx";
import { Timeline } from "../timeline.tsx";
import { orderPath, useView } from "../view.ts";

function Summary(situation: Situation) {
  const { state, book, now } = situation;
  const { order, claims } = state;
  const { say } = useView();
  const ledger = ledgerOf(order, claims);
  const money = (minor: number) => showMoney(minor, order.currency);
  const terms = termsAt(book, order.placed_at);
  const window = windowOf(state, terms, book.policy.time_zone, now);
  const choicesOf = choicesByLine(
    { ledger, terms, window, takesCredit: hasPlaceForCredit(order, book.policy.currency) },
    situation,
  );
  const last = latest(ledger.lines.map((line) => choicesOf(line).window));
  const { name, email, phone } = order.customer;
  return (
    <>
      {order.disputed && <Notice tone="bad">{say(words.disputed)}</Notice>}
      <CreditShortfall state={state} ledger={ledger} />
      <section class="card">
        <dl class="facts">
          <Fact label={words.status}>
            <Tag of={statusOf(order, claims, ledger)} names={ORDER_STATUS} />
          </Fact>
          <Fact label={caseWords.shopper}>{[name, phone, email].filter(Boolean).join(" · ")}</Fact>
          <CreditFact {...state} />
          <Fact label={words.address}>{ledger.address && addressLine(ledger.address)}</Fact>
          <Fact label={words.total}>{money(order.total)}</Fact>
          <Fact label={words.paid}>
            {ledger.payments
              .map(({ amount, rail, reference }) =>
                [money(amount), say(RAIL[rail]), reference].filter(Boolean).join(" · "),
              )
              .join("; ") || money(0)}
          </Fact>
          <Fact label={words.refunded}>{money(ledger.refunded)}</Fact>
          <Fact label={words.held}>{ledger.held > 0 && money(ledger.held)}</Fact>
          <Fact label={words.retained}>{ledger.retained > 0 && money(ledger.retained)}</Fact>
          <Fact label={words.refundable}>{money(ledger.refundable)}</Fact>
          <Fact label={words.shopsReturns}>{order.returns?.map(({ reference }) => reference).join("; ")}</Fact>
          <Fact label={words.parcel}>
            {order.shipments
              .map(({ carrier, tracking_number }) => [carrier, tracking_number].join(" ").trim())
              .filter(Boolean)
              .join("; ")}
          </Fact>
          <Fact label={words.deadline}>
            {last && last.deadline + (window?.assumed ? ` (${say(words.assumed)})` : "")}
          </Fact>
          <Fact label={caseWords.note}>{order.note && <q>{clean(order.note, 1000)}</q>}</Fact>
        </dl>
      </section>
      <section class="card">
        <h2>{say(caseWords.items)}</h2>
        <ul class="list">
          {ledger.lines.map(({ name, sku, quantity, unit_price, returning }) => (
            <li class="row">
              <span>{name}</span>
              <span class="soft">{sku}</span>
              {returning > 0 && <span class="tag warn">{say(words.returning(returning))}</span>}
              <span class="end">{`${money(unit_price)} × ${quantity}`}</span>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

export const orders = new Hono<Web>()
  .get("/orders", async (c) => {
    const search = await orderSearch(c, "/console/orders", orderPath);
    return show(c, { section: "orders" }, () => search);
  })
  .get("/order", async (c) => {
    const {
      desk,
      caller,
      view: { say },
    } = c.var;
    const { situation, events, messages } = await openOrderWithHistory(
      desk,
      caller,
      clean(c.req.query("id") ?? "", 100),
    );
    const { order, claims } = situation.state;
    return show(c, { section: "orders", title: say(caseWords.order(orderName(order))) }, () => (
      <div class="split">
        <div>
          <Summary {...situation} />
          {claims.length > 0 && <h2>{say(words.claims)}</h2>}
          {claims.toReversed().map((claim) => (
            <ClaimCard claim={claim} state={situation.state} />
          ))}
        </div>
        <section class="card">
          <h2>{say(words.timeline)}</h2>
          <Timeline order={order} events={events} messages={messages} />
        </section>
      </div>
    ));
  });
