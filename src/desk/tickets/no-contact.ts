import * as z from "zod";
import { label, orderIdField, text } from "../../domain/input/fields.ts";
import { comparable } from "../../domain/input/plain-text.ts";
import { addressOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { system } from "../../domain/people/caller.ts";
import { shopperAt, shoppersOf } from "../../domain/people/contact.ts";
import { Refusal } from "../../domain/refusal.ts";
import { addEntry, type Entry, openTicket, type TicketDraft } from "../../domain/tickets/ticket.ts";
import { noContactNotes as notes } from "../../locales/portal/doors.ts";
import { sentences, type Text } from "../../locales/text.ts";
import { loadTicket } from "../../store/tickets/tickets.ts";
import { limitRate } from "../access/rate-limits.ts";
import type { Desk } from "../desk.ts";
import { ITSELF, openOrder } from "../orders/open-order.ts";
import { newId, sign } from "../secrets.ts";
import { inWords, planTicket } from "./plan-ticket.ts";
import { writeTicket } from "./write-ticket.ts";

/**
 * Word from somebody who cannot sign in, such as a gift's recipient. Nothing proves who she is, so the ticket is on no
 * order and has no reader, and nothing is sent until staff reply. Only they learn whether her details match.
 */

export const MOST_WORDS = 1000;

export const leftWord = z.object({ order: orderIdField, postcode: label(30).optional(), message: text(MOST_WORDS) });
type Word = z.infer<typeof leftWord> & { contact: string };

/** People leave out the last four figures of a ZIP+4 code. */
const basicPostcode = (written: string) => comparable(written.replace(/^(\d{5})-\d{4}$/, "$1"));

function verdictOn({ postcode, contact }: Word, { order, claims }: OrderState): Text {
  const onFile = addressOf(order, claims)?.postal_code;
  const isSame = postcode && onFile && basicPostcode(postcode) === basicPostcode(onFile);
  return sentences(
    notes.orderExists(orderName(order)),
    isSame ? notes.samePostcode : postcode && onFile ? notes.otherPostcode : notes.noPostcode,
    shoppersOf(order.customer).includes(shopperAt(contact)) ? notes.buyersContact : notes.otherContact,
  );
}

async function checked(desk: Desk, word: Word): Promise<Text> {
  try {
    return verdictOn(word, (await openOrder(desk, ITSELF, { order_id: word.order })).state);
  } catch (error) {
    if (error instanceof Refusal && error.code === "order_not_found") return notes.noSuchOrder;
    throw error;
  }
}

export async function leaveWord(desk: Desk, word: Word, network: string): Promise<void> {
  const { order, postcode, contact, message } = word;
  const { policy } = desk.book;
  // Each guess is a ticket of its own, so that a verdict is never read beside other details than it was on.
  const topic = sign(desk.secret, "topic", "no contact", contact, order, postcode ?? "");
  const draft: TicketDraft = {
    id: newId("tkt"),
    topic,
    callback: contact,
    shoppers: [],
    category: "other",
    priority: "normal",
  };
  const said = inWords(desk, notes.given(message, order, postcode));
  const actor = system("portal");
  await writeTicket(
    desk,
    async (tries) => {
      const [state, verdict] = await Promise.all([loadTicket(desk.db, { topic }), checked(desk, word)]);
      const isRepeat = state?.ticket.entries.some((entry) => entry.text === said.text);
      if (tries === 0 && !isRepeat)
        await limitRate(desk, ["ticketsPerNetwork", network], ["ticketsPerVisitor", contact]);
      return { state, verdict, isRepeat };
    },
    ({ state, verdict, isRepeat }) => {
      const entry: Entry = { from: "shopper", ...said, at: desk.now() };
      if (state)
        return planTicket(
          desk,
          actor,
          "update",
          state,
          isRepeat ? state.ticket : addEntry(state.ticket, entry, policy),
        );
      const note: Entry = { ...entry, from: "system", ...inWords(desk, sentences(notes.unproven, verdict)) };
      return planTicket(desk, actor, "create", state, addEntry(openTicket(draft, entry, policy), note, policy));
    },
  );
}
