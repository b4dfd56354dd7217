import { limitOf } from "../domain/policy/policy.ts";
import { loadSetUp } from "../store/set-up.ts";
import type { Desk } from "./desk.ts";
import { isReady, listProviders } from "./providers/list-providers.ts";

/** What a shop has really done. The sandbox's stand-ins and keys that nobody has used count for nothing. */
export async function readChecklist(desk: Desk) {
  const [done, providers] = await Promise.all([loadSetUp(desk.db), listProviders(desk)]);
  const ready = providers.filter(isReady);
  return {
    ...done,
    sender: ready.some(({ sends }) => sends),
    payments: ready.some(({ name }) => name in desk.connectors.rails),
    assistant: done.assistant || ready.some(({ kind }) => kind === "model"),
    limits: limitOf(desk.book.policy, "shop_daily_limit") > 0,
  };
}

/** Whether the shop has what any refund needs: a policy that somebody has chosen, and orders. */
export async function isSetUp(desk: Desk): Promise<boolean> {
  const { policy, orders } = await loadSetUp(desk.db);
  return policy && orders;
}
