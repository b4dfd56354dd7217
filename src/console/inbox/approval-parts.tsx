import type { Child } from "hono/jsx";
import type { LeftOut, Reviewed } from "../../desk/claims/approve-many.ts";
import { type Claim, toCollect } from "../../domain/claims/claim.ts";
import { showWithCode } from "../../domain/money/amounts.ts";
import { sum, totalOf } from "../../domain/money/arithmetic.ts";
import { approvalWords as words } from "../../locales/console/approvals.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { CLAIM_STATUS, RAIL, REASON } from "../../locales/console/names.ts";
import { RULES } from "../../locales/rules.ts";
import type { Text } from "../../locales/text.ts";
import { claimPath } from "../claims/form-parts.tsx";
import { buyerName, kindOf } from "../claims/heading.tsx";
import { Tag } from "../parts.tsx";
import { withQuery } from "../queue/places.ts";
import { useView } from "../view.ts";
import type { Place } from "./place.ts";

/** A claim's name, whatever is to be said beside it, and its refund. */
export function ClaimLink({ claim, place, children }: { claim: Claim; place?: Place; children: Child }) {
  const { say } = useView();
  return (
    <>
      <a href={withQuery(claimPath(claim.id), place ?? {})}>
        {`${say(kindOf(claim))} · ${say(caseWords.order(claim.order_name))}`}
      </a>
      {children}
      <span class="money end">{showWithCode(claim.amount, claim.currency)}</span>
    </>
  );
}

export function ReviewedRow({ claim, buyer, seen, note }: Reviewed) {
  const view = useView();
  const { say } = view;
  const owed = toCollect(claim);
  return (
    <li>
      <div class="row">
        <ClaimLink claim={claim}>
          {seen.goods_to_come && <span class="tag info">{say(words.goodsToCome)}</span>}
          {claim.to_store_credit && claim.amount > 0 && <span class="tag">{say(RAIL.store_credit)}</span>}
          {owed > 0 && <span class="tag">{say(caseWords.toCollect(showWithCode(owed, claim.currency)))}</span>}
        </ClaimLink>
      </div>
      <p class="soft">{[buyerName(buyer, view), say(REASON[claim.reason]), say(RULES[claim.rule])].join(" · ")}</p>
      {note && <p class="notice approval-note">{say(words.noted(note.author, note.text))}</p>}
    </li>
  );
}

/** One for each currency: nothing is converted. */
export function Totals({ claims, withGoods = [] }: { claims: Claim[]; withGoods?: Claim[] }) {
  const { say } = useView();
  return (
    <dl class="approval-totals">
      {[...Map.groupBy(claims, ({ currency }) => currency)].map(([currency, all]) => {
        const line = (label: Text, amount: number, look: string) => (
          <div class={look}>
            <dt>{say(label)}</dt>
            <dd class="money">{showWithCode(amount, currency)}</dd>
          </div>
        );
        const forGoods = totalOf(all.filter((claim) => withGoods.includes(claim)));
        const bonus = sum(all, (claim) => claim.bonus);
        return (
          <>
            {line(words.total, totalOf(all), "total")}
            {forGoods > 0 && line(words.withGoods, forGoods, "soft")}
            {bonus > 0 && line(words.bonus, bonus, "soft")}
          </>
        );
      })}
    </dl>
  );
}

export function Skipped({ title, claims, place }: { title: Text; claims: LeftOut[]; place: Place }) {
  const { say } = useView();
  if (claims.length === 0) return null;
  return (
    <section class="card skipped">
      <h2>{say(title)}</h2>
      <ul class="list approvals">
        {claims.map(({ claim, because }) => (
          <li>
            {claim && (
              <div class="row">
                <ClaimLink claim={claim} place={place}>
                  <Tag of={claim.status} names={CLAIM_STATUS} />
                </ClaimLink>
              </div>
            )}
            <p>{say(because)}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
