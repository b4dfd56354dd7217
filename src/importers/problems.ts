import { fileProblems } from "../locales/import/files.ts";
import { atTerminal, type Problem } from "../locales/import/problem.ts";

export type Rejection = { file: string; row: number; order?: string; column?: string; cause: Problem };

/** Rejects the order that is being read. Where a table's cell is at fault, `place` names it. */
export class BadOrder extends Error {
  readonly problem: Problem;
  readonly place: Partial<Rejection>;

  constructor(problem: Problem, place: Partial<Rejection> = {}) {
    super(problem.en);
    this.problem = problem;
    this.place = place;
  }
}

/** The start of a table whose columns are not known. */
export type Excerpt = { header: string[]; rows: string[][] };

/** Stops the whole import. It has a stable code, and words that give the cause and the remedy. */
export class BadFile extends Error {
  readonly code: string;
  readonly problem: Problem;
  readonly excerpt: Excerpt | undefined;

  constructor(code: string, problem: Problem, excerpt?: Excerpt) {
    super(atTerminal(problem));
    this.code = code;
    this.problem = problem;
    this.excerpt = excerpt;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const cannotOpen = (file: string, error: unknown) =>
  new BadFile("unreadable_file", fileProblems.cannotOpen(file, messageOf(error)));
