import type { Child } from "hono/jsx";
import { searchAnyOrder } from "../desk/orders/find-orders.ts";
import type { Claim } from "../domain/claims/claim.ts";
import { queueOf } from "../domain/claims/deadlines.ts";
import { clean } from "../domain/input/plain-text.ts";
import { showMoney } from "../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../domain/orders/ledger/ledger.ts";
import { type Order, orderName } from "../domain/orders/order.ts";
import { CLAIM_STATUS, ORDER_STATUS } from "../locales/console/names.ts";
import { orderWords as words } from "../locales/console/orders.ts";
import { Field } from "../ui/fields.tsx";
import type { WebContext } from "../web/app.tsx";
import { Empty, NextPage, Tag } from "./parts.tsx";
import { OrUnreadable } from "./unreadable.tsx";
import { useView } from "./view.ts";

function OrderRow({ order, claims, href }: { order: Order; claims: Claim[]; href: string }) {
  const { time } = useView();
  const ledger = ledgerOf(order, claims);
  const waiting = new Set(
    claims.filter((claim) => queueOf(claim) && claim.status !== "succeeded").map(({ status }) => status),
  );
  return (
    <>
      <div class="row">
        <a href={href}>
          <strong>{orderName(order)}</strong>
        </a>
        <span>{order.customer.name}</span>
        <Tag of={statusOf(order, claims, ledger)} names={ORDER_STATUS} />
        {[...waiting].map((status) => (
          <Tag of={status} names={CLAIM_STATUS} />
        ))}
        <strong class="end">{showMoney(order.total, order.currency)}</strong>
      </div>
      <p class="soft">{`${time(order.placed_at)} · ${clean(
        ledger.lines
          .slice(0, 5)
          .map(({ name }) => name)
          .join(", "),
        90,
      )}`}</p>
    </>
  );
}

/** The form at `path`, and the orders that it has found. `linkTo` says where each leads. */
export async function orderSearch(c: WebContext, path: string, linkTo: (orderId: string) => string): Promise<Child> {
  const { say } = c.var.view;
  const q = clean(c.req.query("q") ?? "", 200);
  const { rows, next_cursor } = await searchAnyOrder(c.var.desk, q, c.req.query("cursor"));
  return (
    <>
      <search>
        <form action={path} class="inline">
          <Field name="q" type="search" label={say(words.search)} hint={say(words.searchHint)} value={q} />
          <button type="submit">{say(words.go)}</button>
        </form>
      </search>
      {rows.length ? (
        <ul class="card list">
          {rows.map((row) => (
            <li>
              <OrUnreadable entry={row} draw={(state) => <OrderRow {...state} href={linkTo(state.order.id)} />} />
            </li>
          ))}
        </ul>
      ) : (
        <Empty text={q ? words.noMatch : words.none} />
      )}
      <NextPage path={path} query={{ q }} cursor={next_cursor} />
    </>
  );
}
