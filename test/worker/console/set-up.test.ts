import { describe, expect, test } from "vitest";
import { PROVIDER_KINDS } from "../../../src/connectors/providers.ts";
import { PROVIDERS } from "../../../src/locales/console/providers.ts";
import { colleague, textOf } from "../../support/console.ts";
import { browser, unescaped } from "../../support/oauth.ts";
import { order } from "../../support/orders.ts";
import { api, connect, fetchWith, newKey, ORIGIN, put, request, spyOn, useShop } from "../../support/shop.ts";

useShop(null);

const RESEND = { RESEND_API_KEY: "re_a_secret_value", RESEND_FROM: "help@shop.example" };
const STRIPE = { STRIPE_SECRET_KEY: "sk_a_secret_value", STRIPE_WEBHOOK_SECRET: "whsec_a_secret_value" };

/** A member of staff, reading in English, in a shop with these secrets. */
async function visitor(secrets = {}, role = "owner") {
  const { cookie } = await colleague(`${role}@example.com`, role);
  const { open } = browser((url, init) => fetchWith(secrets, url, init));
  const headers = { cookie: cookie.split(";")[0], origin: ORIGIN, "accept-language": "en" };
  return {
    get: (path) => open(`${ORIGIN}/console${path}`, { headers }),
    post: (path, fields = {}) =>
      open(`${ORIGIN}/console${path}`, { method: "POST", body: new URLSearchParams(fields), headers }),
  };
}

const ticked = async (owner) =>
  [...(await owner.get("/start")).html.matchAll(/class="step done">.*?<h3>(.*?)</g)].map(([, title]) => title);

const answers = (body, status = 200) =>
  spyOn(globalThis, "fetch").mockImplementation(async () => Response.json(body, { status }));

describe("the checklist", () => {
  test("ticks nothing for the sandbox's stand-ins, or for keys that nobody has used", async () => {
    const [owner, key] = await Promise.all([visitor(), newKey("staff")]);
    expect(await ticked(owner)).toEqual([]);
    await (await connect(key)).call("find_orders", {});
    expect(await ticked(owner)).toEqual(["Connect an assistant"]);
  });

  test("lets an owner accept the default policy, once", async () => {
    const owner = await visitor();
    const before = await api("GET", "/policy");
    await owner.post("/start/policy");
    await owner.post("/start/policy");
    await put(order("1"));
    expect(await ticked(owner)).toEqual(["Set your policy", "Bring in your orders"]);
    const after = await request("GET", "/policy");
    expect([after.body, after.headers.get("etag")]).toEqual([before, '"1"']);
  });

  test("ticks a provider only while it is whole, and has not failed its test", async () => {
    expect(await ticked(await visitor({ RESEND_API_KEY: "re_1", STRIPE_SECRET_KEY: "sk_1" }))).toEqual([]);
    const owner = await visitor({ ...RESEND, ...STRIPE }, "owner");
    expect(await ticked(owner)).toEqual(["Connect a sender", "Connect payments"]);
    answers({ name: "invalid_api_key" }, 403);
    await owner.post("/connections/resend/test");
    expect(await ticked(owner)).toEqual(["Connect payments"]);
  });
});

describe("connections", () => {
  test("has words for every provider and each of its settings, and for no others", () => {
    const described = Object.entries(PROVIDERS).map(([name, { settings }]) => [name, Object.keys(settings)]);
    const real = Object.values(PROVIDER_KINDS)
      .flat()
      .map(({ name, settings }) => [name, Object.keys(settings.shape)]);
    expect(Object.fromEntries(described)).toEqual(Object.fromEntries(real));
  });

  test("gives the portal's link and the widget's tag, as text", async () => {
    const { html } = await (await visitor()).get("/connections");
    const copyable = [...html.matchAll(/<pre[^>]*>(.*?)<\/pre>/gs)].map(([, text]) => unescaped(text));
    expect(copyable.slice(0, 2)).toEqual([`${ORIGIN}/returns`, `<script src="${ORIGIN}/widget.js" async></script>`]);
  });

  test("says which setting is missing and which is wrong, and shows no value", async () => {
    const page = await (await visitor({ STRIPE_SECRET_KEY: "pk_a_secret_value" })).get("/connections/stripe");
    expect(textOf(page)).toMatch(/STRIPE_SECRET_KEY Not in the right form .* STRIPE_WEBHOOK_SECRET Missing/);
    expect(textOf(page)).toContain(`${ORIGIN}/hooks/stripe`);
    expect(page.html).not.toMatch(/a_secret_value|\/stripe\/test/);
  });

  test("a test says what the provider answered, and only an owner runs one", async () => {
    const [owner, agent] = [await visitor(STRIPE), await visitor(STRIPE, "agent")];
    const provider = answers({ has_more: false });
    expect((await agent.post("/connections/stripe/test")).status).toBe(403);
    expect(provider).not.toHaveBeenCalled();
    await owner.post("/connections/stripe/test");
    expect(textOf(await agent.get("/connections"))).toContain("Stripe Test passed");
    provider.mockRejectedValue(new Error("down"));
    await owner.post("/connections/stripe/test");
    expect(textOf(await owner.get("/connections/stripe"))).toContain("(no_reply). No answer came.");
  });

  test("a test message goes to a contact that the sender reaches, and the contact is not kept", async () => {
    const owner = await visitor(RESEND);
    const provider = answers({ id: "email-1" });
    const refused = await owner.post("/connections/resend/message", { to: "+1 415 555 0100" });
    expect([textOf(refused), refused.html]).toEqual([
      expect.stringContaining("does not send to that kind of contact"),
      expect.stringContaining('value="+1 415 555 0100"'),
    ]);
    await owner.post("/connections/resend/message", { to: " Me@Example.com " });
    expect(provider.mock.calls.map(([, { body }]) => JSON.parse(body).to)).toEqual([["me@example.com"]]);
    expect(textOf(await owner.get("/connections/resend"))).toContain("It accepted a test message");
    expect(JSON.stringify(await api("GET", "/events"))).not.toContain("me@example.com");
  });
});
