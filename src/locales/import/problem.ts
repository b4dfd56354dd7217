import { type Text, t } from "../text.ts";

/** A cause and its remedy. The command line, which has options where the page has questions, may have its own words. */
export type Problem = Text & { terminal?: string };

export const problem = (en: string, zh: string, terminal: string): Problem => ({ ...t(en, zh), terminal });

export const atTerminal = ({ terminal, en }: Problem): string => terminal ?? en;
