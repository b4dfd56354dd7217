import type { OpenTicket } from "../../desk/tickets/staff-views.ts";
import type { Ticket } from "../../domain/tickets/ticket.ts";
import { ticketWords as words } from "../../locales/console/tickets.ts";
import type { Text } from "../../locales/text.ts";
import { Select, TextArea } from "../../ui/fields.tsx";
import { Hidden } from "../parts.tsx";
import { draft } from "../posts.ts";
import { SavedReplies } from "../replies/picker.tsx";
import { useView } from "../view.ts";

/** What a person had typed when a form came back, and what is wrong with it. */
export type Typed = { reply?: string; to?: string; note?: string; error?: Text };

type Props = { open: OpenTicket; action: string; typed: Typed };

export const REPLY_FORM = "reply-form";

/** On an alert where nobody else has written, there is nobody to reply to. */
export const takesReplies = ({ status, entries }: Ticket): boolean =>
  status !== "closed" && entries.some(({ from }) => from !== "system");

function whereItGoes({ ticket: { contact, transcript, shoppers }, destinations: [to, another] }: OpenTicket) {
  if (another) return undefined;
  if (to) return (contact ? words.goesTo : words.goesToUnverified)(to);
  if (transcript) return words.goesToChat;
  return shoppers.length ? words.goesToPortal : words.goesNowhere;
}

function ReplyForm({ open, action, typed }: Props) {
  const { say } = useView();
  const { ticket, destinations, replies, name } = open;
  const hint = whereItGoes(open);
  return (
    <form id={REPLY_FORM} method="post" action={action} {...draft("ticket", ticket.id, "reply")}>
      <Hidden values={{ version: ticket.entries.length, to: hint && destinations[0] }} />
      {!hint && (
        <Select name="to" label={say(words.to)} value={typed.to} options={destinations.map((to) => [to, to])} />
      )}
      <TextArea
        name="reply"
        rows={4}
        label={say(words.reply)}
        hint={hint && say(hint)}
        value={typed.reply}
        error={typed.reply !== undefined && typed.error ? say(typed.error) : undefined}
        data-key="r"
      />
      <div class="composer-foot">
        <SavedReplies replies={replies} into="reply" name={name} order={ticket.order_name} />
        <div class="actions">
          <button type="submit" name="move" value="reply">
            {say(words.send)}
          </button>
          <button type="submit" name="move" value="reply_and_close" class="quiet">
            {say(words.sendAndClose)}
          </button>
        </div>
      </div>
    </form>
  );
}

function NoteForm({ open: { ticket }, action, typed: { note, error } }: Props) {
  const { say } = useView();
  return (
    <form method="post" action={action} {...draft("ticket", ticket.id, "note")}>
      <TextArea
        name="note"
        rows={3}
        label={say(words.note)}
        hint={say(words.noteHint)}
        value={note}
        error={note !== undefined && error ? say(error) : undefined}
        data-key="n"
      />
      <div class="composer-foot">
        <div class="actions">
          <button type="submit" name="move" value="note" class="quiet">
            {say(words.addNote)}
          </button>
        </div>
      </div>
    </form>
  );
}

/** Two tabs, of which the browser keeps one open. */
export function Composer(props: Props) {
  const { say } = useView();
  const { open, typed } = props;
  const replying = takesReplies(open.ticket);
  return (
    <>
      {!replying && typed.reply && <pre class="doc">{typed.reply}</pre>}
      <div class="composer">
        {replying && (
          <details name="composer" open={typed.note === undefined}>
            <summary>{say(words.replyTab)}</summary>
            <ReplyForm {...props} />
          </details>
        )}
        <details name="composer" class="noting" open={!replying || typed.note !== undefined}>
          <summary>{say(words.note)}</summary>
          <NoteForm {...props} />
        </details>
      </div>
    </>
  );
}
