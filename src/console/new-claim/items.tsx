import type { Swappable } from "../../desk/claims/ways.ts";
import type { OwnLine } from "../../desk/orders/own-orders.ts";
import { unitsFor } from "../../domain/claims/by-staff/tasks.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { priceOfUnits } from "../../domain/orders/ledger/lines.ts";
import { newClaimWords as words } from "../../locales/console/new-claim.ts";
import { askingWords } from "../../locales/portal/asking.ts";
import { Field } from "../../ui/fields.tsx";
import { Notice } from "../parts.tsx";
import { useView } from "../view.ts";
import { type Errors, formPath, quantityIn, quantityName, takesShipped, tickName, variantName } from "./picks.ts";
import type { Step } from "./steps.tsx";

/** The lines that a task can take, each with what it was paid and what the policy says of it. */

type Shown = Step & { swaps: Swappable[]; errors?: Errors };

/** What tells two lines of one product apart. */
export const variantOf = ({ line, options = {} }: OwnLine): string =>
  [...Object.values(options), line.sku].filter(Boolean).join(" · ");

function SwapFor({ swap: { line, variants, more }, id, own, picks, errors }: Shown & { swap: Swappable; id: string }) {
  const { say } = useView();
  const name = variantName(line.id);
  const inStock = variants.filter(({ difference }) => difference !== undefined);
  if (inStock.length === 0) return <p class={errors?.[name] ? "error" : "soft"}>{say(words.noVariants)}</p>;
  const chosen = picks[name] ?? (inStock.length === 1 ? inStock[0]?.sku : undefined);
  const costOf = (difference: number) =>
    difference === 0
      ? askingWords.noDifference
      : (difference > 0 ? askingWords.more : askingWords.less)(showMoney(Math.abs(difference), own.order.currency));
  const help = errors?.[name] ?? (more && words.someVariants);
  return (
    <div class="field swap-for">
      <label for={id}>{say(words.swapFor)}</label>
      <select
        id={id}
        name={name}
        aria-invalid={errors?.[name] ? "true" : undefined}
        aria-describedby={help ? `${id}-help` : undefined}
      >
        <option value="">{say(words.choose)}</option>
        {variants.map(({ sku, options, difference }) => (
          <option value={sku} selected={sku === chosen} disabled={difference === undefined}>
            {sku === line.sku ? say(askingWords.sameAgain) : options.join(" · ") || sku}
            {` — ${say(difference === undefined ? askingWords.soldOut : costOf(difference))}`}
          </option>
        ))}
      </select>
      {help && (
        <p id={`${id}-help`} class={errors?.[name] ? "error" : "soft"}>
          {say(help)}
        </p>
      )}
    </div>
  );
}

function Terms({ returnable, window }: OwnLine) {
  const { say } = useView();
  if (!returnable) return <span class="tag warn">{say(words.excluded)}</span>;
  if (!window) return null;
  const { open, deadline } = window;
  return <span class={open ? "tag" : "tag warn"}>{say((open ? words.until : words.ended)(deadline))}</span>;
}

function Item({ it, at, ...shown }: Shown & { it: OwnLine; at: number }) {
  const { say } = useView();
  const { own, task, picks, swaps, errors } = shown;
  const { line } = it;
  const most = unitsFor(task, line);
  const quantity = quantityIn(picks, task, line);
  const error = errors?.[quantityName(line.id)];
  const swap = swaps.find((other) => other.line.id === line.id);
  const each = showMoney(priceOfUnits(line, 1).worth, own.order.currency);
  return (
    <li>
      <fieldset aria-labelledby={`item-${at}`}>
        <label class="check">
          <input type="checkbox" name={tickName(line.id)} value="1" checked={quantity !== undefined} />
          <span id={`item-${at}`}>
            <strong>{line.name}</strong>
            <span class="row soft">
              <span>{variantOf(it)}</span>
              <span class="money">{most > 1 ? say(words.each(each)) : each}</span>
              {takesShipped(task) && <Terms {...it} />}
            </span>
          </span>
        </label>
        {(most > 1 || error) && (
          <Field
            name={quantityName(line.id)}
            id={`quantity-${at}`}
            label={say(words.quantity(most))}
            value={quantity ?? (task === "cancel" ? String(most) : "1")}
            error={error && say(error)}
            inputmode="numeric"
            maxlength={6}
          />
        )}
        {swap && <SwapFor {...shown} swap={swap} id={`variant-${at}`} />}
      </fieldset>
    </li>
  );
}

export function Items(shown: Shown) {
  const { say } = useView();
  const { own, task, picks, errors } = shown;
  const offered = own.lines.filter(({ line }) => unitsFor(task, line) > 0);
  const isOptional = task === "compensate";
  return offered.length === 0 ? null : (
    <fieldset class="card">
      <legend>{say(isOptional ? words.forItems : words.items)}</legend>
      {isOptional && <p class="soft">{say(words.forItemsHint)}</p>}
      {errors?.items && <Notice tone="bad">{say(errors.items)}</Notice>}
      <ul class="list picks">
        {offered.map((it, at) => (
          <Item {...shown} it={it} at={at} />
        ))}
      </ul>
      {offered.length > 1 && !isOptional && !picks.all && (
        <a href={formPath({ ...picks, all: "1" })}>{say(words.all)}</a>
      )}
    </fieldset>
  );
}
