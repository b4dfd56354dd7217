import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { playStory } from "../../src/cli/demo/story.ts";
import { ROOT } from "../../src/cli/wrangler.ts";
import { emptyFolder, newAccount, run } from "./command.ts";

// The Node that ran `npm run`, which may be older than this one: the package must install and start on that.
const NODE = process.env.npm_node_execpath ?? process.execPath;
const env = { ...process.env, PATH: `${dirname(NODE)}:${process.env.PATH}` };

async function outputOf(cwd, command, ...args) {
  const { status, stdout, output } = await run(command, args, { cwd, env });
  expect(status, output).toBe(0);
  return stdout.trim();
}

const SOURCES = {
  async "a tarball"() {
    const folder = emptyFolder();
    return join(folder, await outputOf(ROOT, "npm", "pack", "--silent", "--pack-destination", folder));
  },
  /** A repository of the working tree, so that what is not yet committed is tested too. */
  async "a git URL"() {
    const folder = emptyFolder();
    const names = await outputOf(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const name of names.split("\0")) {
      if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(folder, name));
    }
    const git = (...args) => outputOf(folder, "git", "-c", "user.name=Test", "-c", "user.email=t@example.com", ...args);
    await git("init");
    await git("add", ".");
    await git("commit", "--no-gpg-sign", "--message", "Everything");
    return `git+${pathToFileURL(folder)}`;
  },
};

async function startDev(folder, aftercare) {
  const child = spawn(aftercare, ["dev", "--port", "0"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = () => child.kill() && exited;
  onTestFinished(stop);
  const [welcome] = await Promise.race([once(child.stdout, "data"), exited]);
  expect(String(welcome)).toContain("Aftercare is ready");
  return { stop, ...JSON.parse(readFileSync(join(folder, ".aftercare/credentials.json"), "utf8")) };
}

const changedSince = (time, folder) =>
  ["", ...readdirSync(folder, { recursive: true })].filter((name) => statSync(join(folder, name)).mtimeMs > time);

test.for(Object.keys(SOURCES))("installed from %s, it runs the demo, serves the story and deploys", async (source) => {
  const folder = emptyFolder();
  const from = await SOURCES[source]();
  await outputOf(folder, "npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--prefer-offline", from);
  const installed = Date.now();
  const aftercare = join(folder, "node_modules/.bin/aftercare");
  writeFileSync(join(folder, ".dev.vars"), "ALLOWED_ORIGINS=shop.example\n");

  expect(existsSync(join(folder, "node_modules/aftercare/src"))).toBe(false);
  expect(await outputOf(folder, aftercare, "demo")).toContain("299");

  const { url, staff_key, stop } = await startDev(folder, aftercare);
  const say = vi.fn();
  await playStory({ url, key: staff_key }, say);
  expect(say.mock.calls.join()).toContain("299");
  const page = await (await fetch(`${url}/setup`)).text();
  expect(page).toContain("<form");
  expect(await (await fetch(url + /href="([^"]+\.css)"/.exec(page)[1])).text()).toContain(".sheet{");
  const statusFrom = async (origin) => (await fetch(`${url}/mcp`, { method: "POST", headers: { origin } })).status;
  expect([await statusFrom("https://shop.example"), await statusFrom("https://other.example")]).toEqual([401, 403]);
  expect(JSON.parse(await outputOf(folder, aftercare, "doctor", "--json")).ok).toBe(true);
  await stop();

  const { env: cloudflare, account } = await newAccount();
  const deployed = await run(process.execPath, [aftercare, "deploy"], { cwd: folder, env: cloudflare });
  expect(deployed.status, deployed.output).toBe(0);
  expect(account.uploads[0].migrated).toEqual(readdirSync(join(ROOT, "migrations")));
  expect(account.uploads[0].modules).toEqual(
    expect.arrayContaining(readdirSync(join(folder, "node_modules/aftercare/dist/worker"))),
  );

  expect(changedSince(installed, join(folder, "node_modules"))).toEqual([]);
  expect(readdirSync(join(folder, ".aftercare"))).toContain("state");
});
