import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { asFields, asForm, asText, fuzzer, SCALE } from "../../support/fuzz.ts";
import { browser, CALLBACK } from "../../support/oauth.ts";
import { order, ZHANG } from "../../support/orders.ts";
import { api, fetchWith, ORIGIN, put, spyOn, useShop } from "../../support/shop.ts";

// A hang shows as a timeout.
vi.setConfig({ testTimeout: 60_000 * SCALE });

useShop();

const RUNS = 25 * SCALE;

const OWNER = "owner@example.com";
const DOCUMENT_URL = "https://host.example/client.json";
const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
const MARKUP = `"'><i id=typed>`;
const CLIENT = {
  client_name: "Host",
  client_uri: "https://host.example",
  redirect_uris: [CALLBACK],
  grant_types: ["authorization_code", "refresh_token"],
  response_types: ["code"],
  token_endpoint_auth_method: "none",
};

// Rates have tests of their own, and here would turn most inputs away unread.
const unlimited = { limit: async () => ({ success: true }) };
const send = (input, init) => fetchWith({ RATE_PERSON: unlimited, RATE_REGISTRATION: unlimited }, input, init);

/** What the Worker gets for any address that it fetches, so that no client id leads out of the test. */
let document: unknown;

beforeEach(async () => {
  document = { ...CLIENT, client_id: DOCUMENT_URL };
  spyOn(globalThis, "fetch").mockImplementation(async () => new Response(JSON.stringify(document)));
  spyOn(console, "warn").mockReturnValue(undefined);
  await api("PUT", "/staff", { email: OWNER, role: "owner" });
  await put(order("1"));
});

const post = (path, body, headers) => browser(send).open(ORIGIN + path, { method: "POST", body, headers });
const register = (client) => post("/oauth/register", JSON.stringify(client), { "content-type": "application/json" });
const exchange = (form, headers) => post("/oauth/token", asForm(form), headers);
const jsonOf = async (answer) => JSON.parse((await answer).html);

const queryFor = (client_id) => ({
  client_id,
  redirect_uri: CALLBACK,
  response_type: "code",
  scope: "read write",
  state: "s",
  resource: `${ORIGIN}/mcp`,
  code_challenge: CHALLENGE,
  code_challenge_method: "S256",
});
const newQuery = async (client = CLIENT) => queryFor((await jsonOf(register(client))).client_id);

const signInPage = (query) => browser(send).open(`${ORIGIN}/authorize?${asForm(query)}`);

/** Goes as far towards a code as the pages allow, and gives the last of them. */
async function authorize(query, decision = "approve") {
  let page = await signInPage(query);
  if (page.status === 200) page = await page.submit({ contact: ZHANG.email });
  if (page.status === 200) page = await page.submit({ code: page.code });
  return page.status === 200 && decision ? page.submit({ decision }) : page;
}

async function codeGrant(client) {
  const { client_id, client_secret } = await jsonOf(register({ ...CLIENT, ...client }));
  const code = new URL((await authorize(queryFor(client_id))).headers.get("location")).searchParams.get("code");
  const rest = { code_verifier: VERIFIER, redirect_uri: CALLBACK, resource: `${ORIGIN}/mcp` };
  return { grant_type: "authorization_code", client_id, ...(client_secret && { client_secret }), code, ...rest };
}

async function tokens() {
  const grant = await codeGrant();
  return { client_id: grant.client_id, ...(await jsonOf(exchange(grant))) };
}

const asHeader = (value) => encodeURI(asText(value).toWellFormed());

/** A page's form, with all of its fields open to damage. */
function formOn(page, typed) {
  const cleared = Object.fromEntries(Object.keys(page.preset).map((name) => [name, undefined]));
  return [{ ...page.preset, ...typed }, (input) => page.submit({ ...cleared, ...Object.fromEntries(asForm(input)) })];
}

async function codeForm(first, contact) {
  const page = await (await first).submit({ contact });
  return formOn(page, { code: page.code });
}

const consolePage = (path) => browser(send).open(ORIGIN + path);

