import { Hono } from "hono";
import type { Web } from "../../web/app.tsx";
import { switchDocuments } from "../access/client-documents.tsx";
import { makeKey, revoke, takeOver } from "../access/keys.tsx";
import { showAccess } from "../access/page.tsx";
import { changeMember } from "../access/staff.tsx";
import { needs } from "../frame.tsx";

export const access = new Hono<Web>()
  .get("/*", (c) => showAccess(c))
  .post("/staff", needs("manage_access"), changeMember)
  .post("/keys", needs("manage_access"), makeKey)
  .post("/take-over", needs("manage_access"), takeOver)
  .post("/documents", needs("manage_access"), switchDocuments)
  .post("/revoke", revoke);
