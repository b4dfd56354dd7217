import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { textOf } from "../../support/console.ts";
import { times } from "../../support/database.ts";
import { browser, consentPageFor, newHost } from "../../support/oauth.ts";
import { POLICY } from "../../support/orders.ts";
import { api, connect, list, ORIGIN, send, spyOn, useShop, wait } from "../../support/shop.ts";

// A double click or a reload is harmless in the browser that began, and of no use in any other.

useShop({ ...POLICY, locale: "en" });

const OWNER = "owner@example.com";
const SIGN_IN = `${ORIGIN}/console/sign-in?next=%2Fconsole%2Faccess`;
const ALLOW = { decision: "approve" };

let host;
beforeEach(async () => {
  await api("PUT", "/staff", { email: OWNER, role: "owner" });
  host = await newHost(ORIGIN, send);
});

const isConsent = (page) => textOf(page).includes("Connect Test host?");
const eventsOf = (type) => env.DB.prepare("SELECT count(*) AS n FROM events WHERE type = ?").bind(type).first("n");

/** A browser at the code's form. While it is `deaf`, it drops the cookies of a reply, as after a second click. */
async function atCodeForm(url) {
  const person = { deaf: false };
  const { open } = browser(async (...request) => {
    const response = await send(...request);
    if (person.deaf) response.headers.delete("set-cookie");
    return response;
  });
  return Object.assign(person, { open, page: await (await open(url)).submit({ contact: OWNER }) });
}

test("Sign in twice, with the first reply lost, makes one session and reaches the page that was asked for", async () => {
  const person = await atCodeForm(SIGN_IN);
  const signIn = () => person.page.submit({ code: person.page.code });
  person.deaf = true;
  const answers = await times(2, signIn);
  person.deaf = false;
  answers.push(await signIn());
  expect(answers.map(({ headers }) => headers.get("location"))).toEqual(Array(3).fill("/console/access"));
  expect([(await person.open(`${ORIGIN}/console/access`)).status, await eventsOf("console.sign_in")]).toEqual([200, 1]);
});

test("after signing out, neither the code nor the cookies from before sign in again", async () => {
  const { open } = browser(send);
  const asked = await open(SIGN_IN, {
    method: "POST",
    body: new URLSearchParams({ contact: OWNER }),
    headers: { origin: ORIGIN },
  });
  const page = await open(ORIGIN + asked.headers.get("location"));
  await page.submit({ code: page.code });
  await open(`${ORIGIN}/console/sign-out`, { method: "POST", headers: { origin: ORIGIN } });
  const copied = { cookie: asked.headers.get("set-cookie").split(";")[0] };
  const answers = [await page.submit({ code: page.code }), await page.submit({ code: page.code }, copied)];
  expect(answers.map(({ status }) => status)).toEqual([400, 422]);
});

test("of two browsers with the same code, one gets in", async () => {
  const people = [await atCodeForm(host.url), await atCodeForm(host.url)];
  const { code } = people[0].page;
  expect(people[1].page.code).toBe(code);
  expect((await Promise.all(people.map(({ page }) => page.submit({ code })))).filter(isConsent)).toHaveLength(1);
});

test("the code's page and the consent page can be reloaded, and send nothing again", async () => {
  const { open, page } = await atCodeForm(host.url);
  wait(61_000);
  expect((await open(page.url)).code).toBe(page.code);
  const [consent, second] = await times(2, () => page.submit({ code: page.code }));
  const reloaded = await open(consent.url);
  expect([consent, second, reloaded].map(isConsent)).toEqual([true, true, true]);
  expect(await host.collect(await reloaded.submit(ALLOW))).toMatchObject({ scope: "read write" });
  expect(await list("messages")).toHaveLength(1);
});

test("Allow twice makes one connection, which is listed only once the host has it", async () => {
  const page = await consentPageFor(send, host.url, OWNER);
  const [, last] = await times(2, () => page.submit(ALLOW));
  expect([await list("connections"), await eventsOf("connection.create")]).toEqual([[], 0]);
  const assistant = await connect((await host.collect(last)).access_token);
  expect(await assistant.call("find_orders")).toEqual({ orders: [] });
  for (const decision of ["approve", "deny"])
    expect(textOf(await page.submit({ decision }))).toContain("Test host is connected");
  expect([(await list("connections")).length, await eventsOf("connection.create")]).toEqual([1, 1]);
  await api("DELETE", `/connections/${(await list("connections"))[0].id}`);
  expect((await page.submit(ALLOW)).status).toBe(400);
});

test("Deny works twice, and undoes an Allow that the host has not collected", async () => {
  spyOn(console, "warn").mockReturnValue(undefined);
  const page = await consentPageFor(send, host.url, OWNER);
  const allowed = await page.submit(ALLOW);
  for (const answer of await times(2, () => page.submit({ decision: "deny" })))
    expect(answer.headers.get("location")).toContain("error=access_denied");
  expect((await page.submit(ALLOW)).status).toBe(400);
  expect([await host.collect(allowed), await list("connections")]).toMatchObject([{ error: "invalid_grant" }, []]);
});

test("a consent is good only in its browser, from this site, for its app and for ten minutes", async () => {
  const { open, page: codePage } = await atCodeForm(host.url);
  const page = await codePage.submit({ code: codePage.code });
  const attempt = new URL(page.url).searchParams.get("attempt");
  const allowAt = (url, by = open) =>
    by(url, { method: "POST", body: new URLSearchParams(ALLOW), headers: { origin: ORIGIN } });
  const stranger = await atCodeForm(host.url);
  const answers = [
    await allowAt(page.url, stranger.open),
    await allowAt(`${(await newHost(ORIGIN, send)).url}&attempt=${attempt}`),
    await allowAt(page.url.replace("state=s", "state=other")),
    await page.submit(ALLOW, { origin: "https://elsewhere.example" }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 403]);
  expect(isConsent(await stranger.open(page.url))).toBe(false);
  expect((await open(`${ORIGIN}/console/sign-in?attempt=${attempt}`)).status).toBe(200);
  wait(10 * 60_000 + 1000);
  expect(textOf(await page.submit(ALLOW))).toMatch(/Please sign in again.*Send me a code/);
});

test("two tabs connect two apps, and a browser keeps only its latest few tries", async () => {
  const { open, page } = await atCodeForm(host.url);
  const first = await page.submit({ code: page.code });
  const other = await newHost(ORIGIN, send);
  const start = await open(other.url);
  const codePage = await start.submit({ contact: OWNER });
  const second = await codePage.submit({ code: codePage.code });
  await host.collect(await first.submit(ALLOW));
  await other.collect(await second.submit(ALLOW));
  expect(await list("connections")).toHaveLength(2);
  for (const index of [1, 2, 3, 4]) await start.submit({ contact: `${index}@example.com` });
  const pages = [await open(first.url), await open(second.url)];
  expect(pages.map((it) => textOf(it).includes("is connected"))).toEqual([false, true]);
});
