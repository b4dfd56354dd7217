import { clean } from "../../../../domain/input/plain-text.ts";
import { type DateOrder, dateIn } from "../../../../domain/input/written-date.ts";
import { isCurrency } from "../../../../domain/money/amounts.ts";
import { FORMATS } from "../../../../importers/formats/index.ts";
import type { Ask } from "../../../../importers/options.ts";
import { type Format, type Meaning, meaningsOf, nameKey } from "../../../../importers/tables/format.ts";
import { writtenDay } from "../../../../locales/dates.ts";
import { STATUS_CHOICES, questionWords as words } from "../../../../locales/import/questions.ts";
import type { Locale, Text } from "../../../../locales/text.ts";
import type { Options, Question, Request } from "../messages.ts";
import { EVERY_ORDER, showsPayment } from "./own-tables.ts";

/** More than this, and the column is not one of statuses. */
const MOST_QUESTIONS = 40;
const LONGEST_WORD = 60;

function currencies(locale: Locale, shops: string): Options {
  const names = new Intl.DisplayNames(locale, { type: "currency" });
  const codes = new Set([shops, ...Intl.supportedValuesOf("currency").filter(isCurrency)]);
  return [...codes].map((code) => [code, `${code} · ${names.of(code)}`]);
}

const timeZones = (locale: Locale, shops: string): Options =>
  [...new Set([shops, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((timeZone) => {
    const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "longGeneric" }).formatToParts();
    return [timeZone, `${timeZone.replaceAll("_", " ")} · ${parts.find(({ type }) => type === "timeZoneName")?.value}`];
  });

/** With the day that it makes of the date, if it makes one. */
function dateOrderName(order: DateOrder, parts: string[]): Text {
  const { year, month = 0, day = 0 } = dateIn(parts, order) ?? {};
  const iso = [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  const isDay = new Date(iso).getUTCDate() === day;
  return isDay ? words.readsAs(words.dateOrders[order], writtenDay(iso)) : words.dateOrders[order];
}

const PAID_TOO: Record<string, string> = { unshipped: "paid", shipped: "paid shipped", delivered: "paid delivered" };

/** What the word means in a format that we know. Where the table shows payment nowhere else, it likely means paid too. */
function likelyStatus(written: string, format: Format): string | undefined {
  const known = FORMATS.map(({ statuses }) => meaningsOf(statuses, written)?.join(" ") ?? "");
  const choice = known.findLast((meanings) => meanings in STATUS_CHOICES);
  return choice && (showsPayment(format) ? choice : (PAID_TOO[choice] ?? choice));
}

type Posed = { label: Text; hint?: Text; options: Options; likely?: string };

/**
 * Notes each question as the reading meets it, and lets the reading go on with a likely answer. So one pass over a
 * large file finds them all, and it is the only pass if the owner agrees.
 */
export function questioner({ answers, shop, locale }: Request): { ask: Ask; questions(): Question[] } {
  const asked = new Map<string, Question>();
  const named = (names: Record<string, Text>): Options =>
    Object.entries(names).map(([key, name]) => [key, name[locale]]);

  function answer(id: string, pose: () => Posed, meanwhile = ""): string {
    const known = asked.get(id);
    if (known) return known.used;
    const { label, hint, options, likely = "" } = pose();
    const given = answers.find((it) => it.id === id)?.value;
    const value = options.find(([option]) => option === given)?.[0] ?? likely;
    asked.set(id, { id, label: label[locale], hint: hint?.[locale], options, value, used: value || meanwhile });
    return value || meanwhile;
  }

  const ask: Ask = {
    currency: () =>
      answer("currency", () => ({
        ...{ label: words.currency, hint: words.currencyHint },
        ...{ options: currencies(locale, shop.currency), likely: shop.currency },
      })),
    timeZone: (written) =>
      answer("time_zone", () => ({
        ...{ label: words.timeZone, hint: words.timeZoneHint(clean(written, LONGEST_WORD)) },
        ...{ options: timeZones(locale, shop.time_zone), likely: shop.time_zone },
      })),
    dateOrder(written, parts) {
      const pose = (): Posed => ({
        label: words.dateOrder(clean(written, LONGEST_WORD)),
        options: (["dmy", "mdy", "ymd"] as const).map((order) => [order, dateOrderName(order, parts)[locale]]),
      });
      return answer("date_order", pose, "dmy") as DateOrder;
    },
    status(written, format) {
      const id = `status:${nameKey(written) || written}`;
      if (id.length > LONGEST_WORD || (asked.size >= MOST_QUESTIONS && !asked.has(id))) return undefined;
      const choice = answer(id, () => ({
        ...(written === EVERY_ORDER
          ? { label: words.everyOrder, hint: words.everyOrderHint }
          : { label: words.status(clean(written, LONGEST_WORD)), likely: likelyStatus(written, format) }),
        options: named(STATUS_CHOICES),
      }));
      return choice === "leave_out" ? undefined : (choice.split(" ").filter(Boolean) as Meaning[]);
    },
  };
  const isOfStatus = ({ id }: Question) => Number(id.startsWith("status:"));
  return { ask, questions: () => [...asked.values()].sort((a, b) => isOfStatus(a) - isOfStatus(b)) };
}
