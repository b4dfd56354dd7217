import type { Previewed } from "../../desk/claims/start-claim.ts";
import {
  type Claim,
  hasShipped,
  isCompensation,
  owesGoods,
  type Payout,
  paysCredit,
  toCollect,
} from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import type { RuleName } from "../../domain/policy/rule-names.ts";
import { RAIL } from "../../locales/console/names.ts";
import { nextWords, RULE_FOR_STAFF, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { RULES } from "../../locales/rules.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { Override } from "../claims/override.tsx";
import { Fact, Hidden, Notice } from "../parts.tsx";
import { draft, finishes } from "../posts.ts";
import { useView } from "../view.ts";
import { formPath, reviewPath } from "./picks.ts";
import { Price } from "./price.tsx";
import type { Step } from "./steps.tsx";

/** The last step: the price, the rule, and what the button will do. */

const SAID: Record<RuleName, Text> = { ...RULES, ...RULE_FOR_STAFF };

/** These only say how things go. Any other is a cause to look twice. */
const ROUTINE: RuleName[] = [
  "instant",
  "return_first",
  "goodwill",
  "goodwill_limit",
  "keep_goods",
  "keep_goods_limit",
  "not_shipped",
  "shop_fault",
];

function Policy({ rules, decision: { deadline, terms }, claim }: Previewed) {
  const { say } = useView();
  const judgesWindow = claim.lines.some(hasShipped) && !isCompensation(claim) && !rules.includes("shop_fault");
  return (
    <section class="card">
      <h2>{say(words.policy)}</h2>
      {rules.map((rule) => (
        <p class={ROUTINE.includes(rule) ? "rule" : "notice"}>{say(SAID[rule])}</p>
      ))}
      <dl class="facts">
        <Fact label={words.lastDay}>{judgesWindow && deadline?.day}</Fact>
        <Fact label={words.rules}>{[...terms.shop_rules, terms.review_rule].filter(Boolean).join("; ")}</Fact>
      </dl>
    </section>
  );
}

function goodsNext(claim: Claim): Text | false {
  if (claim.goods && owesGoods(claim)) return nextWords.sendBy(claim.goods.send_by);
  if (claim.goods) return nextWords.back;
  return !claim.returns_goods && claim.lines.some(hasShipped) && nextWords.nothingBack;
}

function whatFollows({ claim, isByHand, shopStops }: Previewed): Text[] {
  const { waits, kind, applied, currency } = claim;
  const paying = (payout: Payout) => {
    const amount = showMoney(payout.amount, currency);
    if (isByHand(payout)) return nextWords.byHand(amount);
    return paysCredit(payout) ? nextWords.credits(amount) : nextWords.pays(amount, RAIL[payout.rail]);
  };
  return [
    waits.includes("awaiting_approval") && nextWords.owner,
    toCollect(claim) > 0 && nextWords.collect(showMoney(toCollect(claim), currency)),
    waits.includes("awaiting_shop") && (shopStops ? nextWords.shopAsked : nextWords.shopConfirms),
    ...claim.payouts.map(paying),
    goodsNext(claim),
    waits.includes("awaiting_return") && nextWords.onReceipt,
    applied && kind === "exchange" && nextWords.ships,
    applied && kind === "change" && nextWords.recorded,
  ].filter((text) => !!text);
}

/** A button that pays says how much. */
function deedOf({ claim, overCap }: Previewed): Text {
  if (overCap) return nextWords.toOwner;
  if (claim.payouts.length === 0 || claim.kind === "exchange") return nextWords.confirm[claim.kind];
  return (isCompensation(claim) ? nextWords.give : nextWords.refund)(
    showMoney(claim.amount + claim.bonus, claim.currency),
  );
}

/** `reason` is what she typed, if the form has come back, and `error` what is wrong with it. */
export function Review({ reason, error, ...shown }: Step & Previewed & { reason?: string; error?: Text }) {
  const { say } = useView();
  const { own, task, picks, exceptions, overCap, hasTwin, seal } = shown;
  return (
    <>
      {hasTwin && <Notice>{say(words.twin)}</Notice>}
      <Price {...shown} />
      <Policy {...shown} />
      <form
        method="post"
        action={reviewPath(picks)}
        class="card"
        {...draft("override", own.order.id, task)}
        {...finishes("new-claim", own.order.id, task)}
      >
        <h2>{say(words.next)}</h2>
        {overCap && <Notice>{say(capitalized(overCap.textFor("person")))}</Notice>}
        <ul class="follows">
          {whatFollows(shown).map((text) => (
            <li>{say(text)}</li>
          ))}
        </ul>
        {exceptions.length > 0 && <Override exceptions={exceptions} reason={reason} error={error} />}
        <Hidden values={{ seal }} />
        <div class="actions">
          <button type="submit">{say(deedOf(shown))}</button>
          <a class="button quiet" href={formPath(picks)}>
            {say(words.edit)}
          </a>
        </div>
      </form>
    </>
  );
}
