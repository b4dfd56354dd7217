import * as z from "zod";
import { claimView } from "../../desk/claims/claim-view.ts";
import { quoteRefund, quoteView } from "../../desk/claims/quote-refund.ts";
import { amountField } from "../../domain/input/fields.ts";
import { tool } from "../tool.ts";
import { after_claim_id, items, note, optionalList, order_id, reason, refund_to } from "./fields.ts";

export const refundTools = [
  tool({
    name: "quote_refund",
    description:
      "Work out a refund without making it: the amount after fees, any bonus on top, and what would happen. These depend on reason and refund_to: give the true reason, quote store_credit too if it is offered, and claim with the same values. Without items it quotes everything left on the order.",
    access: "shopper",
    effect: "reads",
    input: z.object({ order_id, items: optionalList(items), reason, refund_to }),
    output: quoteView,
    card: true,
    opensOrder: true,
    run: quoteRefund,
  }),
  tool({
    name: "process_refund",
    description:
      "Refund, once the shopper has agreed to the amount. With items, amount must equal their quote, or be less with the reason goodwill, late or price_drop (they are kept). Without items, the whole order's quote returns everything; a smaller amount, or such a reason, is compensation with no goods returned. It may wait: money has moved only if status is succeeded. Safe to retry: a repeat returns the same claim.",
    access: "shopper",
    effect: "claims",
    input: z.object({
      order_id,
      amount: amountField.describe('What you told the shopper, in the order\'s currency, such as "299.00"'),
      items: optionalList(items),
      reason,
      note,
      refund_to,
      after_claim_id,
    }),
    output: claimView,
    card: true,
    claim: ({ refund_to: method, ...request }) => ({ kind: "refund", method, ...request }),
  }),
];
