import { caseWords as words } from "../../locales/console/cases.ts";
import { postageWords } from "../../locales/console/parcels.ts";
import { TextArea } from "../../ui/fields.tsx";
import { SavedReplies } from "../replies/picker.tsx";
import { useView } from "../view.ts";
import { Folded, Post, Press, type Shown } from "./form-parts.tsx";

const ENDINGS = {
  reject: { open: words.reject, ask: words.rejectReason, go: words.rejectNow },
  reject_postage: { open: postageWords.reject, ask: words.rejectReason, go: postageWords.rejectNow },
  write_off: { open: words.writeOff, ask: words.writeOffReason, go: words.writeOffNow },
};

/** A step that takes a reason. Saved replies are offered where the shopper will read it. */
export function WithReason({ move, ...props }: Shown & { move: keyof typeof ENDINGS }) {
  const { say } = useView();
  const { claim, state, replies } = props;
  const typed = props.typed?.form.move === move ? props.typed : undefined;
  const error = typed?.errors?.reason;
  const { open, ask, go } = ENDINGS[move];
  const id = `${claim.id}-${move}`;
  const isTold = move !== "write_off";
  return (
    <Folded text={open} open={!!typed}>
      <Post {...props} kept={move}>
        <TextArea
          name="reason"
          id={id}
          rows={3}
          label={say(ask)}
          value={typed?.form.reason}
          error={error && say(error)}
          data-key={isTold ? "r" : undefined}
        />
        {isTold && replies && (
          <SavedReplies replies={replies} into={id} name={state.order.customer.name} order={claim.order_name} />
        )}
        <Press move={move} text={go} look="danger" />
      </Post>
    </Folded>
  );
}
