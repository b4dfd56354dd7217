import { providerOf } from "../../domain/outbox/routes.ts";
import type { Caller } from "../../domain/people/caller.ts";
import { Refusal } from "../../domain/refusal.ts";
import { messageWords } from "../../locales/messages.ts";
import { why } from "../../locales/refusals.ts";
import { clearRefusal } from "../../store/outbox/refusals.ts";
import { noteRecovery, readRoutes } from "../../store/outbox/routes.ts";
import { type ProviderTest, saveProviderTest } from "../../store/provider-tests.ts";
import { batch } from "../../store/sql.ts";
import { limitRate } from "../access/rate-limits.ts";
import { audited } from "../audit-trail.ts";
import type { Desk } from "../desk.ts";
import { content } from "../messages/message-text.ts";
import { attempt } from "../outbox/attempts.ts";
import { newId } from "../secrets.ts";
import { problemOf } from "./status.ts";

/** An owner's trials of a provider. Neither moves money. */

const note = (desk: Desk, caller: Caller, test: Omit<ProviderTest, "at">) =>
  audited(
    desk,
    caller,
    { subject: `provider:${test.name}`, type: "provider.test", data: test },
    saveProviderTest({ ...test, at: desk.now() }),
  );

/** A test that passes is a call that got through, so what was waiting for the provider starts at once. */
async function reopen(desk: Desk, name: string): Promise<void> {
  const routes = (await readRoutes(desk.db)).filter((route) => providerOf(route.name) === name);
  await batch(
    desk.db,
    routes.flatMap(({ name, closed_until }) => [clearRefusal(name), ...noteRecovery(name, desk.now(), closed_until)]),
  );
}

export async function testCredentials(desk: Desk, caller: Caller, name: string): Promise<void> {
  const check = desk.providers.find((it) => it.name === name)?.check;
  if (!check) throw new Refusal(why.noSuchPage());
  const problem = await problemOf(check);
  await note(desk, caller, { name, of: "credentials", problem });
  // A key that is good does not show that a message would go.
  if (!problem && !(name in desk.connectors.senders)) await reopen(desk, name);
}

/** The one template that every shop must have had approved. */
const SAMPLE = { name: "code", values: { code: "000000" } };

/** It skips the outbox, since it is wanted now or never, and nobody's address need be kept for it. */
export async function testMessage(desk: Desk, caller: Caller, name: string, to: string): Promise<void> {
  const sender = name === "sandbox" ? undefined : desk.connectors.senders[name];
  if (!sender?.reaches(to)) throw new Refusal(why.notReached());
  await limitRate(desk, ["testMessages", "shop"]);
  const words = content(desk, messageWords.test, { template: sender.takesFreeText ? undefined : SAMPLE });
  const answer = await attempt(desk, () => sender.send({ ...words, id: newId("msg"), to }));
  await note(desk, caller, { name, of: "message", problem: "problem" in answer ? answer.problem : undefined });
  if (!("problem" in answer)) await reopen(desk, name);
}
