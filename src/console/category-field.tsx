import { CATEGORY_LABELS, categoryLabel, categoryWords as words } from "../locales/categories.ts";
import type { Text } from "../locales/text.ts";
import { TextArea } from "../ui/fields.tsx";
import { useView } from "./view.ts";

/** The excluded categories: a box to tick for each that has a code, and the shop's own as it wrote them. */

const NAME = "excluded_categories";
const CODES = [...CATEGORY_LABELS.keys()];

const partsOf = (list = "") => list.split(", ").filter(Boolean);

/** The list that the form stands for. The saved one is kept as it is written, if that is what it comes to. */
export function categoriesFrom(form: Record<string, string | undefined>, saved = ""): string {
  const parts = [...new Set([...CODES.filter((code) => form[`${NAME}.${code}`]), ...partsOf(form[NAME])])];
  return String(parts.toSorted()) === String(partsOf(saved).toSorted()) ? saved : parts.join(", ");
}

export const shownCategories = (categories: string[], say: (text: Text) => string): string =>
  categories.map((category) => say(categoryLabel(category))).join(say(words.comma));

export function CategoryField({ label, value, error }: { label: string; value?: string; error?: string }) {
  const { say } = useView();
  const parts = partsOf(value);
  const own = parts.filter((part) => !CODES.includes(part)).join(", ");
  return (
    <fieldset class="full ticks">
      <legend>{label}</legend>
      <div>
        {[...CATEGORY_LABELS].map(([code, text]) => (
          <label class="check">
            <input type="checkbox" name={`${NAME}.${code}`} value="yes" checked={parts.includes(code)} />
            {say(text)}
          </label>
        ))}
      </div>
      <details class="soft">
        <summary>{say(words.whichGoods)}</summary>
        <p>{say(words.byCode)}</p>
        <dl class="facts">
          {[...CATEGORY_LABELS].map(([code, text]) => [
            <dt>{say(text)}</dt>,
            <dd>
              <code>{code}</code>
            </dd>,
          ])}
        </dl>
      </details>
      <TextArea name={NAME} rows={2} label={say(words.own)} hint={say(words.ownHint)} value={own} error={error} />
    </fieldset>
  );
}
