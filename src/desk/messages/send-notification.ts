import * as z from "zod";
import { MINUTE } from "../../domain/calendar.ts";
import { hasCoupon, NEWS } from "../../domain/claims/claim.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { orderName } from "../../domain/orders/order.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { copyId } from "../../domain/outbox/jobs.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { notes, ORDER_STATES } from "../../locales/messages.ts";
import { unreadable } from "../../locales/refusals/input.ts";
import { why } from "../../locales/refusals.ts";
import { sentences, t } from "../../locales/text.ts";
import { latestEvent } from "../../store/audit-trail.ts";
import { enqueue, loadJob } from "../../store/outbox/jobs.ts";
import { listTickets } from "../../store/tickets/tickets.ts";
import { orderLink } from "../access/order-links.ts";
import { limitRate } from "../access/rate-limits.ts";
import { tellGoods } from "../claims/tell-claim.ts";
import { type Desk, say } from "../desk.ts";
import { messageJob, queuedUntil } from "../outbox/new-jobs.ts";
import { briefly, runDue } from "../outbox/run.ts";
import { ownOnly } from "../people/shoppers.ts";
import { newId, sign } from "../secrets.ts";
import { write } from "../write.ts";
import { bestContact, takesFreeText } from "./choose-sender.ts";
import { type Content, claimNews, content, linksFor, noticeIdOf, ticketNews } from "./message-text.ts";
import { messageView, viewMessage } from "./message-view.ts";
import { type Addressee, findRecipient } from "./recipient.ts";

export const TEMPLATES = [...NEWS, "ticket_answered", "order_status"] as const;

type Notification = Addressee & { msg?: string; template?: (typeof TEMPLATES)[number] };

export const notificationView = messageView.extend({
  duplicate: z.boolean().describe("It had been sent already"),
  note: z.string().optional(),
});

const REPEAT_WITHIN = 10 * MINUTE;

/** `id` is that of the news which it tells. Every way of sending one piece of news shares one message. */
type Draft = Content & { id?: string; order_id?: string; postscript?: string };

/** Only what is true of the order now can be sent. */
async function fromTemplate(
  desk: Desk,
  caller: Caller,
  { order, claims }: OrderState,
  template?: string,
): Promise<Draft> {
  const tickets = await listTickets(desk.db, { order_id: order.id, shopper: ownOnly(caller) }, { limit: 20 });
  const news = [
    ...claims.map((claim) => claimNews(desk, claim, order)),
    ...tickets.flatMap(({ ticket }) => ticketNews(desk, ticket) ?? []),
  ];
  const state = ORDER_STATES[statusOf(order, claims, ledgerOf(order, claims))];
  const values = { order: orderName(order), status: say(desk, state) };
  const status = content(desk, state, { order: values.order, template: { name: "order_status", values } });
  const drafts = [status, ...news.toSorted((a, b) => a.at - b.at)].toReversed();
  const draft = drafts.find((it) => !template || it.template?.name === template);
  if (!draft)
    throw new Refusal(
      why.untrueTemplate(template ?? "", [...new Set(drafts.map((it) => it.template?.name))].join(", ")),
    );
  return { ...draft, order_id: order.id };
}

/** Staff's own words are the same news as our notice of a refund when they speak of a refund of that amount. */
function fromFreeText(desk: Desk, words: string, state: OrderState | undefined): Draft {
  const figures = /退款|退回|退还|refund/i.test(words)
    ? (words.normalize("NFKC").match(/\d+(?:\.\d+)?/g) ?? []).map(Number)
    : [];
  // Only the notice has a coupon's code, so nothing takes its place.
  const claim = state?.claims
    .filter((it) => !hasCoupon(it))
    .findLast(
      ({ news, amount, currency }) => news.kind === "paid" && figures.includes(Number(formatAmount(amount, currency))),
    );
  const { subject } = content(desk, t(words, words), { order: state && orderName(state.order) });
  // Where they take the notice's place, the shopper still needs to know where the goods go.
  const goods = claim && tellGoods(claim);
  return {
    subject,
    text: words,
    id: claim && noticeIdOf(claim),
    order_id: state?.order.id,
    link: state && claim && orderLink(desk, state.order, claim.id),
    postscript: goods && [say(desk, goods), ...linksFor(desk, claim)].join("\n"),
  };
}

