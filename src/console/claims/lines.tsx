import type { OptionsOf } from "../../desk/orders/variant-options.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { useView } from "../view.ts";
import { claimPath, type Shown } from "./form-parts.tsx";
import type { Due } from "./read-receipt.ts";

/** Beside other claims, a very long one leaves the rest of its lines to its own page. */
const MOST_BESIDE_OTHERS = 50;

type Named = Parameters<OptionsOf>[0];

const variantOf = (line: Named, optionsOf?: OptionsOf) =>
  [Object.values(optionsOf?.(line) ?? line.options ?? {}).join(" / "), line.sku].filter(Boolean).join(" · ");

/** What to call each item where it is counted. Those that share a name are told apart by their variants. */
export function namesIn({ claim: { lines }, optionsOf }: Pick<Shown, "claim" | "optionsOf">) {
  const byName = Map.groupBy(lines, ({ name }) => name);
  const byId = new Map(lines.map((line) => [line.item_id, line]));
  return (itemId: string): string => {
    const line = byId.get(itemId);
    if (!line) return itemId;
    const variant = Number(byName.get(line.name)?.length) > 1 && variantOf(line, optionsOf);
    return variant ? `${line.name} (${variant})` : line.name;
  };
}

export function dueText(shown: Pick<Shown, "claim" | "optionsOf">, items: Due[]): string {
  const nameOf = namesIn(shown);
  return items.map(({ item_id, left }) => `${nameOf(item_id)} × ${left}`).join("; ");
}

export function Lines({ claim, alone, optionsOf }: Shown) {
  const { say } = useView();
  const all = [
    ...claim.lines,
    ...claim.compensates.map((units) => ({ ...units, worth: units.amount, swap: undefined })),
  ];
  const shown = alone ? all : all.slice(0, MOST_BESIDE_OTHERS);
  if (all.length === 0) return null;
  return (
    <ul class="claim-lines" aria-label={say(words.items)}>
      {shown.map(({ name, sku, quantity, worth, swap }) => (
        <li>
          <span>
            {`${name} × ${quantity}`}
            <span class="soft">
              {variantOf({ name, sku }, optionsOf)}
              {swap && ` → ${variantOf({ ...swap, name })}`}
            </span>
          </span>
          <span class="money">{showMoney(worth, claim.currency)}</span>
        </li>
      ))}
      {shown.length < all.length && (
        <li>
          <a href={claimPath(claim.id)}>{say(words.allLines(all.length))}</a>
        </li>
      )}
    </ul>
  );
}
