import type { Action } from "../../domain/claims/actions/apply.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { trackingNumberField } from "../../domain/input/fields.ts";
import { blankIn } from "../../domain/tickets/saved-reply.ts";
import { caseWords as words } from "../../locales/console/cases.ts";
import { replacementWords } from "../../locales/console/parcels.ts";
import { replyWords } from "../../locales/console/replies.ts";
import { type Form, fieldsOf, MOST_REASON, type Read } from "./read-fields.ts";
import { readReceipt } from "./read-receipt.ts";

/** Reads back the forms with which a person moves a claim. */

const MOST_REFERENCE = 200;
const MOST_CARRIER = 60;

function readPayment(claim: Claim, form: Form): Read {
  const typed = fieldsOf(form);
  const { payout_id } = form;
  const reference = typed.text("reference", MOST_REFERENCE);
  // Only the provider's own reference lets us notice if that refund fails later.
  const inDoubt = claim.payouts.some(({ id, in_doubt }) => id === payout_id && in_doubt);
  if (!reference) typed.fail("reference", inDoubt ? words.referenceNeeded : words.referenceMissing);
  return typed.unlessWrong({ type: "mark_paid", payout_id, reference, anyway: !!form.anyway });
}

function readShipment(form: Form): Read {
  const typed = fieldsOf(form);
  const carrier = typed.text("carrier", MOST_CARRIER);
  const tracking_number = typed.read(
    "tracking_number",
    (number) =>
      trackingNumberField.safeParse(number.normalize("NFKC")).data ??
      typed.fail("tracking_number", replacementWords.badNumber),
  );
  return typed.unlessWrong({ type: "ship", carrier, tracking_number, anyway: !!form.anyway });
}

function readPostage({ currency }: Claim, form: Form, to_store_credit: boolean): Read {
  const typed = fieldsOf(form);
  const amount = typed.need("postage", typed.amount("postage", currency));
  const reference = to_store_credit ? undefined : typed.text("postage_reference", MOST_REFERENCE);
  if (!to_store_credit && !reference) typed.fail("postage_reference", words.referenceMissing);
  return typed.unlessWrong({ type: "pay_postage", amount, to_store_credit, reference, anyway: !!form.anyway });
}

function readEnding(form: Form, type: "reject" | "reject_postage" | "write_off"): Read {
  const typed = fieldsOf(form);
  const reason = typed.need("reason", typed.text("reason", MOST_REASON)) ?? "";
  const blank = blankIn(reason);
  if (blank) typed.fail("reason", replyWords.unfilled(blank));
  return typed.unlessWrong(type === "write_off" ? { type, reason } : { type, explanation: reason });
}

/** The desk says whether it needs the reason. */
function readOverride(form: Form, action: Extract<Action, { type: "approve" | "waive_fees" }>): Read {
  const typed = fieldsOf(form);
  return typed.unlessWrong({ ...action, why: typed.text("why", MOST_REASON) });
}

export function readClaimForm(claim: Claim, form: Form): Read {
  const { move, payout_id, amount } = form;
  const anyway = !!form.anyway;
  switch (move) {
    case "now":
    case "on_receipt":
      return { action: { type: "approve", pay: move, amount } };
    case "keep":
      return readOverride(form, { type: "approve", pay: "now", keep_goods: true, amount: form.amount_if_kept });
    case "confirm":
    case "refund_instead":
      return { action: { type: move } };
    case "waive_fees":
      return readOverride(form, { type: move, anyway });
    case "retry":
      return { action: { type: move, payout_id, anyway } };
    case "mark_paid":
      return readPayment(claim, form);
    case "receive":
      // A page from before parcels were checked unit by unit means a part, which must not be read as the whole.
      return form.part ? { errors: {} } : { action: { type: move } };
    case "parcel":
    case "last_parcel":
      return readReceipt(claim, form, move === "last_parcel");
    case "ship":
      return readShipment(form);
    case "postage_by_hand":
    case "postage_in_credit":
      return readPostage(claim, form, move === "postage_in_credit");
    case "reject":
    case "reject_postage":
    case "write_off":
      return readEnding(form, move);
    default:
      return { errors: {} };
  }
}
