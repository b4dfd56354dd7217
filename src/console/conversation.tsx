import type { Child } from "hono/jsx";
import { ticketWords as words } from "../locales/console/tickets.ts";
import { Avatar, Icon } from "./icons.tsx";
import { useView } from "./view.ts";

export const Conversation = ({ children }: { children: Child }) => <ol class="conversation">{children}</ol>;

type SaidProps = {
  /** A `note` is a colleague's, which the shopper never sees. */
  kind: "shopper" | "staff" | "note" | "system";
  who: string;
  at?: number;
  text: string;
  /** It did not reach the shopper. */
  failed?: boolean;
  /** What became of it. */
  children?: Child;
};

export function Said({ kind, who, at, text, failed, children }: SaidProps) {
  const { say, time } = useView();
  return (
    <li class={failed ? `from-${kind} failed` : `from-${kind}`}>
      {kind === "system" ? <Icon name="clock" /> : <Avatar name={who} />}
      <div>
        <p class="byline">
          <strong>{who}</strong> {kind === "note" && <span>{say(words.note)}</span>} {at && <span>{time(at)}</span>}
        </p>
        <p class={text ? "bubble" : "bubble soft"}>{text || say(words.erased)}</p>
        {children && <p class="byline">{children}</p>}
      </div>
    </li>
  );
}
