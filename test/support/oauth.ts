import { expect } from "vitest";
import { assistantOn, GENERATIONS } from "./clients.ts";

export const CALLBACK = "http://127.0.0.1:1/callback";

/** A host's client ID metadata document. */
export const METADATA = {
  client_id: "https://host.example/client.json",
  client_name: "Documented",
  redirect_uris: [CALLBACK],
  token_endpoint_auth_method: "none",
};

const ENTITIES = { quot: '"', "#39": "'", lt: "<", gt: ">", amp: "&" };
export const unescaped = (html) => html.replace(/&(quot|#39|lt|gt|amp);/g, (_, name) => ENTITIES[name]);

/** As much of a browser as these pages need: it keeps cookies, posts forms, and follows a sign-in to its next step. */
export function browser(fetch, address = "192.0.2.1") {
  const cookies = new Map();
  async function open(url, init = {}) {
    const headers = { cookie: [...cookies.values()].join("; "), "cf-connecting-ip": address, ...init.headers };
    const response = await fetch(String(url), { ...init, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const html = new TextDecoder().decode(await response.arrayBuffer());
    const inputs = html.match(/<input [^>]*(type="hidden"|checked)[^>]*>/g) ?? [];
    const attribute = (tag, name) => unescaped(new RegExp(` ${name}="([^"]*)"`).exec(tag)[1]);
    const preset = Object.fromEntries(inputs.map((tag) => [attribute(tag, "name"), attribute(tag, "value")]));
    return {
      url: String(url),
      status: response.status,
      headers: response.headers,
      html,
      preset,
      code: /id="sandbox-code">(\d+)</.exec(html)?.[1],
      async submit(fields, headers = {}) {
        const body = new URLSearchParams(
          Object.entries({ ...preset, ...fields }).filter(([, value]) => value !== undefined),
        );
        const action = new URL(attribute(/<form [^>]*>/.exec(html)[0], "action"), url);
        const answer = await open(action, { method: "POST", body, headers: { origin: action.origin, ...headers } });
        const next = answer.status === 303 && new URL(answer.headers.get("location"), url);
        return next?.searchParams?.has("attempt") ? open(next) : answer;
      },
    };
  }
  return { open };
}

const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";

/** A host that has registered. It sends a person to `url`, and `collect` trades the answer to Allow for its tokens. */
export async function newHost(origin, fetch, { client, query } = {}) {
  const metadata = {
    client_name: "Test host",
    redirect_uris: [CALLBACK],
    token_endpoint_auth_method: "none",
    ...client,
  };
  const registered = await fetch(`${origin}/oauth/register`, { method: "POST", body: JSON.stringify(metadata) });
  const own = { client_id: (await registered.json()).client_id, redirect_uri: metadata.redirect_uris[0] };
  const parameters = {
    ...own,
    response_type: "code",
    state: "s",
    code_challenge: "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
    code_challenge_method: "S256",
    ...query,
  };
  return {
    url: `${origin}/authorize?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`,
    async collect(answer) {
      const code = new URL(typeof answer === "string" ? answer : answer.headers.get("location")).searchParams.get(
        "code",
      );
      const body = new URLSearchParams({ ...own, grant_type: "authorization_code", code, code_verifier: VERIFIER });
      return (await fetch(`${origin}/oauth/token`, { method: "POST", body })).json();
    },
  };
}

export async function consentPageFor(fetch, authorizationUrl, contact) {
  const codePage = await (await browser(fetch).open(authorizationUrl)).submit({ contact });
  return codePage.submit({ code: codePage.code });
}

/** What a host keeps for the SDK's OAuth flow. */
function hostState(redirectUrl, extra) {
  const kept = {};
  return {
    kept,
    redirectUrl,
    clientMetadata: {
      client_name: "Test host",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    state: () => "some-state",
    clientInformation: () => kept.client,
    saveClientInformation: (client) => Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    invalidateCredentials: () => Object.assign(kept, { tokens: undefined }),
    saveTokens: (tokens) => Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => Object.assign(kept, { verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => Object.assign(kept, { discovery }),
    redirectToAuthorization: (url) => Object.assign(kept, { url }),
    ...extra,
  };
}

/**
 * The whole flow through an official client: challenge, discovery, registration and PKCE. `person` takes the address
 * that the host would open, and gives the one that their browser ends at.
 */
export async function connectByOAuthWith(
  url,
  fetch,
  { generation = "stateless", redirectUrl = CALLBACK, host },
  person,
) {
  const authProvider = hostState(redirectUrl, host);
  const make = () => GENERATIONS[generation](url, { fetch, authProvider });
  const first = make();
  await expect(first.client.connect(first.transport)).rejects.toThrow();
  const callback = new URL(await person(authProvider.kept.url)).searchParams;
  await first.transport.finishAuth(generation === "session" ? callback.get("code") : callback);
  return { ...(await assistantOn(make())), kept: authProvider.kept };
}

/** The same, with a person who signs in by a one-time code and consents. */
export async function connectByOAuth(url, fetch, contact, { consent, ...options } = {}) {
  let consentPage;
  const assistant = await connectByOAuthWith(url, fetch, options, async (authorizationUrl) => {
    consentPage = await consentPageFor(fetch, authorizationUrl, contact);
    return (await consentPage.submit({ decision: "approve", ...consent })).headers.get("location");
  });
  return { ...assistant, consentPage };
}
