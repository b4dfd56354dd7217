import { formatAmount } from "../../domain/money/amounts.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { type Buyer, contactOf, type Shopper, shoppersOf } from "../../domain/people/contact.ts";
import {
  claimAfterErasing,
  contactMarks,
  isSamePerson,
  ticketAfterErasing,
  withoutPerson,
} from "../../domain/people/erasure.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { orderSubject, saveOrders } from "../../store/orders/orders.ts";
import { findCustomers } from "../../store/people/customers.ts";
import {
  buyersOf,
  conversationsOf,
  forgetAccount,
  forgetTraces,
  loadWithClaims,
  rememberContacts,
  replaceClaims,
  ticketsOf,
} from "../../store/people/erasure.ts";
import { claimsOnceOf, formerKeysOf } from "../../store/people/former-buyers.ts";
import { saveTicket, ticketSubject } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { discardFiles } from "../photos/upkeep.ts";
import { hashOf, newId } from "../secrets.ts";
import { write } from "../write.ts";
import { assertNoneMoving, eraseFormerClaims } from "./former-claims.ts";

const ORDERS_A_COMMIT = 50;
const TICKETS_A_COMMIT = 50;
const SHOPPERS_A_COMMIT = 500;

/** An account whose orders have all passed to other buyers may be known only from its claims. */
async function formerAccount(desk: Desk, key: Shopper): Promise<string | undefined> {
  if (contactOf(key)) return undefined;
  const id = key.slice("id:".length);
  return (await claimsOnceOf(desk.db, [], id)).length ? id : undefined;
}

/** The one account that a key leads to, with every key of the person and their orders. */
async function findPerson(desk: Desk, key: Shopper) {
  const [records, named] = await Promise.all([
    findCustomers(desk.db, key, desk.book.policy.currency),
    buyersOf(desk.db, [key]),
  ]);
  const [first, ...others] = new Set([...records, ...named].flatMap(({ customer }) => customer.id ?? []));
  if (others.length) throw new Refusal(why.whichCustomer([first, ...others].join(", ")));
  const id = first ?? (await formerAccount(desk, key));
  const [record] = id ? await findCustomers(desk.db, `id:${id}`, desk.book.policy.currency) : [];
  // Most shops send no customer records, so an account's contacts are also those on its orders.
  const filed = id ? await buyersOf(desk.db, [`id:${id}`]) : [];
  const contacts = filed.flatMap(({ customer }) => shoppersOf(customer));
  const former = id ? await formerKeysOf(desk.db, id) : [];
  const known = [...new Set([key, ...shoppersOf(record?.customer ?? { id }), ...contacts, ...former])];
  // The orders that lead to the others go last, so that an erasure which is cut short finds the rest again.
  const leads = (buyer: Buyer) => (buyer.id ? 1 + Number(shoppersOf(buyer).includes(key)) : 0);
  const orders = (await buyersOf(desk.db, known))
    .filter(({ customer }) => isSamePerson(customer, id))
    .toSorted((a, b) => leads(a.customer) - leads(b.customer));
  const shoppers = [...new Set([...known, ...orders.flatMap(({ customer }) => shoppersOf(customer))])];
  return { id, credit: record?.credit ?? 0, shoppers, orderIds: orders.map((order) => order.id) };
}

/** What is still to erase: these orders, and of the tickets on the first of them, those after a `seq`. */
type Left = { orderIds: string[]; afterTicket: number };

type Person = { shoppers: Shopper[]; alias: string; account?: string };

