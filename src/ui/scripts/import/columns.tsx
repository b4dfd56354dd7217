import { useState } from "hono/jsx/dom";
import type { Column } from "../../../importers/memory.ts";
import { NEEDED } from "../../../importers/tables/format.ts";
import { columnWords as words } from "../../../locales/console/import.ts";
import { FIELD_GROUPS } from "../../../locales/import/fields.ts";
import type { Text } from "../../../locales/text.ts";
import type { UnknownColumn } from "./messages.ts";
import { Choice, optionsOf, Step, submitted } from "./parts.tsx";
import { say } from "./say.ts";

const NAMES = new Map<string, Text>(FIELD_GROUPS.flatMap(({ fields }) => Object.entries(fields)));

const namesOf = (fields: string[]) => fields.flatMap((field) => NAMES.get(field) ?? []);

function faultIn(picked: Column[]): Text | undefined {
  const fields = picked.map(({ field }) => field);
  const missing = namesOf(NEEDED.filter((field) => !fields.includes(field)));
  if (missing.length) return words.missing(missing);
  const [twice] = namesOf(fields.filter((field, at) => fields.indexOf(field) !== at));
  if (twice) return words.twice(twice);
  // Taken for the header, that order would be lost, and its buyer's name remembered as a column's.
  const isFigure = ({ field, header }: Column) =>
    (field === "total" || field === "placed_at") && /^\P{L}*\d[.,/-]?\d/u.test(header);
  return picked.filter(isFigure).length === 2 ? words.noHeader : undefined;
}

type Props = { cause: string; columns: UnknownColumn[]; onPicked(columns: Column[]): void };

export function Columns({ cause, columns, onPicked }: Props) {
  const [fields, setFields] = useState(columns.map(({ likely = "" }) => (NAMES.has(likely) ? likely : "")));
  const [fault, setFault] = useState<Text | undefined>(undefined);

  function go(): void {
    const picked = columns.flatMap(({ header }, at) =>
      fields[at] ? { header, field: fields[at] as Column["field"] } : [],
    );
    const found = faultIn(picked);
    if (found) setFault(found);
    else onPicked(picked);
  }

  return (
    <Step title={words.title}>
      <p>{cause}</p>
      <p class="soft">{say(words.hint)}</p>
      <form onSubmit={submitted(go)}>
        <div class="import-columns">
          {columns.map(({ header, examples }, at) => (
            <Choice
              id={`column-${at}`}
              label={header}
              hint={examples.join(" · ") || say(words.blank)}
              value={fields[at] ?? ""}
              onPick={(field) => setFields((old) => old.with(at, field))}
            >
              <option value="">{say(words.skip)}</option>
              {FIELD_GROUPS.map(({ name, fields }) => (
                <optgroup label={say(name)}>
                  {optionsOf(Object.entries(fields).map(([field, label]) => [field, say(label)]))}
                </optgroup>
              ))}
            </Choice>
          ))}
        </div>
        {fault && (
          <p class="notice bad" role="alert">
            {say(fault)}
          </p>
        )}
        <button type="submit">{say(words.next)}</button>
      </form>
    </Step>
  );
}
