import { Hono } from "hono";
import { type OrderFile, openOrderFile } from "../../desk/orders/order-history.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { ORDER_STATUS } from "../../locales/console/names.ts";
import { searchWords, orderWords as words } from "../../locales/console/orders.ts";
import type { Web } from "../../web/app.tsx";
import { ClaimCard } from "../claims/card.tsx";
import { show } from "../frame.tsx";
import { StartClaim } from "../new-claim/start-claim.tsx";
import { Delivery } from "../order/delivery.tsx";
import { Items } from "../order/items.tsx";
import { OtherOrders, OwnWords, Shopper } from "../order/shopper.tsx";
import { Payments } from "../order/sums.tsx";
import { CreditShortfall } from "../order-credit.tsx";
import { orderSearch } from "../order-search.tsx";
import { Notice, Tag } from "../parts.tsx";
import { Timeline } from "../timeline.tsx";
import { orderPath, useView } from "../view.ts";

function OrderPage({ situation, events, messages, tickets, others, optionsOf }: OrderFile) {
  const { say, time } = useView();
  const { state } = situation;
  const { order, claims } = state;
  const ledger = ledgerOf(order, claims);
  const books = { order, claims, ledger };
  return (
    <>
      {order.disputed && <Notice tone="bad">{say(words.disputed)}</Notice>}
      <CreditShortfall state={state} ledger={ledger} />
      <div class="row order-heading">
        <Tag of={statusOf(order, claims, ledger)} names={ORDER_STATUS} />
        <strong>{order.customer.name}</strong>
        <span class="soft">{say(words.placed(time(order.placed_at)))}</span>
      </div>
      <StartClaim state={state} />
      <div class="order-page">
        <div>
          <Items {...books} optionsOf={optionsOf} />
          <Payments {...books} />
          {claims.length > 0 && <h2>{say(words.claims)}</h2>}
          {claims.toReversed().map((claim) => (
            <ClaimCard claim={claim} state={state} optionsOf={optionsOf} />
          ))}
        </div>
        <div>
          <Shopper state={state} />
          <OwnWords state={state} tickets={tickets} />
          <Delivery situation={situation} ledger={ledger} />
          <OtherOrders state={state} others={others} />
        </div>
        <section class="card">
          <h2>{say(words.timeline)}</h2>
          <Timeline order={order} events={events} messages={messages} />
        </section>
      </div>
    </>
  );
}

export const orders = new Hono<Web>()
  .get("/orders", async (c) => {
    const list = await orderSearch(c, "/console/orders", orderPath);
    return show(c, { section: "orders" }, () => list);
  })
  .get("/search", async (c) => {
    const found = await orderSearch(c, "/console/search", orderPath);
    return show(c, { section: "orders", title: c.var.view.say(searchWords.title) }, () => found);
  })
  .get("/order", async (c) => {
    const { desk, caller, view } = c.var;
    const file = await openOrderFile(desk, caller, clean(c.req.query("id") ?? "", 100));
    const title = view.say(caseWords.order(orderName(file.situation.state.order)));
    return show(c, { section: "orders", title }, () => <OrderPage {...file} />);
  });
