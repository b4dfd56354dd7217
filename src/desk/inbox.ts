import type { Caller } from "../domain/people/caller.ts";
import { Refusal } from "../domain/refusal.ts";
import { unreadable } from "../locales/refusals/input.ts";
import { why } from "../locales/refusals.ts";
import { eventsOfClaim } from "../store/audit-trail.ts";
import {
  type Backlog,
  type Case,
  CLAIM_SORTS,
  COUNT_CAP,
  type Listing,
  listWaiting,
  loadBacklog,
  loadCase,
  type Waiting,
} from "../store/claims/inbox.ts";
import { loadNotes } from "../store/claims/teamwork.ts";
import type { Desk } from "./desk.ts";
import { claimIn } from "./orders/open-order.ts";
import { loadOptions } from "./orders/variant-options.ts";
import { pageOf } from "./paging.ts";
import { findTickets } from "./tickets/read-tickets.ts";

/** What waits for a person: claims to decide, replacements to send and goods to receive. */

export { type Backlog, type Case, CLAIM_SORTS, COUNT_CAP, type Listing, type Waiting };

export const INBOX_PAGE = 20;
const STEPS_SHOWN = 50;
const TICKETS_SHOWN = 5;

export const countBacklog = (desk: Desk) => loadBacklog(desk.db);

/** A page goes on from a place and not from a claim, so it stays where it is as claims leave it. */
export async function claimQueue(desk: Desk, listing: Listing, cursor: string | undefined) {
  if (cursor && !/^\d{1,16}(_\d{1,16}){2}$/.test(cursor)) throw new Refusal(unreadable.cursor());
  const found = await listWaiting(desk.db, listing, cursor ? cursor.split("_").map(Number) : undefined, INBOX_PAGE + 1);
  return pageOf(found, INBOX_PAGE, ({ place }) => place.join("_"));
}

/** A claim with its order and its buyer's record, as a person needs it to decide. */
export async function openCase(desk: Desk, claimId: string) {
  const found = await loadCase(desk.db, claimId);
  if (!found) throw new Refusal(why.noSuchPage());
  return { ...found, claim: claimIn(found, found.claim_id) };
}

/** The same, with its variants, what has been done and noted on it, and its order's tickets. */
export async function openCaseInFull(desk: Desk, caller: Caller, claimId: string) {
  const found = await openCase(desk, claimId);
  const order_id = found.order.id;
  const [optionsOf, notes, steps, tickets] = await Promise.all([
    loadOptions(desk, [...found.claim.lines, ...found.claim.compensates]),
    loadNotes(desk.db, claimId),
    eventsOfClaim(desk.db, order_id, claimId, STEPS_SHOWN),
    findTickets(desk, caller, { order_id, limit: TICKETS_SHOWN }),
  ]);
  return { ...found, optionsOf, notes, steps: steps.toReversed(), tickets: tickets.rows.map(({ ticket }) => ticket) };
}

export type FullCase = Awaited<ReturnType<typeof openCaseInFull>>;
