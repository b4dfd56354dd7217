import { spawnSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { say } from "../../../src/cli/output.ts";
import type { Report } from "../report.ts";
import { PLANTS, type Plant } from "./plants.ts";

/** Plants one bug at a time in a copy of the source, and shows that the simulation catches it. */

const ROOT = join(import.meta.dirname, "../../..");
const SEED = 1;
const MOST_OPERATIONS = 200_000;

const read = (path: string) => readFileSync(path, "utf8");

function copyProject(): string {
  const copy = mkdtempSync(join(tmpdir(), "aftercare-bugs-"));
  for (const path of ["src", "migrations", "eval/simulation", "package.json"])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  return copy;
}

function simulate(copy: string, operations: number, until: string[] = []): Report {
  const options = ["--json", "--seed", SEED, "--operations", operations, ...until].map(String);
  const { stdout } = spawnSync(process.execPath, [join(copy, "eval/simulation/main.ts"), ...options], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(stdout);
}

/** How many operations it took to fail the check that the plant names, or why it did not. */
function tryPlant(copy: string, { right, wrong, check }: Plant): number | string {
  const holders = globSync("src/**/*.ts", { cwd: copy }).filter((file) => read(join(copy, file)).includes(right));
  const path = join(copy, holders[0] ?? "");
  const parts = holders.length === 1 ? read(path).split(right) : [];
  if (parts.length !== 2) return `NO LONGER APPLIES: src/ must hold exactly one \`${right}\``;
  writeFileSync(path, parts.join(wrong));
  const { details, operations } = simulate(copy, MOST_OPERATIONS, ["--until", check]);
  writeFileSync(path, parts.join(right));
  return details.some((found) => found.check === check) ? operations : `NOT CAUGHT in ${operations} operations`;
}

function tryAll(copy: string, plants: Plant[]): boolean {
  const caught: number[] = [];
  for (const plant of plants) {
    const outcome = tryPlant(copy, plant);
    if (typeof outcome === "number") caught.push(outcome);
    say(`${plant.name}: ${typeof outcome === "number" ? `"${plant.check}" within ${outcome} operations` : outcome}`);
  }
  // A violation proves nothing if the same run has one with no bug planted.
  const { violations, operations } = simulate(copy, Math.max(1, ...caught));
  say(
    `\n${caught.length} of ${plants.length} were caught. With none, ${operations} operations have ${violations} violations.`,
  );
  return caught.length === plants.length && violations === 0;
}

const program = new Command("npm run simulate:bugs --")
  .description("Plant money bugs in a copy of the source, and show that the simulation catches each")
  .argument("[words]", "only the bugs whose names hold these words", "")
  .action((words: string) => {
    const plants = PLANTS.filter(({ name }) => name.includes(words));
    if (plants.length === 0) program.error(`No bug's name holds "${words}".`);
    const copy = copyProject();
    try {
      if (!tryAll(copy, plants)) process.exitCode = 1;
    } finally {
      rmSync(copy, { recursive: true });
    }
  });

program.parse();
