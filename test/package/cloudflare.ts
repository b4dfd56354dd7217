import { randomUUID } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { json, serve } from "../fakes/server.ts";

export const TOKEN = "a-token-for-tests";
const ACCOUNT = { id: "0123456789abcdef0123456789abcdef", name: "Test account" };

const ok = (result) => json({ success: true, errors: [], messages: [], result });
const no = (status, code, message) => json({ success: false, errors: [{ code, message }], result: null }, status);

/** D1 runs a query's statements as one transaction. */
function query({ sqlite }, sql) {
  if (/^\s*SELECT/i.test(sql)) return ok([{ success: true, results: sqlite.prepare(sql).all(), meta: {} }]);
  try {
    sqlite.exec(`BEGIN; ${sql}; COMMIT`);
    return ok([{ success: true, results: [], meta: { duration: 1 } }]);
  } catch (error) {
    sqlite.exec("ROLLBACK");
    return no(400, 7500, error.message);
  }
}

const migrationsIn = ({ sqlite }) =>
  sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = 'd1_migrations'").get()
    ? sqlite
        .prepare("SELECT name FROM d1_migrations")
        .all()
        .map(({ name }) => name)
    : [];

/** As much of Cloudflare's API as a deploy by the real wrangler uses. A route named in `failing` answers 403. */
export async function startCloudflare() {
  const account = {
    databases: [],
    namespaces: [],
    queues: [],
    secrets: new Map(),
    uploads: [],
    crons: [],
    failing: [],
  };
  const unknown = [];
  const described = ({ uuid, name }) => ({ uuid, name });
  const database = (which) => account.databases.find(({ uuid, name }) => [uuid, name].includes(which));
  const live = () => account.uploads.at(-1);
  const ifDeployed = (result) => () => (live() ? ok(result()) : no(404, 10007, "This Worker does not exist."));

  async function upload({ headers, body }) {
    const form = await new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();
    const metadata = JSON.parse(form.get("metadata"));
    const bindings = metadata.bindings.map((binding) =>
      binding.type === "inherit" ? live().bindings.find(({ name }) => name === binding.name) : binding,
    );
    if (!metadata.keep_bindings?.includes("secret_text")) account.secrets.clear();
    const bound = bindings.find(({ name }) => name === "DB");
    const migrated = migrationsIn(database(bound.database_id));
    const id = randomUUID();
    account.uploads.push({ id, metadata, bindings, migrated, modules: [...form.keys()] });
    return ok({ id, deployment_id: id, startup_time_ms: 1, metadata: {}, resources: { script: { etag: id } } });
  }

  const create = (list, made) => list.push(made) && made;
  const queue = (id) => account.queues.find(({ queue_id }) => queue_id === id);
  function consume(id, body) {
    const { script_name: script, settings } = JSON.parse(body);
    queue(id).consumers = [{ consumer_id: "consumer", type: "worker", script, settings }];
    return ok(queue(id).consumers[0]);
  }
  const routes = {
    "GET /user": () => ok({ email: "owner@example.com" }),
    "GET /accounts": () => ok([ACCOUNT]),
    "GET /memberships": () => ok([{ account: ACCOUNT }]),
    "GET /d1/database": () => ok(account.databases.map(described)),
    "POST /d1/database": ({ body }) => {
      const made = { uuid: randomUUID(), name: JSON.parse(body).name, sqlite: new DatabaseSync(":memory:") };
      return ok(described(create(account.databases, made)));
    },
    "GET /d1/database/*": (_, which) => (database(which) ? ok(described(database(which))) : no(404, 7404, "Not found")),
    "POST /d1/database/*/query": ({ body }, which) => query(database(which), JSON.parse(body).sql),
    "GET /storage/kv/namespaces": () => ok(account.namespaces),
    "POST /storage/kv/namespaces": ({ body }) =>
      ok(create(account.namespaces, { id: randomUUID(), ...JSON.parse(body) })),
    "GET /queues": ({ url }) =>
      ok(account.queues.filter(({ queue_name }) => url.searchParams.getAll("name").includes(queue_name))),
    "POST /queues": ({ body }) =>
      ok(create(account.queues, { queue_id: randomUUID(), consumers: [], ...JSON.parse(body) })),
    "POST /queues/*/consumers": ({ body }, id) =>
      queue(id).consumers.length ? no(400, 11004, "The queue already has a consumer") : consume(id, body),
    "PUT /queues/*/consumers/consumer": ({ body }, id) => consume(id, body),
    "GET /workers/subdomain": () => ok({ subdomain: "example" }),
    "GET /workers/scripts": () => ok(live() ? [{ id: "aftercare", migration_tag: "v1" }] : []),
    "GET /workers/services/*": ifDeployed(() => ({
      default_environment: { script: { tag: "tag", last_deployed_from: "wrangler", migration_tag: "v1" } },
    })),
    "PUT /workers/scripts/*": upload,
    "POST /workers/scripts/*/versions": upload,
    "GET /workers/scripts/*/settings": ifDeployed(() => ({
      bindings: live().bindings.map((binding) => ({ id: binding.database_id, ...binding })),
    })),
    "PATCH /workers/scripts/*/script-settings": ifDeployed(() => ({})),
    "GET /workers/scripts/*/deployments": ifDeployed(() => ({ deployments: [] })),
    "POST /workers/scripts/*/deployments": ifDeployed(() => ({ id: randomUUID() })),
    "GET /workers/workers/*": (_, name) =>
      ok({ name, subdomain: { enabled: true, previews_enabled: true, url: `https://${name}.example.workers.dev` } }),
    "POST /workers/scripts/*/subdomain": ({ body }) => ok(JSON.parse(body)),
    "POST /workers/scripts/*/domains/changeset": () => ok({ added: [], removed: [], updated: [], conflicting: [] }),
    "PUT /workers/scripts/*/domains/records": () => ok({}),
    "GET /zones": () => ok([{ id: "zone" }]),
    "GET /zones/*/workers/routes": () => ok([]),
    "PUT /workers/scripts/*/schedules": ({ body }) => ok(Object.assign(account, { crons: JSON.parse(body) }).crons),
    "GET /workers/scripts/*/secrets": ifDeployed(() => [...account.secrets.keys()].map((name) => ({ name }))),
    "PUT /workers/scripts/*/secrets": ({ body }) => {
      const { name, text } = JSON.parse(body);
      account.secrets.set(name, text);
      return ok({ name });
    },
  };

  async function answer(request) {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return no(403, 10000, "Authentication error");
    const asked = `${request.method} ${request.url.pathname.replace(`/accounts/${ACCOUNT.id}`, "")}`;
    for (const [route, handle] of Object.entries(routes)) {
      const match = new RegExp(`^${route.replace("*", "([^/]+)")}$`).exec(asked);
      if (match) return account.failing.includes(route) ? no(403, 7003, "Refused") : handle(request, match[1]);
    }
    unknown.push(asked);
    return no(404, 7000, "No route for that URI");
  }

  const server = await serve((request) => answer(request).catch((error) => no(400, 1, error.stack)));
  return { ...server, account, accountId: ACCOUNT.id, unknown };
}
