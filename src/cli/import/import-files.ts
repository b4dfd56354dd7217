import type { Rejection } from "../../importers/problems.ts";
import type { Track } from "../../importers/progress.ts";
import { previewOrders, saveOrders } from "../../importers/summary.ts";
import { atTerminal } from "../../locales/import/problem.ts";
import type { Server } from "../client.ts";
import { type FileOptions, readDiskFiles } from "./read-disk-files.ts";
import { sendTo } from "./send.ts";
import { openSpool } from "./spool.ts";

export const written = (rejection: Rejection) => ({ ...rejection, cause: atTerminal(rejection.cause) });

export type WrittenRejection = ReturnType<typeof written>;
export type Summary = Awaited<ReturnType<typeof importFiles>>;

/** Every file is read before anything is sent, so that one which cannot be read changes nothing. No server: a dry run. */
export async function importFiles(server: Server | undefined, files: string[], options: FileOptions, track: Track) {
  const spool = openSpool();
  try {
    const findings = await readDiskFiles(files, options, spool, track);
    const summary = server
      ? await saveOrders(spool, findings, sendTo(server), track)
      : { dry_run: true as const, ...previewOrders(spool, findings) };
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
