import * as z from "zod";
import { restartSync } from "../../desk/orders/shop-sync.ts";
import { connectedShops } from "../../desk/orders/take-readings.ts";
import { readStatus, shopView, statusView, viewShops } from "../../desk/providers/status.ts";
import { route } from "../route.ts";

export const statusRoutes = [
  route({
    method: "GET",
    path: "/status",
    summary: "See which providers are set up, how far a connected shop has been read, and when the cron last ran",
    input: z.object({
      check: z.boolean().default(false).describe("Also try each provider's credentials. No money moves"),
    }),
    output: statusView,
    run: (desk, _, { check }) => readStatus(desk, check),
  }),
  route({
    method: "POST",
    path: "/backfill",
    summary: "Read every order and product of a connected shop again",
    input: z.object({}),
    output: z.object({ shops: z.array(shopView) }),
    async run(desk) {
      await Promise.all(connectedShops(desk).map(restartSync));
      return { shops: await viewShops(desk) };
    },
  }),
];
