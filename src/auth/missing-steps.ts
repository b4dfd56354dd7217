import { type Env, hasTables } from "../desk/desk.ts";
import { isGuessable } from "./guessable.ts";

export type Step = "noAdminKey" | "notMigrated";

/** What a bare deployment needs before the Worker can run. */
export async function missingSteps(env: Env): Promise<Step[]> {
  const steps: Step[] = [];
  if (isGuessable(env.ADMIN_KEY ?? "")) steps.push("noAdminKey");
  if (!(await hasTables(env))) steps.push("notMigrated");
  return steps;
}
