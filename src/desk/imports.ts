import * as z from "zod";
import { orderInput } from "../domain/orders/order-input.ts";
import { actorOf, type Caller } from "../domain/people/caller.ts";
import { Refusal } from "../domain/refusal.ts";
import { importMemory } from "../importers/memory.ts";
import type { Saved } from "../importers/upload.ts";
import { historyOf } from "../store/audit-trail.ts";
import { audited } from "./audit-trail.ts";
import type { Desk } from "./desk.ts";
import { readEach } from "./orders/batches.ts";
import { toIncoming, writeOrders } from "./orders/save-orders.ts";

/** An import from the console. The browser reads the files, so all that is kept of it is its start and its finish. */

const SUBJECT = "import";
const EVENTS_READ = 12;

const count = z.int().min(0);
/** The browser makes the id, so that a call which it repeats is not taken for another import. */
const id = z.uuid();

export const importStart = z.object({ id, orders: count, memory: importMemory });
export const importFinish = z.object({ id, created: count, updated: count, unchanged: count, rejected: count });

export const startImport = (desk: Desk, caller: Caller, data: z.infer<typeof importStart>) =>
  audited(desk, caller, { subject: SUBJECT, type: "import.start", data });

export const finishImport = (desk: Desk, caller: Caller, data: z.infer<typeof importFinish>) =>
  audited(desk, caller, { subject: SUBJECT, type: "import.finish", data });

/** Saves every order of the batch that is not refused. */
export function importOrders(desk: Desk, caller: Caller, given: unknown[]): Promise<Saved> {
  const read = readEach(orderInput, given, (input) => toIncoming(desk, input));
  return writeOrders(desk, actorOf(caller), read, (checked) => {
    const saved: Saved = { created: 0, updated: 0, unchanged: 0, refused: [] };
    for (const [index, change] of checked.entries()) {
      if (change instanceof Refusal) saved.refused.push({ index, cause: change.textFor("program") });
      else saved[change ? (change.stored ? "updated" : "created") : "unchanged"]++;
    }
    return saved;
  });
}

/** The latest imports, newest first, and what the newest was told about its files. */
export async function pastImports(desk: Desk) {
  const events = await historyOf(desk.db, SUBJECT, EVENTS_READ);
  const imports = [...Map.groupBy(events, ({ data }) => data.id).values()].flatMap((its) => {
    const [start, finish] = ["import.start", "import.finish"].map((type) => its.find((event) => event.type === type));
    if (!start) return [];
    return {
      ...importStart.parse(start.data),
      at: start.at,
      by: start.actor,
      result: finish && importFinish.parse(finish.data),
    };
  });
  return { imports, memory: imports[0]?.memory ?? importMemory.parse({}) };
}