/** Erases as much as one commit has room for, and says what is left. */
function erasePart(desk: Desk, caller: Caller, { shoppers, alias, account }: Person, left: Left): Promise<Left> {
  const actor = actorOf(caller);
  const next = left.orderIds.slice(0, ORDERS_A_COMMIT);
  return write(
    desk,
    () =>
      Promise.all([
        loadWithClaims(desk.db, next),
        ticketsOf(desk.db, next, { shoppers, account }, left.afterTicket, TICKETS_A_COMMIT),
      ]),
    ([loaded, tickets]) => {
      assertNoneMoving(loaded.flatMap((state) => state.claims));
      // Tickets are found through their orders, so the orders wait for the last of them.
      const afterTicket = tickets.more || tickets.length === TICKETS_A_COMMIT ? (tickets.at(-1)?.seq ?? 0) : 0;
      const states = afterTicket ? [] : loaded;
      const rest = left.orderIds.slice(states.length);
      // The account goes last, because it is how the rest would be found again.
      const last = !afterTicket && rest.length === 0;
      const result = { orderIds: rest, afterTicket };
      const claims = states.flatMap((state) => state.claims);
      const erased = tickets.map(({ seq, ticket }) => ({ seq, ticket: ticketAfterErasing(ticket, shoppers, next) }));
      const photos = claims.flatMap((claim) => claim.photos ?? []);
      return {
        result,
        committed: () => discardFiles(desk, photos).then(() => result),
        events: [
          {
            subject: newId("erasure"),
            version: 1,
            type: "shopper.erase",
            actor,
            data: { orders: states.length, tickets: tickets.length },
          },
          ...states.map(({ order: { id }, version }) => ({
            subject: orderSubject(id),
            version: version + 1,
            type: "order.erase",
            order_id: id,
            actor,
            data: {},
          })),
          ...tickets.map(({ ticket: { id }, version }) => ({
            subject: ticketSubject(id),
            version: version + 1,
            type: "ticket.erase",
            actor,
            data: {},
          })),
        ],
        statements: [
          ...saveOrders(
            states.map(({ order }) => ({ before: order, after: withoutPerson(order, order.customer.id && alias) })),
          ),
          ...replaceClaims(claims.map((claim) => claimAfterErasing(claim, account, alias))),
          ...erased.flatMap(({ ticket }) => saveTicket(ticket)),
          ...forgetTraces(
            states.map(({ order }) => order.id),
            shoppers,
            erased.flatMap(({ seq, ticket }) => (ticket.shoppers.length ? [] : seq)),
          ),
          rememberContacts(
            [...contactMarks(shoppers, false), ...(account ? [] : contactMarks(shoppers, true))].map(hashOf),
            desk.now(),
          ),
          ...(last && account ? forgetAccount(account, alias, hashOf(account), desk.now()) : []),
        ],
      };
    },
  );
}

/** Removes a shopper's personal details everywhere, and keeps the amounts. If it is cut short, asking again finishes it. */
export async function eraseShopper(desk: Desk, caller: Caller, key: Shopper, preview: boolean) {
  const { id, credit, shoppers, orderIds } = await findPerson(desk, key);
  const { tickets, chats } = await conversationsOf(desk.db, orderIds, { shoppers, account: id });
  const former = Map.groupBy(await claimsOnceOf(desk.db, shoppers, id), (claim) => claim.order_id);
  for (const orderId of orderIds) former.delete(orderId);
  const store_credit = formatAmount(credit, desk.book.policy.currency);
  const found = { customer_id: id, orders: orderIds.length + former.size, tickets, store_credit, erased: !preview };
  if (preview) return found;
  // These go first, because the commit forgets which they were.
  for (const chat of chats) await desk.eraseChat(chat);
  const alias = newId("erased");
  for (const [orderId, claims] of former)
    await eraseFormerClaims(desk, caller, { orderId, claimIds: claims.map((claim) => claim.id), alias, account: id });
  const erase = async (person: Person, orderIds: string[]) => {
    let left = { orderIds, afterTicket: 0 };
    do left = await erasePart(desk, caller, person, left);
    while (left.orderIds.length || left.afterTicket);
  };
  // An account that a shop files many people under has more contacts than one statement takes.
  while (shoppers.length > SHOPPERS_A_COMMIT) await erase({ shoppers: shoppers.splice(-SHOPPERS_A_COMMIT), alias }, []);
  await erase({ shoppers, alias, account: id }, orderIds);
  return found;
}
