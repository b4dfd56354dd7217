import * as oauth from "oauth4webapi";
import { isLoopback } from "../connectors/http.ts";
import type { Env } from "../desk/desk.ts";
import { sign } from "../desk/secrets.ts";
import { asSeen, normalEmail } from "../domain/people/contact.ts";
import type { WebContext } from "../web/app.tsx";
import type { Attempt } from "./attempts.ts";

/** The shop's OpenID Connect provider. An attempt's id is the `state`, and its secret gives the nonce and the verifier. */

const SETTINGS = ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"] as const;

export const missingSettings = (env: Env): string[] => SETTINGS.filter((name) => !env[name]);

/** Any one of the settings shows the button, so that a half-finished set-up is noticed. */
export const offersOidc = (env: Env): boolean => missingSettings(env).length < SETTINGS.length;

/** Once it is whole, a code by email would be a way around the provider's second factor. */
export const requiresOidc = (env: Env): boolean => missingSettings(env).length === 0;

async function discover(c: WebContext) {
  const { OIDC_ISSUER = "", OIDC_CLIENT_ID: client_id = "", OIDC_CLIENT_SECRET: secret = "" } = c.env;
  const issuer = new URL(OIDC_ISSUER);
  const options = { [oauth.allowInsecureRequests]: isLoopback(OIDC_ISSUER), signal: () => AbortSignal.timeout(10_000) };
  const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options));
  const methods = server.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
  const authentication = (methods.includes("client_secret_post") ? oauth.ClientSecretPost : oauth.ClientSecretBasic)(
    secret,
  );
  return {
    server,
    client: { client_id },
    authentication,
    options,
    redirect_uri: new URL("/oidc/callback", c.req.url).href,
  };
}

const nonceOf = ({ secret }: Attempt) => sign(secret, "nonce");

/** PKCE wants at least 43 characters. */
const verifierOf = ({ secret }: Attempt) => sign(secret, "verifier", "1") + sign(secret, "verifier", "2");

/** Okta takes no `select_account`, and Google documents no `login`. */
const promptToSwitch = (issuer: string) => (issuer === "https://accounts.google.com" ? "select_account" : "login");

/** With `another`, the provider asks who is there, and does not answer for whoever it remembers. */
export async function signOnUrl(c: WebContext, attempt: Attempt, another: boolean): Promise<URL> {
  const { server, client, redirect_uri } = await discover(c);
  const url = new URL(server.authorization_endpoint ?? "");
  const query = {
    ...client,
    redirect_uri,
    response_type: "code",
    scope: "openid email",
    state: attempt.id,
    nonce: nonceOf(attempt),
    code_challenge: await oauth.calculatePKCECodeChallenge(verifierOf(attempt)),
    code_challenge_method: "S256",
    ...(another && { prompt: promptToSwitch(server.issuer) }),
  };
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url;
}

/** The provider vouches for these very characters, so an address that only tidies into a colleague's is nobody's. */
const emailIn = ({ email }: Record<string, unknown>) =>
  typeof email === "string" && email === asSeen(email) ? normalEmail(email) : undefined;

/** Whom the provider's answer names. Some let anyone claim any address, so only one that is `verified` may be trusted. */
export async function whoSignedOn(c: WebContext, attempt: Attempt): Promise<{ email?: string; verified: boolean }> {
  const { server, client, authentication, options, redirect_uri } = await discover(c);
  const parameters = oauth.validateAuthResponse(server, client, new URL(c.req.url), attempt.id);
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    authentication,
    parameters,
    redirect_uri,
    verifierOf(attempt),
    options,
  );
  const tokens = await oauth.processAuthorizationCodeResponse(server, client, response, {
    expectedNonce: nonceOf(attempt),
    requireIdToken: true,
  });
  const claims = oauth.getValidatedIdTokenClaims(tokens);
  if (!claims) return { verified: false };
  const email = emailIn(claims);
  // Entra has no `email_verified`. It says instead that the address's domain is verified.
  const verdict = claims.email_verified ?? claims.xms_edov;
  if ((email && verdict !== undefined) || !server.userinfo_endpoint) return { email, verified: verdict === true };

  // Okta's ID token has the address, and only its UserInfo says whether it is verified.
  const answer = await oauth.userInfoRequest(server, client, tokens.access_token, options);
  const info = await oauth.processUserInfoResponse(server, client, claims.sub, answer);
  const named = email ?? emailIn(info);
  return { email: named, verified: info.email_verified === true && emailIn(info) === named };
}

const DECLINED = ["access_denied", "consent_required", "login_required", "interaction_required"];

/** The person cancelled, or the provider does not let them use this app. Neither is a fault. */
export const wasDeclined = (error: unknown): boolean =>
  error instanceof oauth.AuthorizationResponseError && DECLINED.includes(error.error);
