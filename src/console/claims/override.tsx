import type { Exception } from "../../domain/claims/by-staff/choices.ts";
import { EXCEPTION, newClaimWords as words } from "../../locales/console/new-claim.ts";
import type { Text } from "../../locales/text.ts";
import { TextArea } from "../../ui/fields.tsx";
import { useView } from "../view.ts";
import { MOST_REASON } from "./read-fields.ts";

/** `reason` is what she typed, if the form has come back, and `error` what is wrong with it. */
type Props = { exceptions: Exception[]; id?: string; reason?: string; error?: Text };

/** Says which rules a form would set aside, and asks why. */
export function Override({ exceptions, id, reason, error }: Props) {
  const { say } = useView();
  return (
    <div class="override">
      <h3>{say(words.override)}</h3>
      <ul>
        {exceptions.map((name) => (
          <li>{say(EXCEPTION[name])}</li>
        ))}
      </ul>
      <TextArea
        name="why"
        id={id}
        label={say(words.overrideReason)}
        hint={say(words.overrideHint)}
        rows={2}
        required
        maxlength={MOST_REASON}
        value={reason}
        error={error && say(error)}
      />
    </div>
  );
}
