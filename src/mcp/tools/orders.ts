import * as z from "zod";
import { findOrders } from "../../desk/orders/find-orders.ts";
import { openOrder } from "../../desk/orders/open-order.ts";
import { orderSummary, orderView, viewOrder } from "../../desk/orders/order-view.ts";
import { cursorField } from "../../desk/paging.ts";
import { CLAIM_STATUSES } from "../../domain/claims/statuses.ts";
import { text } from "../../domain/input/fields.ts";
import { tool } from "../tool.ts";
import { order_id } from "./fields.ts";

export const orderTools = [
  tool({
    name: "query_order",
    description:
      "Look up one order: status, amounts, items, tracking, claims, and each item's return deadline and choices. Call this first.",
    access: "shopper",
    effect: "reads",
    input: z.object({ order_id, cursor: cursorField }),
    output: orderView,
    card: true,
    opensOrder: true,
    run: async (desk, caller, { order_id, cursor }) =>
      viewOrder(await openOrder(desk, caller, { order_id }), caller, cursor),
  }),
  tool({
    name: "find_orders",
    description:
      "List the orders that you may see, newest first. Use it when there is no order number. Every filter given must match in full.",
    access: "shopper",
    effect: "reads",
    input: z.object({
      email: text(254).optional(),
      phone: text(40).optional(),
      name: text(200).optional().describe("The buyer's full name"),
      postal_code: text(30).optional(),
      tracking_number: text(100).optional(),
      claim_status: z.enum(CLAIM_STATUSES).optional(),
      cursor: cursorField,
    }),
    output: z.object({
      orders: z.array(orderSummary),
      unreadable: z.array(z.string()).optional().describe("Ids of orders that match, and that staff must mend"),
      next_cursor: z.string().optional(),
    }),
    run: findOrders,
  }),
];
