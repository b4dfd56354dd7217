import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { colleague, textOf } from "../../support/console.ts";
import { browser, consentPageFor, newHost } from "../../support/oauth.ts";
import { LI, order, POLICY } from "../../support/orders.ts";
import { api, fetchWith, list, ORIGIN, put, send, spyOn, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const OWNER = "owner@example.com";
const ELSEWHERE = "https://host.example/callback";

beforeEach(async () => {
  await api("PUT", "/staff", { email: OWNER, role: "owner" });
  await put(order("1", { customer: LI }));
});

const hostElsewhere = (query) => newHost(ORIGIN, send, { client: { redirect_uris: [ELSEWHERE] }, query });
const authorizationUrl = async (query) => (await hostElsewhere(query)).url;

/** Connects an assistant, by whatever leads from its address to the consent page. */
async function connectBy(reachConsent) {
  const host = await hostElsewhere();
  await host.collect(await (await reachConsent(host.url)).submit({ decision: "approve" }));
}

describe("with OpenID Connect set up", () => {
  // Nothing here reaches the provider.
  const OIDC = { OIDC_ISSUER: "https://id.example", OIDC_CLIENT_ID: "aftercare", OIDC_CLIENT_SECRET: "a secret" };
  const withOidc = (input, init) => fetchWith(OIDC, input, init);

  /** A browser that asks for a code before single sign-on is set up, and then posts to the code's form. */
  async function withEarlierCode(url) {
    let fetch = send;
    const page = await (await browser((...request) => fetch(...request)).open(url)).submit({ contact: OWNER });
    fetch = withOidc;
    return page;
  }

  test("the console offers no code, sends none and accepts none that was sent before", async () => {
    const url = `${ORIGIN}/console/sign-in`;
    const earlier = await withEarlierCode(url);
    const sender = spyOn(SANDBOX.sender, "send");
    const page = await browser(withOidc).open(url);
    expect(page.html).not.toContain("<form");
    expect(page.html).toMatch(/href="\/oidc\?.*href="\/setup"/s);
    for (const fields of [{}, { code: earlier.code }]) {
      const answer = await earlier.submit(fields);
      expect([answer.status, answer.headers.get("set-cookie")]).toEqual([403, null]);
    }
    expect(sender).not.toHaveBeenCalled();
  });

  test("at /authorize, staff get what a stranger gets, and shoppers get their code", async () => {
    const sender = spyOn(SANDBOX.sender, "send");
    const start = await browser(withOidc).open(await authorizationUrl());
    const pageFor = async (contact) => {
      const { status, html } = await start.submit({ contact });
      return [status, html.replaceAll(contact, "").replace(/try_\w+/g, "")];
    };
    expect(await pageFor(OWNER)).toEqual(await pageFor("nobody@example.com"));
    await connectBy((url) => consentPageFor(withOidc, url, LI.email));
    expect(sender.mock.calls.map(([message]) => message.to)).toEqual([LI.email]);
    expect(await list("connections")).toMatchObject([{ role: "shopper" }]);
  });

  test("a code makes a shopper of staff who have ordered, and so does one that was sent before", async () => {
    await api("PUT", "/staff", { email: LI.email, role: "agent" });
    await connectBy((url) => consentPageFor(withOidc, url, LI.email));
    await connectBy((url) => withEarlierCode(url).then((page) => page.submit({ code: page.code })));
    expect((await list("connections")).map(({ role }) => role)).toEqual(["shopper", "shopper"]);
  });

  test("an owner whose provider is broken gets back in with the admin key", async () => {
    const { open } = browser(withOidc);
    await (await open(`${ORIGIN}/setup`)).submit({ email: OWNER, admin_key: env.ADMIN_KEY });
    expect(textOf(await open(`${ORIGIN}/console/access`))).toContain("Create key");
  });

  test("codes work until all three settings are there", async () => {
    const halfSet = (input, init) => fetchWith({ ...OIDC, OIDC_CLIENT_SECRET: undefined }, input, init);
    const page = await (await browser(halfSet).open(`${ORIGIN}/console/sign-in`)).submit({ contact: OWNER });
    expect((await page.submit({ code: page.code })).headers.get("location")).toBe("/console");
  });
});

describe("signing out", () => {
  test("ends an open consent page, however it was reached", async () => {
    const owner = await colleague();
    const url = await authorizationUrl();
    const start = await owner.open(url);
    const codePage = await start.submit({ contact: OWNER });
    const pages = [await start.submit({ continue: "yes" }), await codePage.submit({ code: codePage.code })];
    expect(pages.map(textOf)).toEqual(Array(2).fill(expect.stringContaining("signed in as staff")));
    await owner.post("/sign-out");
    for (const page of pages) expect((await page.submit({ decision: "approve" })).status).toBe(400);
    expect(await list("connections")).toEqual([]);
  });

  test("leaves the assistants that were connected, and a colleague's consent page", async () => {
    const [owner, agent] = [await colleague(), await colleague("agent@example.com", "agent")];
    const consentOf = async ({ open }, url) => (await open(url)).submit({ continue: "yes" });
    await connectBy((url) => consentOf(owner, url));
    await connectBy(async (url) => {
      const theirs = await consentOf(agent, url);
      await owner.post("/sign-out");
      return theirs;
    });
    expect(await list("connections")).toHaveLength(2);
  });
});

describe("/authorize", () => {
  test.for([
    [{ response_type: "token" }, "unsupported_response_type"],
    [{ code_challenge: "", code_challenge_method: "" }, "invalid_request"],
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
  ])("answers %o with a link back, and no redirect", async ([query, error]) => {
    const url = await authorizationUrl(query);
    for (const method of ["GET", "POST"]) {
      const page = await browser(send).open(url, { method, headers: { origin: ORIGIN } });
      expect([page.status, page.headers.get("location")]).toEqual([400, null]);
      expect(textOf(page)).toContain("Go back to host.example");
      const back = new URL(/<a [^>]*href="([^"]+)"/.exec(page.html)[1].replaceAll("&amp;", "&"));
      expect(back.origin + back.pathname).toBe(ELSEWHERE);
      expect(Object.fromEntries(back.searchParams)).toMatchObject({ error, state: "s", iss: ORIGIN });
    }
  });

  test.for(["x".repeat(600), "店".repeat(170)])(
    "refuses a client_id that is too long to look up",
    async (client_id) => {
      expect((await send(await authorizationUrl({ client_id }))).status).toBe(400);
    },
  );

  test("refuses an over-long contact, and does not cut it down to somebody's", async () => {
    const start = await browser(send).open(await authorizationUrl());
    const page = await start.submit({ contact: `${OWNER.padEnd(254)}x` });
    expect([page.status, page.code]).toEqual([422, undefined]);
  });
});

test("an over-long address makes nobody an owner", async () => {
  const email = `${"x".repeat(240)}@shop.example.com`;
  const page = await browser(send).open(`${ORIGIN}/setup`);
  expect((await page.submit({ email, admin_key: env.ADMIN_KEY })).status).toBe(422);
  expect((await (await colleague()).post("/access/staff", { email, role: "owner" })).status).toBe(422);
  expect(await list("staff")).toHaveLength(1);
});

test("an unknown language changes nothing", async () => {
  const owner = await colleague();
  expect((await owner.post("/language", { locale: "123456789😀" })).status).toBe(303);
  expect(textOf(await owner.get(""))).toContain("Inbox");
});

describe("ADMIN_KEY", () => {
  test.for([
    "a".repeat(16),
    "0".repeat(64),
    "abababababababab",
    "abbabaabbaababba",
    "1234567890123456",
    "9876543210987654",
    "abcdefghijklmnop",
    "ABCDEFGH12345678",
    "aabbccddeeffgghh",
    "qwertyuiopasdfgh",
    "1qaz2wsx3edc4rfv",
    "0123456789abcdef".repeat(4),
    "x7Kq".repeat(8),
    "hunter2!hunter2!",
    "passwordpassword",
    "changeme-changeme-changeme",
    "P@ssw0rd12345678",
    "change-me-please-123",
    "your-admin-key-here",
    "my-super-secret-key",
    "aftercare-admin-key",
    `${" ".repeat(12)}k3Zp`,
  ])("%s is refused, with the remedy", async (ADMIN_KEY) => {
    const response = await fetchWith({ ADMIN_KEY }, "/api/v1/keys", {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    expect(response.status).toBe(503);
    expect(await response.text()).toMatch(/easy to guess.*openssl rand -hex 32\s+npx wrangler secret put ADMIN_KEY/s);
  });

  test.for([
    "5f0c9a1be7d34482a6c01f9e3b7d52c8e41a90f67b2d3c5e8f1a04967cd3b2e0",
    "7c1e40b9d2f6a853",
    "3b2f6c1e-9a47-4d05-b8e3-71c0d52a9f64",
    "Zk3p+Qw9/Lm2Xv8RtYb1Hg==",
    "lantern-otter-mosaic-fjord",
  ])("%s is accepted", async (ADMIN_KEY) => {
    const response = await fetchWith({ ADMIN_KEY }, "/api/v1/keys", {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    expect(response.status).toBe(200);
  });
});
