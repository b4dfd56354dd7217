import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { times } from "../../support/database.ts";
import { HOUR, LI, order, POLICY, ZHANG } from "../../support/orders.ts";
import { signedIn, visitor } from "../../support/portal.ts";
import { api, list, newKey, ORIGIN, put, request, send, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

beforeEach(() => put(order("1"), order("2", { customer: LI })));

const HERS = "/returns/order?order=1";
const where = ({ headers }) => headers.get("location");
const cookieIn = ({ headers }, name) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .find((cookie) => cookie.startsWith(`${name}=`));
const sees = async (person, path = HERS) => (await person.get(path)).status === 200;
const askForCode = (person, contact) => person.follow(person.post("/returns/sign-in", { contact }));
const another = (code) => String((Number(code) + 1) % 1_000_000).padStart(6, "0");

describe("a code", () => {
  test.for([" Zhang@Example.com ", "138 0013 8000"])("to '%s' leads back to where she was going", async (contact) => {
    const person = visitor();
    const first = await person.follow(person.get(HERS));
    const second = await person.follow(first.submit({ contact }));
    expect(where(await second.submit({ code: second.code }))).toBe(HERS);
    expect([await sees(person), await sees(person, "/returns/order?order=2")]).toEqual([true, false]);
  });

  test.for(["//evil.example", "https://evil.example/returns", "/console", "/returns/../console", "/returns\\evil"])(
    "does not lead to %s",
    async (next) => {
      const person = visitor();
      const { code } = await askForCode(person, ZHANG.email);
      expect(where(await person.post(`/returns/code?${new URLSearchParams({ next })}`, { code }))).toBe("/returns");
    },
  );

  test("gets a stranger and a member of staff the buyer's page, and sends them nothing", async () => {
    await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
    const pages = [];
    for (const contact of [ZHANG.email, "nobody@example.com", "owner@example.com"]) {
      const { html } = await askForCode(visitor(), contact);
      pages.push(html.replaceAll(contact, "").replace(/<p class="notice">.*?<\/p>/, ""));
    }
    expect(new Set(pages).size).toBe(1);
    expect(await list("messages")).toMatchObject([{ to: "z***@example.com" }]);
  });

  test("is sent once, however often she taps or reloads", async () => {
    const person = visitor();
    await person.post("/returns/sign-in", { contact: ZHANG.email });
    const { code } = await askForCode(person, ZHANG.email);
    await times(6, () => person.get("/returns/code"));
    expect(await list("messages")).toHaveLength(1);
    await person.post("/returns/code", { code });
    expect(await sees(person)).toBe(true);
  });

  test("that is posted twice signs in that browser by either answer, and no other browser", async () => {
    const [person, rival] = [visitor(), visitor()];
    const cookie = cookieIn(await person.post("/returns/sign-in", { contact: ZHANG.email }), "aftercare_signing_in");
    const { code } = await askForCode(rival, ZHANG.email);
    const tap = () => person.post("/returns/code", { code }, { origin: ORIGIN, cookie });
    const answers = [...(await times(2, tap)), await tap()];
    expect(answers.map(where)).toEqual(["/returns", "/returns", "/returns"]);
    expect(new Set(answers.map((answer) => cookieIn(answer, "aftercare_shopper"))).size).toBe(1);
    expect(await sees(person)).toBe(true);
    expect(where(await person.get("/returns/code"))).toBe("/returns");
    expect((await rival.post("/returns/code", { code })).status).toBe(422);
    expect(await sees(rival)).toBe(false);
  });

  test("says that it is locked after five wrong tries, even to the right one, until she asks for another", async () => {
    const person = visitor();
    const { code } = await askForCode(person, ZHANG.email);
    const locked = [];
    for (const typed of [...Array(5).fill(another(code)), code, code])
      locked.push(textOf(await person.post("/returns/code", { code: typed })).includes("locked"));
    expect(locked).toEqual([false, false, false, false, true, true, true]);
    expect(await sees(person)).toBe(false);
    await person.post("/returns/code", { code: (await askForCode(person, ZHANG.email)).code });
    expect(await sees(person)).toBe(true);
  });

  test("for the portal does not open the console to a buyer who is also staff", async () => {
    await api("PUT", "/staff", { email: ZHANG.email, role: "owner" });
    const person = visitor();
    const { code } = await askForCode(person, ZHANG.email);
    const asStaff = await person.follow(person.post("/console/sign-in", { contact: ZHANG.email }));
    // Once in a million the two codes are the same.
    if (asStaff.code !== code) expect((await asStaff.submit({ code })).status).toBe(422);
    await person.post("/returns/code", { code });
    expect([await sees(person), await sees(person, "/returns/order?order=2")]).toEqual([true, false]);
    expect(where(await person.get("/console"))).toMatch(/^\/console\/sign-in/);
  });

  test.for(["nobody", `${"a".repeat(300)}@example.com`, '"><script>'])("is not sent to %s", async (contact) => {
    const page = await visitor().post("/returns/sign-in", { contact });
    expect([page.status, page.html.includes('"><script>')]).toEqual([422, false]);
  });
});

describe("a session", () => {
  test("is no credential for anything else, and nothing else is a session", async () => {
    const person = visitor();
    const { code } = await askForCode(person, ZHANG.email);
    const [, secret] = cookieIn(await person.post("/returns/code", { code }), "aftercare_shopper").split("=");
    const headers = { authorization: `Bearer ${secret}` };
    expect((await send("/mcp", { method: "POST", headers, body: "{}" })).status).toBe(401);
    expect((await request("GET", "/claims", undefined, headers)).status).toBe(401);
    expect(where(await visitor().get("/console", { cookie: `aftercare_staff=${secret}` }))).toMatch(/sign-in/);

    const { token, portal_url } = await api("POST", "/customer-tokens", { customer_id: "c1" });
    const staffSecret = /=(\w+)/.exec((await colleague()).cookie)[1];
    const statusWith = async (it) => (await visitor().get(HERS, { cookie: `aftercare_shopper=${it}` })).status;
    const others = [token, portal_url.split("/").at(-1), staffSecret, await newKey("staff"), env.ADMIN_KEY];
    expect(await Promise.all([secret, ...others].map(statusWith))).toEqual([200, 303, 303, 303, 303, 303]);
  });

  test("lasts twelve hours", async () => {
    const person = await signedIn(ZHANG.email);
    wait(11 * HOUR);
    expect(await sees(person)).toBe(true);
    wait(HOUR);
    expect(await sees(person)).toBe(false);
  });

  test("ends when she signs out, for a copy of its cookie too, and not when another site says so", async () => {
    const person = visitor();
    const { code } = await askForCode(person, ZHANG.email);
    const cookie = cookieIn(await person.post("/returns/code", { code }), "aftercare_shopper");
    expect((await person.post("/returns/sign-out", {}, { origin: "https://evil.example" })).status).toBe(403);
    expect(await sees(person)).toBe(true);
    await person.post("/returns/sign-out");
    expect((await visitor().get(HERS, { cookie })).status).toBe(303);
  });

  test("ends when she is erased", async () => {
    const person = await signedIn(ZHANG.phone);
    await api("POST", "/erasures", { customer_id: "c1" });
    expect(where(await person.get("/returns"))).toBe("/returns/sign-in");
  });
});

describe("a portal_url", () => {
  const vouch = async (key = env.ADMIN_KEY) =>
    (await request("POST", "/customer-tokens", { customer_id: "c1" }, { authorization: `Bearer ${key}` })).body;

  test("survives being fetched, leaves the address bar, and signs in one browser once", async () => {
    const { portal_url } = await vouch();
    const [scanner, person] = [visitor(), visitor()];
    const seen = await scanner.follow(scanner.get(portal_url));
    const answer = await person.get(portal_url);
    expect(where(answer)).toBe("/returns/enter");
    const headers = { origin: ORIGIN, cookie: cookieIn(answer, "aftercare_signing_in") };
    const taps = await times(2, () => person.post("/returns/enter", {}, headers));
    expect(taps.map(where)).toEqual(["/returns", "/returns"]);
    expect([await sees(person), await sees(person, "/returns/order?order=2")]).toEqual([true, false]);

    expect(textOf(await scanner.follow(seen.submit({})))).toContain("no longer works");
    expect(textOf(await scanner.follow(scanner.get(portal_url)))).toContain("no longer works");
    expect(await sees(scanner)).toBe(false);
    wait(HOUR);
    expect(await sees(person)).toBe(true);
  });

  test("expires with its token", async () => {
    const person = visitor();
    const page = await person.follow(person.get((await vouch()).portal_url));
    wait(HOUR / 2);
    await page.submit({});
    expect(await sees(person)).toBe(false);
  });

  test("makes a session that ends with the key that vouched for her", async () => {
    const { id, key } = await api("POST", "/keys", { role: "admin", name: "site" });
    const person = visitor();
    await (await person.follow(person.get((await vouch(key)).portal_url))).submit({});
    expect(await sees(person)).toBe(true);
    await api("DELETE", `/keys/${id}`);
    expect(await sees(person)).toBe(false);
  });
});
