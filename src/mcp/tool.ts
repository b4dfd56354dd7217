import type * as z from "zod";
import type { Desk } from "../desk/desk.ts";
import type { ClaimRequest } from "../domain/claims/new-claim.ts";
import type { Caller } from "../domain/people/caller.ts";
import type { Text } from "../locales/text.ts";
import type { TOOL_TITLES } from "../locales/tools.ts";
import type { Drawable } from "../ui/scripts/card/results.ts";

/** A tool is declared once, as data. Its listing, validation, permissions and reference page all come from this. */
export type Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> = {
  name: keyof typeof TOOL_TITLES;
  description: string;
  input: Input;
  output: Output;
  /**
   * What a storefront bot needs. `public`: nothing. `visitor`: nothing, but a shopper's token is used if given.
   * `shopper`: a shopper's token. `bot`: nothing, and only a bot has the tool.
   */
  access: "public" | "visitor" | "shopper" | "bot";
  effect: keyof typeof EFFECTS;
  /** Hosts may draw its result as a card. */
  card?: true;
  /** `run` begins by opening the order `order_id`, so that may be read ahead. */
  opensOrder?: true;
} & ( // `told` is for the card alone, where the result's own message speaks to the assistant.
  | { run(desk: Desk, caller: Caller, input: z.output<Input>): Promise<z.output<Output> & { told?: Text }> }
  // A tool that makes a claim only says which, so that none can skip the person's confirmation.
  | { claim(input: z.output<Input>): AskedClaim }
);

export type AskedClaim = ClaimRequest & { order_id: string };

/** Every write is safe to repeat. Those that reach a provider or a shopper's phone are open-world. */
export const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  replaces: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  sends: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  claims: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  /** A code works once, and asking again later sends another. */
  verifies: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true },
};

export const tool = <Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: Tool<Input, Output> & { card?: z.output<Output> extends Drawable ? true : never },
): Tool => definition as unknown as Tool;
