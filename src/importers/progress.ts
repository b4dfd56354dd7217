import type { Text } from "../locales/text.ts";

/** Passes `items` on, and may show how far they have got. `count` is absent where it is not known. */
export type Track = <T>(
  label: Text,
  items: Iterable<T> | AsyncIterable<T>,
  count?: number,
) => Iterable<T> | AsyncIterable<T>;
