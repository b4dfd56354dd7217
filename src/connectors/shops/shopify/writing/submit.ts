import * as z from "zod";
import { CallFailed, type Wait } from "../../../connector.ts";
import { type Api, sleep } from "../graphql/api.ts";
import { refund, userErrors } from "../graphql/shapes.ts";
import type { Change } from "./changes.ts";

/** Sends a mutation, and tells a refusal from an outcome that nobody knows. */

/** The change may have been made, or may yet be. */
export class InDoubt extends CallFailed {
  constructor(problem: string, wait: Wait = { only_this: true }) {
    super(problem, "unknown", wait);
  }
}

export const job = z.object({ id: z.string(), done: z.boolean() }).nullish();

const reply = z.object({ result: z.object({ userErrors, refund: refund.nullish(), job }) });

type UserError = z.output<typeof userErrors>[number];

/** Shopify locks an order for a moment after a change, and often gives the refusal no code. */
const isLocked = ({ message }: UserError) => /temporarily unavailable/i.test(message);
const LOCKED_FOR = 300;

/** Only its words tell that the first call with this key is still running. */
const mayYetLand = ({ message, code }: UserError) =>
  code === "INTERNAL_ERROR" || /idempoten|concurrent|in progress|try again/i.test(message);

function inDoubt(error: unknown): never {
  throw error instanceof CallFailed && error.outcome === "unknown" ? new InDoubt(error.problem, error.wait) : error;
}

/** Nothing, if Shopify refused it. */
export async function submit(api: Api, { name, variables }: Change) {
  const send = async () => (await api.ask(name, variables, reply).catch(inDoubt)).result;
  let result = await send();
  if (result.userErrors.some(isLocked)) result = await sleep(LOCKED_FOR).then(send);
  if (result.userErrors.some(isLocked)) throw new CallFailed("order_locked", "turned_away", { only_this: true });
  if (result.userErrors.some(mayYetLand)) throw new InDoubt("in_progress");
  return result.userErrors.length ? undefined : result;
}

/** A failure to read changes nothing, so only a change that is in doubt is `unknown`. */
export function failure(error: unknown): { state: "retry" | "unknown"; problem: string } & Wait {
  if (!(error instanceof CallFailed)) throw error;
  return { state: error instanceof InDoubt ? "unknown" : "retry", problem: error.problem, ...error.wait };
}
