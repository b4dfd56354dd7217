import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { browser, connectByOAuth, METADATA, newHost } from "../../support/oauth.ts";
import { order, ZHANG } from "../../support/orders.ts";
import { fetchWith, ORIGIN, put, send, setClock, spyOn, useShop, wait } from "../../support/shop.ts";

/** Signing in when a host's document cannot be had, and when KV holds to its limits. */

useShop();
beforeEach(async () => void (await put(order("1"))));

const refresh = (fetch, client_id, refresh_token) =>
  fetch("/oauth/token", {
    method: "POST",
    body: new URLSearchParams({ grant_type: "refresh_token", client_id, refresh_token }),
  });

describe("metadata documents", () => {
  const clientMetadataUrl = METADATA.client_id;

  function hostAnswers(answer) {
    spyOn(console, "warn").mockReturnValue(undefined);
    return spyOn(globalThis, "fetch").mockImplementation(async () => answer());
  }

  const signInPage = async () =>
    browser(send).open((await newHost(ORIGIN, send, { query: { client_id: clientMetadataUrl } })).url, {
      headers: { "accept-language": "en" },
    });

  const connect = () => connectByOAuth(ORIGIN, send, ZHANG.email, { host: { clientMetadataUrl } });

  test("the page and the token endpoint name the cause, and quote nothing of the document", async () => {
    let answer;
    hostAnswers(() => answer());
    for (const [cause, given] of [
      ["host.example refused our request (HTTP 403)", () => new Response("", { status: 403 })],
      ["host.example answered HTTP 503", () => new Response("", { status: 503 })],
      ["host.example could not be reached", () => Promise.reject(new Error("Network connection lost."))],
      ["is not a valid one", () => new Response("<html>")],
      ["is not a valid one", () => Response.json({ ...METADATA, client_id: "Telephone us" })],
    ]) {
      answer = given;
      const page = await signInPage();
      expect([page.status, textOf(page)]).toEqual([400, expect.stringContaining(cause)]);
      expect(textOf(page)).toContain("turn off identity documents");
      expect(page.html).not.toContain("Telephone");
      expect(await (await refresh(send, clientMetadataUrl, "a:b:c")).json()).toEqual({
        error: "invalid_client",
        error_description: expect.stringContaining(cause),
      });
    }
  });

  test("an owner turns them off: a host registers instead, and one that was connected stays so", async () => {
    const [owner, agent] = [await colleague(), await colleague("agent@example.com", "agent")];
    const fetched = hostAnswers(() => Response.json(METADATA));
    const earlier = await connect();
    expect((await agent.post("/access/documents", { to: "off" })).status).toBe(403);
    expect((await owner.get("/access")).html).toContain('name="to" value="off"');
    await owner.post("/access/documents", { to: "off" });

    fetched.mockClear();
    expect((await connect()).kept.client.client_id).not.toBe(clientMetadataUrl);
    expect(textOf(await signInPage())).toContain("add it again");
    expect(fetched).not.toHaveBeenCalled();
    expect((await refresh(send, clientMetadataUrl, earlier.kept.tokens.refresh_token)).status).toBe(200);

    await owner.post("/access/documents", { to: "on" });
    expect((await connect()).kept.client.client_id).toBe(clientMetadataUrl);
  });
});

describe("with one write a second to a key", () => {
  /** The local runtime has no such limit. The clock stands still, but for the Worker's own waits. */
  function limitedKv() {
    setClock(Date.now());
    spyOn(scheduler, "wait").mockImplementation(async (time) => void wait(Math.ceil(time)));
    const [written, refused] = [new Map(), []];
    const limited =
      (method) =>
      async (key, ...rest) => {
        if (Date.now() - written.get(key) < 1000) {
          refused.push(key);
          throw new Error(`KV ${method.toUpperCase()} failed: 429 Too Many Requests`);
        }
        written.set(key, Date.now());
        return env.OAUTH_KV[method](key, ...rest);
      };
    const OAUTH_KV = {
      get: (...given) => env.OAUTH_KV.get(...given),
      list: (options) => env.OAUTH_KV.list(options),
      put: limited("put"),
      delete: limited("delete"),
    };
    return { refused, fetch: (url, init) => fetchWith({ OAUTH_KV }, url, init) };
  }

  const statusWith = async (token) => (await send("/mcp", { headers: { authorization: `Bearer ${token}` } })).status;

  test("a code is exchanged at once, and both of two refreshes work, though only one's refresh token lasts", async () => {
    const { fetch, refused } = limitedKv();
    const { client, tokens } = (await connectByOAuth(ORIGIN, fetch, ZHANG.email)).kept;
    expect(refused.splice(0)).toEqual([expect.stringMatching(/^grant:/)]);

    wait(1000);
    const refreshWith = async ({ refresh_token }) => (await refresh(fetch, client.client_id, refresh_token)).json();
    const [first, second] = [await refreshWith(tokens), await refreshWith(tokens)];
    expect(refused).toHaveLength(1);
    // 405 is for the method, and is said only to a caller who is let in.
    expect([await statusWith(first.access_token), await statusWith(second.access_token)]).toEqual([405, 405]);
    spyOn(console, "warn").mockReturnValue(undefined);
    expect((await refreshWith(first)).error).toBe("invalid_grant");

    const newest = await refreshWith(second);
    const together = await Promise.all([refreshWith(newest), refreshWith(newest)]);
    for (const { access_token } of together) expect(await statusWith(access_token)).toBe(405);
  });
});
