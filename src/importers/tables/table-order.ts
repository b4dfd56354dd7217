import { formatAmount } from "../../domain/money/amounts.ts";
import { ORDER_STATUSES } from "../../domain/orders/order.ts";
import { writtenBill } from "../../domain/orders/order-input.ts";
import { cellProblems, type OrderNote } from "../../locales/import/orders.ts";
import type { Text } from "../../locales/text.ts";
import {
  addressOf,
  capturedOf,
  type Draft,
  firstPhone,
  fullName,
  noteOf,
  paymentIn,
  paymentsOf,
  statusOf,
} from "../orders/draft.ts";
import { FIELD_NAMES, type Field, isItemField, type Meaning, nameKey, TIME_FIELDS } from "./format.ts";
import { hasLostDigits, type Row } from "./row.ts";
import { tableBill } from "./table-bill.ts";
import { isPriced, type TableLine } from "./table-lines.ts";

/** The one engine that turns an order's rows, in any table format, into that order. */

type Times = Partial<Record<Field, string>>;

/** Worth keeping, but not worth rejecting an order for when a spreadsheet has rounded them. */
const INCIDENTAL: Field[] = ["payment_reference", "ship_phone", "customer_phone", "customer_other_phone"];

function intact(row: Row, field: Field): string | undefined {
  const text = row.text(field);
  return text && !hasLostDigits(text) ? text : undefined;
}

/** A cell without the differences that typing it again would make. */
function gist(row: Row, field: Field): string | undefined {
  const cell = row.cell(field);
  return cell && (field.endsWith("status") ? nameKey(cell) : cell.normalize("NFKC").toLowerCase());
}

/** The row that carries the order's own columns. Some files fill one, and others repeat them on every row. */
function headOf(rows: [Row, ...Row[]]): Row {
  const heads = rows.filter((row) => row.cell("total") ?? row.cell("payment_status"));
  const [head = rows[0], ...others] = heads;
  for (const row of others) {
    const differing = FIELD_NAMES.filter((field) => field !== "order_id" && gist(row, field) !== gist(head, field));
    const conflict = differing.find((field) => !isItemField(field) && row.cell(field));
    if (conflict) row.reject(conflict, cellProblems.differs(head.number));
    // With no prices there are no lines to count twice.
    if (isPriced(row) && (differing.length === 0 || heads.length < rows.length)) {
      row.reject("order_id", cellProblems.repeats(head.number));
    }
  }
  const { required } = head.table.format;
  const blank = (["payment_status", "total", "paid"] as const).find(
    (field) => required.includes(field) && !head.text(field),
  );
  if (blank) head.reject(blank, cellProblems.emptyOrNoOrder);
  return head;
}

function meaningsOf(head: Row, times: Times): Meaning[] {
  if (head.has("status") && !head.text("status") && !head.text("payment_status")) head.missing("status");
  return [
    ...head.meanings("payment_status"),
    ...head.meanings("status"),
    ...(times.cancelled_at ? (["cancelled"] as const) : []),
    ...(times.delivered_at ? (["delivered"] as const) : []),
    ...(times.shipped_at && !head.has("status") ? (["shipped"] as const) : []),
  ];
}

function moneyOf(head: Row, meanings: Meaning[], currency: string) {
  const total = head.amount("total", currency) ?? 0;
  const payment = paymentIn(meanings);
  const refunded = payment === "refunded" && !head.has("refunded") ? total : head.refunded(currency);
  if (payment?.endsWith("refunded") && total > 0 && refunded === 0) {
    head.reject("refunded", cellProblems.noRefund(payment));
  }
  const paid = head.amount("paid", currency);
  const isNet = head.table.format.paidMayBeNet && paid !== undefined && paid + refunded === total;
  const captured = capturedOf({
    ...{ meanings, total, refunded },
    paid: isNet ? total : paid,
    // A negative balance is money that the shop owes.
    outstanding: Math.max(0, head.signed("outstanding", currency)),
    hasPaidTime: !!head.text("paid_at"),
    method: head.text("payment_method"),
  });
  return { captured, refunded };
}

const SENT: Meaning[] = ["shipped", "in_transit", "delivered"];

