import { takesPostageInCredit } from "../../domain/claims/payment-method.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { caseWords, stopWords } from "../../locales/console/cases.ts";
import { postageWords as words } from "../../locales/console/parcels.ts";
import { sentences } from "../../locales/text.ts";
import { useView } from "../view.ts";
import { Entry, Folded, Post, Press, type Shown } from "./form-parts.tsx";

/** It is open if the shopper has asked. Staff may also pay postage that nobody has asked for. */
export function PayPostage(props: Shown) {
  const { say, policy } = useView();
  const { claim, state, typed } = props;
  const { disputed, currency } = state.order;
  const asked = claim.postage?.status === "requested" ? formatAmount(claim.postage.amount, currency) : undefined;
  const takesCredit = !disputed && takesPostageInCredit(state.order, policy.currency);
  const form = (
    <Post {...props} values={disputed ? { anyway: "yes" } : {}} kept="postage">
      {disputed && <p class="wide notice bad">{say(sentences(stopWords.disputed(), caseWords.checkFirst))}</p>}
      <p class="wide soft">{say(takesCredit ? words.adviceWithCredit : words.advice)}</p>
      <div class="wide fields">
        <Entry {...props} name="postage" label={words.amount} value={asked} inputmode="decimal" />
        <Entry {...props} name="postage_reference" label={caseWords.reference} />
      </div>
      <div class="row">
        <Press move="postage_by_hand" text={words.byHand} />
        {takesCredit && <Press move="postage_in_credit" text={words.inCredit} look="quiet" />}
      </div>
    </Post>
  );
  return asked ? (
    form
  ) : (
    <Folded text={words.open} open={typed?.form.postage !== undefined}>
      {form}
    </Folded>
  );
}
