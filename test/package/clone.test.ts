import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyOfProject, run } from "./command.ts";

test("a clone that was never built starts, and an edit to a stylesheet shows at a new address", async () => {
  const cwd = copyOfProject();
  const child = spawn(process.execPath, ["bin/aftercare.js", "dev", "--port", "0", "--empty"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill() && exited);
  const [welcome] = await Promise.race([once(child.stdout, "data"), exited]);
  const [url] = /http:\/\/[\d.:]+/.exec(String(welcome));
  async function stylesheet() {
    const [path] = /\/assets\/[^"]+/.exec(await (await fetch(`${url}/setup`)).text());
    return { path, text: await (await fetch(url + path)).text() };
  }

  const before = await stylesheet();
  expect(before.text).toContain(".sheet{");
  appendFileSync(join(cwd, "src/ui/styles/page.css"), ".edited { color: red; }");
  await expect.poll(async () => (await stylesheet()).text, { timeout: 120_000, interval: 500 }).toContain(".edited{");
  expect((await stylesheet()).path).not.toBe(before.path);
});

test("wrangler alone builds a clone that was never built, and start-up loads no page and no model", async () => {
  const cwd = copyOfProject();
  const args = ["node_modules/wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", "out"];
  const { status, output } = await run(process.execPath, args, { cwd });
  expect(status, output).toBe(0);
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const modules = readdirSync(join(cwd, "out")).filter((name) => name.endsWith(".js"));
  const atStart = modules.filter((name) => name === "index.js" || read("index.js").includes(`"./${name}";`));
  expect(atStart.map(read).join()).toContain("process_refund");
  for (const mark of [".sheet{", "sandbox-code", "AI_APICallError"]) {
    const holders = modules.filter((name) => read(name).includes(mark));
    expect(holders, mark).not.toEqual([]);
    expect(holders.filter((name) => atStart.includes(name))).toEqual([]);
  }
});
