import { type Backlog, CLAIM_SORTS, type claimQueue, type Waiting } from "../../desk/inbox.ts";
import type { Opened } from "../../desk/orders/find-orders.ts";
import { claimIn } from "../../desk/orders/open-order.ts";
import { DECISIONS, QUEUES, queuedAt, urgentFor } from "../../domain/claims/queues.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { NOTHING_IN, QUEUE, inboxWords as words } from "../../locales/console/inbox.ts";
import { CLAIM_STATUS } from "../../locales/console/names.ts";
import { queueWords } from "../../locales/console/queue.ts";
import { claimPath } from "../claims/form-parts.tsx";
import { buyerName, ClaimTags, figureOf, kindOf } from "../claims/heading.tsx";
import { Empty, Hidden } from "../parts.tsx";
import { assigneeOptions } from "../queue/assignee.tsx";
import { type Filter, FilterBar, sortFilter, whoFilter } from "../queue/filter-bar.tsx";
import { QueueList, QueueRow } from "../queue/list.tsx";
import { withQuery } from "../queue/places.ts";
import { OrUnreadable } from "../unreadable.tsx";
import { useView } from "../view.ts";
import { listPath, type Place, QUEUE_PATHS } from "./place.ts";

export type Listed = { place: Place; page: Awaited<ReturnType<typeof claimQueue>>; staff: StaffMember[] };

const PICKED = "picked";

function Filters({ place, staff, backlog }: Listed & { backlog: Backlog }) {
  const view = useView();
  const { queue, status, who, sort } = place;
  const tabs = QUEUES.map((tab) => ({
    href: listPath({ queue: tab, who, sort }),
    label: QUEUE[tab],
    count: backlog[tab],
    current: tab === queue,
  }));
  const statuses = DECISIONS.map((it): [string, string] => [it, view.say(CLAIM_STATUS[it])]);
  const byStatus: Filter = {
    name: "status",
    label: words.status,
    value: status,
    options: [["", view.say(words.anyStatus)], ...statuses],
  };
  const filters = [whoFilter(view, staff, who), sortFilter(view, CLAIM_SORTS, sort)];
  return (
    <FilterBar
      action={QUEUE_PATHS[queue]}
      tabs={tabs}
      filters={queue === "decision" ? [byStatus, ...filters] : filters}
    />
  );
}

function Row({ found, place, open }: { found: Waiting & Opened; place: Place; open?: string }) {
  const view = useView();
  const { say } = view;
  const claim = claimIn(found, found.claim_id);
  const current = claim.id === open;
  return (
    <QueueRow
      href={withQuery(claimPath(claim.id), place)}
      current={current}
      urgent={!!urgentFor(claim)}
      title={buyerName(found.order.customer, view)}
      time={queuedAt(claim)}
      preview={`${say(kindOf(claim))} · ${say(caseWords.order(claim.order_name))}`}
      figure={figureOf(claim, found, view)}
      tags={<ClaimTags claim={claim} />}
      assignee={found.assignee}
      pick={
        <input
          type="checkbox"
          name="claim"
          value={claim.id}
          form={PICKED}
          aria-label={say(words.select(claim.order_name))}
          data-key={current ? "x" : undefined}
          data-press
        />
      }
    />
  );
}

/** What can be done to the rows that are selected. The stylesheet shows it once there are any. */
function Picked({ place, staff }: Listed) {
  const view = useView();
  const { say } = view;
  return (
    <form id={PICKED} method="post" action="/console/assign" class="picked">
      <Hidden values={place} />
      <label hidden>
        <input type="checkbox" aria-label={say(words.selectAll)} data-pick-all />
        <span>
          <span data-picked /> {say(words.selected)}
        </span>
      </label>
      {place.queue === "decision" && (
        <button type="submit" formmethod="get" formaction="/console/approve" data-key="b" data-press>
          {say(words.approveSelected)}
        </button>
      )}
      <select name="assignee" aria-label={say(words.assignSelected)}>
        {assigneeOptions(view, staff).map(([email, name]) => (
          <option value={email} selected={email === view.member.email}>
            {name}
          </option>
        ))}
      </select>
      <button type="submit" class="quiet">
        {say(queueWords.assign)}
      </button>
    </form>
  );
}

export function InboxList({ open, ...listed }: Listed & { backlog: Backlog; open?: string }) {
  const { place, page } = listed;
  const { queue, status, who, cursor } = place;
  return (
    <>
      <Filters {...listed} />
      {page.rows.length === 0 && <Empty text={status || who || cursor ? words.noMatch : NOTHING_IN[queue]} />}
      <QueueList
        first={cursor && listPath({ ...place, cursor: undefined })}
        next={page.next_cursor && listPath({ ...place, cursor: page.next_cursor })}
      >
        {page.rows.map((entry) => (
          <OrUnreadable entry={entry} as="li" draw={(found) => <Row found={found} place={place} open={open} />} />
        ))}
      </QueueList>
      {page.rows.length > 0 && <Picked {...listed} />}
    </>
  );
}
