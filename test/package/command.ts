import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../src/cli/wrangler.ts";
import { startCloudflare, TOKEN } from "./cloudflare.ts";

export function emptyFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "aftercare test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A copy of the project with nothing built, which a test may edit. */
export function copyOfProject() {
  const folder = emptyFolder();
  for (const name of [
    "bin",
    "build",
    "docs/templates",
    "src",
    "migrations",
    "package.json",
    "tsconfig.json",
    "wrangler.toml",
  ]) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

export const run = (command, args, options) =>
  new Promise((resolve) =>
    execFile(command, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, output: `${stdout}${stderr}` }),
    ),
  );

/** A fake Cloudflare, and an environment in which wrangler knows no other and none of the user's own logins. */
export async function newAccount({ loggedIn = true } = {}) {
  const cloudflare = await startCloudflare();
  onTestFinished(() => cloudflare.close());
  const home = emptyFolder();
  if (loggedIn) {
    mkdirSync(join(home, ".wrangler/config"), { recursive: true });
    const login = `oauth_token = "${TOKEN}"\nexpiration_time = "2999-01-01T00:00:00Z"\nscopes = []\n`;
    writeFileSync(join(home, ".wrangler/config/default.toml"), login);
  }
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    WRANGLER_CACHE_DIR: join(home, "cache"),
    WRANGLER_SEND_ERROR_REPORTS: "false",
    CLOUDFLARE_API_BASE_URL: cloudflare.url,
  };
  return { ...cloudflare, env };
}
