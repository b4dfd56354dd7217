import type { AuditEvent } from "../../domain/audit-event.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { formatAmount, showMoney } from "../../domain/money/amounts.ts";
import { type Order, orderName } from "../../domain/orders/order.ts";
import { type Actor, system } from "../../domain/people/caller.ts";
import type { CreditEntry } from "../../domain/people/credit.ts";
import {
  type Cover,
  coverFor,
  creditPayments,
  type Fund,
  type Funding,
  fundsAfter,
} from "../../domain/people/order-credit.ts";
import { openTicket } from "../../domain/tickets/ticket.ts";
import { creditAlerts } from "../../locales/credit.ts";
import { addCredit } from "../../store/people/credit.ts";
import { customerSubject } from "../../store/people/customers.ts";
import { claimsOn, loadFunds, useDebits } from "../../store/people/order-credit.ts";
import type { Statement } from "../../store/sql.ts";
import { checkForRestore } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { newId } from "../secrets.ts";
import { inWords, planTicket } from "../tickets/plan-ticket.ts";

/** An order's store credit moves in the commit that saves the order, so it moves once. */

type Edit = { before?: Order; after: Order };

export type CreditBooks = Awaited<ReturnType<typeof loadFunds>> & { claims: Claim[] };

/** With those that a restore has lost, since their order may have to be saved before they can be booked again. */
async function allClaimsOn(desk: Desk, orderIds: string[]): Promise<Claim[]> {
  const { behind } = await desk.journal.head();
  const lost = behind ? await Promise.all(orderIds.map((id) => desk.journal.lostClaims(id))) : [];
  const stored = await claimsOn(desk.db, orderIds);
  return [...new Map([...stored, ...lost.flat()].map((claim) => [claim.id, claim])).values()];
}

/** Load it after the orders: whatever has changed on one since then has taken its version. */
export async function loadCreditBooks(desk: Desk, orders: Order[]): Promise<CreditBooks> {
  if (orders.length === 0) return { draws: [], accounts: [], debits: [], claims: [] };
  await checkForRestore(desk);
  const ids = orders.map(({ id }) => id);
  const payers = orders.flatMap((order) => {
    const references = creditPayments(order).flatMap(({ reference }) => reference ?? []);
    return order.customer.id ? { customer_id: order.customer.id, currency: order.currency, references } : [];
  });
  const [funds, claims] = await Promise.all([loadFunds(desk.db, ids, payers), allClaimsOn(desk, ids)]);
  return { ...funds, claims };
}

export const fundingOf = ({ id }: Order, { claims, draws, accounts, debits }: CreditBooks): Funding => ({
  claims: claims.filter(({ order_id }) => order_id === id),
  drawn: draws.filter(({ order_id }) => order_id === id),
  funds: [...accounts, ...debits],
  opened: new Map(accounts.flatMap(({ customer_id, opened }) => (opened === undefined ? [] : [[customer_id, opened]]))),
});

type Covered = { order: Order; cover: Cover };

/** The orders that were placed first get the balance. */
export function coverOrders(edits: Edit[], books: CreditBooks): Covered[] {
  const covered: Covered[] = [];
  let funds: Fund[] = [...books.accounts, ...books.debits];
  for (const { before, after } of edits.toSorted((a, b) => a.after.placed_at - b.after.placed_at)) {
    const cover = coverFor(before, after, { ...fundingOf(after, books), funds });
    if (!cover) continue;
    funds = fundsAfter(funds, cover.draws);
    covered.push({ order: { ...after, credit_covered: cover.covered }, cover });
  }
  return covered;
}

/** The queue sends its event to the shop, once the lease runs out: a batch can have a hundred of these. */
function ticketFor(desk: Desk, { order, cover: { short, withheld } }: Covered) {
  const money = (minor: number) => showMoney(minor, order.currency);
  const name = orderName(order);
  const alert = short
    ? creditAlerts.short(name, money(short))
    : withheld && creditAlerts.withheld(name, money(withheld));
  if (!alert) return [];
  const id = newId("tkt");
  const ticket = openTicket(
    {
      id,
      topic: `credit:${id}`,
      order_id: order.id,
      order_name: name,
      shoppers: [],
      category: "account",
      priority: "high",
    },
    { from: "system", ...inWords(desk, alert), cause: short ? "credit_short" : undefined, at: desk.now() },
    desk.book.policy,
  );
  return planTicket(desk, system("credit"), "create", undefined, ticket);
}

type Bookings = { events: AuditEvent[]; statements: Statement[] };

/** Each draw takes its customer's next version, so that a rival for the same balance or debit decides again. */
export function bookCovers(desk: Desk, actor: Actor, covered: Covered[], { accounts }: CreditBooks): Bookings {
  const versions = new Map(accounts.map(({ customer_id, version }) => [customer_id, version]));
  const draws = covered.flatMap(({ order, cover }) => cover.draws.map((draw) => ({ ...draw, order_id: order.id })));
  const events = draws.map(({ customer_id, currency, amount, debit, order_id }): AuditEvent => {
    const version = (versions.get(customer_id) ?? 0) + 1;
    versions.set(customer_id, version);
    const type = debit ? "credit.match" : amount > 0 ? "credit.spend" : "credit.return";
    const data = { amount: formatAmount(-amount, currency), currency };
    return { subject: customerSubject(customer_id), version, type, order_id, actor, data };
  });
  const entries = draws.flatMap(({ customer_id, currency, amount, debit, reference, order_id }): CreditEntry[] =>
    debit ? [] : [{ id: newId("crd"), kind: "order", customer_id, currency, amount: -amount, order_id, reference }],
  );
  const tickets = covered.flatMap((it) => ticketFor(desk, it));
  return {
    events: [...events, ...tickets.flatMap((plan) => plan.events ?? [])],
    statements: [
      ...(entries.length ? [addCredit(entries, desk.now())] : []),
      ...useDebits(draws.flatMap(({ debit, order_id, amount }) => (debit ? { debit, order_id, amount } : []))),
      ...tickets.flatMap((plan) => plan.statements ?? []),
    ],
  };
}