/** Each gives a good input and what sends it. With one of its `secrets` changed, the input must be refused. */
const TARGETS = {
  "registration, and then signing in": {
    start: async () => [
      CLIENT,
      async (input) => {
        const answer = await register(input);
        return answer.status === 201 ? authorize(queryFor((await jsonOf(answer)).client_id)) : answer;
      },
    ],
  },
  "a client's metadata document": {
    start: async () => [
      { ...CLIENT, client_id: DOCUMENT_URL },
      (input) => {
        document = input;
        return authorize(queryFor(DOCUMENT_URL));
      },
    ],
  },
  "an authorization request": { secrets: ["client_id"], start: async () => [await newQuery(), authorize] },
  "an authorization request that names a document": { start: async () => [queryFor(DOCUMENT_URL), authorize] },
  "a code's exchange": {
    secrets: ["client_id", "client_secret", "code", "code_verifier"],
    start: async () => [await codeGrant({ token_endpoint_auth_method: "client_secret_post" }), exchange],
  },
  "a client's Basic credentials": {
    secrets: ["client_id", "client_secret"],
    async start() {
      const { client_id, client_secret, ...form } = await codeGrant({ token_endpoint_auth_method: undefined });
      const basic = ({ client_id, client_secret }) =>
        `Basic ${btoa(`${asHeader(client_id)}:${asHeader(client_secret)}`)}`;
      return [{ client_id, client_secret }, (input) => exchange(form, { authorization: basic(asFields(input)) })];
    },
  },
  "a refresh": {
    secrets: ["client_id", "refresh_token"],
    async start() {
      const { client_id, refresh_token } = await tokens();
      return [{ grant_type: "refresh_token", client_id, refresh_token, scope: "read" }, exchange];
    },
  },
  "a revocation": {
    secrets: ["client_id"],
    async start() {
      const { client_id, refresh_token: token } = await tokens();
      return [{ client_id, token, token_type_hint: "refresh_token" }, exchange];
    },
  },
  "a bearer": {
    secrets: ["token"],
    start: async () => [
      { token: (await tokens()).access_token },
      (input) =>
        post("/mcp", JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }), {
          authorization: `Bearer ${asHeader(asFields(input).token)}`,
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
        }),
    ],
  },
  "the contact form": { start: async () => formOn(await signInPage(await newQuery()), { contact: ZHANG.phone }) },
  "the code form": { start: async () => codeForm(signInPage(await newQuery()), ZHANG.email), secrets: ["code"] },
  "the consent form": {
    start: async () => formOn(await authorize(await newQuery(), null), { decision: "approve" }),
  },
  "the console's code form": { secrets: ["code"], start: () => codeForm(consolePage("/console/sign-in"), OWNER) },
  "the console's return address": {
    start: async () => [
      { next: "/console/orders?q=1" },
      async (input) => {
        const [good, submit] = await codeForm(consolePage(`/console/sign-in?${asForm(input)}`), OWNER);
        return submit(good);
      },
    ],
  },
  "the set-up form": {
    secrets: ["admin_key"],
    start: async () => formOn(await consolePage("/setup"), { email: OWNER, admin_key: env.ADMIN_KEY }),
  },
};

/** Besides the usual damage, one field may be made too long for a key, or be given markup. */
function damage(fuzz, good) {
  if (fuzz.below(3)) return fuzz.mutate(good);
  const [name, text] = fuzz.pick(Object.entries(good).filter(([, value]) => typeof value === "string"));
  const at = fuzz.below(text.length + 1);
  const added = fuzz.pick(["x".repeat(600), "退".repeat(200), MARKUP]);
  return { ...good, [name]: text.slice(0, at) + added + text.slice(at) };
}

/** People's typing is read kindly, so a secret is another only if its letters and digits are. */
const gist = (text) => (text ?? "").normalize("NFKC").replace(/[^a-z\d]/gi, "");

function problemsWith({ status, headers, html }, hasWrongSecret) {
  const isPage = !!headers.get("content-type")?.includes("html");
  const to = new URL(headers.get("location") ?? "/", ORIGIN);
  const asksAgain = isPage && html.includes('name="code"');
  return Object.entries({
    "a fault": status >= 500,
    "a wrong secret is taken": hasWrongSecret && status < 400 && !asksAgain,
    "no OAuth error": status >= 400 && !isPage && html && !/^{"error":"[a-z_]+"/.test(html),
    "markup is passed on": isPage && html.includes("<i id=typed>"),
    "a redirect elsewhere": to.origin !== ORIGIN && to.hostname + to.pathname !== "127.0.0.1/callback",
  }).flatMap(([problem, found]) => (found ? [problem] : []));
}

test.for(Object.entries(TARGETS))("%s survives damage", async ([name, { start, secrets = [] }]) => {
  const logged = spyOn(console, "error").mockReturnValue(undefined);
  const fuzz = fuzzer(name);
  const faults = [];
  for (let run = 0; run <= RUNS; run++) {
    await env.DB.exec("DELETE FROM rates; DELETE FROM codes");
    const [good, attempt] = await start();
    const input = run === 0 ? good : damage(fuzz, good);
    const answer = await attempt(input);
    if (run === 0) expect(answer.status, "the good input").toBeLessThan(400);
    const hasWrongSecret = secrets.some((field) => gist(asForm(input).get(field)) !== gist(good[field]));
    const problems = [...problemsWith(answer, hasWrongSecret), ...logged.mock.calls.splice(0).flat()];
    if (problems.length) faults.push(`${problems}: ${asText(input).slice(0, 1000)} → ${answer.status}`);
  }
  expect(faults).toEqual([]);
});
