import { approvable, canApprove } from "../../domain/claims/actions/approve.ts";
import { canReject, hasProvider, isPayable, surelyUnpaid } from "../../domain/claims/actions/payouts.ts";
import { mayOwePostage } from "../../domain/claims/actions/postage.ts";
import { capOnApproving } from "../../domain/claims/agent-cap.ts";
import { allows, type Claim, owesGoods, owesReplacement, type Payout, paysCredit } from "../../domain/claims/claim.ts";
import { CREDIT_PREFIX } from "../../domain/claims/coupon-codes.ts";
import { checkGate, type GateCheck, wasStopped } from "../../domain/claims/payment-gate.ts";
import type { ActionName } from "../../domain/claims/statuses.ts";
import { formatAmount, showMoney } from "../../domain/money/amounts.ts";
import { needsPhoto } from "../../domain/photos/claim-photos.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { shopCreditWords as creditWords } from "../../locales/console/credit.ts";
import { photoWords } from "../../locales/console/photos.ts";
import { shopProblem } from "../../locales/shop-problems.ts";
import { capitalized, sentences, type Text } from "../../locales/text.ts";
import { Field } from "../../ui/fields.tsx";
import { useView } from "../view.ts";
import { KeepGoods, Waive } from "./exception-forms.tsx";
import { Folded, Post, Press, type Shown, Stopped } from "./form-parts.tsx";
import { PayPostage } from "./postage-form.tsx";
import { WithReason } from "./reason-form.tsx";
import { Receive } from "./receipt-form.tsx";
import { CorrectShipment, RefundInstead, Ship } from "./replacement-forms.tsx";

/** The forms with which a person moves a claim. None invites a payment that the gate would stop. */

function Approve(props: Shown) {
  const { say, book, caller } = useView();
  const books = { state: props.state, book };
  const found = checkGate(props.claim, books);
  const { kind, amount, currency, returns_goods, goods, waits } = approvable(found);
  if (!canApprove(found)) return <Stopped found={found} advice={words.cannotApprove} />;
  const overCap = capOnApproving(props.claim, books, caller);
  if (overCap) return <p class="wide notice">{say(capitalized(overCap.textFor("person")))}</p>;
  const goodsToCome = returns_goods && !goods?.complete;
  const now =
    kind === "exchange" && goodsToCome
      ? words.sendNow
      : amount > 0 && waits.length === 1
        ? words.payNow
        : words.approve;
  return (
    <>
      <Post {...props} values={{ amount: formatAmount(amount, currency) }}>
        <Stopped found={found} />
        {needsPhoto(props.claim) && <p class="wide notice">{say(photoWords.approveWithout)}</p>}
        {goodsToCome && <Press move="on_receipt" text={words.onReceipt} />}
        <Press move="now" text={now} look={goodsToCome ? "quiet" : undefined} />
      </Post>
      {goodsToCome && !goods && <KeepGoods {...props} amount={amount} />}
    </>
  );
}

function Reference({ payout: { id }, typed: all }: Shown & { payout: Payout }) {
  const { say } = useView();
  const typed = all?.form.payout_id === id ? all : undefined;
  const error = typed?.errors?.reference;
  return (
    <div class="wide">
      <Field
        name="reference"
        id={`${id}-reference`}
        label={say(words.reference)}
        value={typed?.form.reference}
        error={error && say(error)}
      />
    </div>
  );
}

function adviceOnCredit({ rail, amount, bonus = 0, problem = "", in_doubt }: Payout, { id, currency }: Claim): Text {
  if (in_doubt) return creditWords.inDoubt(id, problem);
  const money = (minor: number) => showMoney(minor, currency);
  return sentences(
    problem === "no_credit" ? creditWords.unavailable : rail !== "manual" && creditWords.failed(problem),
    creditWords.giveByHand(money(amount + bonus), bonus ? money(bonus) : undefined),
    rail !== "shopify" && creditWords.makeCoupon(CREDIT_PREFIX),
  );
}

function adviceOn(payout: Payout, claim: Claim): Text {
  const { id, rail, problem = "", in_doubt } = payout;
  if (payout.as_credit) return adviceOnCredit(payout, claim);
  if (rail === "manual") return words.payByHand;
  if (rail === "store_credit") return words.noAccount;
  if (in_doubt) return words.inDoubt(id, shopProblem(problem));
  return problem === "paused"
    ? words.heldByPause
    : wasStopped({ problem })
      ? words.stopLifted
      : words.failed(shopProblem(problem));
}

