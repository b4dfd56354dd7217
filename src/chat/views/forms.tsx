import { AboutTheCode } from "../../auth/code-forms.tsx";
import { cardWords, chatWords as words } from "../../locales/chat.ts";
import { signInWords } from "../../locales/pages.ts";
import { Card, Hidden } from "../../portal/parts.tsx";
import { useVisit } from "../../portal/visit.ts";
import { Field, TextArea } from "../../ui/fields.tsx";
import type { Chat, Question } from "../state.ts";
import { Act } from "./draw.tsx";
import { Request } from "./request.tsx";

/** The cards that wait for her. What she enters in them goes to the server, and never to the model. */

const Dismiss = ({ label = words.cancel }) => (
  <Act act="dismiss" look="quiet">
    {useVisit().say(label)}
  </Act>
);

export function SignIn({ code, locked }: { code: Chat["code"]; locked?: boolean }) {
  const { say } = useVisit();
  if (!code)
    return (
      <Card title={say(signInWords.title)}>
        <p class="soft">{say(locked ? words.locked : words.signInWhy)}</p>
        <Field name="contact" label={say(signInWords.contact)} autocomplete="username" autocapitalize="none" required />
        <div class="actions">
          <Act act="send_code">{say(signInWords.sendCode)}</Act>
          {!locked && <Dismiss />}
        </div>
      </Card>
    );
  return (
    <Card title={say(signInWords.codeTitle)}>
      <AboutTheCode say={say} {...code} />
      <Field
        name="code"
        label={say(signInWords.code)}
        hint={say(words.codeIsPrivate)}
        inputmode="numeric"
        autocomplete="one-time-code"
        required
      />
      <div class="actions">
        <Act act="check_code">{say(signInWords.signIn)}</Act>
        {!locked && <Dismiss />}
      </div>
      <Act act="other_contact" look="link">
        {say(signInWords.startAgain)}
      </Act>
    </Card>
  );
}

function Person({ summary, isKnown }: { summary?: string; isKnown: boolean }) {
  const { say } = useVisit();
  return (
    <Card title={say(words.person)}>
      <p class="soft">{say(words.personIntro)}</p>
      <TextArea name="text" label={say(words.whatFor)} value={summary} rows={3} />
      {!isKnown && (
        <Field
          name="contact"
          label={say(words.contact)}
          hint={say(words.contactHint)}
          autocomplete="email"
          autocapitalize="none"
        />
      )}
      <div class="actions">
        <Act act="hand_over">{say(words.sendToStaff)}</Act>
        <Dismiss />
      </div>
    </Card>
  );
}

export function Asking({ question, code, isKnown }: { question: Question; code: Chat["code"]; isKnown: boolean }) {
  const { say } = useVisit();
  return (
    <form class="question">
      <Hidden fields={{ question: question.id }} />
      {question.kind === "sign_in" && <SignIn code={code} />}
      {question.kind === "person" && <Person summary={question.summary} isKnown={isKnown} />}
      {question.kind === "confirm" && (
        <Request html={question.html} tone="warn" state={cardWords.waits}>
          <div class="actions">
            <Act act="confirm">{say(cardWords.confirm)}</Act>
            <Dismiss label={cardWords.notNow} />
          </div>
        </Request>
      )}
    </form>
  );
}
