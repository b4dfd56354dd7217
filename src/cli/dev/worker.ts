import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, messageOf } from "../failure.ts";
import { runWrangler, spawnWrangler } from "../wrangler.ts";
import { copyConfig } from "./config.ts";

const HOST = "127.0.0.1";
const START_TIMEOUT_MS = 90_000;

export type Worker = { url: string; exited: Promise<unknown>; stop(): Promise<void> };

async function assertFree(port: number): Promise<void> {
  const probe = createServer().listen(port, HOST);
  try {
    await once(probe, "listening");
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new Failure("port_unavailable", `Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  }
  await once(probe.close(), "close");
}

async function untilHealthy(url: string, signal: AbortSignal): Promise<void> {
  for (;;) {
    const response = await fetch(`${url}/health`, { signal }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.status === 200) return;
    await sleep(100, undefined, { signal });
  }
}

/** Migrates the database in `folder` and serves the Worker from it, on loopback. Port 0 means any free port. */
export async function startWorker(
  folder: string,
  port: number,
  envFile: string,
  signal?: AbortSignal,
): Promise<Worker> {
  await assertFree(port);
  const state = ["--config", copyConfig(folder).path, "--local", "--persist-to", join(folder, "state")];
  const env = {
    // In a shared registry, servers that have one name would reach each other's Durable Objects.
    WRANGLER_REGISTRY_PATH: join(folder, "registry"),
    // These would otherwise go in node_modules.
    WRANGLER_CACHE_DIR: join(folder, "cache"),
    MINIFLARE_CACHE_DIR: join(folder, "cache"),
  };
  await runWrangler(["d1", "migrations", "apply", "DB", ...state], { env, signal });

  const address = ["--ip", HOST, "--port", String(port), "--inspector-ip", HOST, "--inspector-port", "0"];
  const variables = ["--var", "AFTERCARE_SANDBOX:1", "--env-file", envFile];
  // Below this level wrangler prints every request, and warns that nothing fires the cron.
  const args = ["dev", ...state, ...address, ...variables, "--log-level", "error"];
  const child = spawnWrangler(args, ["ignore", 2, 2, "ipc"], { env });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };

  const gone = new AbortController();
  child.once("exit", () => gone.abort());
  const waiting = AbortSignal.any([gone.signal, AbortSignal.timeout(START_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  try {
    const [ready] = await once(child, "message", { signal: waiting });
    const url = `http://${HOST}:${JSON.parse(ready).port}`;
    await untilHealthy(url, waiting);
    return { url, exited, stop };
  } catch {
    await stop();
    throw new Failure("wrangler_failed", "The Worker did not start; see wrangler's messages above.");
  }
}
