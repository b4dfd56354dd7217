import { type Claim, isHolding } from "../../domain/claims/claim.ts";
import type { Standing } from "../../domain/orders/order-state.ts";
import type { Reading, ShopAnswer } from "./shop.ts";

/** The care with which any shop is asked to cancel or readdress. Whatever is not confirmed here stays with a person. */

export type Request<ShopOrder> = {
  isDone(order: ShopOrder): boolean;
  obstacle(order: ShopOrder): string | undefined | Promise<string | undefined>;
  /** `running` is work that the shop has taken and not finished. */
  send(order: ShopOrder): Promise<"done" | "refused" | "running">;
};

export type Counter<ShopOrder> = {
  fetch(live_id: string): Promise<ShopOrder | undefined>;
  reading(order: ShopOrder): Reading | undefined | Promise<Reading | undefined>;
  /** Nothing, if only a person can do what the claim asks. */
  requestFor(claim: Claim, standing: Standing): Request<ShopOrder> | undefined;
  isCancelled(order: ShopOrder): boolean;
  mayHaveShipped(order: ShopOrder, claim: Claim): boolean;
  /** Nobody can have begun to pack it. */
  isUntouched(order: ShopOrder): boolean;
};

function whyNot<ShopOrder>(shop: Counter<ShopOrder>, order: ShopOrder, { claim, claims }: Standing) {
  if (claim.status !== "awaiting_shop") return "no_longer_wanted";
  if (claim.address && claims.findLast((it) => it.address && isHolding(it))?.id !== claim.id) return "superseded";
  if (shop.isCancelled(order)) return "already_cancelled";
  return shop.mayHaveShipped(order, claim) || !shop.isUntouched(order) ? "shipped" : undefined;
}

export async function carryOut<ShopOrder>(
  current: () => Promise<Standing>,
  shop: Counter<ShopOrder>,
): Promise<ShopAnswer> {
  const standing = await current();
  const { claim } = standing;
  const { live_id } = standing.order;
  const request = shop.requestFor(claim, standing);
  if (!request || !live_id) return { state: "accepted" };
  const before = await shop.fetch(live_id);
  if (!before) return { state: "failed", problem: "order_not_found" };
  const answer = async (order: ShopOrder, problem?: string): Promise<ShopAnswer> => ({
    ...(problem ? { state: "failed", problem } : { state: "confirmed" }),
    reading: await shop.reading(order),
  });
  const confirm = (order: ShopOrder) =>
    answer(order, shop.mayHaveShipped(order, claim) ? "shipped_meanwhile" : undefined);
  if (request.isDone(before)) return confirm(before);

  const inShop = await request.obstacle(before);
  // The claim is read again at the last moment, since a cancellation cannot be undone.
  const obstacle = whyNot(shop, before, await current()) ?? inShop;
  if (obstacle) return answer(before, obstacle);
  const outcome = await request.send(before);
  const after = outcome !== "running" && (await shop.fetch(live_id));
  if (!after) return { state: "retry", problem: "still_running", only_this: true };
  // A shop may respell an address that it accepts.
  return request.isDone(after) || (claim.address && outcome === "done") ? confirm(after) : answer(after, "refused");
}
