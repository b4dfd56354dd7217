import { messageStatus } from "../../desk/messages/message-view.ts";
import type { OpenTicket } from "../../desk/tickets/staff-views.ts";
import { type Delivery, isAcknowledgement, isLost, replyId } from "../../domain/tickets/deliveries.ts";
import type { Entry, Turn } from "../../domain/tickets/ticket.ts";
import { AUTHOR } from "../../locales/console/names.ts";
import { ticketWords as words } from "../../locales/console/tickets.ts";
import { Conversation, Said } from "../conversation.tsx";
import { DeliveryState } from "../delivery.tsx";
import { useView } from "../view.ts";
import { wordsOf, writerOf } from "./heading.tsx";
import { type Place, ticketPath } from "./place.ts";

type Props = { open: OpenTicket; place: Place };

const Sent = ({ delivery }: { delivery: Delivery }) => (
  <>
    <DeliveryState status={messageStatus(delivery)} problem={delivery.problem} />{" "}
    {delivery.to && <span>{useView().say(words.sentTo(delivery.to))}</span>}
  </>
);

function Transcript({ turns, shopper, open }: { turns: Turn[]; shopper: string; open: boolean }) {
  const { say } = useView();
  return (
    <details class="transcript" open={open}>
      <summary>{say(words.transcript)}</summary>
      <Conversation>
        {turns.map(({ from, text }) =>
          from === "shopper" ? (
            <Said kind="shopper" who={shopper} text={text} />
          ) : (
            <Said kind="staff" who={say(words.chatAssistant)} text={text} />
          ),
        )}
      </Conversation>
    </details>
  );
}

function Reply({ open: { ticket, deliveries }, place, entry, index }: Props & { entry: Entry; index: number }) {
  const { say } = useView();
  const { by, at, text } = entry;
  const delivery = deliveries.find(({ id }) => id === replyId(ticket.id, index));
  const lost = !!delivery && !!text && isLost(delivery);
  return (
    <Said kind="staff" who={by ?? say(AUTHOR.staff)} at={at} text={text} failed={lost}>
      {delivery ? <Sent delivery={delivery} /> : say(ticket.transcript ? words.onlyInChat : words.notSent)}{" "}
      {lost && ticket.status !== "closed" && (
        <a href={`${ticketPath(ticket.id, { ...place, again: String(index) })}#reply`}>{say(words.sendAgain)}</a>
      )}
    </Said>
  );
}

/** All that was said, noted and sent, oldest first. It opens at its end. */
export function Thread(props: Props) {
  const view = useView();
  const { say } = view;
  const { ticket, name, deliveries } = props.open;
  const shopper = writerOf(ticket, name, view);

  function drawn(entry: Entry, index: number) {
    const { from, at, ended } = entry;
    if (from === "staff") return <Reply {...props} entry={entry} index={index} />;
    const [kind, who] = [
      from === "assistant" ? "note" : from,
      from === "shopper" ? shopper : say(AUTHOR[from]),
    ] as const;
    return (
      <Said kind={kind} who={who} at={at} text={wordsOf(entry, view)}>
        {ended && <span class="tag good">{say(words.ended)}</span>}
      </Said>
    );
  }
  const acknowledged = (sent: Delivery) => (
    <Said
      kind="staff"
      who={say(AUTHOR.system)}
      at={sent.created_at}
      text={say(words.acknowledgement)}
      failed={isLost(sent)}
    >
      <Sent delivery={sent} />
    </Said>
  );
  const moments = [
    ...ticket.entries.map((entry, index) => ({ at: entry.at, said: drawn(entry, index) })),
    ...deliveries.filter(isAcknowledgement).map((sent) => ({ at: sent.created_at, said: acknowledged(sent) })),
    ...(ticket.notes ?? []).map(({ by, at, text }) => ({
      at,
      said: <Said kind="note" who={by} at={at} text={text} />,
    })),
  ];
  return (
    <section class="thread" tabindex={0} aria-label={say(words.conversation)}>
      <div>
        {!!ticket.transcript?.length && (
          <Transcript turns={ticket.transcript} shopper={shopper} open={ticket.status === "open"} />
        )}
        <Conversation>{moments.toSorted((a, b) => a.at - b.at).map(({ said }) => said)}</Conversation>
      </div>
    </section>
  );
}
