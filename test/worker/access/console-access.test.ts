import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { staffConsole } from "../../../src/console/console.tsx";
import { colleague, textOf } from "../../support/console.ts";
import { browser, connectByOAuth, newHost } from "../../support/oauth.ts";
import { deliveredDaysAgo, HOUR, item, order, POLICY, UNSHIPPED, ZHANG } from "../../support/orders.ts";
import {
  api,
  connect,
  fetchWith,
  list,
  newKey,
  newToken,
  ORIGIN,
  put,
  request,
  send,
  shopper,
  useShop,
  wait,
} from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
beforeEach(async () => {
  owner = await colleague();
});

/** Every address of the console, from its own router. */
const addresses = (method) => [
  ...new Set(
    staffConsole.routes
      .filter((route) => route.method === method && !/sign-in|^\/\*$/.test(route.path))
      .map(({ path }) => path.replace(/:id/, "x").replace(/\/\*?$/, "")),
  ),
];

const isTurnedAway = ({ status, headers }) => status === 303 && headers.get("location").startsWith("/console/sign-in");

test("no MCP or API credential opens any page, as a bearer or as a cookie", async () => {
  await put(order("1"));
  const { kept } = await connectByOAuth(ORIGIN, send, "owner@example.com");
  const secrets = [
    kept.tokens.access_token,
    await newKey("staff"),
    await newKey("storefront"),
    await newKey("admin"),
    await newToken("c1"),
    env.ADMIN_KEY,
  ];
  expect(addresses("GET").length + addresses("POST").length).toBeGreaterThan(20);
  for (const secret of secrets) {
    const headers = { authorization: `Bearer ${secret}`, cookie: `aftercare_staff=${secret}`, origin: ORIGIN };
    for (const method of ["GET", "POST"]) {
      for (const path of addresses(method))
        expect(isTurnedAway(await send(`/console${path}`, { method, headers })), path).toBe(true);
    }
  }
});

test("the console's cookie opens nothing else, and scripts cannot read it", async () => {
  expect(owner.cookie).toMatch(/HttpOnly; SameSite=Lax/);
  const [, secret] = /=(\w+)/.exec(owner.cookie);
  await expect(connect(secret)).rejects.toThrow();
  expect((await request("GET", "/claims", undefined, { authorization: `Bearer ${secret}` })).status).toBe(401);
});

test("on https the cookie is bound to this host, and the mailbox is not there", async () => {
  const { open } = browser(send);
  const signedIn = await (await open("https://shop.example/setup")).submit({
    email: "owner@example.com",
    admin_key: env.ADMIN_KEY,
  });
  expect(signedIn.headers.get("set-cookie")).toMatch(/^__Host-aftercare_staff=.*Secure/);
  expect([
    (await open("https://shop.example/console")).status,
    (await open("https://shop.example/console/mailbox")).status,
  ]).toEqual([200, 404]);
});

test("every post from another site, or with no proof of where it is from, is refused", async () => {
  for (const headers of [
    { origin: "https://elsewhere.example" },
    { origin: "null" },
    { origin: "http://localhost:9" },
    {},
  ]) {
    for (const path of [...addresses("POST"), "/sign-in"])
      expect((await owner.post(path, {}, headers)).status, path).toBe(403);
  }
  expect(await api("GET", "/pause")).toEqual({ paused: false });
});

test("a shopper's code does not open it", async () => {
  await put(order("1"));
  const page = await (await browser(send).open(`${ORIGIN}/console/sign-in`)).submit({ contact: ZHANG.email });
  const answer = await page.submit({ code: page.code });
  expect([answer.status, answer.headers.get("set-cookie")]).toEqual([403, null]);
});

test.for([
  ["signing out", (agent) => agent.post("/sign-out")],
  ["being removed", () => api("DELETE", "/staff/agent@example.com")],
  ["twelve hours", () => wait(12 * HOUR + 1000)],
])("a session ends after %s", async ([, end]) => {
  const agent = await colleague("agent@example.com", "agent");
  await end(agent);
  expect(isTurnedAway(await send("/console", { headers: { cookie: agent.cookie.split(";")[0] } }))).toBe(true);
});

test.for(["//elsewhere.example", "https://elsewhere.example/console", "/console.evil", "/\\elsewhere.example"])(
  "sign-in does not lead on to %s",
  async (next) => {
    expect((await owner.get(`/sign-in?${new URLSearchParams({ next })}`)).headers.get("location")).toBe("/console");
  },
);

