import * as z from "zod";
import type { Claim } from "../../../../domain/claims/claim.ts";
import type { Standing } from "../../../../domain/orders/order-state.ts";
import { CallFailed } from "../../../connector.ts";
import type { Current } from "../../shop.ts";
import { ifAllowed } from "../access.ts";
import { type Api, numberOf } from "../graphql/api.ts";
import * as shapes from "../graphql/return-shapes.ts";
import { complete, fetchList, fetchOrder, type ShopifyOrder } from "../reading/fetch.ts";
import { returnFor } from "../reading/own-work.ts";
import type { Change } from "./changes.ts";
import { submit } from "./submit.ts";

/** One claim, and its order as Shopify has it at this moment. Each step reads from it what is still to do. */

type Warehouse = z.output<typeof shapes.balance> & {
  inbound: shapes.Inbound[];
  /** Those that the app may see, which need not be all. Absent if it may see none, or the claim has nothing to leave. */
  outbound?: shapes.Outbound[];
};

type Seen = {
  order: ShopifyOrder;
  /** The claim's own return. */
  made?: shapes.Return;
  /** Absent if the app may not keep the books, or the claim has no units. */
  warehouse?: Warehouse;
};

export type Work = Seen & {
  api: Api;
  standing: Standing;
  replacement: Current["replacement"];
  /** What staff must put right by hand. */
  problems: string[];
  deadline: number;
};

/** No change is begun after this, so that the last one ends within the outbox's lease. */
const TIME_TO_WORK = 30_000;

async function fetchOutbound(api: Api, id: string): Promise<shapes.Outbound[]> {
  const all = await fetchList(api, "outbound", id, shapes.outbound);
  for (const it of all) await complete(api, "moreToPack", it.id, it.lineItems, shapes.toPack);
  const places = await ifAllowed(fetchList(api, "leavingFrom", id, shapes.leavingFrom));
  return all.map((it) => ({
    ...it,
    locationId: places?.find((one) => one.id === it.id)?.assignedLocation.location?.id,
  }));
}

async function fetchInbound(api: Api, { id }: shapes.Return): Promise<shapes.Inbound[]> {
  const all = await fetchList(api, "inbound", id, shapes.inbound);
  for (const it of all) await complete(api, "moreToUnpack", it.id, it.lineItems, shapes.toUnpack);
  return all;
}

async function fetchWarehouse(api: Api, id: string, { lines }: Claim, made?: shapes.Return): Promise<Warehouse> {
  const mayLeave =
    lines.some((it) => it.unshipped > 0) || made?.exchangeLineItems.nodes.some((it) => it.lineItems?.length);
  const [{ order }, inbound, outbound] = await Promise.all([
    api.ask("balance", { id }, z.object({ order: shapes.balance })),
    made ? fetchInbound(api, made) : [],
    mayLeave ? ifAllowed(fetchOutbound(api, id)) : undefined,
  ]);
  return { ...order, inbound, outbound };
}

async function look(api: Api, liveId: string, { claim }: Standing): Promise<Seen | undefined> {
  const order = await fetchOrder(api, liveId, { toChange: true });
  if (!order) return undefined;
  const made = returnFor(order, claim.id);
  const keepsBooks = order.access.keepBooks && claim.lines.length > 0 && claim.kind !== "change";
  return { order, made, warehouse: keepsBooks ? await fetchWarehouse(api, order.id, claim, made) : undefined };
}

/** Nothing, if Shopify has no such order. */
export async function begin(api: Api, standing: Standing, replacement: Work["replacement"]): Promise<Work | undefined> {
  const deadline = Date.now() + TIME_TO_WORK;
  const seen = standing.order.live_id && (await look(api, standing.order.live_id, standing));
  return seen ? { ...seen, api, standing, replacement, problems: [], deadline } : undefined;
}

export async function lookAgain(work: Work): Promise<void> {
  const seen = await look(work.api, numberOf(work.order.id), work.standing);
  if (!seen) throw new CallFailed("order_not_found", "unknown");
  Object.assign(work, seen);
}

export async function sendInTime(work: Work, change: Change): ReturnType<typeof submit> {
  if (Date.now() > work.deadline) throw new CallFailed("still_running", "turned_away", { only_this: true });
  return submit(work.api, change);
}

/** Makes the first change that Shopify takes, and reads what it left. If none, `problem` is what staff need to know. */
export async function makeOneOf(work: Work, changes: Change[], problem?: string): Promise<void> {
  for (const change of changes) if (await sendInTime(work, change)) return lookAgain(work);
  if (problem) work.problems.push(problem);
}

export const make = (work: Work, change: Change, problem?: string): Promise<void> => makeOneOf(work, [change], problem);

/** Whether Shopify dates a record, which it does to the second, no earlier than the claim. */
export const isSinceClaim = ({ standing }: Work, { createdAt }: { createdAt: number }): boolean =>
  createdAt + 1000 > standing.claim.created_at;
