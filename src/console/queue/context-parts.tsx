import type { Claim } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { kindOf as kindOfTicket, type Ticket } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import { CLAIM_STATUS, ORDER_STATUS, TICKET_STATUS } from "../../locales/console/names.ts";
import { KIND } from "../../locales/console/tickets.ts";
import { claimPath } from "../claims/form-parts.tsx";
import { kindOf } from "../claims/heading.tsx";
import { Avatar } from "../icons.tsx";
import { Fact, Tag } from "../parts.tsx";
import { ticketPath } from "../tickets/place.ts";
import { orderPath, useView } from "../view.ts";

/** What stands beside an open claim or ticket. */

const CLAIMS_SHOWN = 10;

export const Person = ({ name }: { name: string }) => (
  <h2 class="person">
    <Avatar name={name} />
    {name}
  </h2>
);

export function OrderSummary({ order, claims }: Pick<OrderState, "order" | "claims">) {
  const { say, time } = useView();
  const ledger = ledgerOf(order, claims);
  const money = (minor: number) => <span class="money">{showMoney(minor, order.currency)}</span>;
  return (
    <>
      <h2>
        <a href={orderPath(order.id)}>{say(caseWords.order(orderName(order)))}</a>
      </h2>
      <dl class="facts">
        <Fact label={words.status}>
          <Tag of={statusOf(order, claims, ledger)} names={ORDER_STATUS} />
        </Fact>
        <Fact label={words.placed}>{time(order.placed_at)}</Fact>
        <Fact label={words.paid}>{money(ledger.paid)}</Fact>
        <Fact label={words.refunded}>{money(ledger.refunded)}</Fact>
      </dl>
    </>
  );
}

/** An order's claims, newest first, but for the one that is `open`. */
export function RelatedClaims({ title, claims, open }: { title: string; claims: Claim[]; open?: string }) {
  const { say } = useView();
  const others = claims.filter(({ id }) => id !== open).toReversed();
  const unshown = others[CLAIMS_SHOWN];
  if (others.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="related">
        {others.slice(0, CLAIMS_SHOWN).map((claim) => (
          <li>
            <a href={claimPath(claim.id)}>
              {say(kindOf(claim))}{" "}
              {claim.amount > 0 && <span class="money">{showMoney(claim.amount, claim.currency)}</span>}
            </a>
            <Tag of={claim.status} names={CLAIM_STATUS} />
          </li>
        ))}
        {unshown && (
          <li>
            <a href={orderPath(unshown.order_id)}>{say(words.allClaims(claims.length))}</a>
          </li>
        )}
      </ul>
    </>
  );
}

export function RelatedTickets({ title, tickets }: { title: string; tickets: Ticket[] }) {
  const { say } = useView();
  if (tickets.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="related">
        {tickets.map((ticket) => (
          <li>
            <a href={ticketPath(ticket.id)}>{say(KIND[kindOfTicket(ticket)])}</a>
            <Tag of={ticket.status} names={TICKET_STATUS} />
          </li>
        ))}
      </ul>
    </>
  );
}
