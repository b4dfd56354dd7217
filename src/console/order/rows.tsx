import type { Child } from "hono/jsx";
import type { Opened } from "../../desk/orders/find-orders.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { queueOf } from "../../domain/claims/queues.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { addressOf, ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { CATEGORY, CLAIM_STATUS, ORDER_STATUS, TICKET_STATUS } from "../../locales/console/names.ts";
import { orderWords as words } from "../../locales/console/orders.ts";
import { kindOf } from "../claims/heading.tsx";
import { Tag } from "../parts.tsx";
import { useView } from "../view.ts";

/** An order, a claim or a ticket in a list. */

export const OrderHeading = ({ order, claims, href, children }: Opened & { href: string; children?: Child }) => (
  <div class="row">
    <a href={href}>
      <strong>{orderName(order)}</strong>
    </a>
    <Tag of={statusOf(order, claims, ledgerOf(order, claims))} names={ORDER_STATUS} />
    {children}
    <strong class="money end">{showMoney(order.total, order.currency)}</strong>
  </div>
);

const dotted = (parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" · ");

/** It has what staff would ask a caller, to tell two people of one name apart. */
export function OrderRow({ order, claims, href }: Opened & { href: string }) {
  const { say, time } = useView();
  const { name, email, phone } = order.customer;
  const to = addressOf(order, claims) ?? {};
  const waiting = claims.filter((claim) => queueOf(claim) && claim.status !== "succeeded");
  const goods = [...new Set(order.items.map((item) => item.name))].slice(0, 5);
  const place = [to.city, to.postal_code].join(" ").trim();
  return (
    <>
      <OrderHeading order={order} claims={claims} href={href}>
        {[...new Set(waiting.map(({ status }) => status))].map((status) => (
          <Tag of={status} names={CLAIM_STATUS} />
        ))}
      </OrderHeading>
      <p>
        {dotted([name, !!to.name && to.name !== name && say(words.sentTo(to.name)), phone ?? to.phone ?? email, place])}
      </p>
      <p class="soft">{dotted([time(order.placed_at), clean(goods.join(", "), 90)])}</p>
    </>
  );
}

export function ClaimRow({ claim }: { claim: Claim }) {
  const { say, time } = useView();
  return (
    <li>
      <div class="row">
        <a href={`/console/claims/${claim.id}`}>
          <strong>{dotted([say(kindOf(claim)), say(caseWords.order(claim.order_name))])}</strong>
        </a>
        <Tag of={claim.status} names={CLAIM_STATUS} />
        {claim.amount > 0 && <strong class="money end">{showMoney(claim.amount, claim.currency)}</strong>}
      </div>
      <p class="soft">{dotted([time(claim.created_at), claim.id])}</p>
    </li>
  );
}

export function TicketRow({ ticket: { id, category, order_name, status, created_at } }: { ticket: Ticket }) {
  const { say, time } = useView();
  return (
    <li>
      <div class="row">
        <a href={`/console/tickets/${id}`}>
          <strong>{dotted([say(CATEGORY[category]), order_name && say(caseWords.order(order_name))])}</strong>
        </a>
        <Tag of={status} names={TICKET_STATUS} />
      </div>
      <p class="soft">{dotted([time(created_at), id])}</p>
    </li>
  );
}
