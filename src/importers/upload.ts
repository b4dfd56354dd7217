import { bytesIn } from "../domain/claims/size-limits.ts";
import { orderProblems } from "../locales/import/orders.ts";
import type { Text } from "../locales/text.ts";

const MAX_ORDERS = 100;
/** The server takes 1 MiB; this leaves room for the envelope. */
const MAX_BYTES = 1_000_000;

export type Counts = { created: number; updated: number; unchanged: number };

/** What became of a batch. Every order is saved but those that are `refused`. */
export type Saved = Counts & { refused: { index: number; cause: Text }[] };
export type Send = (orders: object[]) => Promise<Saved>;

type Entry = { input: object };
export type Entries<T> = Iterable<T> | AsyncIterable<T>;

const bytesOf = ({ input }: Entry) => bytesIn(JSON.stringify(input)) + 1;

async function* batches<T extends Entry>(entries: Entries<T>): AsyncGenerator<T[]> {
  let batch: T[] = [];
  let room = MAX_BYTES;
  for await (const entry of entries) {
    const bytes = bytesOf(entry);
    if (batch.length === MAX_ORDERS || (batch.length > 0 && bytes > room)) {
      yield batch;
      batch = [];
      room = MAX_BYTES;
    }
    batch.push(entry);
    room -= bytes;
  }
  if (batch.length > 0) yield batch;
}

const TOO_LARGE: Saved = {
  created: 0,
  updated: 0,
  unchanged: 0,
  refused: [{ index: 0, cause: orderProblems.tooLarge }],
};

/** Saves each entry's `input` as an order. Those that are saved are handed to `onSaved`, and not kept. */
export async function uploadOrders<T extends Entry>(send: Send, entries: Entries<T>, onSaved = (_: T) => {}) {
  const counts: Counts = { created: 0, updated: 0, unchanged: 0 };
  const refused: { entry: T; cause: Text }[] = [];
  async function save(batch: T[]): Promise<void> {
    const [first] = batch;
    const saved = first && bytesOf(first) > MAX_BYTES ? TOO_LARGE : await send(batch.map(({ input }) => input));
    for (const name of ["created", "updated", "unchanged"] as const) counts[name] += saved[name];
    const causes = new Map(saved.refused.map(({ index, cause }) => [index, cause]));
    for (const [index, entry] of batch.entries()) {
      const cause = causes.get(index);
      if (cause) refused.push({ entry, cause });
      else onSaved(entry);
    }
  }
  // One batch is sent at a time, so that the outcome never depends on a race, and the next is made meanwhile.
  const waiting = batches(entries);
  try {
    let next = await waiting.next();
    while (!next.done) [, next] = await Promise.all([save(next.value), waiting.next()]);
  } finally {
    // Their source may be drawing a progress bar.
    await waiting.return(undefined);
  }
  return { counts, refused };
}
