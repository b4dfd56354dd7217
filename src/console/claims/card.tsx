import { bonusRules } from "../../desk/claims/price-view.ts";
import { shownTo } from "../../domain/claims/coupon-codes.ts";
import { addressLine } from "../../domain/input/fields.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { CLAIM_STATUS, RAIL, REASON } from "../../locales/console/names.ts";
import { RULES } from "../../locales/rules.ts";
import { StaffFacts } from "../new-claim/staff-facts.tsx";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";
import { claimPath, type Shown } from "./form-parts.tsx";
import { ClaimForms } from "./forms.tsx";
import { ClaimTags, figureOf, kindOf, latenessOf, pricedNow } from "./heading.tsx";
import { Lines } from "./lines.tsx";
import { ParcelFacts } from "./parcel-facts.tsx";
import { PhotoFacts } from "./photos.tsx";
import { WithShop } from "./replacement-forms.tsx";
import { SandboxScans } from "./sandbox-scans.tsx";

export function ClaimCard(props: Shown) {
  const view = useView();
  const { say, ago, time, who, caller } = view;
  const { claim, state, alone } = props;
  const { charge } = claim;
  const { amount, shipping, order_fees, fees, bonus } = pricedNow(claim, state, view);
  const money = (minor: number) => showMoney(minor, claim.currency);
  const kind = say(kindOf(claim));
  return (
    <article class={latenessOf(claim, view) ? "card claim late" : "card claim"} id={claim.id}>
      <div class="claim-heading">
        <div class="row">
          {alone ? (
            <h2>{kind}</h2>
          ) : (
            <h3>
              <a href={claimPath(claim.id)}>{kind}</a>
            </h3>
          )}
          <ClaimTags claim={claim} />
          <span class="soft">{ago(claim.status_since)}</span>
        </div>
        <span class="sum end">{figureOf(claim, state, view)}</span>
      </div>
      <p class="rule">{say(RULES[claim.rule])}</p>
      <Lines {...props} />
      <dl class="facts">
        <Fact label={words.askedFor}>{amount !== claim.asked.amount && money(claim.asked.amount)}</Fact>
        <Fact label={words.withShipping}>{shipping > 0 && money(shipping)}</Fact>
        <Fact label={words.withFees}>{order_fees > 0 && money(order_fees)}</Fact>
        {fees.map(({ name, amount, deducted }) => (
          <Fact label={deducted ? words.deducted : words.feeKept}>{`${money(amount)} · ${name}`}</Fact>
        ))}
        <Fact label={words.bonus}>{bonus > 0 && [money(bonus), ...bonusRules(claim)].join(" · ")}</Fact>
        <Fact label={words.shopRules}>{[...claim.shop_rules, claim.review_rule].filter(Boolean).join("; ")}</Fact>
        <Fact label={words.newAddress}>{claim.address && addressLine(claim.address.to)}</Fact>
        <Fact label={words.reason}>{claim.kind !== "change" && say(REASON[claim.reason])}</Fact>
        <Fact label={words.statedAt}>
          {claim.withdrawal && <a href={`/console/tickets/${claim.withdrawal}`}>{time(claim.created_at)}</a>}
        </Fact>
        <Fact label={words.note}>{claim.note && <q>{claim.note}</q>}</Fact>
        <PhotoFacts claim={claim} />
        <Fact label={words.refundTo}>{claim.to_store_credit && claim.amount > 0 && say(RAIL.store_credit)}</Fact>
        <Fact label={words.askedBy}>{who(claim.asked.by)}</Fact>
        <StaffFacts claim={claim} />
        <ParcelFacts {...props} />
        <Fact label={words.collected}>{charge?.collected && money(charge.amount)}</Fact>
        {shownTo(caller, claim).payouts.map(({ amount, rail, as_credit, status, reference, coupon }) => (
          <Fact label={words.payout}>
            {[
              money(amount),
              as_credit && say(RAIL.store_credit),
              say(RAIL[rail]),
              say(CLAIM_STATUS[status]),
              coupon?.code ?? reference,
            ]
              .filter(Boolean)
              .join(" · ")}
          </Fact>
        ))}
        <Fact label={words.rejectedFor}>{claim.explanation}</Fact>
      </dl>
      <WithShop {...props} />
      <ClaimForms {...props} />
      <SandboxScans {...props} />
    </article>
  );
}
