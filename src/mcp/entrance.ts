import type { Entrances } from "../auth/provider.ts";
import { readBeside } from "../desk/ahead.ts";
import type { Env } from "../desk/desk.ts";
import { hashOf } from "../desk/secrets.ts";
import { bearerOf } from "../web/throttle.ts";
import { type Received, receive, serveMcp } from "./endpoint.ts";
import { firstReads } from "./read-ahead.ts";

/**
 * Hashes of the bearers that passed their last check in this isolate. Their calls' first reads travel with the check,
 * and they gain nothing else. A stranger's request costs only the check.
 */
const familiar = new Set<string>();
const MOST_FAMILIAR = 10_000;

/** `/mcp`, for one request. What was read is reached only through `mcp`, which is for a caller who has passed. */
export function mcpEntrance(request: Request, env: Env, context: ExecutionContext): Omit<Entrances, "rest"> {
  let received: Received | Response | undefined;

  async function withFirstReads<T>(check: () => Promise<T>): Promise<T> {
    received = await receive(request, env, context);
    if (received instanceof Response) return check();
    // Whatever goes wrong here, the tool meets again when it reads for itself, and reports.
    const start = await firstReads(received.open, received.body).catch(() => undefined);
    if (!start) return check();
    const [caller, ahead] = await readBeside(env.DB, check, start);
    received.ahead = ahead;
    return caller;
  }

  return {
    async aroundCheck(check) {
      const hash = hashOf(bearerOf(request) ?? "");
      const caller = await (request.method === "POST" && familiar.has(hash) ? withFirstReads(check) : check());
      if (familiar.size >= MOST_FAMILIAR) familiar.clear();
      if (caller) familiar.add(hash);
      else familiar.delete(hash);
      return caller;
    },
    mcp: (request, env, context, caller) => serveMcp(request, env, context, caller, received),
  };
}
