import type { Child } from "hono/jsx";
import { bonusRules } from "../../desk/claims/price-view.ts";
import type { Case } from "../../desk/inbox.ts";
import { dayOf } from "../../domain/calendar.ts";
import { approvable } from "../../domain/claims/actions/approve.ts";
import {
  type ClaimLine,
  isCompensation,
  isHolding,
  isSettled,
  liesUnopened,
  toCollect,
} from "../../domain/claims/claim.ts";
import { shownTo } from "../../domain/claims/coupon-codes.ts";
import { checkGate } from "../../domain/claims/payment-gate.ts";
import { addressLine } from "../../domain/input/fields.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { ledgerOf, statusOf } from "../../domain/orders/ledger/ledger.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { CLAIM_KIND, CLAIM_STATUS, ORDER_STATUS, RAIL, REASON } from "../../locales/console/names.ts";
import { parcelWords, postageWords, replacementWords } from "../../locales/console/parcels.ts";
import { RULES } from "../../locales/rules.ts";
import { Fact, Tag } from "../parts.tsx";
import { orderPath, useView } from "../view.ts";
import type { Shown } from "./form-parts.tsx";
import { ClaimForms } from "./forms.tsx";
import { fewOf, ParcelFacts } from "./parcel-facts.tsx";
import { PhotoFacts, PhotoTag } from "./photos.tsx";
import { WithShop } from "./replacement-forms.tsx";
import { SandboxScans } from "./sandbox-scans.tsx";

const lineText = ({ name, quantity, sku, swap }: Pick<ClaimLine, "name" | "quantity" | "sku" | "swap">) =>
  `${name} × ${quantity}${swap ? ` (${sku ?? ""} → ${[swap.sku, ...Object.values(swap.options ?? {})].join(" ")})` : ""}`;

export function ClaimCard({ context, ...props }: Shown & { context?: Child }) {
  const { say, ago, time, who, book, now, caller } = useView();
  const { claim, state } = props;
  const { goods, charge } = claim;
  const shipBy = claim.status === "awaiting_shipment" && claim.replacement?.ship_by;
  const late = !!shipBy && shipBy < dayOf(now, book.policy.time_zone);
  const arrived = liesUnopened(claim);
  const overdue = goods?.overdue && !arrived;
  const lines = [...claim.lines, ...claim.compensates];
  // Until it is paid, a claim is worth what the order now says.
  const { amount, shipping, order_fees, fees, bonus } =
    isHolding(claim) && !isSettled(claim) ? approvable(checkGate(claim, { state, book })) : claim;
  const money = (minor: number) => showMoney(minor, claim.currency);
  const owed = toCollect(claim);
  return (
    <article class={overdue || late ? "card late" : "card"} id={claim.id}>
      <div class="row">
        <h3>
          {say(CLAIM_KIND[isCompensation(claim) ? "compensation" : claim.kind])}
          {" · "}
          <a href={orderPath(claim.order_id)}>{say(words.order(claim.order_name))}</a>
        </h3>
        <Tag of={claim.status} names={CLAIM_STATUS} />
        {claim.withdrawal && <span class="tag warn">{say(words.withdrawal)}</span>}
        {overdue && <span class="tag bad">{say(words.overdue)}</span>}
        {late && <span class="tag bad">{say(replacementWords.late)}</span>}
        {arrived && <span class="tag warn">{say(parcelWords.arrived)}</span>}
        {claim.postage?.status === "requested" && <span class="tag warn">{say(postageWords.waiting)}</span>}
        <PhotoTag claim={claim} />
        <span class="soft">{ago(claim.status_since)}</span>
        <span class="sum end">
          {owed > 0 ? say(words.toCollect(money(owed))) : (amount > 0 || claim.amount > 0) && money(amount)}
        </span>
      </div>
      <p class="rule">{say(RULES[claim.rule])}</p>
      <dl class="facts">
        <Fact label={words.items}>{fewOf(lines.map(lineText))}</Fact>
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
        {context}
        <Fact label={words.askedBy}>{who(claim.asked.by)}</Fact>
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

/** A claim with what a person needs to know of its order and its shopper. */
export function CaseCard({
  claim_id,
  order,
  claims,
  version,
  history,
  typed,
  alone,
}: Case & Pick<Shown, "typed" | "alone">) {
  const { say } = useView();
  const claim = claims.find(({ id }) => id === claim_id);
  const ledger = ledgerOf(order, claims);
  const { name, email, phone } = order.customer;
  const sums = words.orderSums(showMoney(ledger.paid, order.currency), showMoney(ledger.refunded, order.currency));
  const context = (
    <>
      <Fact label={words.theOrder}>{`${say(ORDER_STATUS[statusOf(order, claims, ledger)])} · ${say(sums)}`}</Fact>
      <Fact
        label={words.shopper}
      >{`${name ?? email ?? phone ?? say(words.unnamed)} · ${say(history.orders ? words.history(history) : words.firstOrder)}`}</Fact>
    </>
  );
  return claim ? (
    <ClaimCard claim={claim} state={{ order, claims, version }} typed={typed} alone={alone} context={context} />
  ) : null;
}
