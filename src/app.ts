import { Hono } from "hono";
import { api } from "./api/api.ts";
import { hooks } from "./api/hooks.ts";
import { authorize } from "./auth/authorize.tsx";
import { oidc } from "./auth/oidc.tsx";
import { setup } from "./auth/setup.tsx";
import { chat } from "./chat/chat.tsx";
import { staffConsole } from "./console/console.tsx";
import { providerProblems } from "./desk/desk.ts";
import { asRefusal } from "./desk/faults.ts";
import { failingProviders } from "./desk/providers/failing.ts";
import { problemWords } from "./locales/pages.ts";
import { portal } from "./portal/portal.ts";
import { slips } from "./portal/slip.tsx";
import { httpStatus, problemPage, type Web, withDesk, withSafeHeaders } from "./web/app.tsx";

/** Every address but `/mcp` and OAuth's own. */
export const app = new Hono<Web>()
  .use(withSafeHeaders, withDesk)
  .get("/health", async (c) => {
    // It is public, so it leaves out a provider's own code.
    const failing = (await failingProviders(c.var.desk)).map(({ name }) => `${name}: keeps failing`);
    const problems = [...providerProblems(c.var.desk), ...failing];
    return c.json({ ok: problems.length === 0, problems });
  })
  .route("/api", api)
  .route("/hooks", hooks)
  .route("/authorize", authorize)
  .route("/oidc", oidc)
  .route("/console", staffConsole)
  .route("/slip", slips)
  .route("/", portal)
  .route("/", chat)
  .route("/", setup)
  .notFound((c) => problemPage(c, problemWords.notFound, 404))
  .onError((error, c) => {
    // With no desk there is no language to apologise in, and the Worker's own boundary answers.
    if (!c.var.desk) throw error;
    const refusal = asRefusal(error, "page");
    return problemPage(c, refusal.textFor("person"), httpStatus(refusal));
  });
