export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const zoned = (time: number, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timeZone);

/** The calendar day, as `2026-03-01`. Days in this form compare as strings. */
export const dayOf = (time: number, timeZone: string): string => zoned(time, timeZone).toPlainDate().toString();

export const addDays = (day: string, days: number): string => Temporal.PlainDate.from(day).add({ days }).toString();

/** Whether it is a real day in that form, in years that leave room to count months either way. */
export const isDay = (text: string): boolean =>
  /^(19|2\d)\d\d-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;

/** The calendar month, as `2026-03`. */
export const monthOf = (time: number, timeZone: string): string => dayOf(time, timeZone).slice(0, -3);

export const addMonths = (month: string, months: number): string =>
  Temporal.PlainYearMonth.from(month).add({ months }).toString();

export const daysOfMonth = (month: string): string[] =>
  Array.from({ length: Temporal.PlainYearMonth.from(month).daysInMonth }, (_, day) => addDays(`${month}-01`, day));

export const isWeekend = (day: string): boolean => Temporal.PlainDate.from(day).dayOfWeek > 5;

export const startOfDay = (day: string, timeZone: string): number =>
  Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds;

/** As `2026-03-01T09:30:00+08:00`, so that a model reads the shop's own clock. */
export const localTime = (time: number, timeZone: string): string =>
  zoned(time, timeZone).toString({ timeZoneName: "never", smallestUnit: "second" });

/** For what may not have happened yet. */
export const localTimeIfAny = (time: number | undefined, timeZone: string): string | undefined =>
  time === undefined ? undefined : localTime(time, timeZone);
