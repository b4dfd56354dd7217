import { CLAIM_SORTS, INBOX_PAGE, type Listing } from "../../desk/inbox.ts";
import { DECISIONS, QUEUES, type Queue } from "../../domain/claims/queues.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { assigneeOf } from "../queue/filter-bar.tsx";
import { withQuery } from "../queue/places.ts";
import type { View } from "../view.ts";

/** Where a person is in the inbox. Every link and form carries it, so that they come back to the same page of the list. */

export type Place = Pick<Listing, "queue" | "status"> & { sort?: Listing["sort"]; who?: string; cursor?: string };

type Query = Record<string, string | undefined>;

export const QUEUE_PATHS = { decision: "/console", shipment: "/console/shipments", goods: "/console/goods" };

export function readPlace(query: Query, otherwise: Queue = "decision"): Place {
  const queue = QUEUES.find((it) => it === query.queue) ?? otherwise;
  return {
    queue,
    status: queue === "decision" ? DECISIONS.find((it) => it === query.status) : undefined,
    who: query.who || undefined,
    sort: CLAIM_SORTS.find((it) => it === query.sort),
    cursor: query.cursor || undefined,
  };
}

export const listingOf = ({ queue, status, who, sort = "urgent" }: Place, view: View): Listing => ({
  queue,
  status,
  sort,
  assignee: assigneeOf(who, view),
});

export const listPath = ({ queue, ...rest }: Place): string => withQuery(QUEUE_PATHS[queue], rest);

/** No more can be selected than one page shows. */
export function selectedOf(values: string[] = []): string[] {
  if (values.length === 0 || values.length > INBOX_PAGE) throw new Refusal(why.selectClaims(INBOX_PAGE));
  return [...new Set(values)];
}
