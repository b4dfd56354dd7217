import type { Ledger } from "../../orders/ledger/ledger.ts";
import { claimable, type Line } from "../../orders/ledger/lines.ts";
import type { Order } from "../../orders/order.ts";

/** What a person can start from an order's page. No rule of the shop's closes any of them: only the order itself does. */

export const TASKS = ["refund", "return", "exchange", "cancel", "change", "compensate", "address"] as const;
export type Task = (typeof TASKS)[number];

/** How many of a line's units the task can take. A swap is asked for by sku. */
export function unitsFor(task: Task, line: Line): number {
  if (task === "address" || (!line.sku && (task === "exchange" || task === "change"))) return 0;
  if (task === "compensate") return claimable(line);
  return task === "cancel" || task === "change" ? line.unshipped : claimable(line) - line.unshipped;
}

export function tasksOn(order: Order, { lines, paid, refundable }: Ledger): Task[] {
  const live = order.status !== "cancelled";
  const isOpen = (task: Task) => {
    if (task === "address") return live && lines.some((line) => line.unshipped > 0 && line.requires_shipping);
    if (task === "compensate") return refundable > 0;
    const affordable = task === "exchange" || task === "change" ? live && paid > 0 : refundable > 0;
    return affordable && lines.some((line) => unitsFor(task, line) > 0);
  };
  return order.disputed ? [] : TASKS.filter(isOpen);
}
