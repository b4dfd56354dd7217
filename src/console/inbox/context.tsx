import type { FullCase } from "../../desk/inbox.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import { CATEGORY, CLAIM_STATUS, ORDER_STATUS, TICKET_STATUS } from "../../locales/console/names.ts";
import { claimPath } from "../claims/form-parts.tsx";
import { buyerName, kindOf } from "../claims/heading.tsx";
import { Avatar } from "../icons.tsx";
import { Fact, Tag } from "../parts.tsx";
import { Assignee } from "../queue/assignee.tsx";
import { orderPath, useView } from "../view.ts";

const OTHER_CLAIMS_SHOWN = 10;

function Shopper({ order: { customer }, history }: FullCase) {
  const view = useView();
  const name = buyerName(customer, view);
  return (
    <>
      <h2 class="person">
        <Avatar name={name} />
        {name}
      </h2>
      <dl class="facts">
        <Fact label={words.email}>{customer.email}</Fact>
        <Fact label={words.phone}>{customer.phone}</Fact>
        <Fact label={words.history}>
          {view.say(history.orders ? caseWords.history(history) : caseWords.firstOrder)}
        </Fact>
      </dl>
    </>
  );
}

function Order({ order, claims, claim }: FullCase) {
  const { say, time } = useView();
  const ledger = ledgerOf(order, claims);
  const money = (minor: number) => <span class="money">{showMoney(minor, order.currency)}</span>;
  return (
    <>
      <h2>
        <a href={orderPath(order.id)}>{say(caseWords.order(claim.order_name))}</a>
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

/** Who has the open claim, who the shopper is, and what else has happened on the order. */
export function CaseContext({ found, staff, action }: { found: FullCase; staff: StaffMember[]; action: string }) {
  const { say } = useView();
  const { claim, claims, tickets, assignee } = found;
  const others = claims.filter(({ id }) => id !== claim.id).toReversed();
  return (
    <>
      <Assignee action={action} value={assignee} staff={staff} values={{ move: "assign" }} />
      <Shopper {...found} />
      <Order {...found} />
      {others.length > 0 && (
        <>
          <h2>{say(words.otherClaims)}</h2>
          <ul class="related">
            {others.slice(0, OTHER_CLAIMS_SHOWN).map((other) => (
              <li>
                <a href={claimPath(other.id)}>
                  {say(kindOf(other))}{" "}
                  {other.amount > 0 && <span class="money">{showMoney(other.amount, other.currency)}</span>}
                </a>
                <Tag of={other.status} names={CLAIM_STATUS} />
              </li>
            ))}
            {others.length > OTHER_CLAIMS_SHOWN && (
              <li>
                <a href={orderPath(claim.order_id)}>{say(words.allClaims(claims.length))}</a>
              </li>
            )}
          </ul>
        </>
      )}
      {tickets.length > 0 && (
        <>
          <h2>{say(words.tickets)}</h2>
          <ul class="related">
            {tickets.map(({ id, category, status }) => (
              <li>
                <a href={`/console/tickets/${id}`}>{say(CATEGORY[category])}</a>
                <Tag of={status} names={TICKET_STATUS} />
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
