import type { Claim } from "../../domain/claims/claim.ts";
import type { ClaimStatus } from "../../domain/claims/statuses.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Caller } from "../../domain/people/caller.ts";
import { shopperAt } from "../../domain/people/contact.ts";
import { can } from "../../domain/people/permissions.ts";
import { ordersStartingWith } from "../../store/orders/orders.ts";
import { latestOrders, type Place, searchOrders } from "../../store/orders/search.ts";
import type { Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { pageOf, readCursor } from "../paging.ts";
import { ownOnly, reachOf, readContact } from "../people/shoppers.ts";
import { summariseOrder } from "./order-view.ts";

export type { Entry, Opened } from "../../store/orders/order-rows.ts";

const PAGE = 10;

export type OrderQuery = {
  email?: string;
  phone?: string;
  name?: string;
  postal_code?: string;
  tracking_number?: string;
  claim_status?: ClaimStatus;
  cursor?: string;
};

export const cursorAt = ({ placed_at, order_id }: { placed_at: number; order_id: string }) =>
  `${placed_at}_${order_id}`;

export function placeAt(cursor: string | undefined): Place | undefined {
  const from = readCursor(cursor);
  return from && { placed_at: from.at, id: from.id };
}

/** An order that cannot be read, or that `view` fails on, is named and spoils no other. */
export async function pageOfOrders<View extends object>(
  desk: Desk,
  caller: Caller,
  { email, phone, cursor, ...clues }: OrderQuery,
  view: (order: Order, claims: Claim[]) => View,
) {
  const asked = [email, phone].map((written) => written && shopperAt(readContact(desk, written)));
  const reach = reachOf(caller);
  const shoppers = [reach.shopper, ...asked].filter((shopper) => !!shopper);
  const after = placeAt(cursor);
  const found = await searchOrders(desk.db, { ...clues, shoppers, after, number: reach.order_id }, PAGE + 1);
  const { rows, next_cursor } = pageOf(found, PAGE, cursorAt);
  const unreadable: string[] = [];
  const orders = rows.flatMap((row) => {
    try {
      if (!row.order) throw row.fault;
      return [view(row.order, row.claims)];
    } catch (fault) {
      logFault(fault, `order ${row.order_id}`);
      unreadable.push(row.order_id);
      return [];
    }
  });
  return { orders, unreadable, next_cursor };
}

export async function findOrders(desk: Desk, caller: Caller, query: OrderQuery) {
  const { orders, unreadable, next_cursor } = await pageOfOrders(desk, caller, query, (order, claims) => {
    const summary = summariseOrder(order, claims, desk.book.policy);
    return can(caller, "use_account") ? summary : { ...summary, name: undefined };
  });
  return { orders, unreadable: unreadable.length ? unreadable : undefined, next_cursor };
}

/** Completes an order number: from a shopper's recent orders, or for staff from all of them. */
export async function completeOrderId(desk: Desk, caller: Caller, typed: string): Promise<string[]> {
  const prefix = typed.normalize("NFKC").trim().replace(/^#/, "").toUpperCase();
  const own = ownOnly(caller);
  const orders =
    own || !prefix ? await latestOrders(desk.db, own ? [own] : [], 50) : await ordersStartingWith(desk.db, prefix, 20);
  const names = orders.map(({ id, number = id }) => [number, id].find((name) => name.toUpperCase().startsWith(prefix)));
  return names.filter((name) => name !== undefined).slice(0, 20);
}
