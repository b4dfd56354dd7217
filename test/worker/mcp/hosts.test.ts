import { beforeEach, describe, expect, test } from "vitest";
import { CALLBACK, connectByOAuth, consentPageFor, newHost } from "../../support/oauth.ts";
import { order, ZHANG } from "../../support/orders.ts";
import { api, newKey, ORIGIN, put, send, staff, useShop } from "../../support/shop.ts";

/** What particular hosts do. docs/integrator/hosts.md says which, and where the rest of their habits are tested. */

useShop();

let key: string;
beforeEach(async () => {
  await put(order("1"));
  key = await newKey("staff");
});

const post = (method, params, headers = {}, path = "/mcp") =>
  send(path, {
    method: "POST",
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    headers: {
      authorization: `Bearer ${key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
  });

const LOOK_UP = { name: "query_order", arguments: { order_id: "1" } };
const META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "host", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

async function expectOrder(response) {
  expect(response.headers.get("content-type")).toContain("application/json");
  expect((await response.json()).result.structuredContent).toMatchObject({ order_id: "1" });
}

describe("protocol", () => {
  test.for(["2025-03-26", "2025-06-18", "2025-11-25"])(
    "a session on %s is served in plain JSON, with or without the version header",
    async (protocolVersion) => {
      const clientInfo = { name: "host", version: "1" };
      const opened = await post("initialize", { protocolVersion, capabilities: {}, clientInfo });
      expect((await opened.json()).result.protocolVersion).toBe(protocolVersion);
      const session = { "mcp-session-id": opened.headers.get("mcp-session-id") };
      await expectOrder(await post("tools/call", LOOK_UP, session));
      await expectOrder(await post("tools/call", LOOK_UP, { ...session, "mcp-protocol-version": protocolVersion }));
    },
  );

  test("a host may open with server/discover, and is answered in plain JSON", async () => {
    const version = { "mcp-protocol-version": "2026-07-28" };
    const discovered = await post("server/discover", { _meta: META }, { ...version, "mcp-method": "server/discover" });
    expect((await discovered.json()).result.supportedVersions).toContain("2026-07-28");
    const headers = { ...version, "mcp-method": "tools/call", "mcp-name": "query_order" };
    await expectOrder(await post("tools/call", { ...LOOK_UP, _meta: META }, headers));
  });

  test("a header that disagrees with the body is refused with both versions", async () => {
    const headers = { "mcp-protocol-version": "2025-11-25", "mcp-method": "tools/list" };
    const { error } = await (await post("tools/list", { _meta: META }, headers)).json();
    expect(error.code).toBe(-32020);
    for (const version of ["2025-11-25", "2026-07-28"]) expect(JSON.stringify(error)).toContain(version);
  });

  test("a refund that is sent again in a new session, or on the other lane, is the same claim", async () => {
    const ids = new Set();
    for (const generation of ["session", "session", "stateless"]) {
      ids.add((await (await staff(generation)).call("process_refund", { order_id: "1", amount: 299 })).claim_id);
    }
    expect([...ids]).toEqual([expect.stringMatching(/^clm_/)]);
  });

  test("every tool has an output schema and no argument named `tool`", async () => {
    for (const { name, inputSchema, outputSchema } of (await staff()).tools) {
      expect(outputSchema?.type, name).toBe("object");
      expect(inputSchema.properties, name).not.toHaveProperty("tool");
    }
  });
});

describe("OAuth", () => {
  const register = (redirect_uris) =>
    send("/oauth/register", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ client_name: "Host", redirect_uris, token_endpoint_auth_method: "none" }),
    });

  async function approve(registered, query) {
    const parameters = new URLSearchParams({
      client_id: (await (await register(registered)).json()).client_id,
      response_type: "code",
      code_challenge: "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
      code_challenge_method: "S256",
      ...query,
    });
    const page = await consentPageFor(send, `${ORIGIN}/authorize?${parameters}`, ZHANG.email);
    return (await page.submit({ decision: "approve" })).headers.get("location");
  }

  test("a loopback redirect may change its port", async () => {
    const redirect_uri = "http://127.0.0.1:2/callback";
    expect(await approve([CALLBACK], { redirect_uri })).toMatch(`${redirect_uri}?code=`);
  });

  test("an app's own scheme does not sink a registration", async () => {
    const registered = ["cursor://anysphere.cursor-mcp/oauth/callback", CALLBACK];
    expect(await approve(registered, { redirect_uri: CALLBACK })).toMatch(`${CALLBACK}?code=`);
  });

  test("but it is sent no code, and cannot be registered alone", async () => {
    const own = "cursor://anysphere.cursor-mcp/oauth/callback";
    const { url } = await newHost(ORIGIN, send, { client: { redirect_uris: [own, CALLBACK] } });
    const page = await send(url);
    expect([page.status, page.headers.get("location"), (await register([own])).status]).toEqual([400, null, 400]);
  });

  test.for(["/mcp", "/mcp/", "/mcp?from=host"])("the challenge at %s leads to the one resource", async (path) => {
    const challenge = (await send(path, { method: "POST" })).headers.get("www-authenticate");
    const metadata = await send(/resource_metadata="([^"]+)"/.exec(challenge)[1]);
    expect((await metadata.json()).resource).toBe(`${ORIGIN}/mcp`);
  });

  test.for(["/mcp/", "/mcp?from=host"])("%s is served as /mcp is", async (path) => {
    const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": "query_order" };
    await expectOrder(await post("tools/call", { ...LOOK_UP, _meta: META }, headers, path));
  });

  test("a second sign-in by the same client leaves the first connected", async () => {
    const first = await connectByOAuth(ORIGIN, send, ZHANG.email);
    await connectByOAuth(ORIGIN, send, ZHANG.email, { host: { clientInformation: () => first.kept.client } });
    expect(await first.call("query_order", { order_id: "1" })).toMatchObject({ order_id: "1" });
    expect((await api("GET", "/connections")).connections).toHaveLength(2);
  });
});
