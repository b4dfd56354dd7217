import { HOUR } from "../../domain/calendar.ts";
import { type Order, orderName } from "../../domain/orders/order.ts";
import type { Job } from "../../domain/outbox/jobs.ts";
import type { Actor, Caller } from "../../domain/people/caller.ts";
import { shopperAt, shoppersOf } from "../../domain/people/contact.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Ticket, Withdrawal } from "../../domain/tickets/ticket.ts";
import { why } from "../../locales/refusals.ts";
import { sentences, type Text } from "../../locales/text.ts";
import { outcomeWords as words } from "../../locales/withdrawal.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import { claimWithdrawal } from "../claims/claim-withdrawal.ts";
import type { Desk } from "../desk.ts";
import { asRefusal } from "../faults.ts";
import { openOrder } from "../orders/open-order.ts";
import { inWords, planTicket } from "../tickets/plan-ticket.ts";
import { writeTicket } from "../tickets/write-ticket.ts";
import { acknowledgement, mayAcknowledge } from "./acknowledge.ts";

/** What follows a statement of withdrawal: its acknowledgement, its claim, and a note for staff. All are safe to repeat. */

export const THE_FORM: Actor = { role: "shopper", id: "withdrawal", name: "/withdraw" };

/** For this long a fault leaves the statement for the sweep to try again. After that it is staff's. */
const PATIENCE = HOUR;

/** Nothing proves that she is this buyer, which the rules for a withdrawal allow for. */
const callerAt = (email: string): Caller => ({
  kind: "shopper",
  id: THE_FORM.id,
  name: THE_FORM.name,
  scopes: ["read", "write"],
  shopper: shopperAt(email),
});

type Stated = Ticket & { withdrawal: Withdrawal };

/** An erasure or a rival may have got there first, and then nothing changes. */
const changePending = (desk: Desk, id: string, change: (ticket: Stated) => [Ticket, Job[]?]) =>
  writeTicket(
    desk,
    () => loadTicket(desk.db, { id }),
    (state) => {
      if (!state) throw new Refusal(why.ticketNotFound(id));
      const { withdrawal } = state.ticket;
      const [after, jobs] = withdrawal?.pending_since ? change({ ...state.ticket, withdrawal }) : [state.ticket];
      return planTicket(desk, THE_FORM, "update", state, after, jobs);
    },
  );

function acknowledged(desk: Desk, ticket: Stated, order: Order | undefined): [Ticket, Job[]?] {
  const { id, withdrawal } = ticket;
  const { submission, at } = withdrawal;
  return [
    { ...ticket, withdrawal: { ...withdrawal, acknowledged: { submission, at } } },
    acknowledgement(desk, id, withdrawal, order),
  ];
}

type Outcome = { order?: Order; claim_id?: string; note: Text; settled?: boolean };

/** The ticket closes if the claim leaves staff nothing to do on it, nobody else has written there, and no email is lost. */
function concluded(desk: Desk, ticket: Stated, { order, claim_id, note, settled }: Outcome): Ticket {
  const { withdrawal, entries, notes } = ticket;
  const said = inWords(desk, sentences(note, !withdrawal.acknowledged && words.unacknowledged));
  const isNoted = entries.some((entry) => entry.text === said.text);
  const isDone =
    settled &&
    withdrawal.acknowledged &&
    !notes &&
    entries.filter(({ from, lost }) => from !== "system" || lost).length === 1;
  return {
    ...ticket,
    ...(order && {
      order_id: order.id,
      order_name: orderName(order),
      shoppers: shoppersOf(order.customer),
      contact: withdrawal.email,
      callback: undefined,
    }),
    claim_id,
    status: isDone ? "closed" : ticket.status,
    entries: isNoted ? entries : [...entries, { from: "system", ...said, at: desk.now() }],
    withdrawal: { ...withdrawal, pending_since: undefined },
  };
}

export async function actOnWithdrawal(desk: Desk, { id, withdrawal }: Ticket): Promise<void> {
  if (!withdrawal?.pending_since) return;
  const at = withdrawal.pending_since;
  const caller = callerAt(withdrawal.email);
  const refused = (error: unknown): Refusal => {
    const isFinal = error instanceof Refusal && error.code !== "busy";
    if (!isFinal && desk.now() - at < PATIENCE) throw error;
    return asRefusal(error, "withdrawal");
  };

  const found = await openOrder(desk, caller, { order_id: withdrawal.order }).catch(refused);
  const state = found instanceof Refusal ? undefined : found.state;
  const order = state?.order;
  if (await mayAcknowledge(desk, withdrawal, state))
    await changePending(desk, id, (it) => acknowledged(desk, it, order));

  const made = order && (await claimWithdrawal(desk, caller, { order_id: order.id, ticket_id: id, at }).catch(refused));
  const outcome: Outcome = !made
    ? { note: words.noMatch }
    : made instanceof Refusal
      ? { order, note: words.refused(made.textFor("person")) }
      : {
          order,
          claim_id: made.claim.id,
          note: (made.whole ? words.claimed : words.claimedInPart)(made.claim.id),
          settled: made.whole,
        };
  await changePending(desk, id, (it) => [concluded(desk, it, outcome)]);
}
