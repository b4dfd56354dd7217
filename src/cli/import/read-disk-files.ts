import type { ImportOptions } from "../../importers/options.ts";
import type { Track } from "../../importers/progress.ts";
import { readOrders } from "../../importers/read-orders.ts";
import type { Spool } from "../../importers/spool.ts";
import { readMap } from "../../importers/tables/column-map.ts";
import { diskFile } from "../disk-file.ts";

/** `map` is a path. */
export type FileOptions = Omit<ImportOptions, "formats" | "ask"> & { map?: string };

/** A file that is named twice is read once. */
export async function readDiskFiles(paths: string[], { map, ...options }: FileOptions, spool: Spool, track: Track) {
  const formats = map ? [await readMap(diskFile(map))] : undefined;
  return readOrders([...new Set(paths)].map(diskFile), { ...options, formats }, spool, track);
}
