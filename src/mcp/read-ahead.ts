import { callerFor } from "../desk/access/credentials.ts";
import type { Ahead } from "../desk/ahead.ts";
import type { Desk } from "../desk/desk.ts";
import { orderQuery } from "../desk/orders/open-order.ts";
import { isRecord, readArguments } from "../domain/input/read-input.ts";
import { tokenIn } from "./toolbox.ts";
import { TOOLS } from "./tools/index.ts";

/**
 * How to start the reads that a tool call will begin with, as its arguments tell. No caller is known here, so nothing
 * is decided. A batch has none, since one of its calls may change what the next would read.
 */
export async function firstReads(
  open: () => Promise<Desk>,
  body: unknown,
): Promise<(() => Promise<Ahead>) | undefined> {
  if (!isRecord(body) || body.method !== "tools/call" || !isRecord(body.params)) return undefined;
  const { name, arguments: args } = body.params;
  const tool = TOOLS.find((it) => it.name === name);
  if (!tool || !isRecord(args)) return undefined;
  const token = tokenIn(args.customer_token);
  const order_id = ("claim" in tool || tool.opensOrder) && String(readArguments(tool.input, args).order_id);
  if (!order_id && !token) return undefined;

  const desk = await open();
  const head = "claim" in tool ? await desk.journal.head() : undefined;
  const query = order_id ? orderQuery(desk, { order_id }, desk.now(), head?.mark) : undefined;
  return async () => {
    const [state, shopper] = await Promise.all([
      query?.load(),
      token ? callerFor(desk, token, "customer_token") : undefined,
    ]);
    return {
      head,
      order: query && { asked: query.asked, found: state },
      shopper: token ? { asked: token, found: shopper } : undefined,
    };
  };
}
