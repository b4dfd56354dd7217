import { DAY } from "../../domain/calendar.ts";
import { openTicket } from "../../domain/tickets/ticket.ts";
import { restated, type Statement } from "../../domain/tickets/withdrawal.ts";
import { statementWords } from "../../locales/withdrawal.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import { limitRate } from "../access/rate-limits.ts";
import type { Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { runJobs } from "../outbox/run.ts";
import { sameSecret, sign } from "../secrets.ts";
import { inWords, planTicket } from "../tickets/plan-ticket.ts";
import { write } from "../write.ts";
import { actOnWithdrawal, THE_FORM } from "./act.ts";

/**
 * A statement is first a ticket, and the answer waits for nothing more. So it cannot be lost, and the answer cannot
 * depend on the order, which is looked up only afterwards.
 */

/** The work that follows would otherwise always be in the way of the very next page. */
const MOST_DELAY = 200;
const RECEIPT_LIFE = 30 * DAY;

const ticketIdOf = (desk: Desk, { name, order, email }: Statement) =>
  `tkt_${sign(desk.secret, "withdrawal", name, order.toUpperCase(), email).slice(0, 14)}`;

const receiptToken = (desk: Desk, id: string, time: string) =>
  [id, time, sign(desk.secret, "withdrawal receipt", id, time)].join("-");

/** `submission` is one pass through the form, which counts once however often it is sent. Gives its receipt's token. */
export async function receiveWithdrawal(
  desk: Desk,
  statement: Statement,
  { submission, network }: { submission: string; network: string },
): Promise<string> {
  const id = ticketIdOf(desk, statement);
  const { ticket, jobs, isNew } = await write(
    desk,
    async (tries) => {
      const state = await loadTicket(desk.db, { id });
      if (tries === 0 && state?.ticket.withdrawal?.submission !== submission)
        await limitRate(desk, ["withdrawalsPerNetwork", network]);
      return state;
    },
    (state) => {
      if (state?.ticket.withdrawal?.submission === submission)
        return { result: { ticket: state.ticket, jobs: [], isNew: false } };
      const at = desk.now();
      const opened = openTicket(
        { id, topic: id, shoppers: [], callback: statement.email, category: "refund", priority: "normal" },
        { from: "shopper", ...inWords(desk, statementWords.entry(statement)), at },
        desk.book.policy,
      );
      const fresh = { ...opened, withdrawal: { ...statement, submission, at, pending_since: at } };
      const { result, events, statements } = state
        ? planTicket(desk, THE_FORM, "update", state, restated(state.ticket, fresh))
        : planTicket(desk, THE_FORM, "create", state, fresh);
      return { result: { ticket: result.ticket, jobs: result.jobs, isNew: true }, events, statements };
    },
  );
  const followUp = async () => {
    await desk.jitter(MOST_DELAY);
    await Promise.all([runJobs(desk, jobs), actOnWithdrawal(desk, ticket)]);
  };
  if (isNew) desk.later(followUp().catch((error) => logFault(error, "withdrawal")));
  return receiptToken(desk, id, String(ticket.withdrawal?.at));
}

/** What was stated and when, and nothing of what came of it. Nothing, once the token has lapsed or she is erased. */
export async function openReceipt(desk: Desk, token: string) {
  const [id = "", time = ""] = token.split("-");
  const at = Number(time);
  if (!sameSecret(token, receiptToken(desk, id, time)) || desk.now() > at + RECEIPT_LIFE) return undefined;
  const stated = (await loadTicket(desk.db, { id }))?.ticket.withdrawal;
  return stated && { name: stated.name, order: stated.order, email: stated.email, at, reference: id };
}
