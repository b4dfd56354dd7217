import { setImmediate } from "node:timers/promises";
import type { Rejection } from "../../importers/problems.ts";
import type { Track } from "../../importers/progress.ts";
import { previewOrders, saveOrders } from "../../importers/summary.ts";
import { steps } from "../../locales/import/files.ts";
import { atTerminal } from "../../locales/import/problem.ts";
import type { Server } from "../client.ts";
import { type FileOptions, readDiskFiles } from "./read-disk-files.ts";
import { sendTo } from "./send.ts";
import { openSpool } from "./spool.ts";

export const written = (rejection: Rejection) => ({ ...rejection, cause: atTerminal(rejection.cause) });

export type WrittenRejection = ReturnType<typeof written>;
export type Summary = Awaited<ReturnType<typeof importFiles>>;

/** Checking never waits, so it would hold up the request that is on its way. */
async function* takingTurns<T>(orders: AsyncIterable<T>): AsyncGenerator<T> {
  for await (const order of orders) yield await setImmediate(order);
}

/** Every file is read before anything is sent, so that one which cannot be read changes nothing. No server: a dry run. */
export async function importFiles(server: Server | undefined, files: string[], options: FileOptions, track: Track) {
  const spool = openSpool();
  try {
    const findings = await readDiskFiles(files, options, spool, track);
    const summary = server
      ? await saveOrders(takingTurns(findings.orders(steps.saving)), findings, sendTo(server))
      : { dry_run: true as const, ...(await previewOrders(findings.orders(steps.checking), findings)) };
    const { rejected, unmatched, notes } = summary;
    return {
      ...summary,
      rejected: rejected.map(written),
      unmatched: unmatched.length ? unmatched.map(written) : undefined,
      notes: notes.length ? notes.map(({ en }) => en) : undefined,
    };
  } finally {
    spool.close();
  }
}
