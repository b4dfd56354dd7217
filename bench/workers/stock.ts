import { DurableObject } from "cloudflare:workers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpAgent } from "agents/mcp";
import { app } from "../../src/app.ts";
import { type Entrances, serveThroughOAuth } from "../../src/auth/provider.ts";
import { makeClaim } from "../../src/desk/claims/make-claim.ts";
import { type Desk, type Env, openDesk } from "../../src/desk/desk.ts";
import type { Caller } from "../../src/domain/people/caller.ts";
import { EFFECTS, type Tool } from "../../src/mcp/tool.ts";
import { TOOLS } from "../../src/mcp/tools/index.ts";

export { ClaimJournal } from "../../src/store/claims/journal-object.ts";

/** Only for its binding. The real one loads code on first use, and then esbuild leaves the SDK's zod unready. */
export class ChatConversation extends DurableObject {}

function run(tool: Tool, desk: Desk, caller: Caller, args: Record<string, unknown>) {
  if ("run" in tool) return tool.run(desk, caller, args);
  const { order_id, ...request } = tool.claim(args);
  return makeClaim(desk, caller, order_id, request);
}

/** The stock server: `McpAgent` as Cloudflare's template uses it, with the same OAuth check and the same tools. */
export class McpSession extends McpAgent<Env, unknown, { caller: Caller }> {
  server = new McpServer({ name: "stock", version: "1" });

  async init(): Promise<void> {
    for (const tool of TOOLS) {
      const { name, description, input, output, effect } = tool;
      const listing = {
        description,
        inputSchema: input.shape,
        outputSchema: output.shape,
        annotations: EFFECTS[effect],
      };
      this.server.registerTool(name, listing, async (args: Record<string, unknown>) => {
        if (!this.props) throw new Error("There is no caller");
        const result = await run(tool, await openDesk(this.env, this.ctx, "http://127.0.0.1"), this.props.caller, args);
        return { content: [{ type: "text" as const, text: JSON.stringify(result) }], structuredContent: result };
      });
    }
  }
}

const handler = McpSession.serve("/mcp", { binding: "SESSIONS" });

const mcp: Entrances["mcp"] = (request, env, context, caller) =>
  handler.fetch(request, env, Object.assign(context, { props: { caller } }));

export default {
  fetch: (request, env, context) => serveThroughOAuth(request, env, context, { mcp, rest: app.fetch }),
} satisfies ExportedHandler<Env>;
