import * as z from "zod";
import { messageOf } from "../failure.ts";
import { examine, type Finding, Problem, skip } from "./finding.ts";

/** The checks that need no key. */

const TIMEOUT_MS = 15_000;

const CLEAR_THE_WAY =
  "Let /mcp, /oauth/* and /.well-known/* reach the Worker, past any bot rule, Access policy or proxy: see docs/integrator/deploy.md.";

const visit = (url: string, init?: RequestInit) =>
  fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });

const health = z.object({ ok: z.boolean(), problems: z.array(z.string()) });

/** Until it can run, the Worker answers every request with a page that names these steps. */
const STEPS = [
  {
    check: "migrations",
    sign: "d1 migrations apply",
    done: "The database has every migration that the code needs.",
    problem: new Problem("The database lacks a migration.", "Run `npm run deploy`, which applies them."),
  },
  {
    check: "admin_secret",
    sign: "secret put ADMIN_KEY",
    done: "ADMIN_KEY is set, and is not an easy guess.",
    problem: new Problem(
      "ADMIN_KEY is missing, too short or easy to guess.",
      "Make one with `openssl rand -hex 32`, and set it with `npm run wrangler -- secret put ADMIN_KEY`.",
    ),
  },
];

async function unfinishedSteps(url: string): Promise<typeof STEPS> {
  const response = await visit(`${url}/health`).catch((error) => {
    const cause = messageOf(error.cause ?? error);
    throw new Problem(`Cannot reach ${url} (${cause}).`, "Check the address, and that the Worker is deployed.");
  });
  const page = await response.clone().text();
  if (response.ok && health.safeParse(await response.json().catch(() => undefined)).success) return [];
  const steps = STEPS.filter(({ sign }) => response.status === 503 && page.includes(sign));
  if (steps.length > 0) return steps;
  const detail = `${url}/health answered ${response.status}, and not as Aftercare does.`;
  if (response.status >= 500) throw new Error(detail);
  throw new Problem(detail, `Check the address. ${CLEAR_THE_WAY}`);
}

export async function checkSetup(url: string): Promise<Finding[]> {
  let unfinished: typeof STEPS = [];
  const server = await examine("server", async () => {
    unfinished = await unfinishedSteps(url);
    return `Aftercare answers at ${url}.`;
  });
  const names = STEPS.map(({ check }) => check);
  if (server.status === "failed") return [server, ...skip(names, "The server does not answer.")];
  const steps = STEPS.map((step) =>
    examine(step.check, async () => {
      if (unfinished.includes(step)) throw step.problem;
      return step.done;
    }),
  );
  return [server, ...(await Promise.all(steps))];
}

async function expectDocument(url: string, schema: z.ZodType): Promise<void> {
  const response = await visit(url);
  const document = await response.json().catch(() => undefined);
  if (!response.ok || !document) throw new Error(`${url} answered ${response.status} with no metadata.`);
  const wrong = schema.safeParse(document).error?.issues.map(({ path }) => path.join("."));
  if (wrong) throw new Error(`${url} has a wrong or missing ${wrong.join(", ")}.`);
}

const including = (value: string) => z.array(z.string()).refine((values) => values.includes(value));

/** Follows a host's first steps: the challenge, and then the two documents. It registers no client. */
async function discover(url: string): Promise<string> {
  const challenge = await visit(`${url}/mcp`, { method: "POST" });
  await challenge.body?.cancel();
  const metadata = `${url}/.well-known/oauth-protected-resource/mcp`;
  if (challenge.status !== 401) throw new Error(`With no token, /mcp answered ${challenge.status} and not 401.`);
  if (!challenge.headers.get("www-authenticate")?.includes(`resource_metadata="${metadata}"`)) {
    throw new Problem(
      `The challenge from /mcp does not name ${metadata}.`,
      "Serve the Worker on its own domain. A proxy in front must keep the Host and WWW-Authenticate headers.",
    );
  }
  await expectDocument(
    metadata,
    z.object({ resource: z.literal(`${url}/mcp`), authorization_servers: including(url) }),
  );
  const here = z.string().startsWith(`${url}/`);
  await expectDocument(
    `${url}/.well-known/oauth-authorization-server`,
    z.object({
      issuer: z.literal(url),
      authorization_endpoint: here,
      token_endpoint: here,
      registration_endpoint: here,
      code_challenge_methods_supported: including("S256"),
    }),
  );
  return "The challenge and both discovery documents name this address.";
}

export const checkOAuth = (url: string): Promise<Finding> => examine("oauth", () => discover(url), CLEAR_THE_WAY);
