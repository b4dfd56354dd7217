import { isSameOrder } from "../../domain/orders/snapshots.ts";
import { soldVariants } from "../../domain/orders/sold-variants.ts";
import { withCatalogueLabels } from "../../domain/orders/tags.ts";
import { system } from "../../domain/people/caller.ts";
import { movePass, type Pass, readPasses } from "../../store/orders/catalogue-pass.ts";
import { ordersAfter, saveOrders } from "../../store/orders/orders.ts";
import { labelsForLines } from "../../store/orders/products.ts";
import { filePage } from "../../store/orders/search-pass.ts";
import { saveSoldVariants } from "../../store/orders/sold-variants.ts";
import { batch } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";
import { write } from "../write.ts";
import { eventOf } from "./save-orders.ts";

/** Does for stored orders what saving one does, so that it is no matter whether orders or products came first. */

const ORDERS_A_PAGE = 100;
const PAGES_A_RUN = 5;

async function matchPage(desk: Desk, pass: Pass): Promise<void> {
  const { orders, last } = await write(
    desk,
    async () => {
      const page = await ordersAfter(desk.db, pass.after, ORDERS_A_PAGE);
      const orders = page.flatMap(({ order }) => order ?? []);
      return { page, orders, catalogue: await labelsForLines(desk.db, orders) };
    },
    ({ page, orders, catalogue }) => {
      const changes = page.flatMap(({ order: before, version }) => {
        const after = before && withCatalogueLabels(before, catalogue);
        return !after || isSameOrder(after, before) ? [] : { before, after, version: version + 1, stored: true };
      });
      return {
        result: { orders, last: page.at(-1)?.id },
        events: changes.map((change) => eventOf(change, system("catalogue"))),
        statements: saveOrders(changes),
      };
    },
  );
  await batch(desk.db, [...saveSoldVariants(soldVariants(orders)), ...movePass(pass, last)]);
}

/** Matches them with the catalogue, and files them for the search, as far as either has been asked for. */
export async function passOverOrders(desk: Desk): Promise<void> {
  for (let page = 0; page < PAGES_A_RUN; page++) {
    const { catalogue, search } = await readPasses(desk.db);
    if (!catalogue && !search) return;
    if (search) await filePage(desk.db, search);
    if (catalogue) await matchPage(desk, catalogue);
  }
}
