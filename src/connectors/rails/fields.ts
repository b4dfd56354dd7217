/** Values that every rail reads from its provider, or from its settings. */

const TOLERANCE = 5 * 60_000;

/** Whether a signed time, in milliseconds, is near enough to now. One that could not be read is not. */
export const isFresh = (time: number): boolean => Math.abs(Date.now() - time) <= TOLERANCE;

/** For a check that one setting needs another. It is named even while a third is at fault. */
export const missing = (name: string) => ({ path: [name], when: () => true });
