import type { Child } from "hono/jsx";
import { viewMessage } from "../desk/messages/message-view.ts";
import type { StoredEvent } from "../domain/audit-event.ts";
import type { ClaimStatus } from "../domain/claims/statuses.ts";
import type { Order } from "../domain/orders/order.ts";
import type { JobOf } from "../domain/outbox/jobs.ts";
import { CLAIM_STATUS } from "../locales/console/names.ts";
import { orderWords as words } from "../locales/console/orders.ts";
import { sendingWords } from "../locales/console/sending.ts";
import { DeliveryState } from "./delivery.tsx";
import { Tag } from "./parts.tsx";
import { useView } from "./view.ts";

type Moment = { at: number | undefined; title: Child; by?: string; detail?: string; failed?: boolean };

/** The message, and the carrier's own report, are in the list already. */
const TOLD_OTHERWISE = ["message.send", "claim.scan"];

/** An order's shipping, events and messages in one list, newest first. */
export function Timeline({
  order,
  events,
  messages,
}: {
  order: Order;
  events: StoredEvent[];
  messages: JobOf<"message">[];
}) {
  const { say, time, who, event, policy } = useView();
  const shipping = order.shipments.flatMap(({ shipped_at, delivered_at, tracking_number: by, events }): Moment[] => [
    { at: shipped_at, title: say(words.shipped), by },
    ...events.slice(-10).map(({ at, description }) => ({ at, title: description, by })),
    { at: delivered_at, title: say(words.delivered), by },
  ]);
  const trail = events
    .filter(({ type }) => !TOLD_OTHERWISE.includes(type))
    // A label takes several steps to buy.
    .filter(
      ({ type, data }, at, all) =>
        type !== "claim.label" || all[at + 1]?.type !== type || all[at + 1]?.data.claim_id !== data.claim_id,
    )
    .map(({ at, type, actor, data }): Moment => {
      const link = data.claim_id ? `#${data.claim_id}` : data.ticket_id && `/console/tickets/${data.ticket_id}`;
      const title = [
        link ? <a href={String(link)}>{event(type)}</a> : event(type),
        " ",
        !!data.to && data.to !== data.from && <Tag of={data.to as ClaimStatus} names={CLAIM_STATUS} />,
      ];
      return { at, title, by: who(actor) };
    });
  const sent = messages.map((job): Moment => {
    const { to, status, text, problem } = viewMessage(job, policy);
    const failed = status === "failed";
    return {
      at: job.created_at,
      title: [
        say((failed ? sendingWords.failedTo : sendingWords.to)(to)),
        " ",
        <DeliveryState status={status} problem={problem} />,
      ],
      failed,
      detail: text,
    };
  });
  const moments: Moment[] = [
    ...sent,
    ...trail,
    ...shipping.toReversed(),
    { at: order.placed_at, title: say(words.orderPlaced) },
  ];
  return (
    <ol class="timeline">
      {moments
        .flatMap(({ at, ...moment }) => (at === undefined ? [] : { at, ...moment }))
        .toSorted((a, b) => b.at - a.at)
        .map(({ at, title, by, detail, failed }) => (
          <li class={failed ? "failed" : undefined}>
            <p>{title}</p>
            {detail && <p class="said">{detail}</p>}
            <p class="soft">{[time(at), by].filter(Boolean).join(" · ")}</p>
          </li>
        ))}
    </ol>
  );
}
