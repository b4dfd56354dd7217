import { type Child, useEffect, useRef } from "hono/jsx/dom";
import { previewWords as words } from "../../../locales/console/import.ts";
import type { Text } from "../../../locales/text.ts";
import type { Listing, Options, Report } from "./messages.ts";
import { say } from "./say.ts";

/** A step's card. As it appears it takes the focus, which a pressed button has lost, unless a list is being stepped through. */
export function Step({ title, children }: { title: Text; children?: Child }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLSelectElement && document.activeElement.id === "encoding"))
      heading.current?.focus();
  }, []);
  return (
    <section class="card import-step">
      <h2 tabindex={-1} ref={heading}>
        {say(title)}
      </h2>
      {children}
    </section>
  );
}

type ChoiceProps = { id: string; label: string; hint?: string; value: string; required?: boolean; children?: Child };

export const Choice = ({
  id,
  label,
  hint,
  onPick,
  children,
  ...select
}: ChoiceProps & { onPick(value: string): void }) => (
  <div class="field">
    <label for={id}>{label}</label>
    <select
      {...select}
      id={id}
      aria-describedby={hint && `${id}-hint`}
      onChange={(event: Event) => onPick((event.target as HTMLSelectElement).value)}
    >
      {children}
    </select>
    {hint && (
      <p class="soft" id={`${id}-hint`}>
        {hint}
      </p>
    )}
  </div>
);

export const optionsOf = (options: Options) => options.map(([value, label]) => <option value={value}>{label}</option>);

/** A form that the script acts on, once the browser has checked its fields. */
export const submitted = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};

export const Figures = ({ figures }: { figures: [name: Text, values: (string | number)[]][] }) => (
  <dl class="import-figures">
    {figures.map(([name, values]) => (
      <div>
        <dt>{say(name)}</dt>
        {values.map((value) => (
          <dd class="money">{value.toLocaleString("en")}</dd>
        ))}
      </div>
    ))}
  </dl>
);

function download(file: Blob, name: string): void {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

type ListProps = { listing: Listing; title(count: number): Text; hint: Text; name: Text };

const List = ({ listing: { count, first, file }, title, hint, name }: ListProps) =>
  count === 0 ? null : (
    <section class="card">
      <h2>{say(title(count))}</h2>
      <p class="soft">{say(hint)}</p>
      <ul class="list">
        {first.map(({ place, order, cause }) => (
          <li>
            <div class="row">
              {order && <strong>{order}</strong>}
              <span class="soft">{place}</span>
            </div>
            <p>{cause}</p>
          </li>
        ))}
      </ul>
      <button type="button" class="button quiet" onClick={() => download(file, say(name))}>
        {say(words.download(count))}
      </button>
    </section>
  );

export const Problems = ({ report: { rejected, unmatched } }: { report: Report }) => (
  <>
    <List listing={rejected} title={words.rejected} hint={words.rejectedHint} name={words.rejectedFile} />
    <List listing={unmatched} title={words.unmatched} hint={words.unmatchedHint} name={words.unmatchedFile} />
  </>
);

/** What the owner should know before she goes on, with the counts of the lists that follow. */
export function Notes({ report: { notes, rejected, unmatched } }: { report: Report }) {
  const all = [
    ...(rejected.count ? [say(words.rejected(rejected.count))] : []),
    ...(unmatched.count ? [say(words.unmatched(unmatched.count))] : []),
    ...notes,
  ];
  return all.length === 0 ? null : (
    <ul class="notice import-notes">
      {all.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}
