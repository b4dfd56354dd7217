import { expect, test } from "vitest";
import { colleague } from "../../support/console.ts";
import { connectByOAuth } from "../../support/oauth.ts";
import { POLICY } from "../../support/orders.ts";
import { api, fetchWith, ORIGIN, send, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const NOTHING = ["default-src 'none'", "base-uri 'none'", "frame-ancestors 'none'"];
const STYLED = [...NOTHING, "style-src 'self'"];
const PAGE = [...STYLED, "img-src data:", "form-action 'self'"];
const SIGN_IN = [...STYLED, "img-src 'self' data:", "form-action 'self'", "script-src 'self'"];
const CONSOLE = [...SIGN_IN, "connect-src 'self'"];

const policyOf = ({ headers }) => new Set(headers.get("content-security-policy").split("; "));
const assetsOf = (html) => html.match(/\/assets\/[^"]+/g);

test("each surface allows only what it uses, and no page is stored", async () => {
  const owner = await colleague();
  const { consentPage } = await connectByOAuth(ORIGIN, send, "owner@example.com");
  for (const [page, policy] of [
    [await send("/setup"), SIGN_IN],
    [await send("/nowhere"), PAGE],
    [await send("/console/sign-in"), SIGN_IN],
    [consentPage, [...STYLED, "img-src data:", "script-src 'self'"]],
    [await owner.get(""), CONSOLE],
    [await owner.get("/nowhere"), CONSOLE],
  ]) {
    expect(policyOf(page)).toEqual(new Set(policy));
    expect(page.headers.get("cache-control")).toBe("no-store");
  }
  for (const path of ["/health", "/api/v1/policy", "/mcp", "/.well-known/oauth-authorization-server"])
    expect(policyOf(await send(path)), path).toEqual(new Set([...NOTHING, "form-action 'none'"]));
});

test("a page's styles and script are cached for good, under their own hash alone", async () => {
  const paths = assetsOf((await (await colleague()).get("")).html);
  const replies = await Promise.all(paths.map((path) => send(path)));
  expect(replies.map(({ headers }) => [headers.get("content-type"), headers.get("cache-control")])).toEqual([
    ["text/css; charset=utf-8", "public, max-age=31536000, immutable"],
    ["text/javascript; charset=utf-8", "public, max-age=31536000, immutable"],
  ]);
  const stale = await send(paths[0].replace(/\.\w+\.css/, ".AAAAAAAA.css"));
  expect([stale.status, stale.headers.get("cache-control")]).toEqual([404, "no-store"]);
});

test("the page that says that set-up is unfinished has its styles", async () => {
  const page = await fetchWith({ ADMIN_KEY: "" }, "/");
  expect([page.status, policyOf(page)]).toEqual([503, new Set(PAGE)]);
  const styles = await fetchWith({ ADMIN_KEY: "" }, assetsOf(await page.text())[0]);
  expect([styles.status, await styles.text()]).toEqual([200, expect.stringContaining(".sheet{")]);
});

test.for([
  "application/x-www-form-urlencoded",
  "multipart/form-data; boundary=x",
  "text/plain",
  "application/json",
  "nonsense",
  "",
])("a post of type '%s' gets the refusal page unless its origin is this site", async (type) => {
  const owner = await colleague();
  for (const path of ["/console/policy/pause", "/console/sign-in", "/authorize", "/setup"]) {
    for (const proof of [
      {},
      { origin: "null" },
      { origin: "https://elsewhere.example" },
      { origin: "https://elsewhere.example", "sec-fetch-site": "same-origin" },
      { "sec-fetch-site": "same-site" },
    ]) {
      const headers = { ...proof, "content-type": type };
      const { status, html } = await owner.open(ORIGIN + path, { method: "POST", body: "a=b", headers });
      expect([status, html], `${path} ${JSON.stringify(proof)}`).toEqual([
        403,
        expect.stringContaining("another site"),
      ]);
    }
  }
  expect(await api("GET", "/pause")).toEqual({ paused: false });
});
