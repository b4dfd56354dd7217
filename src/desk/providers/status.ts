import * as z from "zod";
import { remedyFor as anyRemedy } from "../../locales/console/connections.ts";
import { shopRemedy } from "../../locales/shop-problems.ts";
import type { Lane } from "../../store/orders/shop-sync.ts";
import { readSetting } from "../../store/settings.ts";
import { databaseSize } from "../../store/size.ts";
import { type Desk, isConnected, say } from "../desk.ts";
import { loadSync } from "../orders/shop-sync.ts";
import { connectedShops } from "../orders/take-readings.ts";
import { failingProviders } from "./failing.ts";

/** How the deployment is doing: its providers, its connected shops and its cron. */

const remedy = z.string().optional().describe("What to do about the problem, in the shop's language");

function remedyFor(desk: Desk, problem: string | undefined): string | undefined {
  const words = problem && shopRemedy(problem);
  return words ? say(desk, words) : undefined;
}

const laneView = z.object({
  backfill: z.enum(["running", "done"]),
  read: z.int().describe("How many records the backfill has been through"),
  complete_to: z.string().optional().describe("Every change before this time has been read"),
  problem: z.string().optional().describe("Why the last run stopped short"),
  remedy,
  skipped: z.array(z.object({ id: z.string(), name: z.string(), problem: z.string() })),
  unlisted: z.int().describe("How many more were skipped than the list holds"),
});

export const shopView = z.object({
  name: z.string(),
  webhooks: z.string().describe("subscribed, none, or the problem"),
  remedy,
  orders: laneView,
  products: laneView,
});

export type ShopView = z.output<typeof shopView>;

const viewLane = (desk: Desk, { complete_to, read, problem, skipped, unlisted }: Lane): z.output<typeof laneView> => ({
  backfill: complete_to ? "done" : "running",
  read,
  complete_to: complete_to ? new Date(complete_to).toISOString() : undefined,
  problem,
  remedy: remedyFor(desk, problem),
  skipped,
  unlisted,
});

export const viewShops = (desk: Desk) =>
  Promise.all(
    connectedShops(desk).map(async ({ from: name }) => {
      const { webhooks, orders, products } = await loadSync(desk, name);
      const state = webhooks ? (webhooks.problem ?? "subscribed") : "none";
      return {
        name,
        webhooks: state,
        remedy: remedyFor(desk, webhooks?.problem),
        orders: viewLane(desk, orders),
        products: viewLane(desk, products),
      };
    }),
  );

export const statusView = z.object({
  sandbox: z.boolean(),
  swept_at: z.string().optional(),
  database_bytes: z.int().describe("D1 stops at 10 GB"),
  providers: z.array(
    z.object({
      name: z.string(),
      problem: z.string().optional(),
      remedy,
      checked: z.boolean(),
      failing: z
        .object({ problem: z.string(), since: z.string(), remedy })
        .optional()
        .describe("Its real calls keep failing"),
    }),
  ),
  shops: z.array(shopView),
});

export const problemOf = (check: () => Promise<string | undefined>): Promise<string | undefined> =>
  check().catch(() => "no_reply");

export async function readStatus(desk: Desk, tryCredentials: boolean): Promise<z.output<typeof statusView>> {
  const troubles = await failingProviders(desk);
  const providers = desk.providers.map(async ({ name, problem, check }) => {
    const code = tryCredentials && check ? await problemOf(check) : problem;
    const remedy = isConnected(desk, name) ? remedyFor(desk, code) : undefined;
    const trouble = troubles.find((it) => it.name === name);
    const failing = trouble && {
      problem: trouble.problem,
      since: new Date(trouble.since).toISOString(),
      remedy: say(desk, anyRemedy(trouble.problem)),
    };
    return { name, problem: code, remedy, checked: tryCredentials && !!check, failing };
  });
  const swept = await readSetting(desk.db, "swept_at");
  return {
    sandbox: desk.sandbox,
    swept_at: swept ? new Date(swept).toISOString() : undefined,
    database_bytes: await databaseSize(desk.db),
    providers: await Promise.all(providers),
    shops: await viewShops(desk),
  };
}
