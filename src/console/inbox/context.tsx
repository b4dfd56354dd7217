import type { FullCase } from "../../desk/inbox.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import { buyerName } from "../claims/heading.tsx";
import { Fact } from "../parts.tsx";
import { Assignee } from "../queue/assignee.tsx";
import { OrderSummary, Person, RelatedClaims, RelatedTickets } from "../queue/context-parts.tsx";
import { useView } from "../view.ts";

/** Who has the open claim, who the shopper is, and what else has happened on the order. */
export function CaseContext({ found, staff, action }: { found: FullCase; staff: StaffMember[]; action: string }) {
  const view = useView();
  const { say } = view;
  const { order, claim, claims, tickets, assignee, history } = found;
  return (
    <>
      <Assignee action={action} value={assignee} staff={staff} values={{ move: "assign" }} />
      <Person name={buyerName(order.customer, view)} />
      <dl class="facts">
        <Fact label={words.email}>{order.customer.email}</Fact>
        <Fact label={words.phone}>{order.customer.phone}</Fact>
        <Fact label={words.history}>{say(history.orders ? caseWords.history(history) : caseWords.firstOrder)}</Fact>
      </dl>
      <OrderSummary order={order} claims={claims} />
      <RelatedClaims title={say(words.otherClaims)} claims={claims} open={claim.id} />
      <RelatedTickets title={say(words.tickets)} tickets={tickets} />
    </>
  );
}
