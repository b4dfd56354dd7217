import { tasksOn } from "../../domain/claims/by-staff/tasks.ts";
import { ledgerOf } from "../../domain/orders/ledger/ledger.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { TASK, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { useView } from "../view.ts";
import { formPath } from "./picks.ts";

/** A button for each claim that the order can still bear. */
export function StartClaim({ state: { order, claims } }: { state: Pick<OrderState, "order" | "claims"> }) {
  const { say } = useView();
  const tasks = tasksOn(order, ledgerOf(order, claims));
  return tasks.length === 0 ? null : (
    <nav class="row start-claim" aria-label={say(words.start)}>
      {tasks.map((task, at) => (
        <a class={at === 0 ? "button" : "button quiet"} href={formPath({ order: order.id, do: task })}>
          {say(TASK[task])}
        </a>
      ))}
    </nav>
  );
}
