import { FORMAT_NAMES } from "../../locales/import/files.ts";
import { type Cells, type Format, type Meaning, nameKey } from "../tables/format.ts";

/** The payment method of a free order that Aftercare makes for a replacement. Every export has its id or its title. */
export const REPLACEMENT_METHOD = {
  payment_method: "aftercare_replacement",
  payment_method_title: "Aftercare replacement",
};

export const isReplacement = (method: unknown): boolean =>
  typeof method === "string" && nameKey(method) === nameKey(REPLACEMENT_METHOD.payment_method);

const STATUSES: Record<string, Meaning[]> = {
  pending: ["unpaid"],
  "pending payment": ["unpaid"],
  "on-hold": ["unpaid"],
  failed: ["unpaid"],
  "checkout-draft": ["unpaid"],
  draft: ["unpaid"],
  processing: ["paid"],
  completed: ["paid", "shipped"],
  refunded: ["refunded"],
  cancelled: ["cancelled"],
  trash: ["cancelled"],
};

/** The database's own spelling has a prefix. */
export const wooStatuses: Format["statuses"] = {
  ...STATUSES,
  ...Object.fromEntries(Object.entries(STATUSES).map(([word, meanings]) => [`wc-${word}`, meanings])),
};

export const advancedOrderExport: Format = {
  name: FORMAT_NAMES.advancedOrderExport,
  defaults: { source: "woocommerce" },
  statuses: wooStatuses,
  required: ["order_id", "status", "placed_at", "total"],
  hasNetPrices: true,
  columns: {
    order_id: ["Order Number", "Order ID"],
    status: "Order Status",
    payment_method: ["Payment Method", "Payment Method Title"],
    payment_reference: "Transaction ID",
    currency: ["Currency", "Order Currency"],
    total: "Order Total Amount",
    refunded: "Order Refund Amount",
    shipping: "Order Shipping Amount",
    shipping_tax: "Order Shipping Tax Amount",
    fee: "Order Total Fee",
    tax: "Order Total Tax Amount",
    discount: "Cart Discount Amount",
    placed_at: "Order Date",
    paid_at: "Paid Date",
    shipped_at: "Completed Date",
    updated_at: "Modification Date",
    note: "Customer Note",
    customer_id: "Customer User ID",
    customer_name: ["Full Name (Billing)", "First Name (Billing)"],
    customer_last_name: "Last Name (Billing)",
    customer_email: "Email (Billing)",
    customer_phone: "Phone (Billing)",
    customer_country: "Country Code (Billing)",
    customer_tags: ["Customer Role", "User role"],
    ship_name: ["Full Name (Shipping)", "First Name (Shipping)"],
    ship_last_name: "Last Name (Shipping)",
    ship_phone: "Phone (Shipping)",
    ship_line1: ["Address 1&2 (Shipping)", "Address 1 (Shipping)"],
    ship_line2: "Address 2 (Shipping)",
    ship_city: "City (Shipping)",
    ship_region: "State Code (Shipping)",
    ship_postal_code: "Postcode (Shipping)",
    ship_country: "Country Code (Shipping)",
    item_name: ["Item Name", "Product Name"],
    item_sku: "SKU",
    item_categories: "Category",
    item_tags: "Tags",
    item_quantity: ["Quantity", "Quantity (- Refund)"],
    item_price: "Item Cost",
    item_list_price: "Item Cost Before Discount",
    item_subtotal: "Order Line Subtotal",
    item_paid: "Order Line (w/o tax)",
    item_tax: "Order Line Tax",
  },
};

/** `name:Shoe|quantity:1|total:8.00`, where a value may hold colons too. */
function packedItem(cell: string): Cells {
  const part = (name: string) => new RegExp(`(?:^|\\|)${name}:([^|]*)`, "i").exec(cell)?.[1]?.trim();
  return {
    item_name: part("name"),
    item_sku: part("sku"),
    item_quantity: part("quantity"),
    // Empty rather than absent, so that a line with no amount is refused.
    item_total: part("total") ?? "",
    item_subtotal: part("sub_?total"),
    item_tax: part("tax"),
  };
}

function unpack(cells: Cells, others: [string, string][]): Cells[] {
  const named = new Map(others);
  const items = others.flatMap(([header, cell]): Cells[] => {
    if (/^lineitem\d+$/.test(header)) return [packedItem(cell)];
    const number = /^productitem(\d+)name$/.exec(header)?.[1];
    if (!number || named.has(`lineitem${number}`)) return [];
    const part = (name: string) => named.get(`productitem${number}${name}`);
    return [
      {
        item_name: cell,
        item_sku: part("sku"),
        item_quantity: part("quantity"),
        item_total: part("total"),
        item_subtotal: part("subtotal"),
      },
    ];
  });
  const refunds = [...(cells.refunded ?? "").matchAll(/(?:^|[;|])\s*amount:([^|;]*)/gi)].map(([, amount]) => amount);
  const order = refunds.length ? { ...cells, refunded: refunds.join("|") } : cells;
  return [{ ...order, ...items[0] }, ...items.slice(1).map((item) => ({ order_id: cells.order_id, ...item }))];
}

export const webToffee: Format = {
  name: FORMAT_NAMES.webToffee,
  defaults: { source: "woocommerce" },
  statuses: wooStatuses,
  required: ["order_id", "status", "placed_at", "total"],
  unpack,
  columns: {
    order_id: ["order_number", "order_id"],
    status: "status",
    payment_method: "payment_method",
    payment_reference: "transaction_id",
    currency: "order_currency",
    total: "order_total",
    refunded: ["refunded_total", "refund_items"],
    shipping: "shipping_total",
    shipping_tax: "shipping_tax_total",
    fee: "fee_total",
    fee_tax: "fee_tax_total",
    tax: "tax_total",
    discount: "discount_total",
    placed_at: "order_date",
    paid_at: "paid_date",
    shipped_at: "completed_date",
    note: "customer_note",
    customer_id: "customer_id",
    customer_name: "billing_first_name",
    customer_last_name: "billing_last_name",
    customer_email: ["billing_email", "customer_email"],
    customer_phone: "billing_phone",
    customer_country: "billing_country",
    ship_name: "shipping_first_name",
    ship_last_name: "shipping_last_name",
    ship_phone: "shipping_phone",
    ship_line1: "shipping_address_1",
    ship_line2: "shipping_address_2",
    ship_city: "shipping_city",
    ship_region: "shipping_state",
    ship_postal_code: "shipping_postcode",
    ship_country: "shipping_country",
  },
};
