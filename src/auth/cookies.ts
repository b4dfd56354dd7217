import type { WebContext } from "../web/app.tsx";

/** On https, the `__Host-` prefix stops a sibling subdomain from planting the cookie. */
export const prefixFor = (c: WebContext) => (c.req.url.startsWith("https:") ? "host" : undefined);

export const cookieOptions = (c: WebContext, life: number) =>
  ({ prefix: prefixFor(c), path: "/", httpOnly: true, sameSite: "Lax", maxAge: life / 1000 }) as const;
