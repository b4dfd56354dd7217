import { list } from "./shop.ts";

/** Presses one of a ticket's buttons, on its page as it now stands. */
export async function workOn(person, { ticket_id }, fields, query = "") {
  const path = `/tickets/${ticket_id}${query}`;
  return person.post(path, { version: (await person.get(path)).preset.version, ...fields });
}

/** The ids in the list beside a page, in its order. */
export const listedOn = ({ html }) =>
  [...html.matchAll(/href="\/console\/tickets\/(\w+)[^>]*data-row/g)].map(([, id]) => id);

/** Oldest first. */
export const statuses = async () => (await list("tickets")).map(({ status }) => status).toReversed();
