import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { allStaff } from "../../desk/access/staff.ts";
import { isSetUp } from "../../desk/checklist.ts";
import { type Backlog, claimQueue, type FullCase, openCaseInFull } from "../../desk/inbox.ts";
import { savedReplies } from "../../desk/tickets/saved-replies.ts";
import { allows, owesGoods } from "../../domain/claims/claim.ts";
import { type Queue, queueOf } from "../../domain/claims/queues.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import type { WebContext } from "../../web/app.tsx";
import { ClaimCard } from "../claims/card.tsx";
import { claimPath, type Shown } from "../claims/form-parts.tsx";
import { isParcel, type Typed } from "../claims/read-fields.ts";
import { ReceiptForm } from "../claims/receipt-form.tsx";
import { show } from "../frame.tsx";
import { Panes } from "../panes.tsx";
import { Notice } from "../parts.tsx";
import { nextAfter, withQuery } from "../queue/places.ts";
import { Shortcuts } from "../queue/shortcuts.tsx";
import { OrUnreadable } from "../unreadable.tsx";
import { useView } from "../view.ts";
import { Activity } from "./activity.tsx";
import { CaseContext } from "./context.tsx";
import { InboxList, type Listed } from "./list.tsx";
import { listingOf, listPath, type Place, readPlace } from "./place.ts";

/** The inbox's one screen: a page of the list, the open claim, and its context. */

async function loadList({ var: { desk, view } }: WebContext, place: Place) {
  const [page, staff, replies] = await Promise.all([
    claimQueue(desk, listingOf(place, view), place.cursor),
    allStaff(desk),
    savedReplies(desk),
  ]);
  return { place, page, staff, replies };
}

const idsOf = ({ page }: Listed) => page.rows.map(({ claim_id }) => claim_id);

type Open = Pick<Shown, "typed" | "replies"> & { found: FullCase; action: string };

function OpenClaim({ found, ...rest }: Open) {
  const { claim, optionsOf } = found;
  const { typed, action } = rest;
  const props = { ...rest, claim, optionsOf, state: found, alone: true };
  const card = <ClaimCard {...props} />;
  const receipt = allows(claim, "receive") && owesGoods(claim) && <ReceiptForm {...props} />;
  // On a phone, a form that has come back would otherwise be out of sight, with its warning.
  const cameBack = (typed?.errors || typed?.warning) && isParcel(typed.form);
  return (
    <>
      {cameBack ? [receipt, card] : [card, receipt]}
      <Activity found={found} action={action} typed={typed} />
    </>
  );
}

type Unsent = { status?: ContentfulStatusCode; notice?: Child; typed?: Typed };

type Drawn = Unsent & {
  listed: Awaited<ReturnType<typeof loadList>>;
  backlog: Backlog;
  found?: FullCase;
  /** Where the open claim's forms go. */
  action: string;
  back?: string;
};

function Screen({ listed, backlog, found, action, back, notice, typed }: Drawn) {
  const ifReadable = (draw: (found: FullCase) => Child) =>
    found && <OrUnreadable entry={{ ...found, order_id: found.order.id }} draw={draw} />;
  return (
    <Panes
      back={back}
      list={<InboxList {...listed} backlog={backlog} open={found?.claim_id} />}
      context={ifReadable((it) => <CaseContext found={it} staff={listed.staff} action={action} />)}
    >
      {notice}
      {ifReadable((it) => (
        <OpenClaim found={it} action={action} replies={listed.replies} typed={typed} />
      ))}
    </Panes>
  );
}

function SetUpNotice() {
  const { say } = useView();
  return (
    <Notice>
      {say(words.finishSetUp)} <a href="/console/start">{say(words.seeChecklist)}</a>
    </Notice>
  );
}

/** A laptop has room to open the first claim beside the list. */
export async function showQueue(c: WebContext, queue: Queue) {
  const { desk, caller } = c.var;
  const place = readPlace({ ...c.req.query(), queue });
  const [listed, ready] = await Promise.all([loadList(c, place), isSetUp(desk)]);
  const first = listed.page.rows.find(({ order }) => order)?.claim_id;
  // Afterwards, since memory may not hold two of the largest orders while both are being read.
  const found = first ? await openCaseInFull(desk, caller, first) : undefined;
  const action = first ? withQuery(claimPath(first), { ...place, next: nextAfter(first, idsOf(listed)).next }) : "";
  return show(c, { section: "inbox", actions: <Shortcuts of="claims" /> }, (backlog) => (
    <>
      {!ready && <SetUpNotice />}
      <Screen listed={listed} backlog={backlog} found={found} action={action} />
    </>
  ));
}

export async function showClaim(c: WebContext, { status, notice, typed }: Unsent = {}) {
  const { desk, caller, view } = c.var;
  const query = c.req.query();
  const found = await openCaseInFull(desk, caller, c.req.param("id") ?? "");
  const { claim } = found;
  const place = readPlace(query, queueOf(claim));
  const listed = await loadList(c, place);
  const { next, listed: isListed } = nextAfter(claim.id, idsOf(listed), query.next);
  const action = withQuery(claimPath(claim.id), { ...place, next, from: query.from });
  const actions = (
    <>
      {next && (
        <a class="button quiet" href={withQuery(claimPath(next), place)} data-next={isListed ? undefined : ""}>
          {view.say(words.next)}
        </a>
      )}
      <Shortcuts of="claims" />
    </>
  );
  const title = view.say(caseWords.order(claim.order_name));
  return show(c, { section: "inbox", title, status, actions }, (backlog) => (
    <Screen {...{ listed, backlog, found, action, notice, typed }} back={listPath(place)} />
  ));
}
