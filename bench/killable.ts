import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configFor } from "../build/entry.ts";
import { runWrangler } from "../src/cli/wrangler.ts";

/** `wrangler dev` with its own queue, which can be killed and started again on the same storage. */

export const ADMIN_KEY = "an-admin-key-for-the-benchmark";

/** As `aftercare dev` fires it. */
const CRON_EVERY = 15_000;

export async function killableServer(secrets: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "aftercare-"));
  const variables = join(folder, "worker.env");
  const lines = Object.entries({ ADMIN_KEY, ...secrets }).map(([name, value]) => `${name}='${value}'\n`);
  writeFileSync(variables, lines.join(""));
  const { main, build } = configFor("bench/workers/distant.ts");
  execSync(build.command);
  const state = ["--local", "--persist-to", join(folder, "state")];
  const env = { WRANGLER_REGISTRY_PATH: join(folder, "registry") };
  await runWrangler(["d1", "migrations", "apply", "DB", ...state], { env });
  let kill: (() => Promise<unknown>) | undefined;

  async function start(): Promise<string> {
    const address = ["--ip", "127.0.0.1", "--port", "0", "--inspector-ip", "127.0.0.1", "--inspector-port", "0"];
    const args = ["dev", main, ...state, ...address, "--env-file", variables];
    // A process group of its own, so that one signal reaches wrangler and workerd, and nothing else.
    const child = spawn(process.execPath, ["node_modules/wrangler/bin/wrangler.js", ...args, "--log-level", "error"], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      detached: true,
    });
    const exited = once(child, "exit");
    const url = `http://127.0.0.1:${JSON.parse((await once(child, "message"))[0]).port}`;
    const cron = () => fetch(`${url}/cdn-cgi/local/scheduled`).then((it) => it.text(), String);
    const ticks = setInterval(cron, CRON_EVERY);
    kill = () => {
      kill = undefined;
      clearInterval(ticks);
      if (child.pid) process.kill(-child.pid, "SIGKILL");
      return exited;
    };
    void cron();
    return url;
  }

  return {
    start,
    kill: () => kill?.(),
    /** Only while it is stopped. */
    execute: (sql: string) => runWrangler(["d1", "execute", "DB", ...state, "--command", sql], { env }),
    async close() {
      await kill?.();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
