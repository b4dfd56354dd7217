import type { FullCase } from "../../desk/inbox.ts";
import type { StoredEvent } from "../../domain/audit-event.ts";
import { inboxWords as words } from "../../locales/console/inbox.ts";
import { TextArea } from "../../ui/fields.tsx";
import type { Typed } from "../claims/read-fields.ts";
import { Conversation, Said } from "../conversation.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";

/** A note is shown with its words, and the claim's card says where its label and its parcel are. */
const isShown = ({ type }: StoredEvent) =>
  type === "inbox.assign" || (/^(claim|photo)\./.test(type) && type !== "claim.label" && type !== "claim.scan");

function Step({ type, data: { assignee = "" }, actor, at }: StoredEvent) {
  const { say, who, event, time } = useView();
  return (
    <li class="claim-step">
      <p>
        <strong>{type === "inbox.assign" ? say(words.assigned(String(assignee))) : event(type)}</strong>
        {` · ${who(actor)} · `}
        <time>{time(at)}</time>
      </p>
    </li>
  );
}

/** What has been done to a claim and what staff have noted on it, oldest first, and the form for another note. */
export function Activity({ found, action, typed }: { found: FullCase; action: string; typed?: Typed }) {
  const { say } = useView();
  const { claim, steps, notes } = found;
  const moments = [
    ...steps.filter(isShown).map((step) => ({ at: step.at, drawn: <Step {...step} /> })),
    ...notes.map(({ author, at, text }) => ({ at, drawn: <Said kind="note" who={author} at={at} text={text} /> })),
  ];
  const error = typed?.errors?.note;
  return (
    <>
      <h2>{say(words.activity)}</h2>
      <Conversation>{moments.toSorted((a, b) => a.at - b.at).map(({ drawn }) => drawn)}</Conversation>
      <form method="post" action={action} class="claim-note" {...draft("claim", claim.id, "note")}>
        <TextArea
          name="note"
          rows={2}
          label={say(words.note)}
          hint={say(words.noteHint)}
          value={typed?.form.note}
          error={error && say(error)}
          data-key="n"
        />
        <button type="submit" name="move" value="note" class="quiet">
          {say(words.addNote)}
        </button>
      </form>
    </>
  );
}
