import { MINUTE } from "../../../domain/calendar.ts";
import { type Claim, isHolding, isSettled } from "../../../domain/claims/claim.ts";
import { CallFailed } from "../../connector.ts";
import { carryOut } from "../requests.ts";
import type { Shop, ShopAnswer } from "../shop.ts";
import { type Api, ShopError } from "./api.ts";
import { keepBooks } from "./bookings.ts";
import { readOrder } from "./feed.ts";
import { fetchBooks, hasNews } from "./records.ts";
import { keepReplacement } from "./replacement.ts";
import { counter } from "./requests.ts";
import { stockInLine } from "./stock.ts";

/** On any event of a claim, does whatever the shop still lacks of it. Nothing here moves money. */

type Tell = Shop["tell"];

function failure(error: unknown): ShopAnswer {
  if (!(error instanceof CallFailed)) throw error;
  if (error instanceof ShopError && error.status === 400) return { state: "failed", problem: "refused" };
  const hasEnded = error instanceof ShopError || error.outcome === "turned_away";
  return { state: hasEnded ? "retry" : "unknown", problem: error.problem, ...error.wait };
}

/** Once our turn on the order is over, another attempt may make the same write. The rest is left for the next try. */
export function forOneTurn(api: Api): Api {
  const until = Date.now() + MINUTE;
  const inTime = <T>(write: () => Promise<T>) =>
    Date.now() < until ? write() : Promise.reject(new CallFailed("out_of_time", "turned_away", { only_this: true }));
  return {
    ...api,
    post: (...call) => inTime(() => api.post(...call)),
    put: (...call) => inTime(() => api.put(...call)),
  };
}

/** One that was closed meanwhile is looked for too, since staff must hear if the shop had done it. */
const isRequest = (claim: Claim, type: string) =>
  claim.status === "awaiting_shop" || (type === "claim.awaiting_shop" && !isHolding(claim) && !claim.applied);

const touchesBooks = (claim: Claim) =>
  !!claim.replacement ||
  (isHolding(claim) && (claim.applied || isSettled(claim)) && (claim.lines.length > 0 || claim.amount > 0));

async function follow(api: Api, ...[{ type }, current]: Parameters<Tell>): Promise<ShopAnswer> {
  const before = await current();
  const { claim, order } = before;
  if (isRequest(claim, type)) return carryOut(current, counter(api));
  if (!order.live_id || !touchesBooks(claim)) return { state: "accepted" };
  const books = await fetchBooks(api, order.live_id);
  if (!books) return { state: "failed", problem: "order_not_found" };
  // A refund that staff have just made may be this claim's, or a reason to hold its replacement.
  const standing = await current(hasNews(books, before) ? await readOrder(api, order.live_id) : undefined);
  const sent: ShopAnswer = claim.replacement ? await keepReplacement(api, books, standing) : { state: "accepted" };
  const booked = await keepBooks(api, books, standing).catch(failure);
  return "problem" in sent ? sent : { ...sent, ...booked };
}

export function telling(api: Api): Pick<Shop, "wants" | "tell"> {
  const inLine = stockInLine();
  return {
    wants: (type, { source, live_id }) => source === "woocommerce" && !!live_id && type.startsWith("claim."),
    tell: (event, current) => follow(inLine(forOneTurn(api)), event, current).catch(failure),
  };
}
