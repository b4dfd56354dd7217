import type { Child } from "hono/jsx";
import { frameWords as words } from "../locales/console/frame.ts";
import { Icon } from "./icons.tsx";
import { useView } from "./view.ts";

type PanesProps = {
  list: Child;
  /** What is known about the open item: its order, its shopper, who has it. */
  context?: Child;
  /** The list's own address. Give it only when an item is open: a phone then shows the item, and this way back. */
  back?: string;
  children?: Child;
};

/** A list beside the open item and its context. A phone shows the list or the item. */
export function Panes({ list, context, back, children }: PanesProps) {
  const { say } = useView();
  return (
    <div class={back ? "panes open" : "panes"}>
      <section class="pane-list" aria-label={say(words.list)}>
        {list}
      </section>
      <div class="pane-item">
        {back && (
          <a class="pane-back" href={back}>
            <Icon name="back" />
            {say(words.backToList)}
          </a>
        )}
        {children}
      </div>
      {context && (
        <section class="pane-context" aria-label={say(words.details)}>
          {context}
        </section>
      )}
    </div>
  );
}