/** A table has room for one parcel. It names its units only when others are still waiting. */
function shipmentsOf(
  head: Row,
  lines: TableLine[],
  meanings: Meaning[],
  times: Times,
): NonNullable<Draft["shipments"]> {
  const isSent = (said: Meaning[]) => SENT.some((meaning) => said.includes(meaning));
  const sent = lines.filter((line) => isSent(line.meanings));
  if (!isSent(meanings) && !meanings.includes("partially_shipped") && sent.length === 0) return [];
  const { shipped_at, delivered_at } = times;
  const parcel = {
    carrier: head.text("carrier"),
    tracking_number: head.id("tracking_number"),
    shipped_at,
    delivered_at,
    in_transit:
      [meanings, ...lines.map((line) => line.meanings)].some((said) => said.includes("in_transit")) || undefined,
  };
  const isWhole = isSent(meanings) && !lines.some((line) => line.meanings.includes("unshipped"));
  if (isWhole || sent.length === 0) return [parcel];
  return [{ ...parcel, items: sent.map(({ id, quantity }) => ({ item_id: id, quantity })) }];
}

/** Never the recipient's name or phone: the parcel may be a gift, and a contact is a way to sign in. */
function buyerOf(head: Row): Draft["customer"] {
  const id = head.id("customer_id");
  const phones = [intact(head, "customer_phone"), intact(head, "customer_other_phone")];
  return {
    // A masked name is shared by many buyers.
    id: id && /[*＊]/.test(id) ? undefined : id,
    name: fullName(head.text("customer_name"), head.text("customer_last_name")),
    email: head.text("customer_email"),
    tags: head.list("customer_tags"),
    // With no country here, the server reads the number in the shop's.
    phone: head.has("customer_country") ? firstPhone(phones, head.text("customer_country")) : phones.find(Boolean),
  };
}

const destinationOf = (head: Row) =>
  addressOf({
    name: fullName(head.text("ship_name"), head.text("ship_last_name")),
    line1: head.text("ship_line1"),
    line2: head.text("ship_line2"),
    city: head.text("ship_city"),
    region: head.text("ship_region"),
    postal_code: head.text("ship_postal_code"),
    country: head.text("ship_country"),
    phone: intact(head, "ship_phone"),
  });

/**
 * The latest time in the rows. A step that the file gives no time for adds its rank in milliseconds, so that an
 * earlier export cannot move the order back.
 */
function snapshotTime(times: Times, status: Draft["status"], isRefunded: boolean): string {
  if (times.updated_at) return times.updated_at;
  const latest = Math.max(...Object.values(times).flatMap((time) => (time ? Date.parse(time) : [])));
  const isTimed = status === "unpaid" || times[`${status}_at`];
  // Some shops say only "refunded", in place of how far the order got.
  const rank = isRefunded && status === "paid" ? ORDER_STATUSES.length : isTimed ? 0 : ORDER_STATUSES.indexOf(status);
  return new Date(latest + rank).toISOString();
}

/** `itemRows` come from a separate file of items, if there is one. `notes` are what the user should know. */
export function tableOrder(rows: [Row, ...Row[]], itemRows: Row[]): { draft: Draft; notes: OrderNote[]; doubt?: Text } {
  const id = rows[0].id("order_id") ?? rows[0].missing("order_id");
  const head = headOf(rows);
  const currency = head.currency();
  const times: Times = Object.fromEntries(TIME_FIELDS.map((field) => [field, head.time(field)]));
  const placed_at = times.placed_at ?? head.missing("placed_at");
  const meanings = meaningsOf(head, times);
  const { captured, refunded } = moneyOf(head, meanings, currency);
  const bill = tableBill(head, itemRows.length ? itemRows : rows, currency);
  const shipments = shipmentsOf(head, bill.lines, meanings, times);
  const status = statusOf(shipments.length ? [...meanings, "shipped"] : meanings, captured);

  const draft: Draft = {
    ...{ id, status, currency, placed_at, shipments },
    source: head.text("source"),
    updated_at: snapshotTime(times, status, paymentIn(meanings) === "refunded"),
    roughly_dated: times.updated_at ? undefined : true,
    customer: buyerOf(head),
    tags: head.list("tags"),
    shipping_address: destinationOf(head),
    ...writtenBill(bill, currency),
    payments: paymentsOf(captured, currency, intact(head, "payment_reference")),
    // A zero would take back a refund that another export showed, which only a file that dates its rows may do.
    refunded: refunded || (times.updated_at && head.text("refunded")) ? formatAmount(refunded, currency) : undefined,
    note: noteOf(head.text("note")),
  };
  const notes: (OrderNote | false)[] = [
    !!bill.isOneLine && "one_line",
    !head.has("refunded") && "refunds_unknown",
    INCIDENTAL.some((field) => head.text(field) !== intact(head, field)) && "rounded",
  ];
  return { draft, notes: notes.filter((note) => note !== false), doubt: bill.doubt };
}
