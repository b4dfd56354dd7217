import { type Address, addressField, newAddress } from "../domain/input/fields.ts";
import { ADDRESS_PARTS, askingWords as words } from "../locales/portal/asking.ts";
import type { Text } from "../locales/text.ts";
import { Field } from "./fields.tsx";

/** A new address, as a shopper or staff type it. */

const AUTOCOMPLETE = {
  name: "name",
  phone: "tel",
  line1: "address-line1",
  line2: "address-line2",
  city: "address-level2",
  region: "address-level1",
  postal_code: "postal-code",
  country: "country",
} satisfies Record<keyof Address, string>;

const PARTS = Object.keys(AUTOCOMPLETE) as (keyof Address)[];

/** The address, or else the parts that are at fault. */
export function readAddress(typed: Record<string, string | undefined>): { address?: Address; faults: unknown[] } {
  const { data, error } = newAddress.safeParse(
    Object.fromEntries(PARTS.map((part) => [part, typed[part]?.trim() || undefined])),
  );
  return { address: data, faults: error?.issues.map(({ path }) => path[0]) ?? [] };
}

/** The browser offers its own addresses only if it is the person's `own`. */
type Shown = { shown: Address; faults: unknown[]; say(text: Text): string; own?: boolean };

export const AddressFields = ({ shown, faults, say, own }: Shown) => (
  <>
    {PARTS.map((part) => (
      <Field
        name={part}
        label={say(ADDRESS_PARTS[part])}
        value={shown[part]}
        error={faults.includes(part) ? say(words.checkPart) : undefined}
        autocomplete={own ? `shipping ${AUTOCOMPLETE[part]}` : "off"}
        type={part === "phone" ? "tel" : "text"}
        required={!newAddress.shape[part].safeParse(undefined).success}
        maxlength={addressField.shape[part].unwrap().maxLength}
      />
    ))}
  </>
);
