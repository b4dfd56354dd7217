import * as z from "zod";
import { formatAmount } from "../../domain/money/amounts.ts";
import { totalOf } from "../../domain/money/arithmetic.ts";
import { ledgerOf } from "../../domain/orders/ledger/ledger.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { overdraft } from "../../domain/people/credit.ts";
import { coverFor } from "../../domain/people/order-credit.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { loadOrders, orderSubject, saveOrders } from "../../store/orders/orders.ts";
import { recheckAlertsOn } from "../../store/tickets/rechecks.ts";
import type { Desk } from "../desk.ts";
import { openOrder } from "../orders/open-order.ts";
import { write } from "../write.ts";
import { bookCovers, fundingOf, loadCreditBooks } from "./order-credit.ts";

export const collectedView = z.object({
  collected: z.string().describe("Zero, if nothing was missing"),
  currency: z.string(),
});

/** Takes from the balance all that an order's payment in store credit was short of. */
export async function collectCredit(desk: Desk, caller: Caller, name: string): Promise<z.infer<typeof collectedView>> {
  const { id } = (await openOrder(desk, caller, { order_id: name })).state.order;
  const actor = actorOf(caller);
  return write(
    desk,
    async () => {
      // The snapshot is saved again, so it is read without the providers' reports.
      const [{ order, version = 0 } = {}] = await loadOrders(desk.db, [id]);
      if (!order) throw new Refusal(why.orderNotFound(name));
      return { order, version, books: await loadCreditBooks(desk, [order]) };
    },
    ({ order, version, books }) => {
      const { currency } = order;
      const funding = fundingOf(order, books);
      const missing = ledgerOf(order, funding.claims).creditShort;
      const result = { collected: formatAmount(missing, currency), currency };
      const cover = missing > 0 && coverFor(order, order, funding, true);
      if (!cover) return { result };
      const balance = totalOf(cover.draws.filter(({ debit, amount }) => !debit && amount > 0));
      if (cover.short) throw overdraft(balance + cover.short, balance, currency);
      const after = { ...order, credit_covered: cover.covered };
      const { events, statements } = bookCovers(desk, actor, [{ order: after, cover }], books);
      const subject = orderSubject(id);
      return {
        result,
        events: [
          { subject, version: version + 1, type: "credit.collect", order_id: id, actor, data: result },
          ...events,
        ],
        statements: [...saveOrders([{ before: order, after }]), ...statements, ...recheckAlertsOn([id])],
      };
    },
  );
}
