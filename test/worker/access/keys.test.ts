import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { aroundCommits } from "../../support/database.ts";
import { POLICY } from "../../support/orders.ts";
import { api, connect, list, newKey, ORIGIN, request, send, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const ANN = "ann@example.com";
const BEA = "bea@example.com";

let ann;
let bea;
/** Ann's admin key, and what was made with it. */
let hers;

const using = (key) => (method, path, body) => request(method, path, body, { authorization: `Bearer ${key}` });
const idOf = async (name) => (await list("keys")).find((key) => key.name === name).id;
const names = async () => (await list("keys")).map(({ name }) => name).sort();

async function makeKey(owner, name, role = "admin") {
  const { html } = await owner.post("/access/keys", { name, role, rights: "write" });
  return /ac_[a-z]+_\w{40}/.exec(html)[0];
}

async function works(secret) {
  if (secret.startsWith("ac_admin")) return (await using(secret)("GET", "/pause")).status === 200;
  return connect(secret).then(
    () => true,
    () => false,
  );
}

const working = async () =>
  (await Promise.all(Object.entries(hers).map(async ([name, secret]) => ((await works(secret)) ? [name] : [])))).flat();

/** Presses a button in a person's row of the staff list, or in a key's. */
async function pressBeside(owner, row, label) {
  const item = (await owner.get("/access")).html.match(/<li.*?<\/li>/gs).find((it) => it.includes(`>${row}<`));
  const form = item.match(/<form .*?<\/form>/gs).find((it) => it.includes(`>${label}<`));
  const fields = [...form.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [name, value]);
  return (more) => owner.post(/action="\/console([^"]+)"/.exec(form)[1], { ...Object.fromEntries(fields), ...more });
}

const confirm = (owner, { preset }, ticked = {}) => owner.post("/access/staff", { ...preset, ...ticked });

beforeEach(async () => {
  [ann, bea] = [await colleague(ANN), await colleague(BEA)];
  const books = await makeKey(ann, "books");
  const make = async (maker, name, role) => (await using(maker)("POST", "/keys", { name, role })).body.key;
  const child = await make(books, "child", "admin");
  const bot = await make(child, "bot", "storefront");
  const { token } = (await using(books)("POST", "/customer-tokens", { customer_id: "c1" })).body;
  hers = { books, child, bot, token };
});

test("a key has a maker, through any number of other keys, and Access shows it", async () => {
  await newKey("staff");
  const keys = Object.fromEntries(
    (await list("keys")).map(({ name, made_by, ends_with }) => [name, [made_by, ends_with]]),
  );
  expect(keys).toEqual({
    books: [ANN, ANN],
    child: [ANN, ANN],
    bot: [ANN, ANN],
    "staff key": ["ADMIN_KEY", undefined],
  });
  expect((await api("GET", `/keys?ends_with=${ANN}`)).keys).toHaveLength(3);
  expect(textOf(await bea.get("/access"))).toMatch(
    /staff key .*Made by ADMIN_KEY\..*books .*Made by ann@example.com\./,
  );
});

test.for([
  ["removed", () => api("DELETE", `/staff/${ANN}`)],
  ["made an agent", () => api("PUT", "/staff", { email: ANN, role: "agent" })],
])("an owner's keys and their tokens end when she is %s, and stay ended", async ([, leave]) => {
  const others = [await makeKey(bea, "bea's"), await newKey("admin")];
  expect(await working()).toEqual(["books", "child", "bot", "token"]);
  expect((await leave()).ended_keys.map(({ name }) => name).sort()).toEqual(["books", "bot", "child"]);
  expect((await using(hers.books)("PUT", "/staff", { email: ANN, role: "owner" })).status).toBe(401);
  await api("PUT", "/staff", { email: ANN, role: "owner" });
  expect([await working(), await Promise.all(others.map(works))]).toEqual([[], [true, true]]);
});

test("a key's first call to the tools is noted, and no other", async () => {
  const used = async () =>
    (await env.DB.prepare("SELECT name, used_at FROM credentials WHERE used_at IS NOT NULL").all()).results;
  await expect(connect(hers.books)).rejects.toThrow();
  await connect(hers.token);
  expect(await used()).toEqual([]);
  await connect(hers.bot);
  const first = await used();
  wait(60_000);
  await connect(hers.bot);
  expect([first, await used()]).toEqual([[{ name: "bot", used_at: expect.any(Number) }], first]);
});

