import type { Caller } from "../../domain/people/caller.ts";
import { Refusal } from "../../domain/refusal.ts";
import { messageWords } from "../../locales/messages.ts";
import { why } from "../../locales/refusals.ts";
import { type ProviderTest, saveProviderTest } from "../../store/provider-tests.ts";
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

export async function testCredentials(desk: Desk, caller: Caller, name: string): Promise<void> {
  const check = desk.providers.find((it) => it.name === name)?.check;
  if (!check) throw new Refusal(why.noSuchPage());
  await note(desk, caller, { name, of: "credentials", problem: await problemOf(check) });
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
}
