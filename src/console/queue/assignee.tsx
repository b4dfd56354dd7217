import type { StaffMember } from "../../domain/people/staff.ts";
import { queueWords as words } from "../../locales/console/queue.ts";
import { Select } from "../../ui/fields.tsx";
import { Hidden } from "../parts.tsx";
import { useView, type View } from "../view.ts";

export const assigneeOptions = ({ say }: View, staff: StaffMember[]): [string, string][] => [
  ["", say(words.nobody)],
  ...staff.map(({ email }): [string, string] => [email, email]),
];

type Props = { action: string; value?: string; staff: StaffMember[]; values?: Record<string, string | number> };

/** Posts the new `assignee`, which is empty for nobody, and who it `was` on the page that the person saw. */
export function Assignee({ action, value = "", staff, values }: Props) {
  const view = useView();
  const { say, member } = view;
  const seen = { ...values, was: value };
  return (
    <div class="assignee">
      <form method="post" action={action}>
        <Hidden values={seen} />
        <Select name="assignee" label={say(words.assignee)} value={value} options={assigneeOptions(view, staff)} />
        <button type="submit" class="quiet">
          {say(words.assign)}
        </button>
      </form>
      {value !== member.email && (
        <form method="post" action={action}>
          <Hidden values={{ ...seen, assignee: member.email }} />
          <button type="submit" class="link" data-key="m" data-press>
            {say(words.take)}
          </button>
        </form>
      )}
    </div>
  );
}
