import type { OrderFile } from "../../desk/orders/order-history.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { CLAIM_STATUS, TICKET_STATUS } from "../../locales/console/names.ts";
import { orderWords as words } from "../../locales/console/orders.ts";
import { kindOf } from "../claims/heading.tsx";
import { Avatar } from "../icons.tsx";
import { CreditFact } from "../order-credit.tsx";
import { Fact, Tag } from "../parts.tsx";
import { OrUnreadable } from "../unreadable.tsx";
import { orderPath, useView } from "../view.ts";
import { OrderHeading } from "./rows.tsx";

/** Who bought it, what she has said, and what else she has bought. */

export function Shopper({ state }: { state: OrderState }) {
  const { say } = useView();
  const { customer, erased } = state.order;
  return (
    <section class="card">
      <h2>{say(caseWords.shopper)}</h2>
      <p class="row">
        {customer.name && <Avatar name={customer.name} />}
        <strong>{customer.name ?? say(erased ? words.erased : caseWords.unnamed)}</strong>
      </p>
      <dl class="facts">
        <Fact label={words.email}>{customer.email}</Fact>
        <Fact label={words.phone}>{customer.phone}</Fact>
        <CreditFact {...state} />
      </dl>
    </section>
  );
}

const MOST_SAID = 8;
const MOST_CHARACTERS = 1000;

/** Newest first. A note on a claim that the shop itself made is not hers. */
export function OwnWords({ state: { order, claims }, tickets }: { state: OrderState; tickets: Ticket[] }) {
  const { say, time } = useView();
  const said = [
    { text: order.note, at: order.placed_at, where: say(words.atCheckout) },
    ...claims
      .filter(({ asked }) => asked.by.role !== "admin")
      .map((claim) => ({
        text: claim.note,
        at: claim.created_at,
        where: <a href={`#${claim.id}`}>{say(kindOf(claim))}</a>,
      })),
    ...tickets.flatMap(({ id, status, entries }) => {
      const where = [
        <a href={`/console/tickets/${id}`}>{say(words.ticket)}</a>,
        " ",
        <Tag of={status} names={TICKET_STATUS} />,
      ];
      return entries.filter(({ from }) => from === "shopper").map(({ text, at }) => ({ text, at, where }));
    }),
  ].flatMap(({ text, ...rest }) => (text ? { text, ...rest } : []));
  return said.length === 0 ? null : (
    <section class="card">
      <h2>{say(words.ownWords)}</h2>
      <ul class="list">
        {said
          .toSorted((a, b) => b.at - a.at)
          .slice(0, MOST_SAID)
          .map(({ text, at, where }) => (
            <li>
              <q>{clean(text, MOST_CHARACTERS)}</q>
              <p class="soft">
                {`${time(at)} · `}
                {where}
              </p>
            </li>
          ))}
      </ul>
    </section>
  );
}

const MOST_CLAIMS = 5;

export function OtherOrders({ state: { order }, others }: { state: OrderState; others: OrderFile["others"] }) {
  const { say, time } = useView();
  const { id, email, phone } = order.customer;
  const all = `/console/search?${new URLSearchParams({ q: email ?? phone ?? id ?? "" })}`;
  return order.erased ? null : (
    <section class="card">
      <h2>{say(words.otherOrders)}</h2>
      {others.rows.length === 0 && <p class="soft">{say(words.noOthers)}</p>}
      <ul class="list">
        {others.rows.map((entry) => (
          <li>
            <OrUnreadable
              entry={entry}
              draw={(other) => (
                <>
                  <OrderHeading {...other} href={orderPath(other.order.id)} />
                  <p class="soft">{time(other.order.placed_at)}</p>
                  {other.claims.slice(-MOST_CLAIMS).map((claim) => (
                    <p class="row other-claim">
                      <a href={`/console/claims/${claim.id}`}>{say(kindOf(claim))}</a>
                      <Tag of={claim.status} names={CLAIM_STATUS} />
                      {claim.amount > 0 && <span class="money end">{showMoney(claim.amount, claim.currency)}</span>}
                    </p>
                  ))}
                </>
              )}
            />
          </li>
        ))}
      </ul>
      {others.more && (
        <a class="button quiet" href={all}>
          {say(words.allOrders)}
        </a>
      )}
    </section>
  );
}
