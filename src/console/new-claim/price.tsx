import type { Previewed } from "../../desk/claims/start-claim.ts";
import { type Claim, type ClaimLine, isCompensation, swapsUnits } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { REASON } from "../../locales/console/names.ts";
import { newClaimWords as words } from "../../locales/console/new-claim.ts";
import { askingWords } from "../../locales/portal/asking.ts";
import type { Text } from "../../locales/text.ts";
import { partsOfRefund } from "../../ui/refund-parts.ts";
import { useView } from "../view.ts";
import { variantOf } from "./items.tsx";
import { reviewPath } from "./picks.ts";
import type { Step } from "./steps.tsx";

/** A draft's lines and figures. All of it is read off the claim that the desk would make. */

type Units = Pick<ClaimLine, "item_id" | "name" | "quantity" | "sku" | "swap" | "markdown">;

const signed = (minor: number, currency: string) => `${minor < 0 ? "−" : "+"}${showMoney(Math.abs(minor), currency)}`;

function Line({ units, figure, own }: Pick<Step, "own"> & { units: Units; figure: string }) {
  const { say } = useView();
  const { item_id, name, quantity, sku, swap, markdown } = units;
  const it = own.lines.find(({ line }) => line.id === item_id);
  const newOne =
    swap &&
    (swap.sku === sku ? say(askingWords.sameAgain) : [...Object.values(swap.options ?? {}), swap.sku].join(" · "));
  return (
    <li>
      <div>
        <strong>{`${name} × ${quantity}`}</strong>
        <p class="soft">{[it && variantOf(it), newOne].filter(Boolean).join(" → ")}</p>
        {!!markdown && <p class="soft">{say(words.markdown(showMoney(markdown, own.order.currency)))}</p>}
      </div>
      <span class="money">{figure}</span>
    </li>
  );
}

function totalOf({ charge, amount, bonus, to_store_credit }: Claim): [Text, number] {
  if (charge) return [to_store_credit ? words.fromCredit : words.toCollect, charge.amount];
  if (amount === 0) return [words.noMoney, 0];
  return [to_store_credit ? words.toCredit : words.toRefund, amount + bonus];
}

export function Price({ own, picks, claim, decision }: Step & Previewed) {
  const { say } = useView();
  const { currency } = claim;
  const money = (minor: number) => showMoney(minor, currency);
  const [, ...extras] = claim.lines.length > 0 && !swapsUnits(claim) ? partsOfRefund(claim) : [];
  const [label, total] = totalOf(claim);
  const hasFees = decision.price.fees.length > 0 && picks.goods !== "kept" && !isCompensation(claim);
  return (
    <section class="card">
      <div class="row">
        <h2>{say(words.price)}</h2>
        {claim.kind !== "change" && <span class="tag end">{say(REASON[claim.reason])}</span>}
      </div>
      <ul class="priced">
        {claim.lines.map((line) => (
          <Line
            own={own}
            units={line}
            figure={line.swap ? signed(line.swap.difference, currency) : money(line.worth)}
          />
        ))}
        {claim.compensates.map((units) => (
          <Line own={own} units={units} figure={money(units.amount)} />
        ))}
        {extras.map(([name, minor]) => (
          <li>
            {say(name)}
            <span class="money">{signed(minor, currency)}</span>
          </li>
        ))}
        <li class="total">
          {say(label)}
          <span class="sum">{money(total)}</span>
        </li>
      </ul>
      {hasFees && (
        <a href={reviewPath({ ...picks, waive: picks.waive ? undefined : "1" })}>
          {say(picks.waive ? words.charge : words.waive)}
        </a>
      )}
    </section>
  );
}
