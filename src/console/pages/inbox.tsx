import { Hono } from "hono";
import { assignClaims } from "../../desk/claims/teamwork.ts";
import { inboxWords } from "../../locales/console/inbox.ts";
import type { Web } from "../../web/app.tsx";
import { listPath, readPlace, selectedOf } from "../inbox/place.ts";
import { showQueue } from "../inbox/show-inbox.tsx";
import { backTo, cameFrom } from "../posts.ts";
import { approvals } from "./approvals.tsx";
import { claim } from "./claim.tsx";

export const inbox = new Hono<Web>()
  .get("/", (c) => showQueue(c, "decision"))
  .get("/shipments", (c) => showQueue(c, "shipment"))
  .get("/goods", (c) => showQueue(c, "goods"))
  .post("/assign", async (c) => {
    const form = new URLSearchParams(await c.req.text());
    const assignee = form.get("assignee") ?? "";
    await assignClaims(c.var.desk, c.var.caller, selectedOf(form.getAll("claim")), assignee);
    return backTo(c, cameFrom(c, listPath(readPlace(Object.fromEntries(form)))), inboxWords.assigned(assignee));
  })
  .route("/approve", approvals)
  .route("/claims", claim);
