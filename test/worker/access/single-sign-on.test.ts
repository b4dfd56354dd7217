import { beforeEach, expect, test } from "vitest";
import { textOf } from "../../support/console.ts";
import { browser, newHost, unescaped } from "../../support/oauth.ts";
import { POLICY } from "../../support/orders.ts";
import { api, fetchWith, list, ORIGIN, spyOn, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const ISSUER = "https://id.example";
const OIDC = { OIDC_ISSUER: ISSUER, OIDC_CLIENT_ID: "aftercare", OIDC_CLIENT_SECRET: "a secret" };
const send = (input, init) => fetchWith(OIDC, input, init);

const email = "agent@example.com";
const VERIFIED = { email, email_verified: true };

/** What the provider says of each code that it has given. A code works once. */
const grants = new Map();

const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");

async function provider(url, { body, headers }) {
  const { pathname } = new URL(url);
  if (pathname === "/userinfo")
    return Response.json({ sub: "1", ...JSON.parse(atob(new Headers(headers).get("authorization").slice(7))) });
  if (pathname !== "/token") {
    const endpoints = ["authorization", "token", "userinfo"].map((name) => [`${name}_endpoint`, `${ISSUER}/${name}`]);
    return Response.json({ issuer: ISSUER, ...Object.fromEntries(endpoints) });
  }
  const code = new URLSearchParams(body).get("code");
  const grant = grants.get(code);
  if (!grants.delete(code)) return Response.json({ error: "invalid_grant" }, { status: 400 });
  const iat = Math.floor(Date.now() / 1000);
  const claims = { iss: ISSUER, aud: "aftercare", sub: "1", iat, exp: iat + 60, nonce: grant.nonce, ...grant.token };
  const id_token = [{ alg: "RS256" }, claims, "unsigned"].map(encoded).join(".");
  return Response.json({ token_type: "bearer", access_token: btoa(JSON.stringify(grant.info)), id_token });
}

beforeEach(async () => {
  await api("PUT", "/staff", { email, role: "agent" });
  spyOn(globalThis, "fetch").mockImplementation(provider);
});

/** Goes to the provider. `callback` is where it would send the browser back, having said this of the person. */
async function leave(open, path = "/oidc") {
  const asked = new URL((await open(ORIGIN + path)).headers.get("location")).searchParams;
  const back = (answer) => `${ORIGIN}/oidc/callback?${new URLSearchParams({ state: asked.get("state"), ...answer })}`;
  function callback(token, info = {}) {
    const code = crypto.randomUUID();
    grants.set(code, { nonce: asked.get("nonce"), token, info });
    return back({ code });
  }
  return { asked, back, callback };
}

const linkOn = (page, label) => unescaped(new RegExp(`href="([^"]*)">${label}<`).exec(page.html)[1]);
const isIn = async (open) => (await open(`${ORIGIN}/console/access`)).status === 200;

test("an address is trusted where Okta, Entra or the standard says that it is verified, and nowhere else", async () => {
  const cases = [
    ["in the token", VERIFIED, {}, true],
    ["only in UserInfo", {}, VERIFIED, true],
    ["Okta", { email }, VERIFIED, true],
    ["Entra", { email, xms_edov: true }, { email }, true],
    ["Entra, with a domain that is not verified", { email, xms_edov: false }, VERIFIED, false],
    ["Entra, without the optional claim", { email, preferred_username: email }, { email }, false],
    ["Okta, unverified", { email }, { email, email_verified: false }, false],
    ["a no in the token", { email, email_verified: false, xms_edov: true }, VERIFIED, false],
    ["a no as text", { email, email_verified: "false" }, {}, false],
    ["another address is the verified one", { email }, { ...VERIFIED, email: "own@example.com" }, false],
    ["an address that only looks like hers", { ...VERIFIED, email: "\uff41gent@example.com" }, {}, false],
    ["hers behind a mark that cannot be seen", { ...VERIFIED, email: `\u200b${email}` }, {}, false],
    ["hers in capitals", { ...VERIFIED, email: "Agent@Example.com" }, {}, true],
    ["no address", { email_verified: true }, {}, false],
  ];
  for (const [name, token, info, isLetIn] of cases) {
    const { open } = browser(send);
    const { status } = await open((await leave(open)).callback(token, info));
    expect([status, await isIn(open)], name).toEqual([isLetIn ? 302 : 403, isLetIn]);
  }
});

test("two tabs each finish where they began, and a callback can be reloaded in its own browser alone", async () => {
  const { open } = browser(send);
  const tabs = [await leave(open, "/oidc?next=/console/access"), await leave(open, "/oidc?next=/console/policy")];
  const callbacks = tabs.map((tab) => tab.callback(VERIFIED));
  const other = browser(send);
  await leave(other.open);
  const reached = [];
  for (const callback of [...callbacks, ...callbacks]) {
    expect((await other.open(callback)).status).toBe(400);
    reached.push((await open(callback)).headers.get("location"));
  }
  expect(reached).toEqual(["/console/access", "/console/policy", "/console/access", "/console/policy"]);
  await open(`${ORIGIN}/console/sign-out`, { method: "POST", headers: { origin: ORIGIN } });
  await open(callbacks[0]);
  expect([await isIn(open), await isIn(other.open)]).toEqual([false, false]);
});

test("an answer that is late, or was meant for another try, is refused", async () => {
  spyOn(console, "error").mockReturnValue(undefined);
  const { open } = browser(send);
  const [mine, theirs] = [await leave(open), await leave(browser(send).open)];
  const code = new URL(theirs.callback(VERIFIED)).searchParams.get("code");
  expect(textOf(await open(mine.back({ code })))).toContain("did not finish");
  wait(31 * 60_000);
  expect([(await open(mine.callback(VERIFIED))).status, await isIn(open)]).toEqual([400, false]);
});

test("a stranger is told which account it was, and can try another without losing her place", async () => {
  const { open } = browser(send);
  const first = await leave(open, "/oidc?next=/console/access");
  const callback = first.callback({ ...VERIFIED, email: "home@example.com" });
  const [page, reloaded] = [await open(callback), await open(callback)];
  expect([textOf(page), reloaded.html]).toEqual([expect.stringContaining("home@example.com is not on"), page.html]);
  const second = await leave(open, linkOn(page, "Use another account"));
  expect([first, second].map(({ asked }) => asked.get("prompt"))).toEqual([null, "login"]);
  expect((await open(second.callback(VERIFIED))).headers.get("location")).toBe("/console/access");
});

test("cancelling is no fault, and from an assistant's sign-in the next try ends on its consent page", async () => {
  const logged = spyOn(console, "error");
  const { open } = browser(send);
  const host = await newHost(ORIGIN, send);
  const first = await leave(open, linkOn(await open(host.url), "Staff: use single sign-on"));
  const page = await open(first.back({ error: "access_denied", error_description: "Their prose" }));
  expect(textOf(page)).toContain("was cancelled");
  expect([/Their prose|<pre>/.test(page.html), logged.mock.calls]).toEqual([false, []]);
  expect(ORIGIN + linkOn(page, "Back to the sign-in page")).toBe(host.url);
  const answer = await open((await leave(open, linkOn(page, "Try again"))).callback(VERIFIED));
  const consent = await open(ORIGIN + answer.headers.get("location"));
  await host.collect(await consent.submit({ decision: "approve" }));
  expect(await list("connections")).toMatchObject([{ role: "staff", signed_in_as: email }]);
});
