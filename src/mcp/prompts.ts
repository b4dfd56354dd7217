import {
  type CompleteRequestParams,
  type GetPromptResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { type Desk, say } from "../desk/desk.ts";
import { completeOrderId } from "../desk/orders/find-orders.ts";
import { clean, quoted } from "../domain/input/plain-text.ts";
import { isNullText } from "../domain/input/read-input.ts";
import type { Caller } from "../domain/people/caller.ts";
import { can } from "../domain/people/permissions.ts";
import { PROMPTS, promptWords as words } from "../locales/prompts.ts";
import { readResource } from "./resources.ts";

export const listPrompts = (desk: Desk) =>
  Object.entries(PROMPTS).map(([name, { title, description }]) => ({
    name,
    title: say(desk, title),
    description: say(desk, description),
    arguments: [{ name: "order_id", description: say(desk, words.orderId), required: false }],
  }));

export async function getPrompt(desk: Desk, caller: Caller, name: string, orderId = ""): Promise<GetPromptResult> {
  if (!Object.hasOwn(PROMPTS, name))
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown prompt: ${clean(name, 100)}`);
  const { description, steps } = PROMPTS[name as keyof typeof PROMPTS];
  const parts = [
    steps,
    can(caller, "verify_shoppers") && (can(caller, "write") ? words.verifyFirst : words.tokenFirst),
    !can(caller, "write") && words.readOnly,
    orderId.trim() && !isNullText(orderId) ? words.knownOrder(quoted(orderId, 100)) : words.unknownOrder,
    words.groundRules,
  ];
  const text = parts.flatMap((part) => (part ? say(desk, part) : [])).join("\n\n");
  return {
    description: say(desk, description),
    messages: [
      { role: "user", content: { type: "text", text } },
      { role: "user", content: { type: "resource", resource: await readResource(desk, "kb://policy") } },
    ],
  };
}

export async function complete(
  desk: Desk,
  caller: Caller,
  { ref, argument }: CompleteRequestParams,
): Promise<string[]> {
  const isOrderId = ref.type === "ref/prompt" && argument.name === "order_id";
  return isOrderId && can(caller, "see_orders") ? completeOrderId(desk, caller, clean(argument.value, 100)) : [];
}
