import type { Child } from "hono/jsx";
import { queueWords as words } from "../../locales/console/queue.ts";
import { Avatar } from "../icons.tsx";
import { useView } from "../view.ts";

/** The compact list that claims and tickets share. */

type Row = {
  href: string;
  current?: boolean;
  urgent?: boolean;
  title: Child;
  preview: Child;
  tags?: Child;
  /** An amount, say. */
  figure?: Child;
  time?: number;
  assignee?: string;
  /** A checkbox, for acting on several rows at once. */
  pick?: Child;
};

export function QueueRow({ href, current, urgent, title, preview, tags, figure, time, assignee, pick }: Row) {
  const { say, ago } = useView();
  return (
    <li class={urgent ? "pane-row urgent" : "pane-row"}>
      {pick}
      <a href={href} aria-current={current ? "true" : undefined} data-row>
        <span class="pane-row-top">
          <strong>{title}</strong> <span>{time !== undefined && ago(time)}</span>
        </span>{" "}
        <span class="pane-row-top">
          <span class="clipped">{preview}</span> {figure && <span class="money">{figure}</span>}
        </span>{" "}
        <span class="pane-row-foot">
          <span class="row">{tags}</span>
          {assignee && (
            <span role="img" aria-label={say(words.assignedTo(assignee))} title={assignee}>
              <Avatar name={assignee} />
            </span>
          )}
        </span>
      </a>
    </li>
  );
}

/** `first` and `next` are the addresses of those pages, if there are such. */
export function QueueList({ first, next, children }: { first?: string; next?: string; children: Child }) {
  const { say } = useView();
  return (
    <>
      <ul class="pane-rows">{children}</ul>
      {(first || next) && (
        <p class="queue-pages">
          {first && <a href={first}>{say(words.firstPage)}</a>}
          {next && (
            <a href={next} rel="next">
              {say(words.nextPage)}
            </a>
          )}
        </p>
      )}
    </>
  );
}
