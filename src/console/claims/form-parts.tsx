import type { Child } from "hono/jsx";
import type { OptionsOf } from "../../desk/orders/variant-options.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import type { GateCheck } from "../../domain/claims/payment-gate.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import type { SavedReply } from "../../domain/tickets/saved-reply.ts";
import { stopWords } from "../../locales/console/cases.ts";
import { capitalized, sentences, type Text } from "../../locales/text.ts";
import { Field } from "../../ui/fields.tsx";
import { Hidden } from "../parts.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";
import type { Form, Typed } from "./read-fields.ts";

/** What a claim's forms share. */

export type Shown = {
  claim: Claim;
  state: Pick<OrderState, "order" | "claims" | "version">;
  typed?: Typed;
  /** The claim has the page to itself, so there is room for its long forms. */
  alone?: boolean;
  /** Where its forms go, which says where the person is. With none, they are on its order's page. */
  action?: string;
  optionsOf?: OptionsOf;
  replies?: SavedReply[];
};

export const claimPath = (id: string): string => `/console/claims/${id}`;

type Posted = Shown & {
  values?: Form;
  /** The form's name among the claim's, if something can be typed into it. */
  kept?: string;
  children: Child;
};

export const Post = ({ claim, state: { version }, action, values, kept, children }: Posted) => (
  <form
    method="post"
    action={action ?? `${claimPath(claim.id)}?from=order`}
    {...(kept && draft("claim", claim.id, kept))}
  >
    <Hidden values={{ version, ...values }} />
    {children}
  </form>
);

/** One that `ignoresTyped` shares its form with a field that it does not send. */
type Pressed = { move: string; text: Text; look?: string; ignoresTyped?: boolean };

export const Press = ({ move, text, look, ignoresTyped }: Pressed) => (
  <button
    type="submit"
    name="move"
    value={move}
    class={look}
    data-key={look ? undefined : "a"}
    data-keeps-draft={ignoresTyped}
  >
    {useView().say(text)}
  </button>
);

export const Folded = ({ text, open, children }: { text: Text; open?: boolean; children: Child }) => (
  <details open={open}>
    <summary class="button quiet">{useView().say(text)}</summary>
    {children}
  </details>
);

type Asked = { name: string; label: Text; value?: string; inputmode?: string };

/** A field that comes back with what was typed into it, and what is wrong with that. */
export function Entry({ claim, typed, name, label, value, inputmode }: Shown & Asked) {
  const { say } = useView();
  const error = typed?.errors?.[name];
  return (
    <Field
      name={name}
      id={`${claim.id}-${name}`}
      label={say(label)}
      value={typed?.form[name] ?? value}
      error={error && say(capitalized(error))}
      inputmode={inputmode}
      autocomplete="off"
    />
  );
}

/** What has happened to the order since the claim was decided. */
export function Stopped({ found: { stop, room, priced }, advice }: { found: GateCheck; advice?: Text }) {
  const { say } = useView();
  const cause = stop && stopWords[stop](showMoney(stop === "price_changed" ? priced.amount : room, priced.currency));
  return cause ? <p class="wide notice bad">{say(sentences(cause, advice))}</p> : null;
}
