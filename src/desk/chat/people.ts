import { shopperAt } from "../../domain/people/contact.ts";
import { linkChat } from "../../store/chats.ts";
import { batch } from "../../store/sql.ts";
import { quotePeople } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";

/** Before a chat keeps a contact, proven or not. Erasing that person then erases the chat. */
export async function noteContactInChat(desk: Desk, chatId: string, contact: string, until: number): Promise<void> {
  await batch(desk.db, [linkChat(shopperAt(contact), chatId, until)]);
}

/** A ticket outlives its chat, and may quote somebody who only later said who she is. Erasing her then erases it too. */
export async function noteContactsInTickets(desk: Desk, ticketIds: string[], contacts: string[]): Promise<void> {
  if (ticketIds.length && contacts.length) await batch(desk.db, [quotePeople(ticketIds, contacts.map(shopperAt))]);
}
