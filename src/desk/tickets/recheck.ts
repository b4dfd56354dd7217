import { system } from "../../domain/people/caller.ts";
import { type Facts, withCausesEnded } from "../../domain/tickets/causes.ts";
import { type Delivery, isAcknowledgement, isLost } from "../../domain/tickets/deliveries.ts";
import { type Entry, hasten, reopened, type Ticket } from "../../domain/tickets/ticket.ts";
import { lostMessages } from "../../locales/messages.ts";
import { readSetting } from "../../store/settings.ts";
import { batch } from "../../store/sql.ts";
import { clearRecheck, deliveriesOf } from "../../store/tickets/rechecks.ts";
import { isTopicTaken, loadTicket, type TicketState } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { ITSELF, openOrder } from "../orders/open-order.ts";
import { inWords, planTicket } from "./plan-ticket.ts";
import { writeTicket } from "./write-ticket.ts";

/** Closes a ticket whose cause has ended, and brings back one whose message did not arrive. */

async function factsFor(desk: Desk, { order_id, claim_id, entries }: Ticket): Promise<Facts> {
  if (!entries.some(({ cause, ended }) => cause && !ended)) return {};
  if (!order_id) return { paused: !!(await readSetting(desk.db, "paused")) };
  const situation = await openOrder(desk, ITSELF, { order_id });
  return { situation, claim: situation.state.claims.find(({ id }) => id === claim_id) };
}

function notesOfLoss(desk: Desk, { entries }: Ticket, deliveries: Delivery[]): Entry[] {
  return deliveries
    .filter((sent) => isLost(sent) && sent.to && !entries.some(({ lost }) => lost === sent.id))
    .map((sent) => {
      const what = isAcknowledgement(sent) ? "acknowledgement" : "reply";
      const words = lostMessages[what][sent.status === "failed" ? "failed" : "unknown"];
      return { from: "system", ...inWords(desk, words), lost: sent.id, at: desk.now() };
    });
}

/** Gives the ticket as it then stands. */
export async function recheck(desk: Desk, marked: TicketState): Promise<Ticket> {
  if (marked.recheck === undefined) return marked.ticket;
  const { id } = marked.ticket;
  const { ticket } = await writeTicket(
    desk,
    async (tries) => {
      const state = (tries > 0 && (await loadTicket(desk.db, { id }))) || marked;
      const [facts, deliveries, isTaken] = await Promise.all([
        factsFor(desk, state.ticket),
        deliveriesOf(desk.db, id),
        isTopicTaken(desk.db, state.ticket),
      ]);
      return { state, facts, deliveries, isTaken };
    },
    ({ state, facts, deliveries, isTaken }) => {
      const [{ policy }, now] = [desk.book, desk.now()];
      const losses = notesOfLoss(desk, state.ticket, deliveries);
      const noted = losses.length ? { ...state.ticket, entries: [...state.ticket.entries, ...losses] } : state.ticket;
      const checked = withCausesEnded(noted, facts);
      const after = losses.length ? hasten(reopened(checked, isTaken, policy, now), "high", policy, now) : checked;
      const type = losses.length ? "undelivered" : after.status === state.ticket.status ? "resolve" : "close";
      return planTicket(desk, system("sweep"), type, state, after);
    },
  );
  await batch(desk.db, [clearRecheck(id, marked.recheck)]);
  return ticket;
}
