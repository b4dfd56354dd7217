import { printedLabel } from "../../domain/carriers/label.ts";
import { type Claim, hasCoupon, owesGoods } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Message } from "../../domain/outbox/jobs.ts";
import { replyId } from "../../domain/tickets/deliveries.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import { OPENINGS } from "../../locales/claims.ts";
import { messageWords as words } from "../../locales/messages.ts";
import { sentences, type Text } from "../../locales/text.ts";
import { orderLink } from "../access/order-links.ts";
import { slipUrl } from "../claims/slip-link.ts";
import { tell } from "../claims/tell-claim.ts";
import { type Desk, say } from "../desk.ts";

/** The words of a message to a shopper. */

/** `detailed` content has an address, a reason or a reply in it, for which a template has no room. */
export type Content = Omit<Message, "id" | "to"> & { detailed?: boolean };

export function content(desk: Desk, body: Text, about: { order?: string; template?: Message["template"] }): Content {
  const shop = desk.book.policy.shop_name;
  return {
    subject: say(desk, about.order ? words.orderSubject(shop, about.order) : words.subject(shop)),
    text: say(desk, words.signed(shop, about.order ? words.aboutOrder(about.order, body) : body)),
    template: about.template,
  };
}

/** A piece of news has one message id, whoever sends it and whenever. */
type News = Content & { id: string; order_id?: string; at: number };

/** What the shopper needs to open, while there are goods to send. A label that is there to be used comes first. */
export function linksFor(desk: Desk, claim: Claim): string[] {
  const sent = !owesGoods(claim) || (claim.goods?.tracking_number && !claim.goods.received.length);
  if (sent) return [];
  const [label, slip] = [printedLabel(claim), slipUrl(desk, claim)];
  return [
    label && words.label(label.url),
    label?.qr_url && words.labelCode(label.qr_url),
    slip && words.slip(slip),
  ].flatMap((line) => (line ? say(desk, line) : []));
}

/** How a label turns out is no news of its own, but it makes the same news a new message. */
export const noticeIdOf = ({ news, label }: Claim): string =>
  news.message_id + (label?.url ? "l" : label?.status === "failed" ? "n" : "");

/** An address, a reason, a tracking number or a coupon's code. */
const hasDetails = (claim: Claim): boolean =>
  owesGoods(claim) ||
  hasCoupon(claim) ||
  !!claim.explanation ||
  !!claim.deductions?.length ||
  (claim.news.kind === "shipped" && !!claim.replacement?.tracking_number) ||
  (claim.news.kind === "postage_rejected" && !!claim.postage?.explanation);

function valuesFor({ news, order_name: order, amount, currency, postage, replacement }: Claim) {
  const about = news.kind.startsWith("postage_") && postage ? postage.amount : amount;
  const tracking_number = news.kind === "shipped" && replacement?.tracking_number;
  return { order, amount: showMoney(about, currency), ...(tracking_number && { tracking_number }) };
}

export function claimNews(desk: Desk, claim: Claim, about: Order): News {
  const { news, order_id, order_name: order, status_since } = claim;
  const template = { name: news.kind, values: valuesFor(claim) };
  const told = content(desk, sentences(OPENINGS[news.kind], tell(claim)), { order, template });
  return {
    ...told,
    text: [told.text, ...linksFor(desk, claim)].join("\n"),
    link: orderLink(desk, about, claim.id),
    detailed: hasDetails(claim),
    id: noticeIdOf(claim),
    order_id,
    at: status_since,
  };
}

/** Staff's latest reply, if there is one. */
export function ticketNews(desk: Desk, { id, order_id, order_name: order, entries }: Ticket): News | undefined {
  const index = entries.findLastIndex(({ from }) => from === "staff");
  const reply = entries[index];
  const template = { name: "ticket_answered", values: { ticket: id } };
  return (
    reply && {
      ...content(desk, words.ticketAnswered(reply.text), { order, template }),
      detailed: true,
      id: replyId(id, index),
      order_id,
      at: reply.at,
    }
  );
}