describe("in the console", () => {
  test.for(["Remove", "Make agent"])("%s first shows the keys that would end, to be taken over", async (button) => {
    const page = await (await pressBeside(bea, ANN, button))();
    expect(textOf(page)).toMatch(/These keys end with ann@example.com.*books.*ADMIN_KEY/);
    expect(await list("staff")).toContainEqual({ email: ANN, role: "owner" });
    await confirm(bea, page, { [await idOf("books")]: "take" });
    expect(await list("staff")).not.toContainEqual({ email: ANN, role: "owner" });
    expect(await working()).toEqual(["books", "token"]);
    expect(textOf(await bea.get("/access"))).toContain(`Made by ${ANN}. Taken over by ${BEA}. It cannot change staff`);
  });

  test("a key that is made after that page was shown is shown too", async () => {
    const page = await (await pressBeside(bea, ANN, "Remove"))();
    await makeKey(ann, "latecomer");
    const again = await confirm(bea, page);
    expect([textOf(again).includes("latecomer"), (await names()).length]).toEqual([true, 4]);
    await confirm(bea, again);
    expect(await names()).toEqual([]);
  });

  test("an owner who steps down cannot keep her keys, but another can take one over first", async () => {
    await (await pressBeside(bea, "bot", "Take over"))({ confirmed: "yes" });
    const page = await (await pressBeside(ann, ANN, "Make agent"))();
    expect(page.html).not.toContain('type="checkbox"');
    await confirm(ann, page, { [await idOf("books")]: "take" });
    expect(await working()).toEqual(["bot"]);
    expect((await ann.post("/access/take-over", { id: await idOf("bot") })).status).toBe(403);
  });

  test("a stale page brings nobody back, and Add demotes nobody", async () => {
    await api("PUT", "/staff", { email: "agent@example.com", role: "agent" });
    const promote = await pressBeside(bea, "agent@example.com", "Make owner");
    await api("DELETE", "/staff/agent@example.com");
    expect((await promote()).status).toBe(409);
    const added = await ann.post("/access/staff", { was: "none", email: BEA, role: "agent" });
    expect(textOf(added)).toContain("on the list already");
    expect((await list("staff")).map(({ role }) => role)).toEqual(["owner", "owner"]);
  });
});

describe("taking over", () => {
  test("leaves an admin key working, but with no way to make its maker an owner again", async () => {
    const beas = await makeKey(bea, "bea's");
    const id = await idOf("books");
    expect((await using(beas)("POST", `/keys/${id}/take-over`)).body).toMatchObject({ made_by: ANN, ends_with: BEA });
    await api("DELETE", `/staff/${ANN}`);
    const call = using(hers.books);
    for (const attempt of [
      ["PUT", "/staff", { email: ANN, role: "owner" }],
      ["PUT", "/staff", { email: "alias@example.com", role: "agent" }],
      ["DELETE", `/staff/${BEA}`],
      ["POST", "/keys", { role: "admin", name: "fresh" }],
      ["POST", `/keys/${await idOf("bea's")}/take-over`],
      ["DELETE", `/keys/${await idOf("bea's")}`],
    ])
      expect((await call(...attempt)).body.error, attempt[1]).toMatchObject({ code: "forbidden" });
    const setup = await send("/setup", {
      method: "POST",
      body: new URLSearchParams({ email: ANN, admin_key: hers.books }),
      headers: { origin: ORIGIN },
    });
    expect([setup.status, await list("staff")]).toEqual([403, [{ email: BEA, role: "owner" }]]);
    expect((await call("POST", "/customer-tokens", { customer_id: "c1" })).status).toBe(200);
  });

  test("makes it end with the new owner", async () => {
    await api("POST", `/keys/${await idOf("bot")}/take-over`, { owner: BEA });
    await api("DELETE", `/staff/${BEA}`);
    expect(await working()).toEqual(["books", "child", "token"]);
  });

  test("is for an owner, and her key cannot do it in another's name", async () => {
    await api("PUT", "/staff", { email: "agent@example.com", role: "agent" });
    const path = `/keys/${await idOf("child")}/take-over`;
    const answers = [
      await using(hers.books)("POST", path, { owner: BEA }),
      await request("POST", path, { owner: "agent@example.com" }),
      await request("POST", path),
      await request("POST", "/keys/key_none/take-over", { owner: BEA }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 422, 422, 404]);
    expect((await api("GET", `/keys?ends_with=${ANN}`)).keys).toHaveLength(3);
  });
});

describe("a request that is under way when its owner is made an agent", () => {
  const demote = () => api("PUT", "/staff", { email: ANN, role: "agent" });

  test.for([
    ["makes her no owner", () => using(hers.books)("PUT", "/staff", { email: "alias@example.com", role: "owner" })],
    ["leaves no key by the API", () => using(hers.books)("POST", "/keys", { role: "admin", name: "late" })],
    ["leaves no key by the console", () => ann.post("/access/keys", { role: "admin", name: "late" })],
  ])("%s", async ([, attempt]) => {
    const held = aroundCommits(async (run) => {
      held.mockRestore();
      await demote();
      return run();
    });
    expect((await attempt()).status).toBe(401);
    expect([await names(), (await list("staff")).length]).toEqual([[], 2]);
  });

  test("leaves no customer token", async () => {
    const body = new ReadableStream(
      {
        async pull(stream) {
          await demote();
          stream.enqueue(new TextEncoder().encode('{"customer_id":"c1"}'));
          stream.close();
        },
      },
      { highWaterMark: 0 },
    );
    const headers = { authorization: `Bearer ${hers.books}` };
    expect((await send("/api/v1/customer-tokens", { method: "POST", body, headers })).status).toBe(200);
    expect(await env.DB.prepare("SELECT id FROM credentials WHERE kind = 'customer_token'").first()).toBeNull();
  });
});
