import type { Action } from "../../domain/claims/actions/apply.ts";
import { label } from "../../domain/input/fields.ts";
import { typedAmount } from "../../domain/input/typed.ts";
import { parseAmount } from "../../domain/money/amounts.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { unreadable } from "../../locales/refusals/input.ts";
import type { Text } from "../../locales/text.ts";

export const MOST_REASON = 500;

export type Form = Record<string, string | undefined>;
type Errors = Record<string, Text>;

/** What was typed, when a form comes back unsent. A `warning` asks the person to send it once more. */
export type Typed = { form: Form; errors?: Errors; warning?: { text: Text; about: string } };

export const isParcel = ({ move }: Form): boolean => move === "parcel" || move === "last_parcel";

/** The action that a form asks for, or its errors by field. */
export type Read = { action: Action } | { errors: Errors };

/** Reads a form's fields, and gathers what is wrong with them. One that is blank or wrong has no value. */
export function fieldsOf(form: Form) {
  const errors: Errors = {};
  const fail = (name: string, error: Text) => {
    errors[name] ??= error;
    return undefined;
  };
  function read<Value>(name: string, parse: (typed: string) => Value): Value | undefined {
    const typed = form[name]?.trim();
    const value = typed ? orRefusal(() => parse(typed)) : undefined;
    return value instanceof Refusal ? fail(name, value.textFor("person")) : value;
  }
  return {
    fail,
    read,
    text: (name: string, most: number) =>
      read(name, (typed) =>
        typed.length > most ? fail(name, frameWords.tooLong(most)) : label(most).safeParse(typed).data,
      ),
    amount: (name: string, currency: string) =>
      read(name, (typed) => {
        const amount = typedAmount(typed, currency);
        if (parseAmount(amount, currency) === 0) throw new Refusal(unreadable.zeroAmount());
        return amount;
      }),
    need: <Value>(name: string, value: Value | undefined) => value ?? fail(name, frameWords.required),
    unlessWrong: (action: Action): Read => (Object.keys(errors).length ? { errors } : { action }),
  };
}
