import { type Locale, type Text, t } from "./text.ts";

/** Dates as people write them. What comes in is on the shop's clock already, so no zone is applied again. */

function writer(options: Intl.DateTimeFormatOptions): (utc: string) => Text {
  // A format is slow to make, and most requests need none.
  const formats: Partial<Record<Locale, Intl.DateTimeFormat>> = {};
  const write = (locale: Locale, utc: string) => {
    formats[locale] ??= new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
    // A narrow space is outside the SMS alphabet, and would halve what a text can hold.
    return formats[locale].format(new Date(utc)).replace(/\s/g, " ");
  };
  return (utc) => t(write("en", utc), write("zh-CN", utc));
}

/** `2026-03-01` is "March 1, 2026". */
export const writtenDay = writer({ dateStyle: "long" });

export const shortDay = writer({ month: "short", day: "numeric" });

/** `2026-03` is "March 2026". */
export const writtenMonth = writer({ year: "numeric", month: "long" });

export const shortMonth = writer({ year: "numeric", month: "short" });

const dayAndTime = writer({ dateStyle: "long", timeStyle: "short" });

/** `2026-03-01T09:30:00+08:00` is "March 1, 2026 at 9:30 AM". */
export const writtenTime = (localTime: string): Text => dayAndTime(`${localTime.slice(0, 16)}Z`);
