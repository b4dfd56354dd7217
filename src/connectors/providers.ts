import { isEmail } from "../domain/people/contact.ts";
import { CARRIER_PROVIDERS } from "./carriers/index.ts";
import { sandboxCarrier } from "./carriers/sandbox.ts";
import type { Connectors, Parts, Provider } from "./connector.ts";
import { model } from "./model.ts";
import { RAIL_PROVIDERS } from "./rails/index.ts";
import { SANDBOX } from "./sandbox.ts";
import { SENDER_PROVIDERS } from "./senders/index.ts";
import { SHOP_PROVIDERS } from "./shops/index.ts";
import { webhook } from "./webhook.ts";

/** Turns secrets into connectors. The shop's own webhook comes last, to reach whom no other sender does. */
export const PROVIDER_KINDS = {
  shops: SHOP_PROVIDERS,
  rails: RAIL_PROVIDERS,
  senders: SENDER_PROVIDERS,
  carriers: CARRIER_PROVIDERS,
  model: [model],
  webhook: [webhook],
};

const PROVIDERS: Provider[] = Object.values(PROVIDER_KINDS).flat();

type Env = Record<string, unknown>;

/** Of each setting that is given or at fault. Never its value. */
type SettingStates = Partial<Record<string, "set" | "missing" | "malformed">>;

/** A provider that somebody has begun to set up. It has settings or a problem, never both. */
type Named = { provider: Provider; settings?: Record<string, unknown>; problem?: string; states: SettingStates };

function readSettings(provider: Provider, env: Env): Named[] {
  const given = Object.keys(provider.settings.shape).flatMap((name) =>
    env[name] === undefined || env[name] === "" ? [] : [[name, env[name]] as const],
  );
  // A binding is always there, so only a secret or a variable shows intent.
  if (!given.some(([, value]) => typeof value !== "object")) return [];
  const { data, error } = provider.settings.safeParse(
    Object.fromEntries(given.map(([name, value]) => [name, typeof value === "number" ? String(value) : value])),
  );
  const isGiven = (name: PropertyKey) => given.some(([set]) => set === name);
  const faults = error?.issues.map(({ path: [name], message }) =>
    name === undefined ? message : `${String(name)} ${isGiven(name) ? message : "is missing"}`,
  );
  const atFault = error?.issues.flatMap(({ path }) => path.slice(0, 1)) ?? [];
  const states = Object.fromEntries([
    ...given.map(([name]) => [name, "set"]),
    ...atFault.map((name) => [name, isGiven(name) ? "malformed" : "missing"]),
  ]);
  return [{ provider, settings: data, problem: faults?.join("; "), states }];
}

/** Settings hold keys that are slow to parse, and do not change while an isolate lives. */
const read = new WeakMap<object, Named[]>();

export function namedProviders(env: object): Named[] {
  const named = read.get(env) ?? PROVIDERS.flatMap((provider) => readSettings(provider, env as Env));
  read.set(env, named);
  return named;
}

export type ProviderState = { name: string; problem?: string; states: SettingStates; check?: Parts["check"] };

export const NOT_FOR_DEMO = "is not used, because this is a demo database";

type Site = { origin: string | undefined; sandbox: boolean; demo: boolean };

export function connectProviders(
  env: object,
  { origin, sandbox, demo }: Site,
): { connectors: Connectors; providers: ProviderState[] } {
  const named = namedProviders(env).map(({ provider, settings, problem, states }) => {
    const { name } = provider;
    if (demo && !provider.servesDemo) return { name, problem: NOT_FOR_DEMO, states, parts: {} as Parts, channels: [] };
    const parts = settings ? provider.connect(settings, { noticeUrl: origin && `${origin}/hooks/${name}` }) : {};
    return { name, problem, states, parts, channels: provider.channels?.(env as Env) ?? [] };
  });
  const all = <K extends keyof Parts>(part: K) =>
    Object.fromEntries(
      named.flatMap(({ name, parts }) => (parts[part] ? [[name, parts[part] as NonNullable<Parts[K]>]] : [])),
    );

  // A real sender that is half set up, or cannot reach a number, must not be papered over by the sandbox.
  const taken = named.flatMap(({ channels }) => channels);
  const spare = {
    ...SANDBOX.sender,
    reaches: (contact: string) => !taken.includes(isEmail(contact) ? "email" : "sms"),
  };
  return {
    providers: named.map(({ name, problem, states, parts }) => ({ name, problem, states, check: parts.check })),
    connectors: {
      rails: { ...all("rail"), ...(sandbox && { sandbox: SANDBOX.rail }) },
      senders: { ...all("sender"), ...(sandbox && { sandbox: spare }) },
      shops: { ...all("shop"), ...(sandbox && { sandbox: SANDBOX.shop }) },
      carriers: { ...all("carrier"), ...(sandbox && { sandbox: sandboxCarrier(origin) }) },
      listeners: all("listener"),
      model: all("model").model,
    },
  };
}
