import type { Caller } from "../../domain/people/caller.ts";
import { type Buyer, normalContact, type Shopper } from "../../domain/people/contact.ts";
import { can } from "../../domain/people/permissions.ts";
import { phoneCountry } from "../../domain/policy/policy.ts";
import { Refusal } from "../../domain/refusal.ts";
import { unreadable } from "../../locales/refusals/input.ts";
import { why } from "../../locales/refusals.ts";
import { latestOrders } from "../../store/orders/search.ts";
import { findCustomers } from "../../store/people/customers.ts";
import type { Desk } from "../desk.ts";

export const contactIn = (desk: Desk, written: string): string | undefined =>
  normalContact(written, phoneCountry(desk.book.policy));

export function readContact(desk: Desk, written: string): string {
  const contact = contactIn(desk, written);
  if (!contact) throw new Refusal(unreadable.contact());
  return contact;
}

/** What every list is narrowed to first: a link's one order, the shopper's own records, or for staff everyone's. */
export function reachOf(caller: Caller): { shopper?: Shopper; order_id?: string } {
  if (!can(caller, "see_orders")) throw new Refusal(why.verificationRequired());
  return { shopper: caller.shopper, order_id: caller.only_order };
}

/** The same for what cannot be narrowed to one order, and so is closed to a link. */
export function ownOnly(caller: Caller): Shopper | undefined {
  const { shopper } = reachOf(caller);
  if (!can(caller, "use_account")) throw new Refusal(why.signInFirst());
  return shopper;
}

/** What the shop has on file for a shopper: their customer record or, failing that, their latest order. */
export async function onFile(desk: Desk, shopper: Shopper): Promise<{ buyer?: Buyer; latestOrder?: string }> {
  const [customers, [latest]] = await Promise.all([
    findCustomers(desk.db, shopper, desk.book.policy.currency),
    latestOrders(desk.db, [shopper], 1),
  ]);
  return { buyer: customers[0]?.customer ?? latest?.customer, latestOrder: latest?.id };
}
