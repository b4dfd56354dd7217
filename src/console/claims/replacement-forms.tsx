import { isWithShop } from "../../domain/claims/actions/in-shop.ts";
import { surelyUnpaid } from "../../domain/claims/actions/payouts.ts";
import { stopBeforeShipping } from "../../domain/claims/actions/replacement.ts";
import { owesReplacement } from "../../domain/claims/claim.ts";
import { checkGate } from "../../domain/claims/payment-gate.ts";
import { replacementWords as words } from "../../locales/console/parcels.ts";
import { useView } from "../view.ts";
import { Entry, Folded, Post, Press, type Shown, Stopped } from "./form-parts.tsx";

const Parcel = (props: Shown) => (
  <div class="wide fields">
    <Entry {...props} name="carrier" label={words.carrier} value={props.claim.replacement?.carrier} />
    <Entry {...props} name="tracking_number" label={words.number} value={props.claim.replacement?.tracking_number} />
  </div>
);

function MarkShipped(props: Shown) {
  const { claim, state } = props;
  const books = { state, book: useView().book };
  const stop = stopBeforeShipping(claim, books);
  return (
    <Post {...props} values={stop && { anyway: "yes" }} kept="ship">
      {stop && <Stopped found={checkGate(claim, books, surelyUnpaid(claim.payouts))} advice={words.checkFirst} />}
      <Parcel {...props} />
      <Press move="ship" text={stop ? words.shipAnyway : words.ship} look={stop && "quiet"} />
    </Post>
  );
}

/** While the shop has the replacement, it reports the parcel itself, and nobody is invited to send another. */
export const Ship = (props: Shown) =>
  isWithShop(props.claim) ? (
    <Folded text={words.leftAlready} open={props.typed?.form.move === "ship"}>
      <MarkShipped {...props} />
    </Folded>
  ) : (
    <MarkShipped {...props} />
  );

export function WithShop({ claim, state }: Shown) {
  const { say, book } = useView();
  const { name } = claim.in_shop ?? {};
  if (!owesReplacement(claim) || !isWithShop(claim)) return null;
  if (!stopBeforeShipping(claim, { state, book }))
    return <p class="notice">{say(name ? words.inShop(name) : words.askedOfShop)}</p>;
  return <Stopped found={checkGate(claim, { state, book }, surelyUnpaid(claim.payouts))} advice={words.heldInShop} />;
}

export const CorrectShipment = (props: Shown) => (
  <Folded text={words.correct} open={props.typed?.form.move === "ship"}>
    <Post {...props} kept="correct">
      <Parcel {...props} />
      <Press move="ship" text={words.correctNow} />
    </Post>
  </Folded>
);

export const RefundInstead = (props: Shown) => (
  <Folded text={words.instead}>
    <Post {...props}>
      <p class="soft">{useView().say(words.insteadMeans)}</p>
      <Press move="refund_instead" text={words.insteadNow} look="danger" />
    </Post>
  </Folded>
);
