import type { Child } from "hono/jsx";
import { search } from "../desk/orders/search.ts";
import { clean } from "../domain/input/plain-text.ts";
import { searchWords as words } from "../locales/console/orders.ts";
import type { Text } from "../locales/text.ts";
import { Field } from "../ui/fields.tsx";
import type { WebContext } from "../web/app.tsx";
import { ClaimRow, OrderRow, TicketRow } from "./order/rows.tsx";
import { Empty, NextPage, Notice } from "./parts.tsx";
import { OrUnreadable } from "./unreadable.tsx";
import { useView } from "./view.ts";

/** Enough for a link or an email's signature. */
const MOST_TYPED = 300;

const Group = ({ title, rows }: { title?: Text; rows: Child[] }) =>
  rows.length === 0 ? null : (
    <>
      {title && <h2>{useView().say(title)}</h2>}
      <ul class="card list found">{rows}</ul>
    </>
  );

/** The form at `path`, and what it has found. `linkTo` says where each order leads. */
export async function orderSearch(c: WebContext, path: string, linkTo: (orderId: string) => string): Promise<Child> {
  const { say } = c.var.view;
  const q = clean(c.req.query("q") ?? "", MOST_TYPED);
  const found = await search(c.var.desk, q, c.req.query("cursor"));
  const { named, others, claims, tickets } = found;
  const orderRows = (entries: typeof others) =>
    entries.map((entry) => (
      <li>
        <OrUnreadable entry={entry} draw={(state) => <OrderRow {...state} href={linkTo(state.order.id)} />} />
      </li>
    ));
  const hasMore = claims.length + tickets.length > 0;
  return (
    <>
      <search aria-label={say(words.search)}>
        <form action={path} class="inline">
          <Field name="q" type="search" label={say(words.search)} hint={say(words.hint)} value={q} autocomplete="off" />
          <button type="submit">{say(words.go)}</button>
        </form>
      </search>
      {found.filing && <Notice>{say(words.filing)}</Notice>}
      {found.partial && <Notice>{say(words.partial)}</Notice>}
      <Group title={words.claims} rows={claims.map((claim) => <ClaimRow claim={claim} />)} />
      <Group title={words.tickets} rows={tickets.map((ticket) => <TicketRow ticket={ticket} />)} />
      <Group title={hasMore ? words.orders : undefined} rows={orderRows(named)} />
      <Group title={named.length ? words.otherMatches : hasMore ? words.orders : undefined} rows={orderRows(others)} />
      {named.length + others.length + tickets.length === 0 && (
        <Empty text={q ? words.noMatch : words.none} icon="search" />
      )}
      <NextPage path={path} query={{ q }} cursor={found.next_cursor} />
    </>
  );
}
