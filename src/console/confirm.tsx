import type { Child } from "hono/jsx";
import { frameWords as words } from "../locales/console/frame.ts";
import type { Text } from "../locales/text.ts";
import { Hidden } from "./parts.tsx";
import { useView } from "./view.ts";

type ConfirmProps = {
  to: string;
  /** Posted with `confirmed=yes`. */
  values?: Record<string, string | number | undefined>;
  /** The button, which names the deed. */
  label: Text;
  /** Where the person was. */
  cancel: string;
  danger?: boolean;
  /** What will happen, and any further fields. */
  children: Child;
};

/** The step before something that pays or cannot be undone. The page's title asks the question. */
export function Confirm({ to, values, label, cancel, danger, children }: ConfirmProps) {
  const { say } = useView();
  return (
    <form method="post" action={to} class="card confirm">
      {children}
      <Hidden values={{ ...values, confirmed: "yes" }} />
      <div class="actions">
        <button type="submit" class={danger ? "danger" : undefined}>
          {say(label)}
        </button>
        <a class="button quiet" href={cancel}>
          {say(words.cancel)}
        </a>
      </div>
    </form>
  );
}
