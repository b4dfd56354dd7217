import type { Desk } from "../../desk/desk.ts";
import type { FailingProvider } from "../../desk/providers/failing.ts";
import { standingOf } from "../../desk/providers/list-providers.ts";
import { remedyFor, connectionWords as words } from "../../locales/console/connections.ts";
import { providerTitle } from "../../locales/console/providers.ts";
import { sentences } from "../../locales/text.ts";
import { Notice } from "../parts.tsx";
import { useView } from "../view.ts";

export const providerPath = (name: string): string => `/console/connections/${name}`;

function Failing({ name, problem, since }: FailingProvider) {
  const { say, ago } = useView();
  return (
    <Notice tone="bad">
      {say(sentences(words.failing(say(providerTitle(name)), ago(since), problem), remedyFor(problem)))}{" "}
      <a href={providerPath(name)}>{say(words.open)}</a>
    </Notice>
  );
}

/** On every page, since a provider that is half set up, or keeps failing, does nothing. */
export function ProviderNotices({ providers, failing }: Pick<Desk, "providers"> & { failing: FailingProvider[] }) {
  const { say } = useView();
  const notices = providers
    .filter(({ problem }) => problem)
    .map((state) => {
      const title = say(providerTitle(state.name));
      const atFault = Object.keys(state.states).filter((name) => state.states[name] !== "set");
      const isDemo = standingOf(state) === "not_for_demo";
      return (
        <Notice tone="bad">
          {say(isDemo ? words.notForDemo(title) : words.incomplete(title, atFault.join(", ")))}{" "}
          <a href={providerPath(state.name)}>{say(words.open)}</a>
        </Notice>
      );
    });
  return (
    <>
      {notices}
      {failing.map((it) => (
        <Failing {...it} />
      ))}
    </>
  );
}
