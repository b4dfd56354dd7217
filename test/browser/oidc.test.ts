import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../fakes/server.ts";
import { startShop } from "../support/harness.ts";
import { connectByOAuthWith } from "../support/oauth.ts";
import { follow, launch, newPage } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let identity;
let shop;
let browser;

/** A real OpenID provider. Its sign-in page signs in whoever the `account` cookie names, and `nobody` cancels. */
function identityProvider(issuer, redirect) {
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "aftercare",
        client_secret: "a secret",
        redirect_uris: [redirect],
        token_endpoint_auth_method: "client_secret_post",
      },
    ],
    claims: { email: ["email", "email_verified"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub.replace("unverified.", ""), email_verified: !sub.startsWith("unverified.") }),
    }),
  });
  const callback = provider.callback();
  return async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return callback(request, response);
    const [, accountId] = /account=([^;]+)/.exec(request.headers.cookie);
    if (accountId === "nobody") return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: "aftercare" });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  };
}

beforeAll(async () => {
  identity = createServer().listen(0, "127.0.0.1");
  await once(identity, "listening");
  const OIDC_ISSUER = `http://127.0.0.1:${identity.address().port}`;
  [shop, browser] = await Promise.all([
    startShop({ OIDC_ISSUER, OIDC_CLIENT_ID: "aftercare", OIDC_CLIENT_SECRET: "a secret" }),
    launch(),
  ]);
  identity.on("request", identityProvider(OIDC_ISSUER, `${shop.url}/oidc/callback`));
  await shop.api("PUT", "/policy", { locale: "en" });
  await shop.api("PUT", "/staff", { email: "agent@example.com", role: "agent" });
});

afterAll(async () => {
  await Promise.all([browser?.close(), shop?.close()]);
  identity.close();
});

const beAt = (page, account) => page.context().addCookies([{ name: "account", value: account, url: shop.url }]);

async function signOn(account, start, options) {
  const page = await newPage(browser, options);
  await beAt(page, account);
  const visited = [];
  page.on("request", (request) => visited.push(request.url()));
  await page.goto(String(start));
  await follow(page, page.locator('a[href^="/oidc"]'));
  return { page, callback: visited.find((address) => address.includes("/oidc/callback")) };
}

test("staff sign on, and land where they were going", async () => {
  const { page } = await signOn("Agent@example.com", `${shop.url}/console/tickets?status=closed`);
  expect(page.url()).toBe(`${shop.url}/console/tickets?status=closed`);
  expect(await page.textContent(".me")).toContain("agent@example.com");
});

test.for([
  ["stranger@example.com", "en", "stranger@example.com is not on this shop's staff list"],
  ["unverified.agent@example.com", "zh-CN", "未确认 agent@example.com 属于您"],
  ["nobody", "en", "Single sign-on was cancelled"],
])("%s is not let in, and can go on with another account", async ([account, locale, cause]) => {
  const { page } = await signOn(account, `${shop.url}/console/access`, { locale, viewport: PHONE, delay: 50 });
  await page.reload();
  expect(await page.textContent("main")).toContain(cause);
  expect(await faultsOf(page, locale, `stopped-${account}`)).toEqual([]);
  expect((await page.request.get(`${shop.url}/console`)).url()).toContain("/console/sign-in");
  await beAt(page, "agent@example.com");
  await page.locator('a[href*="another"]').click();
  await page.waitForURL(`${shop.url}/console/access`);
});

test("the console's sign-in page asks for no code", async () => {
  const page = await newPage(browser);
  await page.goto(`${shop.url}/console`);
  expect(await page.locator("input").count()).toBe(0);
  expect(await faultsOf(page, "en", "single-sign-on")).toEqual([]);
});

test("a callback is useless in another browser", async () => {
  const { callback } = await signOn("agent@example.com", `${shop.url}/console`);
  const other = await newPage(browser);
  expect((await other.goto(callback)).status()).toBe(400);
  await other.request.get(`${shop.url}/oidc`, { maxRedirects: 0 });
  expect((await other.goto(callback)).status()).toBe(400);
});

test("staff connect an assistant through it, with no sender set up", async () => {
  const host = await serve(() => ({ body: "Back at the host" }));
  const assistant = await connectByOAuthWith(shop.url, fetch, { redirectUrl: host.url }, async (authorizationUrl) => {
    const { page } = await signOn("agent@example.com", authorizationUrl);
    await follow(page, "Allow");
    return page.url();
  });
  await host.close();
  expect(await assistant.call("find_orders")).toEqual({ orders: [] });
  expect((await shop.api("GET", "/connections")).connections).toMatchObject([
    { role: "staff", signed_in_as: "agent@example.com" },
  ]);
});
