import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

async function simulate(threads) {
  const options = ["--json", "--seed", "4", "--operations", "3000", "--threads", threads];
  return JSON.parse((await promisify(execFile)(process.execPath, ["eval/simulation/main.ts", ...options])).stdout);
}

test("a seed of the simulation replays exactly, on any number of threads", { timeout: 300_000 }, async () => {
  const [alone, shared] = await Promise.all([simulate("1"), simulate("2")]);
  expect(alone.faults).toBeGreaterThan(0);
  expect(shared).toEqual(alone);
});
