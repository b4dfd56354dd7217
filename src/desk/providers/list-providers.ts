import { NOT_FOR_DEMO, PROVIDER_KINDS, type ProviderState } from "../../connectors/providers.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { loadProviderTests, type ProviderTest } from "../../store/provider-tests.ts";
import type { Desk } from "../desk.ts";
import { failingProviders } from "./failing.ts";

/** Every provider that a shop could connect, and how far it has got with each. */

export type ProviderKind = keyof typeof PROVIDER_KINDS;

export function standingOf(state: ProviderState | undefined, test?: ProviderTest, isFailing = false) {
  if (!state) return "off";
  if (state.problem) return state.problem === NOT_FOR_DEMO ? "not_for_demo" : "incomplete";
  if (isFailing) return "failing";
  if (!test) return "untested";
  return test.problem ? "test_failed" : "working";
}

export async function listProviders(desk: Desk) {
  const [tests, failing] = await Promise.all([loadProviderTests(desk.db), failingProviders(desk)]);
  return (Object.keys(PROVIDER_KINDS) as ProviderKind[]).flatMap((kind) =>
    PROVIDER_KINDS[kind].map(({ name, settings }) => {
      const state = desk.providers.find((it) => it.name === name);
      const test = state && !state.problem ? tests.find((it) => it.name === name) : undefined;
      return {
        name,
        kind,
        standing: standingOf(
          state,
          test,
          failing.some((it) => it.name === name),
        ),
        test,
        hasCheck: !!state?.check,
        sends: name in desk.connectors.senders,
        settings: Object.entries(settings.shape).map(([setting, schema]) => ({
          name: setting,
          optional: schema.safeParse(undefined).success,
          state: state?.states[setting],
        })),
      } as const;
    }),
  );
}

export type ProviderView = Awaited<ReturnType<typeof listProviders>>[number];

export async function openProvider(desk: Desk, name: string): Promise<ProviderView> {
  const found = (await listProviders(desk)).find((it) => it.name === name);
  if (!found) throw new Refusal(why.noSuchPage());
  return found;
}

/** Its settings are complete, and nothing is known against it. */
export const isReady = ({ standing }: ProviderView): boolean => standing === "untested" || standing === "working";
