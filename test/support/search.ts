import { order } from "./orders.ts";

/** An order of this buyer's, with nothing else that a search could find it by. */
export const boughtBy = (id, customer, shipping_address, rest = {}) =>
  order(id, { customer, shipping_address, shipments: [], ...rest });

export const searchPath = (text) => `/search?${new URLSearchParams({ q: text })}`;

/** The orders that a page links to, in order. */
export const idsOn = ({ html }) => [...html.matchAll(/href="\/console\/order\?id=([^"]+)"/g)].map(([, id]) => id);
