import { execFileSync } from "node:child_process";
import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";

// The plugin does not run the build that `wrangler.toml` names.
execFileSync(process.execPath, ["build/ui.js"]);

const bindings = {
  ADMIN_KEY: "an-admin-key-for-tests",
  AFTERCARE_SANDBOX: "1",
  MIGRATIONS: await readD1Migrations("migrations"),
  // The runtime does not inherit the environment.
  FUZZ_SEED: process.env.FUZZ_SEED ?? "",
  FULL_SIZE: process.env.FULL_SIZE ?? "",
  FUZZ_RUNS: process.env.FUZZ_RUNS ?? "",
};

/** `npm run test:slow` runs the slow files, which would take `npm test` past seven minutes. */
const files = (mode: string, all: string[], slow: string[]) =>
  mode === "slow" ? { include: slow } : { include: all, exclude: slow };

export default defineConfig(({ mode }) => ({
  test: {
    maxWorkers: 2,
    projects: [
      {
        // In the Workers runtime, beside the Worker, so that a test can move its clock and hold its queries.
        logLevel: "error",
        plugins: [
          cloudflareTest({ main: "src/index.ts", wrangler: { configPath: "wrangler.toml" }, miniflare: { bindings } }),
        ],
        test: {
          name: "worker",
          ...files(
            mode,
            ["test/{domain,worker}/**/*.test.ts"],
            ["test/worker/store/{large-records,rows-read}.test.ts", "test/worker/**/*fuzz.test.ts"],
          ),
          setupFiles: "test/support/within-limits.ts",
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: "node",
          ...files(
            mode,
            ["test/{docs,importers,woocommerce}/*.test.ts"],
            ["test/{cli,e2e,providers}/*.test.ts", "test/importers/fuzz.test.ts"],
          ),
          testTimeout: 60_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
}));
