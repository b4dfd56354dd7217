import type { Connectors, Wait } from "../connectors/connector.ts";
import { isLoopback } from "../connectors/http.ts";
import { connectProviders, namedProviders, type ProviderState } from "../connectors/providers.ts";
import type { Shop } from "../connectors/shops/shop.ts";
import type { PolicyBook } from "../domain/policy/policy.ts";
import type { Text } from "../locales/text.ts";
import { journalIn, type RemoteJournal } from "../store/claims/journal.ts";
import { isMigrated } from "../store/migrations.ts";
import type { Wake, Watched } from "../store/outbox/wakes.ts";
import { recentPolicy } from "../store/policy/documents.ts";
import { readSetting } from "../store/settings.ts";
import type { Ahead } from "./ahead.ts";
import { withQueue } from "./outbox/queue.ts";

export type Env = {
  DB: D1Database;
  OUTBOX: Queue<Wake>;
  SHOP_KV: KVNamespace;
  OAUTH_KV: KVNamespace;
  PHOTOS: KVNamespace;
  SESSIONS: DurableObjectNamespace;
  JOURNAL: Parameters<typeof journalIn>[0];
  CHATS: { getByName(id: string): Fetcher & { erase(): Promise<void> } };
  RATE_SYSTEM: RateLimit;
  RATE_PERSON: RateLimit;
  RATE_REGISTRATION: RateLimit;
  ADMIN_KEY: string;
  /** Set only by `aftercare dev`. */
  AFTERCARE_SANDBOX?: string;
  /** More hostnames from which a browser may call `/mcp`, separated by commas. */
  ALLOWED_ORIGINS?: string;
  OIDC_ISSUER?: string;
  OIDC_CLIENT_ID?: string;
  OIDC_CLIENT_SECRET?: string;
};

/** As much of any provider's answer as says how the provider is doing. */
export type Overheard = { state: string; problem?: string } & Wait;

/** Everything that a use case needs from outside. It is built for each request, and holds no caller. */
export type Desk = Watched & {
  kv: KVNamespace;
  photos: KVNamespace;
  journal: RemoteJournal;
  book: PolicyBook;
  secret: string;
  sandbox: boolean;
  origin: string | undefined;
  connectors: Connectors;
  providers: ProviderState[];
  now(): number;
  /** Deletes a conversation, if it is still there. */
  eraseChat(id: string): Promise<void>;
  /** Waits for a random time of up to `most` milliseconds. */
  jitter(most: number): Promise<void>;
  /** Lets work go on after the reply. */
  later(work: Promise<unknown>): void;
  ahead?: Ahead;
  /** It serves the queue or the cron, so no caller is waiting. */
  unhurried?: boolean;
  /** While a job is being tried: hears each of its provider's answers. */
  overhear?(answer: Overheard): void;
};

type Background = { waitUntil(work: Promise<unknown>): void };

/** Migrations are never undone, so an isolate that has seen them need not ask again. */
let migrated = false;

/** No desk can be opened until this holds. */
export async function hasTables(env: Env): Promise<boolean> {
  migrated ||= await isMigrated(env.DB);
  return migrated;
}

/** Only the sandbox makes a demo database, so outside it the answer cannot change while an isolate lives. */
let wasDemo: boolean | undefined;

async function isDemo(env: Env, flagged: boolean): Promise<boolean> {
  if (flagged || wasDemo === undefined) wasDemo = !!(await readSetting(env.DB, "sandbox"))?.demo;
  return wasDemo;
}

/** `url` is the request's. The cron and the queue have none, and go by what the database remembers. */
export async function openDesk(env: Env, background: Background, url?: string): Promise<Desk> {
  const flagged = env.AFTERCARE_SANDBOX === "1";
  // The sandbox needs both the launcher's flag and a loopback address.
  const sandbox = flagged && (url ? isLoopback(url) : !!(await readSetting(env.DB, "sandbox")));
  const origin = url ? new URL(url).origin : await readSetting(env.DB, "origin");
  const demo = namedProviders(env).length > 0 && (await isDemo(env, flagged));
  const invocation = { now: () => Date.now(), later: (work: Promise<unknown>) => background.waitUntil(work) };
  return {
    ...withQueue(env.DB, env.OUTBOX, invocation),
    ...invocation,
    kv: env.SHOP_KV,
    photos: env.PHOTOS,
    journal: journalIn(env.JOURNAL),
    book: await recentPolicy(env.SHOP_KV),
    secret: env.ADMIN_KEY,
    origin,
    sandbox,
    ...connectProviders(env, { origin, sandbox, demo }),
    eraseChat: (id) => env.CHATS.getByName(id).erase(),
    jitter: (most) => new Promise((resolve) => setTimeout(resolve, Math.random() * most)),
  };
}

/** The shop of that name, if we read its orders and keep its books. */
export function connectedShop(desk: Desk, name: string): Shop | undefined {
  const shop = desk.connectors.shops[name];
  return shop?.feed && shop;
}

export const isConnected = (desk: Desk, name: string): boolean => !!connectedShop(desk, name);

/** The words in the shop's language. */
export const say = (desk: Pick<Desk, "book">, text: Text): string => text[desk.book.policy.locale];

/** Providers that are half set up, each with the names of the settings at fault. */
export const providerProblems = (desk: Desk): string[] =>
  desk.providers.flatMap(({ name, problem }) => (problem ? `${name}: ${problem}` : []));
