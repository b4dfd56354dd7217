import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { copyConfig, type Database } from "./dev/config.ts";
import { Failure } from "./failure.ts";
import { newAdminKey, runWrangler, WranglerFailure } from "./wrangler.ts";

type Wrangler = typeof runWrangler;

export type Deployment = {
  /** Absent if the Worker has neither a workers.dev address nor a custom domain in its configuration. */
  url: string | undefined;
  /** `key` is there only if this run made it: Cloudflare never shows a secret again. */
  adminKey: { state: "kept" | "missing" } | { state: "made"; key: string };
};

const names = (output: string) =>
  z
    .array(z.object({ name: z.string() }))
    .parse(JSON.parse(output))
    .map(({ name }) => name);

async function assertLoggedIn(wrangler: Wrangler): Promise<void> {
  // A build's token may deploy and yet have no right to ask who it is.
  if (process.env.CLOUDFLARE_API_TOKEN) return;
  try {
    await wrangler(["whoami", "--json"]);
  } catch (error) {
    if (!(error instanceof WranglerFailure && /"loggedIn":\s*false/.test(error.output))) throw error;
    throw new Failure(
      "not_logged_in",
      "You are not logged in to Cloudflare. Run `npm run deploy -- --login` (or `aftercare deploy --login`), or set CLOUDFLARE_API_TOKEN.",
    );
  }
}

/** `wrangler deploy` would create it too, but only as the code goes live. It binds this one by its name. */
async function ensureDatabase(wrangler: Wrangler, { database_id, database_name, jurisdiction }: Database) {
  if (database_id || names(await wrangler(["d1", "list", "--json"])).includes(database_name)) return;
  console.error(`Creating the database "${database_name}"…`);
  const where = jurisdiction ? ["--jurisdiction", jurisdiction] : [];
  await wrangler(["d1", "create", database_name, ...where, "--update-config=false"]);
}

const uploaded = z.object({
  type: z.literal("deploy"),
  worker_name: z.string(),
  version_id: z.string(),
  targets: z.array(z.string()).default([]),
});

/** Uploads the Worker, and reads the record that wrangler writes for programs. */
async function upload(wrangler: Wrangler, record: string): Promise<z.output<typeof uploaded>> {
  await wrangler(["deploy"], { interactive: true, env: { WRANGLER_OUTPUT_FILE_PATH: record } });
  const entries = readFileSync(record, "utf8").trim().split("\n");
  const found = entries.map((entry) => uploaded.safeParse(JSON.parse(entry)).data).find(Boolean);
  // Wrangler ends well when a person answers no to one of its questions.
  if (!found) throw new Failure("not_deployed", "The database is migrated, but the new code was not deployed.");
  return found;
}

/** A custom domain comes first, since hosts should be given the address that will last. */
function addressAmong(targets: string[]): string | undefined {
  const domain = targets.map((target) => /^(\S+) \(custom domain/.exec(target)?.[1]).find(Boolean);
  return domain ? `https://${domain}` : targets.find((target) => target.startsWith("https://"));
}

async function ensureAdminKey(wrangler: Wrangler, worker: string): Promise<Deployment["adminKey"]> {
  const secrets = names(await wrangler(["secret", "list", "--name", worker, "--format", "json"]));
  if (secrets.includes("ADMIN_KEY")) return { state: "kept" };
  // A key that we made would have to be printed, and a build's log is kept and shared.
  if (process.env.CI || process.env.WORKERS_CI) return { state: "missing" };
  const key = newAdminKey();
  await wrangler(["secret", "put", "ADMIN_KEY", "--name", worker], { input: key });
  return { state: "made", key };
}

/** Each step is safe to repeat, so a run that stopped part of the way is mended by another. */
export async function deploy({ login, signal }: { login?: boolean; signal: AbortSignal }): Promise<Deployment> {
  const folder = mkdtempSync(join(tmpdir(), "aftercare-"));
  try {
    const { path, database } = copyConfig(folder);
    const wrangler: Wrangler = (args, options) => runWrangler([...args, "--config", path], { ...options, signal });
    if (login) await wrangler(["login"], { interactive: true });
    await assertLoggedIn(wrangler);
    await ensureDatabase(wrangler, database);
    // Unless forced, wrangler asks first, and ends well even if the answer is no.
    await wrangler(["d1", "migrations", "apply", "DB", "--remote", "--force"], { interactive: true });
    const { worker_name, targets } = await upload(wrangler, join(folder, "output.jsonl"));
    return { url: addressAmong(targets), adminKey: await ensureAdminKey(wrangler, worker_name) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
