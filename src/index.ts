import { missingSteps } from "./auth/missing-steps.ts";
import { serveThroughOAuth } from "./auth/provider.ts";
import { isLoopback } from "./connectors/http.ts";
import { type Env, openDesk } from "./desk/desk.ts";
import { asRefusal, logFault } from "./desk/faults.ts";
import { onWake } from "./desk/outbox/rounds.ts";
import { refuseOrigin } from "./mcp/endpoint.ts";
import { mcpEntrance } from "./mcp/entrance.ts";
import type { Wake } from "./store/outbox/wakes.ts";
import { withDefaultPolicy } from "./web/headers.ts";
import { throttled } from "./web/throttle.ts";

export { ChatConversation } from "./chat/object.ts";
export { McpSession } from "./mcp/session.ts";
export { ClaimJournal } from "./store/claims/journal-object.ts";

/** Loaded on first use, so that a tool call waits for none of the pages. */
const rest = async (request: Request, env: Env, context: ExecutionContext) =>
  (await import("./app.ts")).app.fetch(request, env, context);

async function serve(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
  const url = new URL(request.url);
  if (url.protocol === "http:" && !isLoopback(request.url)) {
    // A client that followed a redirect would go on sending its credential in the clear.
    if (request.method !== "GET") return new Response("Use https.", { status: 403 });
    return Response.redirect(url.href.replace("http:", "https:"), 308);
  }
  // These need no database, and the page that says that there is none needs them.
  const asset =
    url.pathname.startsWith("/assets/") && (await import("./ui/assets.ts")).serveAsset(request, url.pathname);
  if (asset) return asset;
  return throttled(request, env, url.pathname, async () => {
    const missing = await missingSteps(env);
    if (missing.length > 0) return (await import("./auth/unfinished-page.tsx")).unfinishedPage(missing);
    const refused = url.pathname.startsWith("/mcp") ? refuseOrigin(request, env) : undefined;
    return refused ?? serveThroughOAuth(request, env, context, { ...mcpEntrance(request, env, context), rest });
  });
}

export default {
  fetch: (request, env, context) =>
    serve(request, env, context)
      .catch((error) => {
        const { code, message } = asRefusal(error, "request");
        return Response.json({ error: { code, message } }, { status: 500 });
      })
      .then(withDefaultPolicy),

  async scheduled(_, env, context) {
    if ((await missingSteps(env)).length > 0) return;
    const { sweep } = await import("./desk/sweep.ts");
    await sweep(await openDesk(env, context));
  },

  /** A fault before a round has begun has its message delivered again. */
  async queue({ messages }, env, context) {
    if ((await missingSteps(env)).length > 0) return;
    for (const message of messages) {
      try {
        await onWake(await openDesk(env, context), message.body);
      } catch (error) {
        logFault(error, "queue");
        message.retry();
      }
    }
  },
} satisfies ExportedHandler<Env, Wake>;
