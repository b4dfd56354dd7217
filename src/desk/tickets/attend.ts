import { system } from "../../domain/people/caller.ts";
import { escalate, escalatesAt } from "../../domain/tickets/ticket.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { actOnWithdrawal } from "../withdrawals/act.ts";
import { planTicket } from "./plan-ticket.ts";
import { recheck } from "./recheck.ts";
import { writeTicket } from "./write-ticket.ts";

/** What the sweep does about a ticket that is due. One whose cause has ended closes before it can be escalated. */
export async function attendToTicket(desk: Desk, id: string): Promise<void> {
  const load = async () => {
    const state = await loadTicket(desk.db, { id });
    if (!state) throw new Error("A ticket that was due is missing");
    return state;
  };
  const { ticket } = await writeTicket(
    desk,
    async () => {
      const state = await load();
      return (await recheck(desk, state)) === state.ticket ? state : load();
    },
    (state) => {
      const isLate = (escalatesAt(state.ticket) ?? Number.POSITIVE_INFINITY) <= desk.now();
      const after = isLate ? escalate(state.ticket, desk.book.policy, desk.now()) : state.ticket;
      return planTicket(desk, system("sweep"), "escalate", state, after);
    },
  );
  await actOnWithdrawal(desk, ticket);
}
