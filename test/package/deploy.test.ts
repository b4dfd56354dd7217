import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../src/cli/wrangler.ts";
import { TOKEN } from "./cloudflare.ts";
import { copyOfProject, newAccount, run } from "./command.ts";

const ADDRESS = "https://aftercare.example.workers.dev";
const MIGRATIONS = readdirSync(join(ROOT, "migrations"));

function clone() {
  const folder = copyOfProject();
  return {
    read: (name) => readFileSync(join(folder, name), "utf8"),
    write: (name, text) => writeFileSync(join(folder, name), text),
    deploy: (env) => run(process.execPath, ["bin/aftercare.js", "deploy"], { cwd: folder, env }),
  };
}

test("a first deploy and an upgrade each migrate before they upload, and share one key and one set of resources", async () => {
  const { env, account, unknown } = await newAccount();
  const project = clone();
  const config = project.read("wrangler.toml");

  const first = await project.deploy(env);
  expect(first.status, first.output).toBe(0);
  const key = account.secrets.get("ADMIN_KEY");
  expect(key).toMatch(/^[0-9a-f]{64}$/);
  for (const part of [key, `${ADDRESS}/setup`, `${ADDRESS}/mcp`]) expect(first.stdout).toContain(part);
  expect(account.crons).toEqual([{ cron: "* * * * *" }]);

  project.write("migrations/9999_later.sql", "CREATE TABLE later (id TEXT);");
  const second = await project.deploy(env);
  expect(second.status, second.output).toBe(0);
  expect(second.stdout).toContain(`${ADDRESS}/mcp`);
  expect(second.output).not.toContain(key);
  expect(account.secrets.get("ADMIN_KEY")).toBe(key);

  const [before, after] = account.uploads;
  expect([before.migrated, after.migrated]).toEqual([MIGRATIONS, [...MIGRATIONS, "9999_later.sql"]]);
  const bound = before.bindings.map(({ name }) => name);
  expect(bound).toEqual(
    expect.arrayContaining(["CHATS", "DB", "JOURNAL", "OAUTH_KV", "PHOTOS", "SESSIONS", "SHOP_KV"]),
  );
  expect(after.bindings).toEqual(before.bindings);
  expect([account.databases.length, account.namespaces.length]).toEqual([1, 3]);
  const settings = { batch_size: 1, max_wait_time_ms: 0, max_retries: 3, retry_delay: 5 };
  expect(account.queues).toMatchObject([
    { queue_name: "aftercare-outbox", consumers: [{ script: "aftercare", settings }] },
  ]);
  expect(project.read("wrangler.toml")).toBe(config);
  expect(unknown).toEqual([]);

  // Not knowing whether there is a key is no reason to make one.
  account.failing = ["GET /workers/scripts/*/secrets"];
  expect((await project.deploy(env)).status).toBe(1);
  expect(account.secrets.get("ADMIN_KEY")).toBe(key);
});

test("a second shop in the account gets a queue of its own", async () => {
  const { env, account, unknown } = await newAccount();
  account.queues.push({ queue_id: "first", queue_name: "aftercare-outbox", consumers: [{ script: "aftercare" }] });
  const project = clone();
  project.write("wrangler.toml", project.read("wrangler.toml").replaceAll('name = "aftercare"', 'name = "second"'));
  const { status, output } = await project.deploy(env);
  expect([status, unknown], output).toEqual([0, []]);
  expect(account.queues[1]).toMatchObject({ queue_name: "second-outbox", consumers: [{ script: "second" }] });
  expect(account.uploads[0].bindings).toContainEqual(expect.objectContaining({ queue_name: "second-outbox" }));
});

test("a migration that fails keeps the code from being uploaded", async () => {
  const { env, account } = await newAccount();
  const project = clone();
  project.write("migrations/9999_broken.sql", "ALTER TABLE absent ADD COLUMN id TEXT;");
  expect(await project.deploy(env)).toMatchObject({ status: 1, output: expect.stringContaining("no such table") });
  expect(account.uploads).toEqual([]);
});

test("prints the custom domain, where there is one", async () => {
  const { env } = await newAccount();
  const project = clone();
  const route = '[[routes]]\npattern = "help.shop.example"\ncustom_domain = true\n';
  project.write("wrangler.toml", `${project.read("wrangler.toml")}\n${route}`);
  expect((await project.deploy(env)).output).toContain("https://help.shop.example/mcp");
});

test("says how to log in, and asks nothing of Cloudflare", async () => {
  const { env, requests } = await newAccount({ loggedIn: false });
  expect(await clone().deploy(env)).toMatchObject({ status: 1, output: expect.stringContaining("deploy --login") });
  expect(requests).toEqual([]);
});

test("in a Deploy button's build it uses the database that was made for it, and puts no key in the log", async () => {
  const { env, url, account, accountId } = await newAccount({ loggedIn: false });
  const made = await fetch(`${url}/d1/database`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ name: "my-shop" }),
  });
  const { uuid } = (await made.json()).result;
  const project = clone();
  const named = `database_name = "my-shop"\ndatabase_id = "${uuid}"`;
  project.write("wrangler.toml", project.read("wrangler.toml").replace('database_name = "aftercare"', named));

  const build = { CI: "true", WORKERS_CI: "1", WRANGLER_CI_OVERRIDE_NAME: "my-shop" };
  const result = await project.deploy({
    ...env,
    ...build,
    CLOUDFLARE_API_TOKEN: TOKEN,
    CLOUDFLARE_ACCOUNT_ID: accountId,
  });
  expect(result.status, result.output).toBe(0);
  expect(result.stdout).toMatch(/add it as a secret.*https:\/\/my-shop\.example\.workers\.dev\/setup/s);
  expect(account.secrets.size).toBe(0);
  expect(account.databases).toHaveLength(1);
  expect(account.uploads).toMatchObject([{ migrated: MIGRATIONS }]);
});
