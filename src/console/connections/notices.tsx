import type { Desk } from "../../desk/desk.ts";
import { standingOf } from "../../desk/providers/list-providers.ts";
import { connectionWords as words } from "../../locales/console/connections.ts";
import { providerTitle } from "../../locales/console/providers.ts";
import { Notice } from "../parts.tsx";
import { useView } from "../view.ts";

export const providerPath = (name: string): string => `/console/connections/${name}`;

/** On every page, since a provider that is half set up does nothing. */
export function ProviderNotices({ providers }: Pick<Desk, "providers">) {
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
  return <>{notices}</>;
}
