import type { TicketList } from "../../desk/tickets/staff-views.ts";
import { clean } from "../../domain/input/plain-text.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { KINDS, TICKET_STATUSES, type Ticket } from "../../domain/tickets/ticket.ts";
import { TICKET_STATUS } from "../../locales/console/names.ts";
import { KIND, ticketWords as words } from "../../locales/console/tickets.ts";
import { Empty } from "../parts.tsx";
import { type Filter, FilterBar, sortFilter, whoFilter } from "../queue/filter-bar.tsx";
import { QueueList, QueueRow } from "../queue/list.tsx";
import { useView } from "../view.ts";
import { isLate, subjectOf, TicketTags, wordsOf, writerOf } from "./heading.tsx";
import { listPath, type Place, queryOf, sortsFor, TICKETS, ticketPath } from "./place.ts";

export type Listed = { place: Place; page: TicketList; staff: StaffMember[] };

const PREVIEW = 160;

/** The latest that a person wrote, or else the latest alert that stands. */
const telling = ({ entries }: Ticket) =>
  entries.findLast(({ from }) => from !== "system") ?? entries.findLast(({ ended }) => !ended) ?? entries.at(-1);

function Filters({ place, staff, waiting }: Listed & { waiting: number }) {
  const view = useView();
  const { who, kind } = place;
  const { status, sort } = queryOf(place, view);
  const tabs = TICKET_STATUSES.map((tab) => ({
    href: listPath({ status: tab, kind, who }),
    label: TICKET_STATUS[tab],
    count: tab === "open" ? waiting : undefined,
    current: tab === status,
  }));
  const kinds = KINDS.map((it): [string, string] => [it, view.say(KIND[it])]);
  const byKind: Filter = {
    name: "kind",
    label: words.kind,
    value: kind,
    options: [["", view.say(words.anyKind)], ...kinds],
  };
  const filters = [byKind, whoFilter(view, staff, who), sortFilter(view, sortsFor(status), sort)];
  return <FilterBar action={TICKETS} tabs={tabs} filters={filters} keep={{ status }} />;
}

function Row({ ticket, name, place, open }: TicketList["rows"][number] & { place: Place; open?: string }) {
  const view = useView();
  const entry = telling(ticket);
  return (
    <QueueRow
      href={ticketPath(ticket.id, place)}
      current={ticket.id === open}
      urgent={isLate(ticket, view.now) || (ticket.status === "open" && ticket.priority === "urgent")}
      title={writerOf(ticket, name, view)}
      time={entry?.at ?? ticket.created_at}
      preview={clean((entry && wordsOf(entry, view)) || view.say(words.erased), PREVIEW)}
      tags={[<TicketTags ticket={ticket} />, " ", <span>{subjectOf(ticket, view)}</span>]}
      assignee={ticket.assignee}
    />
  );
}

export function TicketRows({ open, ...listed }: Listed & { waiting: number; open?: string }) {
  const { place, page } = listed;
  const { status = "open", kind, who, cursor } = place;
  const isAll = status === "open" && !kind && !who && !cursor;
  return (
    <>
      <Filters {...listed} />
      {page.rows.length === 0 && <Empty text={isAll ? words.allAnswered : words.none} icon="tickets" />}
      <QueueList
        first={cursor && listPath({ ...place, cursor: undefined })}
        next={page.next_cursor && listPath({ ...place, cursor: page.next_cursor })}
      >
        {page.rows.map((row) => (
          <Row {...row} place={place} open={open} />
        ))}
      </QueueList>
    </>
  );
}
