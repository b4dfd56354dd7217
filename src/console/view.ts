import { createContext, useContext } from "hono/jsx";
import { takesSandboxScans } from "../desk/carriers/sandbox-scans.ts";
import { slipUrl } from "../desk/claims/slip-link.ts";
import type { Desk } from "../desk/desk.ts";
import { photosUrl } from "../desk/photos/link.ts";
import { DAY, HOUR, localTime, MINUTE } from "../domain/calendar.ts";
import type { Claim, Payout } from "../domain/claims/claim.ts";
import type { Order } from "../domain/orders/order.ts";
import type { Actor, Caller } from "../domain/people/caller.ts";
import type { Permission } from "../domain/people/permissions.ts";
import { can } from "../domain/people/permissions.ts";
import type { StaffMember } from "../domain/people/staff.ts";
import type { Refusal } from "../domain/refusal.ts";
import { frameWords } from "../locales/console/frame.ts";
import { EVENT, ROLE } from "../locales/console/names.ts";
import { capitalized, type Locale, type Text } from "../locales/text.ts";

/** How this member of staff reads things. Their language is their own: shoppers still get the shop's. */
export function viewFor(desk: Desk, { caller, member }: { caller: Caller; member: StaffMember }, locale: Locale) {
  const say = (text: Text) => text[locale];
  return {
    locale,
    member,
    caller,
    can: (permission: Permission) => can(caller, permission),
    policy: desk.book.policy,
    book: desk.book,
    now: desk.now(),
    slipUrl: (claim: Claim) => slipUrl(desk, claim),
    photosUrl: (claim: Claim) => photosUrl(desk, claim, caller),
    takesScans: (order: Order) => takesSandboxScans(desk, order),
    /** The rail may pay and keep no record. */
    forgets: ({ rail, as_credit }: Payout) => !as_credit && !!desk.connectors.rails[rail]?.forgets,
    say,
    explain: (refusal: Refusal) => say(capitalized(refusal.textFor("person"))),
    time: (time: number) => localTime(time, desk.book.policy.time_zone).slice(0, 16).replace("T", " "),
    ago(time: number) {
      const past = Math.max(0, desk.now() - time);
      if (past < MINUTE) return say(frameWords.justNow);
      const [length, unit] =
        past >= 2 * DAY ? [DAY, "day" as const] : past >= HOUR ? [HOUR, "hour" as const] : [MINUTE, "minute" as const];
      return new Intl.RelativeTimeFormat(locale).format(-Math.floor(past / length), unit);
    },
    /** A person at the console by their email; an assistant by its name and whose it is. */
    who: ({ role, name, person }: Actor) =>
      role === "admin" && person ? person : [name, say(ROLE[role]), person].filter(Boolean).join(" · "),
    event: (type: string) => EVENT[type]?.[locale] ?? type,
  };
}

export type View = ReturnType<typeof viewFor>;

declare module "hono" {
  interface ContextVariableMap {
    /** Set on every page of the console. */
    view: View;
  }
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  const view = useContext(ViewContext);
  if (!view) throw new Error("A console component was drawn outside its frame");
  return view;
}

/** In the query, because an order's id can be anything, `..` included. */
export const orderPath = (id: string): string => `/console/order?${new URLSearchParams({ id })}`;
