import { type Failing, failingOf, providerOf } from "../../domain/outbox/routes.ts";
import { readRoutes } from "../../store/outbox/routes.ts";
import type { Desk } from "../desk.ts";

/** Providers that keep failing, as their routes show it. That is one query, of a row or two for each provider. */

export type FailingProvider = Failing & { name: string };

export async function failingProviders(desk: Desk): Promise<FailingProvider[]> {
  const inUse = desk.providers.filter(({ problem }) => !problem);
  const routes = inUse.length ? await readRoutes(desk.db) : [];
  return inUse.flatMap(({ name }) => {
    const [failing] = routes.flatMap((route) => (providerOf(route.name) === name && failingOf(route)) || []);
    return failing ? { name, ...failing } : [];
  });
}

/** The shop's own webhook may refuse every event, and still send messages. */
export async function isSenderFailing(desk: Desk, name: string): Promise<boolean> {
  const route = (await readRoutes(desk.db)).find((it) => it.name === name);
  return !!route && !!failingOf(route) && (!!route.refusal || Object.values(route.failed).includes("message"));
}
