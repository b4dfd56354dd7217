import { dayOf } from "../../domain/calendar.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import type { Mark, OrderState, Situation } from "../../domain/orders/order-state.ts";
import type { Caller } from "../../domain/people/caller.ts";
import { maySee, reaches } from "../../domain/people/permissions.ts";
import { countsReturns } from "../../domain/policy/policy.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { loadOrderState, type OrderRef } from "../../store/orders/orders.ts";
import { take } from "../ahead.ts";
import type { Desk } from "../desk.ts";

/** Aftercare itself, acting on a provider's answer or on the clock. It sees every order. */
export const ITSELF = "itself";

/** How to load an order, and all that the answer depends on besides the database. It checks no reader. */
export function orderQuery({ db, book }: Desk, ref: OrderRef, now: number, expected?: Mark) {
  const day = dayOf(now, book.policy.time_zone);
  const counted = countsReturns(book);
  return {
    asked: JSON.stringify([ref, day, expected, counted]),
    load: () => loadOrderState(db, ref, { day, expected, returnsUntil: counted ? now : undefined }),
  };
}

/** The only way to an order. Another person's answers exactly as a missing one does. */
export async function openOrder(
  desk: Desk,
  reader: Caller | typeof ITSELF,
  ref: OrderRef,
  expected?: Mark,
): Promise<Situation> {
  const now = desk.now();
  const { asked, load } = orderQuery(desk, ref, now, expected);
  const early = take(desk, "order");
  const state = early?.asked === asked ? early.found : await load();
  const isOpen = ({ order }: OrderState) =>
    reader === ITSELF || (maySee(reader, order.customer) && reaches(reader, order.id));
  if (state && isOpen(state)) return { state, book: desk.book, now };
  throw new Refusal("claim_id" in ref ? why.claimNotFound(ref.claim_id) : why.orderNotFound(ref.order_id));
}

export function claimIn({ claims }: Pick<OrderState, "claims">, id: string): Claim {
  const claim = claims.find((it) => it.id === id);
  if (!claim) throw new Refusal(why.claimNotFound(id));
  return claim;
}
