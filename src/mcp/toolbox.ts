import {
  type CallToolResult,
  type Tool as Listing,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { actingFor } from "../desk/access/credentials.ts";
import type { Desk } from "../desk/desk.ts";
import { asRefusal } from "../desk/faults.ts";
import { clean } from "../domain/input/plain-text.ts";
import { isNullText, type JsonSchema, jsonSchema, readArguments } from "../domain/input/read-input.ts";
import type { Caller } from "../domain/people/caller.ts";
import { can } from "../domain/people/permissions.ts";
import { Refusal } from "../domain/refusal.ts";
import { promptWords } from "../locales/prompts.ts";
import { why } from "../locales/refusals.ts";
import type { Locale, Text } from "../locales/text.ts";
import { TOOL_TITLES } from "../locales/tools.ts";
import { CARD_META, toCard } from "./card.ts";
import { confirmAndClaim, type Form, type Host } from "./confirmation.ts";
import { EFFECTS, type Tool } from "./tool.ts";
import { TOOLS } from "./tools/index.ts";

/** What a caller may not use is neither listed nor callable: both go through this one test. */
function mayUse(caller: Caller, { access, effect }: Tool): boolean {
  return (access !== "bot" || can(caller, "verify_shoppers")) && (effect === "reads" || can(caller, "write"));
}

const takesToken = (caller: Caller, { access }: Tool) =>
  can(caller, "verify_shoppers") && (access === "shopper" || access === "visitor");

const withToken = (schema: JsonSchema): JsonSchema => ({
  ...schema,
  properties: { ...schema.properties, customer_token: { type: "string" } },
});

export const listTools = (caller: Caller, locale: Locale): Listing[] =>
  TOOLS.filter((tool) => mayUse(caller, tool)).map((tool) => {
    const input = jsonSchema(tool.input);
    return {
      name: tool.name,
      title: TOOL_TITLES[tool.name][locale],
      description: tool.description,
      inputSchema: (takesToken(caller, tool) ? withToken(input) : input) as Listing["inputSchema"],
      outputSchema: jsonSchema(tool.output),
      annotations: EFFECTS[tool.effect],
      ...(tool.card && { _meta: CARD_META }),
    };
  });

export const tokenIn = (given: unknown) => (typeof given === "string" && !isNullText(given) ? given.trim() : undefined);

/** For a storefront bot, the shopper whose token it passed. A token that is given must be good, even if optional. */
async function actingCaller(desk: Desk, caller: Caller, tool: Tool, given: unknown): Promise<Caller> {
  const token = tokenIn(given);
  if (!takesToken(caller, tool) || (tool.access === "visitor" && !token)) return caller;
  const shopper = await actingFor(desk, caller, token);
  if (!mayUse(shopper, tool)) throw new Refusal(why.verificationRequired());
  return shopper;
}

type Result = { told?: Text; [field: string]: unknown };

/** A result is written for an assistant that may write. One that may not is pointed to no tool that it lacks. */
function withinReach(result: Result, caller: Caller, locale: Locale): Result {
  if (can(caller, "write")) return result;
  const lacked = TOOLS.filter((tool) => !mayUse(caller, tool)).map(({ name }): string => name);
  const { next_steps, message } = result;
  return {
    ...result,
    ...(Array.isArray(next_steps) && { next_steps: next_steps.filter((step) => !lacked.includes(step)) }),
    ...(typeof message === "string" &&
      lacked.some((name) => message.includes(name)) && { message: `${message} ${promptWords.readOnly[locale]}` }),
  };
}

export async function callTool(
  desk: Desk,
  caller: Caller,
  host: Host,
  name: string,
  args: Record<string, unknown> = {},
): Promise<CallToolResult | Form> {
  const tool = TOOLS.find((it) => it.name === name && mayUse(caller, it));
  if (!tool)
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `Unknown tool: ${clean(name, 100)}. Call tools/list for those that this credential may use.`,
    );
  try {
    const acting = await actingCaller(desk, caller, tool, args.customer_token);
    const input = readArguments(tool.input, args);
    const outcome =
      "claim" in tool
        ? await confirmAndClaim(desk, acting, host, tool.claim(input))
        : { result: await tool.run(desk, acting, input) };
    if ("form" in outcome) return outcome.form;
    const { told, ...result } = withinReach(outcome.result, acting, desk.book.policy.locale);
    // Some hosts show the model only the text and others only the structure, so each is the whole result.
    const text = JSON.stringify(result);
    return { content: [{ type: "text", text }], structuredContent: JSON.parse(text), ...(told && toCard(told)) };
  } catch (error) {
    const refusal = asRefusal(error, name);
    const text = refusal.say(desk.book.policy.locale);
    return { isError: true, content: [{ type: "text", text }], ...(tool.card && toCard(refusal.toShopper)) };
  }
}
