import { Temporal } from "temporal-polyfill";
import { type DateOrder, dateIn, dateParts, evidentOrder, plainDate } from "../../domain/input/written-date.ts";
import { cellProblems } from "../../locales/import/orders.ts";
import type { Problem } from "../../locales/import/problem.ts";
import type { ImportOptions } from "../options.ts";

export type { DateOrder };

/** Why a cell cannot be read, worded to follow its value. */
export class Unreadable extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.en);
    this.problem = problem;
  }
}

const CLOCK =
  /(?:,? (?:at )?|t)(?<before>上午|下午)? ?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)? ?(?<after>[ap]m)? ?(?<zone>z|utc|gmt|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)?$/;

const notATime = () => new Unreadable(cellProblems.notATime);

export function isTimeZone(name: string): boolean {
  try {
    Temporal.Now.zonedDateTimeISO(name);
    return true;
  } catch {
    return false;
  }
}

function split(written: string) {
  const text = plainDate(written);
  const clock = CLOCK.exec(text);
  return { parts: dateParts(text.slice(0, clock?.index)), clock: clock?.groups ?? {} };
}

/** Whether day or month comes first, if this is a date such as 31/12/2026, which shows it. */
export function dateOrderShownBy(time: string): DateOrder | undefined {
  if (!time || /^\d{4}/.test(time)) return undefined;
  const { parts } = split(time);
  return /^\d\d? \d\d? \d{4}$/.test(parts.join(" ")) && parts[0] !== parts[1] ? evidentOrder(parts) : undefined;
}

type Known = Pick<ImportOptions, "timeZone" | "dateOrder" | "ask">;

function dateFields(written: string, parts: string[], { dateOrder, ask }: Known) {
  if (parts.length !== 3) throw notATime();
  const isSpelledOut = parts.some((part) => /^[a-z]/.test(part)) || parts[0]?.length === 4;
  const order = isSpelledOut
    ? evidentOrder(parts)
    : dateOrder || (parts[0] === parts[1] && evidentOrder(parts)) || ask?.dateOrder(written, parts);
  if (!order) throw new Unreadable(cellProblems.noDateOrder);
  const date = dateIn(parts, order);
  if (!date) throw notATime();
  return date;
}

function clockFields({ hour = "0", minute = "0", second = "0", before, after }: Record<string, string | undefined>) {
  const half = before ?? after;
  if (half && Number(hour) > 12) throw notATime();
  const afternoon = half === "pm" || half === "下午" ? 12 : 0;
  return {
    hour: half ? (Number(hour) % 12) + afternoon : Number(hour),
    minute: Number(minute),
    second: Number(second),
  };
}

/** Reads a time as exports and spreadsheets spell it, and gives it in UTC. It guesses neither zone nor order. */
export function readTime(written: string, options: Known): string {
  const { parts, clock } = split(written);
  const { year, month, day } = dateFields(written, parts, options);
  const { hour, minute, second } = clockFields(clock);
  const timeZone = clock.zone
    ? clock.zone.replace(/^[a-z]+/, "") || "UTC"
    : (options.timeZone ?? options.ask?.timeZone(written));
  try {
    const time = new Temporal.PlainDateTime(year, month, day, hour, minute, second);
    if (timeZone) return new Date(time.toZonedDateTime(timeZone).epochMilliseconds).toISOString().replace(".000", "");
  } catch {
    throw notATime();
  }
  throw new Unreadable(cellProblems.noTimeZone);
}
