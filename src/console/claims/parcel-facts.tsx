import { printedLabel } from "../../domain/carriers/label.ts";
import { isWithShop } from "../../domain/claims/actions/in-shop.ts";
import { liesUnopened, owesGoods, owesReplacement, type Receipt } from "../../domain/claims/claim.ts";
import { addressLine } from "../../domain/input/fields.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { addressOf } from "../../domain/orders/ledger/ledger.ts";
import { labelProblem } from "../../locales/carriers.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { RAIL } from "../../locales/console/names.ts";
import {
  CONDITION,
  LABEL_STATUS,
  postageWords,
  receiptWords,
  replacementWords,
  parcelWords as words,
} from "../../locales/console/parcels.ts";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";
import { claimPath, type Shown } from "./form-parts.tsx";
import { dueText, namesIn } from "./lines.tsx";
import { stillDue } from "./read-receipt.ts";

/** What a card says of the goods coming back, their postage, and the replacement going out. */

const dotted = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" · ");

const numberOf = ({ carrier, tracking_number }: { carrier?: string; tracking_number?: string }) =>
  [carrier, tracking_number].join(" ").trim();

function LabelFact({ claim }: Shown) {
  const { say } = useView();
  const { label } = claim;
  if (!label) return null;
  const printed = printedLabel(claim);
  const price = label.tracking_number && label.purchase && showMoney(label.purchase.price, label.purchase.currency);
  const problem = label.problem && say(labelProblem(label.problem));
  return (
    <Fact label={words.label}>
      {dotted(say(LABEL_STATUS[label.status]), problem, numberOf(label), price)}
      {printed && [" · ", <a href={printed.url}>{say(words.openLabel)}</a>]}
    </Fact>
  );
}

function ReceiptFact({ claim, optionsOf, receipt, place }: Shown & { receipt: Receipt; place: number }) {
  const { say, time } = useView();
  const { at, items, deduction } = receipt;
  const nameOf = namesIn({ claim, optionsOf });
  const units = items.map(
    ({ item_id, quantity, condition }) =>
      `${nameOf(item_id)} × ${quantity}${condition ? ` (${say(CONDITION[condition])})` : ""}`,
  );
  return (
    <Fact label={receiptWords.received(place)}>
      {dotted(
        time(at),
        units.join("; "),
        deduction && say(receiptWords.deducted(showMoney(deduction.amount, claim.currency), deduction.reason)),
        !deduction && items.length === 0 && say(receiptWords.ended),
      )}
    </Fact>
  );
}

function ReturnFacts(props: Shown) {
  const { say, time, slipUrl } = useView();
  const { claim, alone } = props;
  const { goods } = claim;
  if (!goods) return null;
  const owed = owesGoods(claim);
  const slip = alone && slipUrl(claim);
  return (
    <>
      <Fact label={caseWords.goods}>
        {owed && [
          dotted(
            numberOf(goods) || say(caseWords.sendBy(goods.send_by)),
            !!goods.arrived_at && liesUnopened(claim) && say(words.deliveredAt(time(goods.arrived_at))),
          ),
          slip && [" · ", <a href={slip}>{say(words.slip)}</a>],
        ]}
      </Fact>
      <LabelFact {...props} />
      {goods.receipts?.map((receipt, index) => (
        <ReceiptFact {...props} receipt={receipt} place={index + 1} />
      ))}
      <Fact label={receiptWords.stillDue}>{owed && goods.received.length > 0 && dueText(props, stillDue(claim))}</Fact>
      <Fact label={caseWords.writtenOff}>
        {goods.written_off && (goods.receipts?.at(-1)?.final ? say(receiptWords.ended) : goods.written_off)}
      </Fact>
    </>
  );
}

function PostageFact({ claim: { postage, currency } }: Shown) {
  const { say } = useView();
  return (
    <Fact label={postageWords.postage}>
      {postage &&
        dotted(
          showMoney(postage.amount, currency),
          say(postageWords.statuses[postage.status]),
          postage.status === "paid" && say(RAIL[postage.to_store_credit ? "store_credit" : "manual"]),
          postage.reference,
          postage.explanation,
        )}
    </Fact>
  );
}

function ReplacementFacts({ claim, state }: Shown) {
  const { say, time } = useView();
  const { replacement } = claim;
  if (!replacement) return null;
  const { ship_by, shipped_at, seen_at, delivered_at, refunded_by } = replacement;
  if (owesReplacement(claim)) {
    const address = addressOf(state.order, state.claims);
    return (
      <>
        <Fact label={replacementWords.replacement}>
          {say(ship_by ? replacementWords.shipBy(ship_by) : replacementWords.afterRefund)}
        </Fact>
        <Fact label={isWithShop(claim) ? replacementWords.shopSends : replacementWords.toSend}>
          {claim.lines.map(({ name, sku, swap, quantity }) => (
            <div>
              <strong>{`${dotted(swap?.name ?? name, swap?.sku ?? sku)} × ${quantity}`}</strong>
            </div>
          ))}
        </Fact>
        <Fact label={replacementWords.sendTo}>{address && addressLine(address)}</Fact>
      </>
    );
  }
  const latest = delivered_at ? words.deliveredAt(time(delivered_at)) : seen_at && words.seenAt(time(seen_at));
  return (
    <Fact label={replacementWords.replacement}>
      {shipped_at
        ? dotted(numberOf(replacement), say(words.shippedAt(time(shipped_at))), !!latest && say(latest))
        : say(replacementWords.givenUp)}
      {refunded_by && [" · ", <a href={claimPath(refunded_by)}>{say(replacementWords.refund)}</a>]}
    </Fact>
  );
}

export const ParcelFacts = (props: Shown) => (
  <>
    <ReturnFacts {...props} />
    <PostageFact {...props} />
    <ReplacementFacts {...props} />
  </>
);
