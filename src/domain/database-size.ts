/** D1 takes no more writes at 10 GB, and that cannot be raised. */

export const GIGABYTE = 1e9;

/** In gigabytes. The first leaves room for about a million orders. */
const WARN_AT = [7, 9];

/** The highest mark that a database of this size has reached, or 0. */
export const markReached = (bytes: number): number => WARN_AT.findLast((mark) => bytes >= mark * GIGABYTE) ?? 0;
