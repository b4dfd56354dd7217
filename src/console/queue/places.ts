/** Keeping a person's place in a list of claims or tickets. */

/** A list gives its name once for each value. */
export function withQuery(path: string, query: Record<string, string | string[] | undefined>): string {
  const pairs = Object.entries(query).flatMap(([name, values = []]) => [values].flat().map((value) => [name, value]));
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** One that has left the list no longer shows what followed it, so its forms carry that, and it is `remembered`. */
export function nextAfter(open: string, ids: string[], remembered?: string) {
  const at = ids.indexOf(open);
  return { listed: at >= 0, next: at >= 0 ? ids[at + 1] : (ids.find((id) => id === remembered) ?? ids[0]) };
}
