import { type Env, hasTables } from "../desk/desk.ts";
import { isGuessable } from "./guessable.ts";

export type Step = "noAdminKey" | "notMigrated";

/** Every request asks, and the key seldom changes. */
let soundKey: string | undefined;

/** What a bare deployment needs before the Worker can run. */
export async function missingSteps(env: Env): Promise<Step[]> {
  const steps: Step[] = [];
  const key = env.ADMIN_KEY ?? "";
  if (key === soundKey || !isGuessable(key)) soundKey = key;
  else steps.push("noAdminKey");
  if (!(await hasTables(env))) steps.push("notMigrated");
  return steps;
}