test("an agent may pause, but only an owner changes limits, keys and staff, or resumes", async () => {
  const agent = await colleague("agent@example.com", "agent");
  const { id } = await api("POST", "/keys", { role: "staff", name: "kept" });
  await connectByOAuth(ORIGIN, send, "owner@example.com");
  await connectByOAuth(ORIGIN, send, "agent@example.com");
  const connectionOf = async (email) =>
    (await list("connections")).find(({ signed_in_as }) => signed_in_as === email)?.id;
  await agent.post("/policy/pause");
  const attempts = [
    ["/policy", { save: "yes" }],
    ["/policy/resume"],
    ["/access/keys", { name: "mine", role: "admin" }],
    ["/access/staff", { email: "agent@example.com", role: "owner" }],
    ["/access/revoke", { id, confirmed: "yes" }],
    ["/access/revoke", { confirmed: "yes", id: await connectionOf("owner@example.com") }],
  ];
  for (const [path, fields] of attempts) expect((await agent.post(path, fields)).status, path).toBe(403);
  await agent.post("/access/revoke", { confirmed: "yes", id: await connectionOf("agent@example.com") });
  expect([await api("GET", "/pause"), (await list("keys")).length, (await list("connections")).length]).toEqual([
    { paused: true },
    1,
    1,
  ]);
  expect(textOf(await agent.get("/orders"))).toContain("Automatic refunds are paused");
});

test("markup in every field that a shopper, a shop or a registering client controls stays text", async () => {
  const evil = (field) => `"'></textarea></q><x-${field}>`;
  const fields = new Set();
  const marked = (...names) => Object.fromEntries(names.map((name) => [fields.add(name) && name, evil(name)]));
  const id = marked("id").id;
  const shipments = [
    deliveredDaysAgo(1, {
      ...marked("carrier", "tracking_number"),
      events: [{ at: new Date().toISOString(), ...marked("description") }],
    }),
  ];
  const customer = { ...ZHANG, name: marked("buyer").buyer };
  const address = marked("name", "line1", "line2", "city", "region", "country");
  await put(
    order(id, {
      customer,
      shipments,
      shipping_address: address,
      ...marked("note"),
      items: [item("1", "299", { name: marked("item").item, ...marked("sku") })],
    }),
    order("2", { ...UNSHIPPED, source: "api" }),
  );
  const clientMetadata = {
    client_name: marked("client").client,
    redirect_uris: ["http://127.0.0.1:1/callback"],
    token_endpoint_auth_method: "none",
  };
  const assistant = await connectByOAuth(ORIGIN, send, ZHANG.email, { host: { clientMetadata } });
  const { claim_id } = await assistant.call("process_refund", {
    order_id: id,
    amount: 299,
    reason: "defective",
    note: marked("why").why,
  });
  await assistant.call("change_order", {
    order_id: "2",
    shipping_address: { line1: marked("street").street, city: "x" },
  });
  const { ticket_id } = await (await shopper()).call("create_ticket", {
    order_id: id,
    summary: marked("summary").summary,
  });
  await assistant.call("send_notification", { order_id: id });

  const paths = [
    "",
    "/orders",
    `/orders?q=${encodeURIComponent(marked("q").q)}`,
    `/order?id=${encodeURIComponent(id)}`,
    `/order?id=${encodeURIComponent(evil("missing"))}`,
  ];
  const pages = await Promise.all(
    [...paths, `/claims/${claim_id}`, "/tickets", `/tickets/${ticket_id}`, "/access", "/mailbox"].map(owner.get),
  );
  const html = [...pages, assistant.consentPage].map((page) => page.html).join("");
  expect(html).not.toContain("<x-");
  for (const field of fields) expect(html, field).toContain(`&lt;x-${field}&gt;`);
  expect(pages[0].headers.get("content-security-policy")).toMatch(/default-src 'none';.* script-src 'self';/);
});

test("someone signed in to the console connects an assistant with no code, and still has to consent", async () => {
  const host = await newHost(ORIGIN, send);
  expect((await (await browser(send).open(host.url)).submit({ continue: "yes" })).status).toBe(400);
  const consent = await (await owner.open(host.url)).submit({ continue: "yes" });
  expect(await list("connections")).toEqual([]);
  await host.collect(await consent.submit({ decision: "approve" }));
  expect(await list("connections")).toMatchObject([{ role: "staff", signed_in_as: "owner@example.com" }]);
});

test("half-finished single sign-on names what is missing", async () => {
  expect(await (await fetchWith({ OIDC_ISSUER: "https://id.example" }, "/oidc")).text()).toContain(
    "OIDC_CLIENT_ID\nOIDC_CLIENT_SECRET",
  );
});
