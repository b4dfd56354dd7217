import { readInput } from "../../domain/input/read-input.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import type { Order } from "../../domain/orders/order.ts";
import { type OrderInput, orderInput, toOrder } from "../../domain/orders/order-input.ts";
import { productKeys, withCatalogueLabels } from "../../domain/orders/tags.ts";
import { Refusal } from "../../domain/refusal.ts";
import { doesNotAddUp, type OrderNote, orderProblems, type Part } from "../../locales/import/orders.ts";
import type { Text } from "../../locales/text.ts";
import { BadOrder, type Rejection } from "../problems.ts";
import type { FoundOrder } from "../spool.ts";

const timeOf = ({ input }: FoundOrder) => Date.parse(input.updated_at ?? input.placed_at);

/** `order` with the labels of `other` wherever it states none. */
function withLabelsOf(order: OrderInput, other: OrderInput): OrderInput {
  const lines = new Map(other.items.flatMap((item) => productKeys(item).map((key) => [key, item] as const)));
  const customer = { ...order.customer, tags: order.customer.tags ?? other.customer.tags };
  return { ...withCatalogueLabels(order, lines), customer, tags: order.tags ?? other.tags };
}

/** Of two accounts of one order, the later, with the larger refund: a table gives a refund no time. */
function merged(first: FoundOrder, second: FoundOrder): FoundOrder {
  for (const field of ["source", "currency"] as const) {
    if (first.input[field] === second.input[field]) continue;
    throw new BadOrder(orderProblems.clashes(first.file, first.row, field, first.input[field]));
  }
  const isFirstLater = (timeOf(second) - timeOf(first) || second.refunded - first.refunded) < 0;
  const [kept, other] = isFirstLater ? [first, second] : [second, first];
  const later = { ...kept, input: withLabelsOf(kept.input, other.input) };
  const refunded = Math.max(first.refunded, second.refunded);
  if (later.refunded === refunded) return later;
  return { ...later, refunded, input: { ...later.input, refunded: formatAmount(refunded, later.input.currency) } };
}

function whyUnmatched({ total, items, shipping, fees, duties = 0, unmatched, currency }: Order, doubt?: Text) {
  if (!unmatched) return undefined;
  const parts = { goods: sum(items, (it) => it.share), shipping, fees: sum(fees, (it) => it.amount), duties };
  const written = (amount: number) => formatAmount(amount, currency);
  const listed = (Object.keys(parts) as Part[]).flatMap((part): [Part, string][] =>
    parts[part] ? [[part, written(parts[part])]] : [],
  );
  return doesNotAddUp(written(total), written(Math.abs(unmatched)), unmatched > 0, listed, doubt);
}

/** Throws again whatever is not the record's own fault. */
export function rejectionOf(error: unknown, place: Omit<Rejection, "cause">): Rejection {
  if (error instanceof BadOrder) return { ...place, ...error.place, cause: error.problem };
  // A person's words would not name the field.
  if (error instanceof Refusal) return { ...place, cause: error.textFor("program") };
  throw error;
}

/** Checks an order as the server will, and joins it to any `earlier` account of it. */
export function checkOrder(
  place: Omit<Rejection, "cause">,
  read: () => { draft: unknown; notes?: OrderNote[]; doubt?: Text },
  earlier: (id: string) => FoundOrder | undefined,
): FoundOrder | Rejection {
  try {
    const { draft, notes = [], doubt } = read();
    const input = readInput(orderInput, draft);
    const order = toOrder(input, undefined);
    const { total, refunded, payments, status } = order;
    const isOwed = total > 0 && payments.length === 0 && (status === "shipped" || status === "delivered");
    const found: FoundOrder = {
      ...{ file: place.file, row: place.row, input, total, refunded, unmatched: whyUnmatched(order, doubt) },
      paid: sum(payments, (it) => it.amount),
      notes: isOwed ? [...notes, "unpaid"] : notes,
    };
    const rival = earlier(input.id);
    return rival ? merged(rival, found) : found;
  } catch (error) {
    return rejectionOf(error, place);
  }
}
