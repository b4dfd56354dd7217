import { isLoopback } from "../../connectors/http.ts";
import type { ProviderView } from "../../desk/providers/list-providers.ts";
import { remedyFor, SETTING_STATE, STANDING, connectionWords as words } from "../../locales/console/connections.ts";
import { PROVIDERS } from "../../locales/console/providers.ts";
import { sentences } from "../../locales/text.ts";
import { Field } from "../../ui/fields.tsx";
import { Copyable, Notice, PostButton } from "../parts.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";
import { providerPath } from "./notices.tsx";

/** The parts of one provider's page. */

const TONE = {
  off: "",
  not_for_demo: "",
  incomplete: "bad",
  failing: "bad",
  test_failed: "bad",
  untested: "info",
  working: "good",
};

export const Standing = ({ standing }: Pick<ProviderView, "standing">) => (
  <span class={`tag ${TONE[standing]}`}>{useView().say(STANDING[standing])}</span>
);

function SettingList({ name, settings }: Pick<ProviderView, "name" | "settings">) {
  const { say } = useView();
  return (
    <ul class="list">
      {settings.map(({ name: setting, state }) => {
        const about = PROVIDERS[name]?.settings[setting];
        return (
          <li>
            <div class="row">
              <code>{setting}</code>
              {state && <span class={`tag end ${state === "set" ? "good" : "bad"}`}>{say(SETTING_STATE[state])}</span>}
            </div>
            <p class="soft">{about && say(about)}</p>
          </li>
        );
      })}
    </ul>
  );
}

export function Settings({ name, settings }: ProviderView) {
  const { say } = useView();
  const usual = PROVIDERS[name]?.usual ?? [];
  const isMain = (it: ProviderView["settings"][number]) => !it.optional || it.state || usual.includes(it.name);
  const others = settings.filter((it) => !isMain(it));
  return (
    <section class="card">
      <h2>{say(words.settings)}</h2>
      <SettingList name={name} settings={settings.filter(isMain)} />
      {others.length > 0 && (
        <details class="others">
          <summary>{say(words.optional)}</summary>
          <SettingList name={name} settings={others} />
        </details>
      )}
    </section>
  );
}

export function WhereTheyGo({ origin }: { origin: string }) {
  const { say } = useView();
  return (
    <section class="card">
      <h2>{say(words.where)}</h2>
      <ol class="how">
        {(isLoopback(origin) ? words.onThisMachine : words.inDashboard).map((step) => (
          <li>{say(step)}</li>
        ))}
      </ol>
      <p class="soft">{say(words.neverShown)}</p>
    </section>
  );
}

export function WebhookAddress({ name, origin }: { name: string; origin: string }) {
  const { say } = useView();
  const how = PROVIDERS[name]?.notices;
  return how ? (
    <section class="card">
      <h2>{say(words.address)}</h2>
      <Copyable text={`${origin}/hooks/${name}`} />
      <p class="soft">{say(sentences(how, isLoopback(origin) && words.unreachable))}</p>
    </section>
  ) : null;
}

function LastTest({ of, at, problem }: NonNullable<ProviderView["test"]>) {
  const { say, ago } = useView();
  return problem ? (
    <Notice tone="bad">{say(sentences(words.failed(ago(at), problem), remedyFor(problem)))}</Notice>
  ) : (
    <Notice tone="good">{say(words.passed[of](ago(at)))}</Notice>
  );
}

export type Typed = { value?: string; error?: string };

function Trials({ provider: { name, hasCheck, sends }, typed }: { provider: ProviderView; typed: Typed }) {
  const { say, can } = useView();
  if (!hasCheck && !sends) return <p class="soft">{say(words.noTest)}</p>;
  if (!can("test_providers")) return <p class="soft">{say(words.ownerTests)}</p>;
  return (
    <>
      {hasCheck && (
        <div class="row">
          <PostButton to={`${providerPath(name)}/test`} label={words.testCredentials} look="" />
          <p class="soft">{say(words.testHow)}</p>
        </div>
      )}
      {sends && (
        <form method="post" action={`${providerPath(name)}/message`} {...draft("provider", name, "message")}>
          <Field name="to" label={say(words.sendTo)} required {...typed} />
          <button type="submit" class="quiet">
            {say(words.send)}
          </button>
        </form>
      )}
    </>
  );
}

export function Test({ provider, typed }: { provider: ProviderView; typed: Typed }) {
  return (
    <section class="card" id="test">
      <h2>{useView().say(words.test)}</h2>
      {provider.test && <LastTest {...provider.test} />}
      <Trials provider={provider} typed={typed} />
    </section>
  );
}
