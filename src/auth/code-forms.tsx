import type { SentCode } from "../desk/access/codes.ts";
import { signInWords as words } from "../locales/pages.ts";
import type { Text } from "../locales/text.ts";
import { Field } from "../ui/fields.tsx";

/** The two forms of a one-time code, for staff and shoppers alike. */

type Form = { say(text: Text): string; action: string; contact?: string; error?: string };

export const ContactForm = ({ say, action, contact, error, label, hint }: Form & { label: Text; hint?: Text }) => (
  <form method="post" action={action}>
    <Field
      name="contact"
      type="text"
      label={say(label)}
      hint={hint && say(hint)}
      value={contact}
      error={error}
      autocomplete="username"
      autocapitalize="none"
      required
      autofocus
    />
    <div class="actions">
      <button type="submit">{say(words.sendCode)}</button>
    </div>
  </form>
);

export const AboutTheCode = ({ say, contact = "", shown, heldUp }: Pick<Form, "say" | "contact"> & SentCode) => (
  <>
    {heldUp ? (
      <p class="notice bad" role="alert">
        {say(words.codeHeldUp(contact))}
      </p>
    ) : (
      <p>{say(words.codeSent(contact))}</p>
    )}
    {shown && (
      <p class="notice">
        {say(words.sandboxCode)} <code id="sandbox-code">{shown}</code>
      </p>
    )}
  </>
);

export const CodeForm = ({ say, action, contact = "", error, ...sent }: Form & SentCode) => (
  <>
    <AboutTheCode {...{ say, contact, ...sent }} />
    <form method="post" action={action}>
      <input type="hidden" name="contact" value={contact} />
      <Field
        name="code"
        type="text"
        label={say(words.code)}
        error={error}
        inputmode="numeric"
        autocomplete="one-time-code"
        required
        autofocus
      />
      <div class="actions">
        <button type="submit">{say(words.signIn)}</button>
      </div>
    </form>
  </>
);
