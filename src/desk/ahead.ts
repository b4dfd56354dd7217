import type { OrderState } from "../domain/orders/order-state.ts";
import type { Caller } from "../domain/people/caller.ts";
import type { Head } from "../store/claims/journal.ts";
import { together } from "../store/sql.ts";

type Read<T> = { asked: string; found?: T };

/** What was read for this request beside the check of its credential. It is plain JSON, and grants nothing. */
export type Ahead = { order?: Read<OrderState>; shopper?: Read<Caller>; head?: Head };

/** Each read is offered once, so a retry, or a call that goes on after a form, reads afresh. */
export function take<Name extends keyof Ahead>({ ahead }: { ahead?: Ahead }, name: Name): Ahead[Name] {
  const read = ahead?.[name];
  if (ahead) ahead[name] = undefined;
  return read;
}

/** A credential's check and the reads that `start` begins, in one round trip. What fails to be read is left out. */
export const readBeside = <T>(db: D1Database, check: () => Promise<T>, start: () => Promise<Ahead>) =>
  together(db, () => Promise.all([check(), start().catch(() => undefined)]));
