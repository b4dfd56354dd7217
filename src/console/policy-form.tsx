import { jsonSchema, readInput } from "../domain/input/read-input.ts";
import { typedAmount, typedDay, typedDays, typedList, typedNumber, UNITS } from "../domain/input/typed.ts";
import { AMOUNTS, amend, LIMITS, type Policy, type PolicyChange, policyChange } from "../domain/policy/policy.ts";
import { orRefusal, Refusal } from "../domain/refusal.ts";
import { frameWords } from "../locales/console/frame.ts";
import { POLICY_CHOICES, POLICY_FIELDS, POLICY_GROUPS, policyPageWords as words } from "../locales/console/policy.ts";
import { capitalized, sentences, type Text } from "../locales/text.ts";
import { Field, Select, TextArea } from "../ui/fields.tsx";
import { CategoryField, categoriesFrom, shownCategories } from "./category-field.tsx";
import { useView } from "./view.ts";

/** The policy as a form. Each control's kind, and each check, comes from the schema that the API uses. */

export type Name = keyof typeof POLICY_FIELDS;
export type Values = Partial<Record<Name, string>>;
export type Errors = Partial<Record<Name, Text>>;

const LABEL_ADDRESS = [
  "label_name",
  "label_line1",
  "label_line2",
  "label_city",
  "label_region",
  "label_postal_code",
  "label_country",
  "label_phone",
] as const;

const GROUPS: Record<keyof typeof POLICY_GROUPS, readonly Name[]> = {
  limits: LIMITS,
  agents: ["agent_limit"],
  returns: [
    "return_window_days",
    "return_send_days",
    "assumed_transit_days",
    "statutory_rights",
    "refund_shipping",
    "roll_past_weekends",
    "effective_from",
    "return_address",
    "excluded_categories",
    "holidays",
  ],
  carriers: [
    "label_price_cap",
    "labels_per_day",
    "labels_for",
    "label_weight_grams",
    "track_parcels",
    ...LABEL_ADDRESS,
  ],
  shop: ["shop_name", "locale", "currency", "time_zone", "country"],
  shopfront: ["logo_url", "brand_color", "sites", "opening_hours"],
  staff: ["ticket_reply_hours", "stale_claim_hours", "email_staff", "confirm_in_host"],
};

export const NAMES = Object.values(GROUPS).flat();
const MAY_BE_BLANK: Name[] = [
  "agent_limit",
  "country",
  "return_address",
  "effective_from",
  "excluded_categories",
  "holidays",
  ...LABEL_ADDRESS,
  ...GROUPS.shopfront,
];

const schemaOf = (name: Name) => jsonSchema(policyChange).properties?.[name] ?? {};
export const isLimit = (name: string) => (AMOUNTS as readonly string[]).includes(name);

export const valuesOf = (policy: Policy): Values =>
  Object.fromEntries(
    NAMES.map((name) => [name, name === "effective_from" ? "" : [policy[name] ?? ""].flat().join(", ")]),
  );

/** A page that was opened before the form had these sends none of them, which leaves them as they are. */
const ADDED_LATER: Name[] = ["statutory_rights", "agent_limit", ...GROUPS.carriers, ...GROUPS.shopfront];

export function valuesFrom(form: Record<string, string | undefined>, policy: Policy): Values {
  const saved = valuesOf(policy);
  const typed = NAMES.map((name) => [name, form[name] ?? (ADDED_LATER.includes(name) ? saved[name] : "")]);
  return { ...Object.fromEntries(typed), excluded_categories: categoriesFrom(form, saved.excluded_categories) };
}

export const differences = (one: Values, other: Values): Name[] =>
  NAMES.filter((name) => (one[name] ?? "").trim() !== (other[name] ?? "").trim());

/** A figure that was shown in one currency says nothing about another, so only those that were typed again count. */
export function withoutOldLimits(typed: Values, shown: Values): Values {
  if (typed.currency?.normalize("NFKC").trim().toUpperCase() === shown.currency) return typed;
  const retyped = differences(typed, shown);
  const old = AMOUNTS.filter((it) => typed[it] && !retyped.includes(it));
  return { ...typed, ...Object.fromEntries(old.map((it) => [it, "0"])) };
}

/** What was typed into a field, as the API takes it. */
function meaningOf(name: Name, typed: string, currency: string): unknown {
  const { type, minimum, maximum } = schemaOf(name);
  if (isLimit(name)) return typed && typedAmount(typed, currency);
  if (name === "holidays") return typedDays(typed);
  if (name === "effective_from") return typed && typedDay(typed);
  if (type === "array") return typedList(typed);
  if (type === "integer") {
    const unit = name.endsWith("hours") ? UNITS.hours : name.endsWith("days") ? UNITS.days : undefined;
    return typedNumber(typed, { least: Number(minimum), most: Number(maximum) }, unit);
  }
  return ["currency", "country", "label_country", "time_zone"].includes(name) ? typed.normalize("NFKC") : typed;
}

