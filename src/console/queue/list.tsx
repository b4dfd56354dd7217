import type { Child } from "hono/jsx";
import { queueWords as words } from "../../locales/console/queue.ts";
import { useView } from "../view.ts";

/** The compact list that claims and tickets share. */

export const Avatar = ({ name }: { name: string }) => (
  <span class="avatar" aria-hidden="true">
    {[...name][0]?.toUpperCase()}
  </span>
);

type Row = {
  href: string;
  current?: boolean;
  urgent?: boolean;
  title: Child;
  preview: Child;
  tags?: Child;
  /** An amount, say. */
  figure?: Child;
  time: number;
  assignee?: string;
  /** A checkbox, for acting on several rows at once. */
  pick?: Child;
};

export function QueueRow({ href, current, urgent, title, preview, tags, figure, time, assignee, pick }: Row) {
  const { say, ago } = useView();
  return (
    <li class={urgent ? "queue-row urgent" : "queue-row"}>
      {pick}
      <a href={href} aria-current={current ? "true" : undefined} data-row>
        <span class="queue-line">
          <strong class="queue-text">{title}</strong> <span class="queue-time">{ago(time)}</span>
        </span>{" "}
        <span class="queue-line">
          <span class="queue-text queue-preview">{preview}</span> {figure && <span class="queue-figure">{figure}</span>}
        </span>{" "}
        <span class="queue-line">
          <span class="queue-tags">{tags}</span>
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
      <ul class="queue-rows">{children}</ul>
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
