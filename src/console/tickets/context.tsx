import type { OpenTicket } from "../../desk/tickets/staff-views.ts";
import { contactOf } from "../../domain/people/contact.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { PRIORITIES } from "../../domain/tickets/ticket.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { PRIORITY } from "../../locales/console/names.ts";
import { ticketWords as words } from "../../locales/console/tickets.ts";
import { Select } from "../../ui/fields.tsx";
import { Fact } from "../parts.tsx";
import { Assignee } from "../queue/assignee.tsx";
import { OrderSummary, Person, RelatedClaims, RelatedTickets } from "../queue/context-parts.tsx";
import { useView } from "../view.ts";
import { writerOf } from "./heading.tsx";

type Props = { open: OpenTicket; staff: StaffMember[]; action: string };

function Prioritise({ open: { ticket }, action }: Props) {
  const { say } = useView();
  return (
    <div class="assignee">
      <form method="post" action={action}>
        <Select
          name="priority"
          label={say(words.priority)}
          value={ticket.priority}
          options={PRIORITIES.toReversed().map((priority) => [priority, say(PRIORITY[priority])])}
        />
        <button type="submit" name="move" value="prioritise" class="quiet">
          {say(words.setPriority)}
        </button>
      </form>
    </div>
  );
}

/** Who has the open ticket, who wrote it, and the order that it is about. */
export function TicketContext(props: Props) {
  const view = useView();
  const { say, time } = view;
  const { open, staff, action } = props;
  const { ticket, state, name, others } = open;
  const { id, status, contact, shoppers, callback, withdrawal } = ticket;
  const contacts = new Set([contact, ...shoppers.map(contactOf)].filter((it) => it !== undefined));
  return (
    <>
      {status !== "closed" && (
        <>
          <Assignee action={action} value={ticket.assignee} staff={staff} values={{ move: "assign" }} />
          <Prioritise {...props} />
        </>
      )}
      <Person name={writerOf(ticket, name, view)} />
      <dl class="facts">
        <Fact label={words.contact}>{contacts.size > 0 && [...contacts].map((it) => <div>{it}</div>)}</Fact>
        <Fact label={words.callback}>{callback}</Fact>
        <Fact label={caseWords.statedAt}>{withdrawal && time(withdrawal.at)}</Fact>
        <Fact label={words.openedAt}>{time(ticket.created_at)}</Fact>
        <Fact label={words.assignedTo}>{status === "closed" && ticket.assignee}</Fact>
        <Fact label={words.id}>{id}</Fact>
      </dl>
      {state && <OrderSummary {...state} />}
      {state && <RelatedClaims title={say(words.claims)} claims={state.claims} />}
      <RelatedTickets title={say(words.otherTickets)} tickets={others} />
    </>
  );
}
