import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { stateless } from "./clients.ts";
import { median, perSecond, times } from "./measure.ts";
import type { Shop } from "./shop.ts";

/** The figures that have no baseline. */

export async function refunds(shop: Shop): Promise<{ per_second: number; bytes_each: number }> {
  const before = await shop.bytes();
  let order = 0;
  const refund = async (client: Awaited<ReturnType<typeof stateless>>) => {
    const { status } = await client.call("process_refund", { order_id: String(++order), amount: "299.00" });
    if (status !== "succeeded") throw new Error(`A refund was ${status}`);
  };
  const per_second = await perSecond(
    (await times(16, () => stateless(shop))).map((client) => () => refund(client)),
    50,
  );
  return { per_second, bytes_each: Math.round(((await shop.bytes()) - before) / order) };
}

type Profile = {
  nodes: { id: number; callFrame: { functionName: string } }[];
  samples: number[];
  timeDeltas: number[];
};

/** The time that wrangler's own profile of start-up shows as busy. */
export async function startUpMs(): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "aftercare-"));
  const outfile = join(folder, "startup.cpuprofile");
  const runs: number[] = [];
  while (runs.length < 3) {
    await promisify(execFile)(process.execPath, [
      "node_modules/wrangler/bin/wrangler.js",
      "check",
      "startup",
      "--outfile",
      outfile,
    ]);
    const { nodes, samples, timeDeltas }: Profile = JSON.parse(readFileSync(outfile, "utf8"));
    const idle = new Set(nodes.filter(({ callFrame }) => callFrame.functionName === "(idle)").map(({ id }) => id));
    runs.push(samples.reduce((total, id, index) => total + (idle.has(id) ? 0 : (timeDeltas[index] ?? 0)), 0) / 1000);
  }
  rmSync(folder, { recursive: true });
  return median(runs);
}
