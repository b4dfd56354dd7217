import { parcelKey } from "../carriers/tracking.ts";
import type { Claim } from "../claims/claim.ts";
import { claimWithoutPerson } from "../claims/without-person.ts";
import type { Order } from "../orders/order.ts";
import type { Entry, Ticket } from "../tickets/ticket.ts";
import { type Buyer, contactOf, type Shopper, shopperAt, shoppersOf } from "./contact.ts";

/** Records with the person taken out and the amounts left in. `alias` stands in for their customer id. */

/** Aftercare's own alerts name no person, and may be all that tells staff of money that is owed. */
const isAlert = ({ from }: Entry) => from === "system";

const ticketWithoutPerson = (ticket: Ticket): Ticket => ({
  ...ticket,
  status: ticket.entries.some((entry) => isAlert(entry) && !entry.lost) ? ticket.status : "closed",
  shoppers: [],
  contact: undefined,
  callback: undefined,
  notes: undefined,
  transcript: undefined,
  withdrawal: undefined,
  entries: ticket.entries.map((entry) => (isAlert(entry) ? entry : { ...entry, text: "", words: undefined })),
});

/** People share contacts, so accounts decide where both have one. */
function isAnothers({ shoppers }: Ticket, hers: Shopper[]): boolean {
  const [account, herAccount] = [shoppers, hers].map((keys) => keys.find((key) => !contactOf(key)));
  if (account && herAccount) return account !== herAccount;
  return shoppers.length > 0 && !shoppers.some((key) => hers.includes(key));
}

/** Another shopper's own conversation, on which she is only the number to ring. */
const onlyRings = (ticket: Ticket, hers: Shopper[]): boolean =>
  !!ticket.callback &&
  hers.includes(shopperAt(ticket.callback)) &&
  isAnothers(ticket, hers) &&
  ticket.entries.some(({ from }) => from === "shopper");

/** `hers` are the person's keys, and `orderIds` her orders. */
export const ticketAfterErasing = (ticket: Ticket, hers: Shopper[], orderIds: string[]): Ticket =>
  onlyRings(ticket, hers) && !orderIds.includes(ticket.order_id ?? "")
    ? { ...ticket, callback: undefined }
    : ticketWithoutPerson(ticket);

/** An order can change hands, so a claim's store credit may be for an account that is not being erased. */
export const claimAfterErasing = (claim: Claim, account: string | undefined, alias: string): Claim =>
  claimWithoutPerson(claim, claim.customer_id && claim.customer_id !== account ? claim.customer_id : alias);

/** A phone or an email can be shared, so an order that is filed under another account is not this person's. */
export const isSamePerson = (buyer: Buyer, accountId: string | undefined): boolean =>
  !accountId || !buyer.id || buyer.id === accountId;

/** The keys that no longer lead to an order whose buyer has changed. An account's new contact is no change of buyer. */
export const keysLeftBehind = (before: Buyer, after: Buyer): Shopper[] =>
  before.id && before.id === after.id ? [] : shoppersOf(before).filter((key) => !shoppersOf(after).includes(key));

export const parcelNumbersOn = ({ shipments }: Order, claims: Claim[]): string[] =>
  [...shipments, ...claims.flatMap(({ goods, label, replacement }) => [goods, label, replacement])].flatMap(
    (parcel) => parcelKey(parcel?.tracking_number) ?? [],
  );

/**
 * What an erasure remembers of contacts. People share phones, and accounts can share an email, so an order under an
 * account is known by its email alone, and only if the person who was erased had no account.
 */
export const contactMarks = (shoppers: Shopper[], forAccounts: boolean): string[] =>
  forAccounts
    ? shoppers.filter((shopper) => shopper.startsWith("email:")).map((shopper) => `account ${shopper}`)
    : shoppers.filter(contactOf);

/** `alias` stands in for the customer's id. */
export const withoutPerson = (order: Order, alias: string | undefined): Order => ({
  ...order,
  customer: { id: alias },
  customer_tags: undefined,
  shipping_address: undefined,
  shipments: order.shipments.map((parcel) => ({
    ...parcel,
    tracking_number: undefined,
    // That it was being tracked, and until when, bears on its claims.
    events: parcel.events.map(({ at }) => ({ at, description: "" })),
  })),
  note: undefined,
  erased: true,
});
