import { beforeEach, describe, expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { times } from "../../support/database.ts";
import { browser, connectByOAuth, consentPageFor, METADATA, newHost } from "../../support/oauth.ts";
import { HOUR, LI, order } from "../../support/orders.ts";
import { api, fetchWith, list, ORIGIN, put, send, spyOn, useShop, wait } from "../../support/shop.ts";
import { playStory } from "../../support/story.ts";

useShop();

const OWNER = "owner@example.com";
const MINUTE = 60_000;

beforeEach(async () => {
  await api("PUT", "/staff", { email: OWNER, role: "owner" });
  await put(order("12345"), order("777", { customer: LI }));
});

const signedIn = (contact, options) => connectByOAuth(ORIGIN, send, contact, options);

const authorizationUrl = async (client, query) => (await newHost(ORIGIN, send, { client, query })).url;

const signInPage = async (address) => browser(send, address).open(await authorizationUrl());

const refresh = ({ client, tokens }, extra = {}) =>
  send("/oauth/token", {
    method: "POST",
    body: new URLSearchParams({
      grant_type: "refresh_token",
      client_id: client.client_id,
      refresh_token: tokens.refresh_token,
      ...extra,
    }),
  });

const listWith = (token) =>
  send("/mcp", {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });

describe.for(["session", "stateless"])("the %s client", (generation) => {
  test("signs in as staff, and plays the story with one message in staff's words", async () => {
    const assistant = await signedIn(OWNER, { generation });
    await playStory(assistant);
    expect(!!assistant.transport.sessionId).toBe(generation === "session");
    expect(await list("messages", "12345")).toMatchObject([
      {
        text: expect.stringMatching(/^退款 ¥299 已处理\n请于\d+年\d+月\d+日前将商品寄回.*\n.*\/r\/\w+\n.*\/slip\/\w+$/),
      },
    ]);
    expect((await assistant.call("find_orders")).orders).toHaveLength(2);
    expect((await list("claims"))[0].asked_by).toMatchObject({ role: "staff", name: "Test host", person: OWNER });
  });

  test("signs in as the shopper, and plays the story with the standard message", async () => {
    const assistant = await signedIn("138 0013 8000", { generation });
    const { message } = await playStory(assistant);
    expect(message).toMatchObject({ template: "paid", note: expect.stringContaining("自定义文本未发送") });
    expect(await list("messages", "12345")).toMatchObject([{ text: expect.stringContaining("¥299.00 已原路退回") }]);
    expect((await assistant.call("find_orders")).orders).toMatchObject([{ order_id: "12345" }]);
  });

  test("refreshes an expired token by itself, and keeps its session", async () => {
    const assistant = await signedIn(OWNER, { generation });
    const first = assistant.kept.tokens.access_token;
    wait(13 * HOUR);
    expect(await assistant.call("query_order", { order_id: "777" })).toMatchObject({ order_id: "777" });
    expect(assistant.kept.tokens.access_token).not.toBe(first);
  });
});

describe("connections", () => {
  test("a client is known by its metadata document, without registering", async () => {
    const clientMetadataUrl = METADATA.client_id;
    const fetched = spyOn(globalThis, "fetch").mockImplementation(async () => Response.json(METADATA));
    const assistant = await signedIn(OWNER, { host: { clientMetadataUrl } });
    expect(String(fetched.mock.calls[0][0])).toBe(clientMetadataUrl);
    expect(assistant.consentPage.html).toContain("<strong>host.example</strong>");
    expect(await list("connections")).toMatchObject([{ name: "Documented", signed_in_as: OWNER }]);
  });

  test("leaving out `write` on the consent page gives a connection that cannot write", async () => {
    const assistant = await signedIn(OWNER, { consent: { write: undefined } });
    expect(assistant.kept.tokens.scope).toBe("read");
    expect(assistant.tools.every((tool) => tool.annotations.readOnlyHint)).toBe(true);
    await expect(assistant.raw("process_refund", { order_id: "12345", amount: 299 })).rejects.toThrow(/Unknown tool/);
  });

  test("a host that asked only to read cannot be given more by the form", async () => {
    const host = await newHost(ORIGIN, send, { query: { scope: "read" } });
    const page = await consentPageFor(send, host.url, OWNER);
    await host.collect(await page.submit({ decision: "approve", write: "yes" }));
    expect(await list("connections")).toMatchObject([{ scopes: ["read"] }]);
  });

  test("a token narrowed at refresh cannot write", async () => {
    const { kept } = await signedIn(OWNER);
    const { access_token } = await (await refresh(kept, { scope: "read" })).json();
    const tools = await (await listWith(access_token)).text();
    expect(tools).toContain('"name":"query_order"');
    expect(tools).not.toContain('"name":"process_refund"');
  });

  test("a revoked connection fails on its next call, and cannot refresh", async () => {
    const { kept } = await signedIn(OWNER);
    const other = await signedIn(OWNER);
    await api("DELETE", `/connections/${kept.tokens.access_token.split(":")[0]}`);
    const response = await listWith(kept.tokens.access_token);
    expect([response.status, response.headers.get("www-authenticate")]).toEqual([
      401,
      expect.stringContaining("invalid_token"),
    ]);
    spyOn(console, "warn").mockReturnValue(undefined);
    expect(await (await refresh(kept)).json()).toMatchObject({ error: "invalid_grant" });
    expect((await listWith(other.kept.tokens.access_token)).status).toBe(200);
  });

  test("removing a member of staff disconnects their assistants", async () => {
    await api("PUT", "/staff", { email: "agent@example.com", role: "agent" });
    const { kept } = await signedIn("Agent@Example.com");
    await api("DELETE", "/staff/agent@example.com");
    expect((await listWith(kept.tokens.access_token)).status).toBe(401);
  });

  test("an OAuth token does not open the REST API", async () => {
    const { kept } = await signedIn(OWNER);
    expect(
      (await send("/api/v1/claims", { headers: { authorization: `Bearer ${kept.tokens.access_token}` } })).status,
    ).toBe(401);
  });
});

describe("consent", () => {
  test("denying returns to the host with the issuer, and connects nothing", async () => {
    const answer = await (await consentPageFor(send, await authorizationUrl(), OWNER)).submit({ decision: "deny" });
    const { searchParams } = new URL(answer.headers.get("location"));
    expect(Object.fromEntries(searchParams)).toMatchObject({ error: "access_denied", state: "s", iss: ORIGIN });
    expect(await list("connections")).toEqual([]);
  });

  test("shows a client's name as text, and where access goes", async () => {
    const page = await consentPageFor(
      send,
      await authorizationUrl({ client_name: '<script>alert("x")</script>' }),
      OWNER,
    );
    expect(page.html).not.toContain("<script>");
    expect(page.html).toMatch(/&lt;script&gt;.*127\.0\.0\.1/s);
    expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
    expect(page.headers.get("content-security-policy")).not.toContain("form-action");
    expect(page.headers.has("cross-origin-opener-policy")).toBe(false);
  });

  test("PKCE is required, and an unregistered redirect is never followed", async () => {
    const noPkce = await browser(send).open(
      await authorizationUrl({}, { code_challenge: "", code_challenge_method: "" }),
    );
    expect([noPkce.status, noPkce.html]).toEqual([400, expect.stringContaining("error=invalid_request")]);
    const elsewhere = await browser(send).open(
      await authorizationUrl({}, { redirect_uri: "https://elsewhere.example/" }),
    );
    expect([elsewhere.status, elsewhere.headers.get("location")]).toEqual([400, null]);
  });
});

describe("one-time codes", () => {
  const isConsent = (page) => page.html.includes('value="approve"');
  const wrong = (code) => String((Number(code) + 1) % 1e6).padStart(6, "0");

  test("last ten minutes", async () => {
    const page = await (await signInPage()).submit({ contact: OWNER });
    wait(10 * MINUTE + 1000);
    expect((await page.submit({ code: page.code })).status).toBe(422);
  });

  test.for([
    [4, true],
    [5, false],
  ])("after %i wrong tries, the right code works: %s", async ([tries, works]) => {
    const page = await (await signInPage()).submit({ contact: OWNER });
    await times(tries, () => page.submit({ code: wrong(page.code) }));
    expect(isConsent(await page.submit({ code: page.code }))).toBe(works);
  });

  test("are good only for the contact that they were sent to", async () => {
    const start = await signInPage();
    const [owners, hers] = [await start.submit({ contact: OWNER }), await start.submit({ contact: LI.email })];
    expect(isConsent(await owners.submit({ code: hers.code }))).toBe(owners.code === hers.code);
    expect((await hers.submit({ contact: OWNER, code: hers.code })).html).toContain(`您已以 ${LI.email} 登录`);
  });

  test("asking twice at once sends one", async () => {
    const start = await signInPage();
    const [first, second] = await times(2, () => start.submit({ contact: OWNER }));
    expect(second.code).toBe(first.code);
    expect(await list("messages")).toMatchObject([{ text: expect.stringContaining(first.code) }]);
  });

  test.for([OWNER, "nobody@example.com"])("are limited to five an hour for %s, from any address", async (contact) => {
    const ask = async (index) => (await (await signInPage(`192.0.2.${index}`)).submit({ contact })).status;
    expect((await times(6, ask)).sort()).toEqual([200, 200, 200, 200, 200, 429]);
    wait(HOUR + 1000);
    expect(await ask(7)).toBe(200);
  });

  test("are limited per network, whatever the contact", async () => {
    const url = await authorizationUrl();
    const ask = async (address, index) =>
      (await (await browser(send, address).open(url)).submit({ contact: `x${index}@example.com` })).status;
    const statuses = await times(31, (index) => ask(`2001:db8::${index + 1}`, index));
    expect(statuses.filter((status) => status === 429)).toHaveLength(1);
    expect(await ask("2001:db8:0:1::1", 99)).toBe(200);
  });

  test("do not show whether a contact is known, and nothing goes to one that is not", async () => {
    const sender = spyOn(SANDBOX.sender, "send");
    const start = await signInPage();
    const pageFor = async (contact) => {
      const page = await start.submit({ contact });
      const afterWrongCode = await page.submit({ code: "1234567" });
      const plain = (html) =>
        html
          .replace(/<p class="notice">.*?<\/p>/, "")
          .replaceAll(contact, "")
          .replace(/try_\w+/g, "");
      return [page.status, plain(page.html), afterWrongCode.status, plain(afterWrongCode.html)];
    };
    expect(await pageFor("nobody@example.com")).toEqual(await pageFor(LI.email));
    expect(sender.mock.calls.map(([message]) => message.to)).toEqual([LI.email]);
  });

  test("are never shown without the launcher's flag, or away from loopback", async () => {
    const { search } = new URL(await authorizationUrl());
    const ask = (origin) => ({ method: "POST", body: new URLSearchParams({ contact: OWNER }), headers: { origin } });
    for (const response of [
      await fetchWith({ AFTERCARE_SANDBOX: undefined }, `/authorize${search}`, ask(ORIGIN)),
      await send(`https://shop.example/authorize${search}`, ask("https://shop.example")),
    ]) {
      expect(await response.text()).toContain("商家暂时无法向这类联系方式发送验证码");
    }
    expect(await list("messages")).toEqual([]);
  });

  test("a mistyped contact keeps what was typed, and marks the field", async () => {
    const page = await (await signInPage()).submit({ contact: '138****8000"><b>' });
    expect(page.status).toBe(422);
    expect(page.html).toMatch(/aria-invalid="true"[^>]*value="138\*\*\*\*8000&quot;&gt;&lt;b&gt;"/);
  });
});

describe("set-up", () => {
  test.for([undefined, "short"])("with ADMIN_KEY %s, every address names the missing step", async (ADMIN_KEY) => {
    for (const path of ["/", "/mcp", "/api/v1/policy"]) {
      const response = await fetchWith({ ADMIN_KEY }, path, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
      expect([response.status, await response.text()]).toEqual([
        503,
        expect.stringContaining("wrangler secret put ADMIN_KEY"),
      ]);
    }
  });
});
