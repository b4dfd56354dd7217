import { FORMAT_NAMES } from "../../locales/import/files.ts";
import { FIELD_NAMES, FIELDS, type Format, MEANINGS } from "../tables/format.ts";

/** Our own spreadsheet: every field, under its English or its Chinese header. */
export const template: Format = {
  name: FORMAT_NAMES.template,
  // As in our JSON, so that a shop can move from one to the other.
  defaults: { source: "api" },
  typedByHand: true,
  required: ["order_id", "status", "placed_at", "total", "paid"],
  columns: Object.fromEntries(FIELD_NAMES.map((field) => [field, [field, FIELDS[field]]])),
  statuses: {
    ...Object.fromEntries(MEANINGS.map((meaning) => [meaning, [meaning]])),
    canceled: ["cancelled"],
    未付款: ["unpaid"],
    待付款: ["unpaid"],
    已付款: ["paid"],
    部分付款: ["partially_paid"],
    部分退款: ["partially_refunded"],
    已退款: ["refunded"],
    已关闭: ["cancelled", "closed"],
    待发货: ["unshipped"],
    部分发货: ["partially_shipped"],
    已发货: ["shipped"],
    运输中: ["in_transit"],
    已签收: ["delivered"],
    已取消: ["cancelled"],
  },
};
