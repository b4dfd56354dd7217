import * as z from "zod";
import { readInput } from "../../domain/input/read-input.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { writtenBill } from "../../domain/orders/order-input.ts";
import { inCell } from "../../locales/import/orders.ts";
import type { ImportOptions } from "../options.ts";
import {
  addressOf,
  capturedOf,
  type Draft,
  firstPhone,
  fullName,
  noteOf,
  paymentsOf,
  statusOf,
} from "../orders/draft.ts";
import { BadOrder } from "../problems.ts";
import { readTime, Unreadable } from "../tables/time.ts";
import { optional, statusField } from "./json-fields.ts";
import { webToffee, wooStatuses } from "./woocommerce.ts";
import { figures, moneyOf } from "./woocommerce-json-money.ts";

const address = z
  .object({
    first_name: optional,
    last_name: optional,
    address_1: optional,
    address_2: optional,
    city: optional,
    state: optional,
    postcode: optional,
    country: optional,
    email: optional,
    phone: optional,
  })
  .default({});

const schema = figures.extend({
  id: z.string(),
  number: optional,
  status: statusField(wooStatuses),
  customer_id: optional,
  customer_note: optional,
  payment_method: optional,
  transaction_id: optional,
  billing: address,
  shipping: address,
  date_created: optional,
  date_created_gmt: optional,
  date_modified: optional,
  date_modified_gmt: optional,
  date_paid: optional,
  date_paid_gmt: optional,
  date_completed: optional,
  date_completed_gmt: optional,
});

/** No refund in the shop gives it back, so it stays on an order that has been refunded. */
const COUPON = { id: "store-credit", rail: "manual", tender: "coupon", method_id: "coupon" } as const;

/** No time names its zone, but each has a twin in UTC. */
function timeOf(order: z.output<typeof schema>, event: "created" | "modified" | "completed", options: ImportOptions) {
  const utc = order[`date_${event}_gmt`];
  const written = utc ?? order[`date_${event}`];
  try {
    return written && readTime(written, utc ? { ...options, timeZone: "UTC" } : options);
  } catch (error) {
    if (error instanceof Unreadable) throw new BadOrder(inCell(`date_${event}`, written, error.problem));
    throw error;
  }
}

/** An order of WooCommerce's REST API, version 3, from a file or from the shop. `lineIds` has each item's id there. */
export function readWooOrder(
  given: unknown,
  options: ImportOptions,
): { draft: Draft; lineIds: Record<string, string> } {
  const order = readInput(schema, given);
  const { currency, status: meanings, billing, shipping: to } = order;
  const { bill, charged, credit, giftCards, refunds, refunded } = moneyOf(order);
  const captured = capturedOf({
    ...{ meanings, total: charged, refunded },
    hasPaidTime: !!(order.date_paid_gmt ?? order.date_paid),
    method: order.payment_method,
  });
  // A card's plugin fills it again when the order is refunded or cancelled, and the shop's refunds do not show that.
  const isEnded = meanings.includes("refunded") || meanings.includes("cancelled");
  const cards = captured === undefined || isEnded ? [] : giftCards;
  // Completed means sent, and is no proof of delivery.
  const shipped_at = timeOf(order, "completed", options);
  const isSent = meanings.includes("shipped") || (meanings.includes("refunded") && !!shipped_at);

  const draft: Draft = {
    id: order.number ?? order.id,
    source: webToffee.defaults.source,
    status: statusOf(isSent ? [...meanings, "shipped"] : meanings, captured),
    currency,
    placed_at: timeOf(order, "created", options) ?? "",
    updated_at: timeOf(order, "modified", options),
    customer: {
      id: order.customer_id,
      name: fullName(billing.first_name, billing.last_name),
      email: billing.email,
      phone: firstPhone([billing.phone], billing.country),
    },
    shipping_address: addressOf({
      name: fullName(to.first_name, to.last_name),
      line1: to.address_1,
      line2: to.address_2,
      city: to.city,
      region: to.state,
      postal_code: to.postcode,
      country: to.country,
      phone: to.phone,
    }),
    ...writtenBill(bill, currency),
    payments: [
      ...paymentsOf(captured, currency, order.transaction_id),
      ...(credit > 0 && captured !== undefined ? [{ ...COUPON, amount: formatAmount(credit, currency) }] : []),
      ...cards.map(({ method_id, amount }, index) => ({
        ...{ id: `gift-card-${index + 1}`, rail: "manual" as const, tender: "prepaid" as const, method_id },
        amount: formatAmount(amount, currency),
      })),
    ],
    shipments: isSent ? [{ shipped_at }] : [],
    refunds: refunds.map((part) => ({ ...part, amount: formatAmount(part.amount, currency) })),
    note: noteOf(order.customer_note),
  };
  return {
    draft,
    lineIds: Object.fromEntries(bill.lines.flatMap(({ id, line_id }) => (line_id ? [[id, line_id]] : []))),
  };
}
