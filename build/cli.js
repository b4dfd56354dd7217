// Bundles the CLI for the package, because Node does not run TypeScript under node_modules.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./write.js";

// As deep as `src/cli`, so that the CLI finds the package's root from either.
const TARGET = join(ROOT, "dist", "cli");

rmSync(TARGET, { recursive: true, force: true });
await build({
  absWorkingDir: ROOT,
  entryPoints: ["src/cli/main.ts"],
  outdir: TARGET,
  bundle: true,
  // What only some commands import is still loaded only by them.
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node22.19",
});
