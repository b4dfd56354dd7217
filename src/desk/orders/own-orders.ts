import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { claimable, type Line } from "../../domain/orders/ledger/lines.ts";
import type { Caller } from "../../domain/people/caller.ts";
import type { Choices } from "../../domain/policy/choices.ts";
import type { Desk } from "../desk.ts";
import { addressFor } from "../people/address-view.ts";
import { pageOfOrders } from "./find-orders.ts";
import { openOrder } from "./open-order.ts";
import { choicesOn, parcelsSent } from "./order-view.ts";
import { picturesOf } from "./pictures.ts";
import { loadOptions, type Options } from "./variant-options.ts";

/** A shopper's orders, for her own pages. */

const ITEMS_IN_A_LIST = 3;

export async function listOwnOrders(desk: Desk, caller: Caller, cursor: string | undefined) {
  const {
    orders: found,
    unreadable,
    next_cursor,
  } = await pageOfOrders(desk, caller, { cursor }, (order, claims) => ({
    order,
    claims,
    status: statusOf(order, claims, ledgerOf(order, claims)),
    first: order.items.slice(0, ITEMS_IN_A_LIST),
  }));
  const orders = await Promise.all(
    found.map(async (it) => ({
      ...it,
      pictures: await picturesOf(desk, { order: { ...it.order, items: it.first }, claims: [] }),
    })),
  );
  return { orders, unreadable, next_cursor };
}

export type ListedOrder = Awaited<ReturnType<typeof listOwnOrders>>["orders"][number];

/** `shipped` and `unshipped` count the units that a new claim can take. */
export type OwnLine = Choices & { line: Line; picture?: string; options?: Options; shipped: number; unshipped: number };

export async function openOwnOrder(desk: Desk, caller: Caller, order_id: string) {
  const situation = await openOrder(desk, caller, { order_id });
  const { order, claims } = situation.state;
  const ledger = ledgerOf(order, claims);
  const [pictures, optionsOf] = await Promise.all([picturesOf(desk, situation.state), loadOptions(desk, ledger.lines)]);
  const lines = choicesOn(situation, caller, ledger).all.map(
    (it): OwnLine => ({
      ...it,
      picture: pictures.get(it.line.id),
      options: optionsOf(it.line),
      shipped: claimable(it.line) - it.line.unshipped,
      unshipped: it.line.unshipped,
    }),
  );
  return {
    situation,
    order,
    claims,
    ledger,
    lines,
    status: statusOf(order, claims, ledger),
    parcels: parcelsSent(situation.state, ledger),
    address: addressFor(caller, ledger.address),
  };
}

export type OwnOrder = Awaited<ReturnType<typeof openOwnOrder>>;
