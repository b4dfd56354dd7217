import { loadSetUp } from "../store/set-up.ts";
import type { Desk } from "./desk.ts";

/** Whether the shop has what any refund needs: a policy that somebody has chosen, and orders. */
export async function isSetUp(desk: Desk): Promise<boolean> {
  const { policy, orders } = await loadSetUp(desk.db);
  return policy && orders;
}
