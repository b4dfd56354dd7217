import { bonusRules } from "../../desk/claims/price-view.ts";
import type { Trial } from "../../desk/policy/try-rules.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { Refusal } from "../../domain/refusal.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { RULE_FIELDS, TRIAL_OUTCOME, trialWords as words } from "../../locales/console/rules.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { Fact, Tag } from "../parts.tsx";
import { useView } from "../view.ts";

/** One quote, with its parts. */

function Quote({ view, message, decision, refusal }: Exclude<Trial["saved"], Refusal>) {
  const { say } = useView();
  const { price, terms } = decision;
  const money = (minor: number) => showMoney(minor, view.currency);
  const rules = [...terms.shop_rules, ...(terms.review_rule ? [say(words.hidden(terms.review_rule))] : [])];
  return (
    <>
      <div class="row">
        <Tag of={view.outcome} names={TRIAL_OUTCOME} />
        {!refusal && (
          <span class="sum end">{money(price.amount) + (price.bonus ? ` + ${money(price.bonus)}` : "")}</span>
        )}
      </div>
      <p class="rule">{say(capitalized(message))}</p>
      <dl class="facts">
        {!refusal && (
          <>
            <Fact label={words.goods}>{money(price.goods)}</Fact>
            <Fact label={words.shipping}>{price.shipping > 0 && money(price.shipping)}</Fact>
            <Fact label={words.orderFees}>{price.order_fees > 0 && money(price.order_fees)}</Fact>
            {price.fees.map(({ name, amount }) => (
              <Fact label={caseWords.feeKept}>{`${money(amount)} · ${name}`}</Fact>
            ))}
            <Fact label={caseWords.bonus}>
              {price.bonus > 0 && [money(price.bonus), ...bonusRules(terms)].join(" · ")}
            </Fact>
            <Fact label={words.sendBack}>{say(view.goods_must_return ? words.yes : words.no)}</Fact>
            <Fact label={RULE_FIELDS.return_address[0]}>{terms.return_address}</Fact>
          </>
        )}
        <Fact label={words.deadline}>{view.return_deadline}</Fact>
        <Fact label={caseWords.shopRules}>{rules.join("; ") || say(words.noRules)}</Fact>
      </dl>
    </>
  );
}

export function Outcome({ of, title, quote, note }: { of: string; title: Text; quote: Trial["saved"]; note?: Text }) {
  const { say, explain } = useView();
  return (
    <section class="card" id={`under-${of}`}>
      <h2>{say(title)}</h2>
      {note && <p class="soft">{say(note)}</p>}
      {quote instanceof Refusal ? <p class="rule">{explain(quote)}</p> : <Quote {...quote} />}
    </section>
  );
}