export const complaintOf = (refusal: Refusal): Text => capitalized(refusal.textFor("person"));

type Reading = { field?: PolicyChange; error?: Text };

/** `settled` has the currency and the time zone that the other fields are read in. */
function readField(name: Name, typed: string, settled: Policy, now: number): Reading {
  if (!typed && !MAY_BE_BLANK.includes(name)) return { error: frameWords.required };
  const given = orRefusal(() => meaningOf(name, typed, settled.currency));
  if (given instanceof Refusal) return { error: complaintOf(given) };
  const field = orRefusal(() => ({ [name]: undefined, ...readInput(policyChange, { [name]: given }) }));
  if (field instanceof Refusal) return { error: words.badValue };
  const refusal = orRefusal(() => amend({ policy: settled, history: [] }, field, now));
  if (!(refusal instanceof Refusal)) return { field };
  return { error: name === "effective_from" ? words.badDay : complaintOf(refusal) };
}

/**
 * What the form changes in the policy that it was opened on. Fields are checked one by one, so that every wrong one is
 * marked. A blank optional field clears its setting.
 */
export function readPolicyForm(values: Values, policy: Policy, now: number): { change: PolicyChange; errors?: Errors } {
  const change: PolicyChange = {};
  const errors: Errors = {};
  const edited = differences(values, valuesOf(policy));
  let settled = policy;
  for (const name of new Set<Name>(["currency", "time_zone", ...NAMES])) {
    if (!edited.includes(name) && !(isLimit(name) && change.currency)) continue;
    const { field, error } = readField(name, values[name]?.trim() ?? "", settled, now);
    if (error) errors[name] = error;
    Object.assign(change, field);
    if (field?.currency || field?.time_zone) settled = amend({ policy: settled, history: [] }, field, now).policy;
  }
  return { change, errors: Object.keys(errors).length ? errors : undefined };
}

/** A setting's value as a person reads it. */
export function shownValue(name: Name, policy: Policy, say: (text: Text) => string): string {
  const value = valuesOf(policy)[name] ?? "";
  if (name === "excluded_categories" && value) return shownCategories(policy.excluded_categories, say);
  if (name === "agent_limit" && !value) return say(words.noCap);
  return choicesOf(name) ? say(POLICY_CHOICES[value as keyof typeof POLICY_CHOICES]) : value || "—";
}

function choicesOf(name: Name) {
  const { type, enum: listed } = schemaOf(name);
  return (type === "boolean" ? ["true", "false"] : listed) as (keyof typeof POLICY_CHOICES)[] | undefined;
}

function Control({ name, value, error }: { name: Name; value?: string; error?: Text }) {
  const { say } = useView();
  const [label, hint] = POLICY_FIELDS[name] as readonly [Text, Text?];
  const field = {
    name,
    value,
    label: say(label),
    hint: hint && say(hint),
    error: error && say(sentences(error, error === words.badValue && hint)),
  };
  if (name === "excluded_categories") return <CategoryField {...field} />;
  const { type } = schemaOf(name);
  const choices = choicesOf(name);
  if (choices) return <Select {...field} options={choices.map((choice) => [choice, say(POLICY_CHOICES[choice])])} />;
  if (type === "array" || name === "return_address")
    return (
      <div class="full">
        <TextArea {...field} rows={2} />
      </div>
    );
  return <Field {...field} type="text" inputmode={type === "integer" || isLimit(name) ? "decimal" : undefined} />;
}

export function PolicyFields({ values, currency, errors }: { values: Values; currency?: string; errors?: Errors }) {
  const { say, can } = useView();
  return (
    <>
      {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => (
        <fieldset class="card" disabled={!can("change_policy")}>
          <legend>
            {say(POLICY_GROUPS[group]) + (group === "limits" || group === "agents" ? ` (${currency})` : "")}
          </legend>
          {group === "limits" && <p class="soft">{say(words.beyondLimits)}</p>}
          {group === "agents" && (
            <p class={values.agent_limit ? "soft" : "notice"}>
              {say(values.agent_limit ? words.aboutCap : words.aboutNoCap)}
            </p>
          )}
          <div class="fields">
            {GROUPS[group].map((name) => (
              <Control name={name} value={values[name]} error={errors?.[name]} />
            ))}
          </div>
        </fieldset>
      ))}
    </>
  );
}
