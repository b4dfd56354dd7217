import type { MiddlewareHandler } from "hono";
import { createContext, useContext } from "hono/jsx";
import type { Desk } from "../desk/desk.ts";
import { dayOf, localTime } from "../domain/calendar.ts";
import { digitsOf, formatAmount } from "../domain/money/amounts.ts";
import { writtenDay, writtenTime } from "../locales/dates.ts";
import type { Locale, Text } from "../locales/text.ts";
import type { Web } from "../web/app.tsx";
import { askedLanguage, chooseShopperLanguage, shopperLanguage } from "../web/language.ts";

/** How this visitor reads things. Messages that we send stay in the shop's language. */
export function visitFor({ book: { policy } }: Desk, locale: Locale) {
  const say = (text: Text) => text[locale];
  const moneyWith = (signDisplay: "auto" | "exceptZero") => (amount: number | string, currency: string) => {
    const exact = typeof amount === "number" ? formatAmount(amount, currency) : amount;
    const written = Number(exact).toLocaleString(locale, {
      style: "currency",
      currency,
      currencyDisplay: currency === policy.currency ? "narrowSymbol" : "symbol",
      minimumFractionDigits: digitsOf(currency),
      signDisplay,
    });
    return written.replace("-", "−");
  };
  return {
    locale,
    policy,
    say,
    /** Both take minor units, or an amount as a view gives it. */
    money: moneyWith("auto"),
    signed: moneyWith("exceptZero"),
    /** Both take an instant, or what a view gives, which is on the shop's clock already. */
    day: (at: number | string) =>
      say(writtenDay(typeof at === "number" ? dayOf(at, policy.time_zone) : at.slice(0, 10))),
    time: (at: number | string) => say(writtenTime(typeof at === "number" ? localTime(at, policy.time_zone) : at)),
  };
}

export type Visit = ReturnType<typeof visitFor>;

declare module "hono" {
  interface ContextVariableMap {
    /** Set on every page for shoppers. */
    visit: Visit;
  }
}

export const withVisit: MiddlewareHandler<Web> = async (c, next) => {
  const { desk } = c.var;
  const chosen = askedLanguage(c);
  if (chosen) chooseShopperLanguage(c, chosen);
  c.set("visit", visitFor(desk, shopperLanguage(c) ?? desk.book.policy.locale));
  c.set("surface", "portal");
  await next();
};

export const VisitContext = createContext<Visit | undefined>(undefined);

export function useVisit(): Visit {
  const visit = useContext(VisitContext);
  if (!visit) throw new Error("A shopper's component was drawn outside its frame");
  return visit;
}
