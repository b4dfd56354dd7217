import type { Counts, Saved, Send } from "../../importers/upload.ts";
import { t } from "../../locales/text.ts";
import { call, Refused, type Server } from "../client.ts";

const NONE: Saved = { created: 0, updated: 0, unchanged: 0, refused: [] };

/** The API saves all of a batch or none, so the orders that it names are dropped and the rest sent again. */
async function send(server: Server, batch: [index: number, order: object][]): Promise<Saved> {
  if (batch.length === 0) return NONE;
  try {
    return {
      ...(await call<Counts>(server, "PUT", "/orders", { orders: batch.map(([, order]) => order) })),
      refused: [],
    };
  } catch (error) {
    const causes = new Map(error instanceof Refused ? error.rejected.map(({ index, cause }) => [index, cause]) : []);
    const refused = batch.flatMap(([index], at) => {
      const cause = causes.get(at);
      // The API speaks only English.
      return cause === undefined ? [] : { index, cause: t(cause, cause) };
    });
    if (refused.length === 0) throw error;
    const rest = await send(
      server,
      batch.filter((_, at) => !causes.has(at)),
    );
    return { ...rest, refused: [...refused, ...rest.refused] };
  }
}

export const sendTo =
  (server: Server): Send =>
  (orders) =>
    send(server, [...orders.entries()]);
