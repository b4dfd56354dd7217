/** What each kind of response may do in a browser. Whatever is not listed is forbidden. */

const NOTHING = { "default-src": "'none'", "base-uri": "'none'", "frame-ancestors": "'none'" };

/** The image is the empty icon, which spares a request for one. */
const STYLED = { ...NOTHING, "style-src": "'self'", "img-src": "data:" };
const OWN_FORMS = { "form-action": "'self'" };

/** The logo and the products' pictures are wherever the shop keeps them. A photo is shown before it is sent. */
const SHOPPERS = {
  ...STYLED,
  "img-src": "'self' https: data: blob:",
  "script-src": "'self'",
  "connect-src": "'self'",
  ...OWN_FORMS,
};

const POLICIES = {
  /** Anything that is not a page: the API, MCP, OAuth's endpoints and redirects. */
  data: { ...NOTHING, "form-action": "'none'" },
  /** A problem, or a page that only tells. */
  page: { ...STYLED, ...OWN_FORMS },
  /** The demo's stand-in for a shop's site, which has the chat's widget. */
  storefront: { ...STYLED, "img-src": "'self' https: data:", "script-src": "'self'", "frame-src": "'self'" },
  /** The console's loads an image, to clear the browser's cache. */
  signIn: { ...STYLED, "img-src": "'self' data:", "script-src": "'self'", ...OWN_FORMS },
  /** Chromium would apply a `form-action` to the redirect back to the host, and to wherever that leads. */
  consent: { ...STYLED, "script-src": "'self'" },
  console: { ...STYLED, "img-src": "'self' data:", "script-src": "'self'", "connect-src": "'self'", ...OWN_FORMS },
  portal: SHOPPERS,
  /** The one page that may be in a frame. */
  chat: { ...SHOPPERS, "frame-ancestors": "'self'" },
};

export type Surface = keyof typeof POLICIES;

const policyOf = (surface: Surface, sites: string[] = []): string =>
  Object.entries(POLICIES[surface])
    .map((directive) =>
      surface === "chat" && directive[0] === "frame-ancestors" ? [...directive, ...sites] : directive,
    )
    .map((directive) => directive.join(" "))
    .join("; ");

/** There is no opener policy, which would cut off a host's sign-in pop-up. */
export const headersFor = (surface: Surface, sites?: string[]) => ({
  "content-security-policy": policyOf(surface, sites),
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
});

const DATA_POLICY = policyOf("data");

/** Gives the tightest policy to a response that has none. How it is cached stays its own affair. */
export function withDefaultPolicy(response: Response): Response {
  if (response.headers.has("content-security-policy")) return response;
  const copy = new Response(response.body, response);
  copy.headers.set("content-security-policy", DATA_POLICY);
  copy.headers.set("x-content-type-options", "nosniff");
  return copy;
}
