import { type Lookup, lookupsFor } from "../../domain/orders/search-text.ts";
import { phoneCountry } from "../../domain/policy/policy.ts";
import { isFiling, ordersNamed, ordersUnder, type Place, searchOrders } from "../../store/orders/search.ts";
import { listTickets, loadTicket } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { pageOf } from "../paging.ts";
import { cursorAt, placeAt } from "./find-orders.ts";

/** Staff's one search box. */

const PAGE = 20;
const MOST_TICKETS = 5;

async function ticketsFor({ db }: Desk, { ticket_ids, shoppers }: Lookup) {
  const found = await Promise.all([
    ...ticket_ids.map((id) => loadTicket(db, { id })),
    ...shoppers.map((shopper) => listTickets(db, { shopper }, { limit: MOST_TICKETS })),
  ]);
  return [...new Map(found.flat().flatMap((it) => (it ? [[it.ticket.id, it.ticket] as const] : []))).values()];
}

/** What the text names outright heads the first page, however old it is. */
async function look(desk: Desk, lookup: Lookup, after: Place | undefined) {
  const [named, matched, tickets] = await Promise.all([
    ordersNamed(desk.db, lookup, PAGE),
    ordersUnder(desk.db, lookup.readings, after, PAGE + 1),
    ticketsFor(desk, lookup),
  ]);
  const { rows, next_cursor } = pageOf(matched, PAGE, cursorAt);
  const others = rows.filter((row) => !named.some(({ order_id }) => order_id === row.order_id));
  const claims = named.flatMap((it) => (it.order ? it.claims : [])).filter(({ id }) => lookup.claim_ids.includes(id));
  if (named.length + rows.length + tickets.length === 0) return undefined;
  const heading = after ? { named: [], claims: [], tickets: [] } : { named, claims, tickets };
  return { ...heading, others, next_cursor, partial: !!lookup.partial };
}

const NOTHING = { named: [], claims: [], tickets: [], others: [], next_cursor: undefined, partial: false };

async function firstFound(desk: Desk, text: string, after: Place | undefined) {
  for (const lookup of lookupsFor(text, phoneCountry(desk.book.policy))) {
    const found = await look(desk, lookup, after);
    if (found) return found;
  }
  return NOTHING;
}

/** With no text, the newest orders. While it is `filing`, older ones may be found only by whole names and numbers. */
export async function search(desk: Desk, text: string, cursor: string | undefined) {
  const after = placeAt(cursor);
  if (!text) {
    const { rows, next_cursor } = pageOf(
      await searchOrders(desk.db, { shoppers: [], after }, PAGE + 1),
      PAGE,
      cursorAt,
    );
    return { ...NOTHING, others: rows, next_cursor, filing: false };
  }
  const [found, filing] = await Promise.all([firstFound(desk, text, after), isFiling(desk.db)]);
  return { ...found, filing };
}