/** The gate forbids it, so the most that a person can do is say that it was paid before, or overrule a lesser doubt. */
function Forbidden(props: Shown & { payout: Payout; found: GateCheck }) {
  const { payout, found, typed } = props;
  const values = { payout_id: payout.id, anyway: "yes" };
  return (
    <>
      <Stopped found={found} advice={isPayable(found) ? words.checkFirst : words.doNotPay} />
      {hasProvider(payout) && isPayable(found) && found.sendable && (
        <Post {...props} values={values}>
          <Press move="retry" text={words.sendAnyway} look="quiet" />
        </Post>
      )}
      <Folded text={words.paidAlready} open={typed?.form.payout_id === payout.id}>
        <Post {...props} values={values} kept={payout.id}>
          <Reference {...props} />
          <Press move="mark_paid" text={words.markPaid} />
        </Post>
      </Folded>
    </>
  );
}

/** Nothing but the gateway knows whether it was paid, so sending it again takes a second press. */
function Untraced(props: Shown & { payout: Payout; found: GateCheck }) {
  const { say } = useView();
  const { id: payout_id, problem = "" } = props.payout;
  return (
    <>
      <Post {...props} values={{ payout_id }} kept={payout_id}>
        <Stopped found={props.found} advice={words.doNotPayYourself} />
        <p class="wide notice">{say(words.askGateway(shopProblem(problem)))}</p>
        <Reference {...props} />
        <Press move="mark_paid" text={words.markPaid} />
      </Post>
      <Folded text={words.notPaid}>
        <Post {...props} values={{ payout_id, anyway: "yes" }}>
          <Press move="retry" text={words.sendAgain} look="danger" />
        </Post>
      </Folded>
    </>
  );
}

function Pay(props: Shown & { payout: Payout }) {
  const { say, book, forgets } = useView();
  const { claim, state, payout } = props;
  const found = checkGate(claim, { state, book }, surelyUnpaid([payout]));
  if (found.stop && !payout.in_doubt) return <Forbidden {...props} found={found} />;
  const wasPrepaid =
    !paysCredit(payout) && state.order.payments.some(({ id, tender }) => tender && id === payout.payment_id);
  if (payout.in_doubt && forgets(payout)) return <Untraced {...props} found={found} />;
  return (
    <Post {...props} values={{ payout_id: payout.id }} kept={payout.id}>
      <Stopped found={found} advice={words.doNotPayYourself} />
      <p class={payout.rail === "manual" && !payout.as_credit ? "wide soft" : "wide notice"}>
        {say(sentences(adviceOn(payout, claim), wasPrepaid && creditWords.prepaid))}
      </p>
      <Reference {...props} />
      <Press move="mark_paid" text={words.markPaid} />
      {hasProvider(payout) && (
        <Press move="retry" text={wasStopped(payout) ? words.sendPayout : words.retry} look="quiet" ignoresTyped />
      )}
    </Post>
  );
}

function confirmationOf({ status, kind }: Claim): Text {
  if (status === "awaiting_payment") return words.confirmCollected;
  return kind === "change" ? words.confirmChanged : words.confirmStopped;
}

/** Only what the transition table allows is offered. A replacement, and postage that waits, have rows of their own. */
export function ClaimForms(props: Shown) {
  const { claim, state } = props;
  const { book } = useView();
  const can = (move: ActionName) => allows(claim, move);
  const { replacement, postage } = claim;
  const postageAsked = postage?.status === "requested";
  const mayOfferPostage = mayOwePostage(claim) && (!postage || postage.status === "rejected");
  const rows = [
    [
      can("ship") && owesReplacement(claim) && <Ship {...props} />,
      can("refund_instead") && <RefundInstead {...props} />,
    ],
    [
      can("pay_postage") && postageAsked && <PayPostage {...props} />,
      can("reject_postage") && postageAsked && <WithReason {...props} move="reject_postage" />,
    ],
    [
      can("approve") && <Approve {...props} />,
      can("confirm") && (
        <Post {...props}>
          <Press move="confirm" text={confirmationOf(claim)} />
        </Post>
      ),
      ...claim.payouts.map((payout) => payout.status === "awaiting_payout" && <Pay {...props} payout={payout} />),
      can("receive") && owesGoods(claim) && <Receive {...props} />,
      can("ship") && !!replacement?.shipped_at && !replacement.delivered_at && <CorrectShipment {...props} />,
      can("pay_postage") && mayOfferPostage && <PayPostage {...props} />,
      can("waive_fees") && claim.fees.length > 0 && <Waive {...props} />,
      can("write_off") && owesGoods(claim) && <WithReason {...props} move="write_off" />,
      can("reject") && canReject(claim, { state, book }) && <WithReason {...props} move="reject" />,
    ],
  ];
  return <>{rows.map((forms) => forms.some(Boolean) && <div class="moves">{forms}</div>)}</>;
}
