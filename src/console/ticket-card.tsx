import { clean } from "../domain/input/plain-text.ts";
import type { Ticket } from "../domain/tickets/ticket.ts";
import { caseWords } from "../locales/console/cases.ts";
import { CATEGORY, PRIORITY, TICKET_STATUS } from "../locales/console/names.ts";
import { ticketWords as words } from "../locales/console/tickets.ts";
import { Tag } from "./parts.tsx";
import { useView } from "./view.ts";

const isLate = ({ status, reply_by }: Ticket, now: number) => status === "open" && reply_by <= now;

export function TicketTags({ ticket }: { ticket: Ticket }) {
  const { say, time, now } = useView();
  return (
    <>
      <Tag of={ticket.status} names={TICKET_STATUS} />
      <Tag of={ticket.priority} names={PRIORITY} />
      {ticket.withdrawal && <span class="tag warn">{say(caseWords.withdrawal)}</span>}
      {ticket.escalated && <span class="tag warn">{say(words.escalated)}</span>}
      {isLate(ticket, now) && <span class="tag bad">{say(caseWords.overdue)}</span>}
      {ticket.status === "open" && <span class="soft end">{say(words.replyBy(time(ticket.reply_by)))}</span>}
    </>
  );
}

export function TicketCard({ ticket }: { ticket: Ticket }) {
  const { say, now } = useView();
  const title = [say(CATEGORY[ticket.category]), ticket.order_name && say(caseWords.order(ticket.order_name))];
  return (
    <article class={isLate(ticket, now) ? "card late" : "card"}>
      <div class="row">
        <h3>
          <a href={`/console/tickets/${ticket.id}`}>{title.filter(Boolean).join(" · ")}</a>
        </h3>
        <TicketTags ticket={ticket} />
      </div>
      <p>
        {clean(ticket.entries.at(-1)?.text ?? "", 160)}
        {ticket.assignee && <span class="soft">{` · ${ticket.assignee}`}</span>}
      </p>
    </article>
  );
}