/** The id to send under, or that of the message which has gone already. */
async function findSlot(desk: Desk, { id: news, order_id = "", text, template }: Draft, to: string) {
  const subject = `message:${sign(desk.secret, "message", to, order_id, text, (template && news) ?? "")}`;
  const [last, notice] = await Promise.all([
    latestEvent(desk.db, subject),
    news ? loadJob(desk.db, "message", news) : undefined,
  ]);
  const recent = last && desk.now() - last.at < REPEAT_WITHIN ? String(last.data.message_id) : undefined;
  const noticeGone = !!notice && notice.attempts > 0;
  const justTold = !!notice?.doc.template && desk.now() - notice.created_at < REPEAT_WITHIN;
  const sent = recent ?? (noticeGone && (template || justTold) ? news : undefined);
  return {
    subject,
    version: last?.version ?? 0,
    duplicate: !!sent,
    id: sent ?? (news && !noticeGone ? news : newId("msg")),
  };
}

function queueOnce(desk: Desk, caller: Caller, draft: Draft, to: string) {
  return write(
    desk,
    async (tries) => {
      const slot = await findSlot(desk, draft, to);
      if (!slot.duplicate && tries === 0) await limitRate(desk, ["messagesPerContact", to]);
      return slot;
    },
    (slot) => {
      if (slot.duplicate) return { result: slot };
      const { subject, version, id } = slot;
      const text = id === draft.id && draft.postscript ? `${draft.text}\n${draft.postscript}` : draft.text;
      const event = {
        subject,
        version: version + 1,
        type: "message.send",
        order_id: draft.order_id,
        actor: actorOf(caller),
        data: { message_id: id },
      };
      return {
        result: slot,
        events: [event],
        statements: enqueue(messageJob(desk, { ...draft, id, to, text }, queuedUntil(desk.now(), desk.now()))),
      };
    },
  );
}

export async function sendNotification(
  desk: Desk,
  caller: Caller,
  asked: Notification,
): Promise<z.infer<typeof notificationView>> {
  const { buyer, state, to: chosen } = await findRecipient(desk, caller, asked);
  const mayWrite = can(caller, "send_free_text") && takesFreeText(desk, chosen);
  const draft =
    mayWrite && asked.msg
      ? fromFreeText(desk, asked.msg, asked.order_id ? state : undefined)
      : state && (await fromTemplate(desk, caller, state, asked.template));
  if (!draft) throw new Refusal(unreadable.oneOf(["order_id"]));
  const usual = bestContact(desk, buyer, draft);
  const to = asked.channel || asked.user ? chosen : (usual ?? chosen);
  const pinned = asked.channel || to !== usual ? true : undefined;
  const news = draft.id && to !== usual ? copyId(draft.id) : draft.id;

  const { id, duplicate } = await queueOnce(desk, caller, { ...draft, id: news, pinned }, to);
  if (!duplicate) await briefly(desk, runDue(desk, { id }));
  const first = await loadJob(desk.db, "message", id);
  if (!first) throw new Error("A queued message is missing");
  const copy = first.status === "failed" && !pinned && (await loadJob(desk.db, "message", copyId(id)));
  const job = copy || first;
  const note =
    job.status === "failed"
      ? notes.notDelivered
      : sentences(
          !!copy && notes.emailInstead,
          !!asked.msg && !!draft.template && notes.templateInstead,
          duplicate && notes.alreadySent,
        );
  return { ...viewMessage(job, desk.book.policy), duplicate, note: say(desk, note) || undefined };
}
