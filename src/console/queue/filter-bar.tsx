import type { StaffMember } from "../../domain/people/staff.ts";
import { SORT, queueWords as words } from "../../locales/console/queue.ts";
import type { Text } from "../../locales/text.ts";
import { countShown } from "../menu.tsx";
import { Hidden } from "../parts.tsx";
import { useView, type View } from "../view.ts";

/** What narrows and orders a list of claims or tickets. It is all in the page's address. */

export type Filter = { name: string; label: Text; value?: string; options: [value: string, label: string][] };

/** The `who` of an address, as a store takes it: an email, "nobody", or nothing for everybody. */
export const assigneeOf = (who: string | undefined, { member }: View) =>
  who === "me" ? member.email : who || undefined;

export const whoFilter = ({ say, member }: View, staff: StaffMember[], value: string | undefined): Filter => ({
  name: "who",
  label: words.assignee,
  value,
  options: [
    ["", say(words.anybody)],
    ["me", say(words.mine)],
    ["nobody", say(words.unassigned)],
    ...staff.filter(({ email }) => email !== member.email).map(({ email }): [string, string] => [email, email]),
  ],
});

export const sortFilter = (
  { say }: View,
  sorts: readonly (keyof typeof SORT)[],
  value: string | undefined,
): Filter => ({
  name: "sort",
  label: words.sort,
  value,
  options: sorts.map((sort) => [sort, say(SORT[sort])]),
});

type Tab = { href: string; label: Text; count?: number; current: boolean };

type Props = { action: string; tabs: Tab[]; filters: Filter[]; keep?: Record<string, string | undefined> };

/** `keep` is whatever else the address must go on saying. */
export function FilterBar({ action, tabs, filters, keep = {} }: Props) {
  const { say } = useView();
  return (
    <div class="pane-tools">
      <nav class="queue-tabs" aria-label={say(words.lists)}>
        {tabs.map(({ href, label, count, current }) => (
          <a href={href} aria-current={current ? "true" : undefined}>
            {say(label)} {!!count && <span class="queue-count">{countShown(count)}</span>}
          </a>
        ))}
      </nav>
      <form method="get" action={action} class="queue-filters" data-filters>
        <Hidden values={keep} />
        {filters.map(({ name, label, value, options }) => (
          <select name={name} aria-label={say(label)}>
            {options.map(([option, text]) => (
              <option value={option} selected={option === value}>
                {text}
              </option>
            ))}
          </select>
        ))}
        <button type="submit" class="quiet">
          {say(words.apply)}
        </button>
      </form>
    </div>
  );
}
