import type { ShopRule } from "../../domain/policy/shop-rules.ts";
import { RULE_FIELDS, RULE_GROUPS, ruleFormWords as words } from "../../locales/console/rules.ts";
import { capitalized, sentences, type Text } from "../../locales/text.ts";
import { Field, Select, TextArea } from "../../ui/fields.tsx";
import { Hidden, Notice } from "../parts.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";
import { CHOICES, type Errors, isCondition, isFilled, kindOf, type Name, type Values } from "./fields.ts";
import { RULES_PATH } from "./parts.tsx";

/** One rule's form. Only the groups that it uses are open, so that it is short on a phone. */

type Group = keyof typeof RULE_GROUPS;

const GROUPS: Record<Group, Name[]> = {
  goods: ["item_tags", "categories", "skus", "discounted"],
  shopper: ["customer_tags", "min_returns"],
  order: ["placed_from", "placed_to", "order_tags", "countries"],
  request: ["refund_to", "min_amount", "max_amount", "kinds", "reasons"],
  returning: ["returnable", "return_window_days", "return_until", "offer"],
  money: ["restocking_fee_percent", "return_fee", "bonus_percent"],
  handling: ["keep_goods", "photo_required", "review", "return_address"],
};

type Filled = { values: Values; errors: Errors; currency: string };

function Control({ name, values, errors, currency }: Filled & { name: Name }) {
  const { say } = useView();
  const kind = kindOf(name);
  const [label, hint] = RULE_FIELDS[name] as readonly [Text, Text?];
  const error = errors[name];
  const choices = Object.entries(CHOICES[name] ?? {}).map(([value, text]): [string, string] => [value, say(text)]);
  const field = {
    name,
    value: values[name],
    label: say(kind === "amount" ? words.inCurrency(label, currency) : label),
    hint: hint && say(hint),
    error: error && say(capitalized(error)),
  };
  if (kind === "ticks")
    return (
      <fieldset class="full ticks">
        <legend>{field.label}</legend>
        <div>
          {choices.map(([value, text]) => (
            <label class="check">
              <input type="checkbox" name={`${name}.${value}`} value="yes" checked={!!values[`${name}.${value}`]} />
              {text}
            </label>
          ))}
        </div>
        <p class="soft">{field.hint}</p>
      </fieldset>
    );
  if (kind === "choice")
    return <Select {...field} options={[["", say(isCondition(name) ? words.any : words.unset)], ...choices]} />;
  if (kind === "list" || kind === "text") return <TextArea {...field} rows={2} />;
  return <Field {...field} type="text" inputmode={kind === "day" ? undefined : "decimal"} />;
}

function Groups({ groups, ...filled }: Filled & { groups: Group[] }) {
  const { say } = useView();
  return (
    <>
      {groups.map((group) => (
        <details class="group" open={GROUPS[group].some((name) => isFilled(name, filled.values))}>
          <summary>{say(RULE_GROUPS[group])}</summary>
          <div class="fields">
            {GROUPS[group].map((name) => (
              <Control name={name} {...filled} />
            ))}
          </div>
        </details>
      ))}
    </>
  );
}

const LABELS = { ...RULE_FIELDS, name: [words.name], effects: [words.effects] } as const;

/** `values.was` is the name under which the draft has the rule, and `others` are the rest. */
export function RuleForm({ others, ...filled }: Filled & { others: ShopRule[] }) {
  const { say } = useView();
  const { values, errors, currency } = filled;
  const wrong = (Object.keys(errors) as (keyof Errors)[]).map((name, index) => [
    index ? " · " : " ",
    <a href={`#${name}`}>{say(LABELS[name][0])}</a>,
  ]);
  const places = [words.first, ...others.map(({ name }) => words.after(name))];
  return (
    <form method="post" action={`${RULES_PATH}/edit`} {...draft("rule", values.was ?? "", values.template ?? "")}>
      {wrong.length > 0 && <Notice tone="bad">{[say(words.mend), wrong]}</Notice>}
      <Hidden values={{ was: values.was, template: values.template, currency }} />
      <div class="card pair">
        <Field
          name="name"
          value={values.name}
          label={say(words.name)}
          hint={say(words.nameHint)}
          error={errors.name && say(errors.name)}
        />
        <Select
          name="place"
          value={values.place}
          label={say(words.place)}
          options={places.map((text, place) => [String(place), say(text)])}
        />
      </div>
      <section class="card">
        <h2>{say(words.when)}</h2>
        <p class="soft">{say(sentences(words.whenHint, words.listHint))}</p>
        <Groups groups={["goods", "shopper", "order", "request"]} {...filled} />
      </section>
      <section class="card">
        <h2 id="effects">{say(words.effects)}</h2>
        <p class={errors.effects ? "error" : "soft"}>{say(errors.effects ?? words.effectsHint)}</p>
        <Groups groups={["returning", "money", "handling"]} {...filled} />
      </section>
      <div class="actions">
        <button type="submit">{say(words.keep)}</button>
        <a class="button quiet" href={RULES_PATH} data-drops-draft>
          {say(words.cancel)}
        </a>
      </div>
    </form>
  );
}
