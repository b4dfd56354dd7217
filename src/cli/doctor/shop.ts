import { GIGABYTE, markReached } from "../../domain/database-size.ts";
import { remedyFor } from "../../locales/console/connections.ts";
import { senderRemedy } from "../../locales/sender-problems.ts";
import { shopProblem, shopRemedy } from "../../locales/shop-problems.ts";
import { call, exchange, type Server } from "../client.ts";
import { examine, type Finding, Problem } from "./finding.ts";

/** The checks that read the REST API. */

type Lane = {
  backfill: string;
  read: number;
  problem?: string;
  skipped: { name: string; problem: string }[];
  unlisted: number;
};

export type Status = {
  sandbox: boolean;
  swept_at?: string;
  database_bytes: number;
  providers: { name: string; problem?: string; checked: boolean; failing?: { problem: string; since: string } }[];
  shops: { name: string; webhooks: string; orders: Lane; products: Lane }[];
};

/** The cron runs each minute, and Cloudflare may skip a run. */
const LONGEST_SILENCE_MINUTES = 5;

export const SHOP_CHECKS = ["policy", "owner", "cron", "database", "providers"];

async function policy(server: Server): Promise<string> {
  const { value, version } = await exchange<Record<string, string>>(server, "GET", "/policy");
  if (version === "0") {
    throw new Problem(
      "No policy has been saved, so the currency and the return window are placeholders.",
      `Save one at ${server.url}/console, or with \`aftercare policy set\`.`,
    );
  }
  const { paused } = await call<{ paused: boolean }>(server, "GET", "/pause");
  const refunds = paused ? "are paused" : `go up to ${value.instant_refund_limit} ${value.currency}`;
  return `${value.shop_name}: ${value.return_window_days} days to return; instant refunds ${refunds}.`;
}

async function owner(server: Server): Promise<string> {
  const { staff } = await call<{ staff: { role: string }[] }>(server, "GET", "/staff");
  const owners = staff.filter(({ role }) => role === "owner").length;
  if (owners === 0) throw new Problem("The shop has no owner.", `Open ${server.url}/setup and enter ADMIN_KEY.`);
  return owners === 1 ? "The shop has an owner." : `The shop has ${owners} owners.`;
}

async function cron({ swept_at }: Status): Promise<string> {
  if (swept_at && Date.now() - Date.parse(swept_at) < LONGEST_SILENCE_MINUTES * 60_000) return `It ran at ${swept_at}.`;
  throw new Problem(
    `It ${swept_at ? `last ran at ${swept_at}` : "has never run"}, so payouts and messages are not being retried.`,
    "A new trigger can take 15 minutes to start. After that, check the Worker's triggers and log, and deploy again.",
  );
}

async function database({ database_bytes }: Status): Promise<string> {
  const detail = `It holds ${(database_bytes / GIGABYTE).toFixed(2)} GB. D1 stops at 10 GB, or 0.5 GB on the free plan.`;
  if (!markReached(database_bytes)) return detail;
  throw new Problem(
    detail,
    'Start a second deployment for new orders: see "When the database fills" in docs/integrator/deploy.md.',
  );
}

function providers({ providers, shops, sandbox }: Status): Finding[] {
  const findings = providers.map(({ name, problem, checked, failing }): Finding => {
    const check = `provider:${name}`;
    const remedy =
      "Set its secrets again with `npm run wrangler -- secret put NAME`: see docs/integrator/providers.md.";
    const own = problem && shops.some((shop) => shop.name === name) ? shopRemedy(problem)?.en : undefined;
    if (problem)
      return { check, status: "failed", detail: problem, remedy: own ?? senderRemedy(problem)?.en ?? remedy };
    if (failing) {
      const detail = `It keeps failing (${failing.problem}, ${failing.since}).`;
      return { check, status: "failed", detail, remedy: remedyFor(failing.problem).en };
    }
    if (checked) return { check, status: "ok", detail: "It accepts the credentials." };
    return { check, status: "skipped", detail: "It is set up, and cannot be tried without sending something." };
  });
  // The chat's model neither pays nor sends.
  if (providers.some(({ name }) => name !== "model")) return findings;
  const meanwhile = sandbox ? "The sandbox stands in." : "Refunds are paid by hand, and no sign-in code can be sent.";
  return [{ check: "providers", status: "skipped", detail: `None is set up. ${meanwhile}` }, ...findings];
}

const SKIPPED_SHOWN = 3;

function failure(check: string, what: string, problem: string): Finding {
  const remedy = shopRemedy(problem)?.en ?? "It is tried again by itself. If it lasts, see docs/integrator/shops.md.";
  return { check, status: "failed", detail: `${what} (${shopProblem(problem).en}).`, remedy };
}

function lane(check: string, { backfill, read, problem, skipped, unlisted }: Lane): Finding {
  if (problem) return failure(check, "Reading them has stopped", problem);
  if (skipped.length + unlisted === 0)
    return {
      check,
      status: "ok",
      detail: backfill === "done" ? "They are in step." : `The backfill has read ${read} so far.`,
    };
  const first = skipped.slice(0, SKIPPED_SHOWN).map(({ name, problem }) => ` ${name}: ${shopProblem(problem).en}`);
  return {
    check,
    status: "failed",
    detail: `${skipped.length + unlisted} could not be read or saved.${first.join(";")}`,
    remedy: "GET /api/v1/status lists them. Mend them in the shop, and POST /api/v1/backfill if some are unlisted.",
  };
}

function webhooks(check: string, state: string): Finding {
  if (state === "subscribed") return { check, status: "ok", detail: "They are subscribed to." };
  if (state === "none")
    return { check, status: "skipped", detail: "None has been asked for, so changes are only polled." };
  return failure(check, "Subscribing failed", state);
}

const shops = (status: Status): Finding[] =>
  status.shops.flatMap(({ name, ...shop }) => [
    lane(`${name}:orders`, shop.orders),
    lane(`${name}:products`, shop.products),
    webhooks(`${name}:webhooks`, shop.webhooks),
  ]);

export async function checkShop(server: Server, status: Status): Promise<Finding[]> {
  const findings = await Promise.all([
    examine("policy", () => policy(server)),
    examine("owner", () => owner(server)),
    examine("cron", () => cron(status)),
    examine("database", () => database(status)),
  ]);
  return [...findings, ...providers(status), ...shops(status)];
}
