import * as z from "zod";
import { ruleInput } from "../../locales/refusals/shop-rules.ts";
import { why } from "../../locales/refusals.ts";
import { LOCALES } from "../../locales/text.ts";
import { bytesIn } from "../claims/size-limits.ts";
import { words } from "../input/stored-fields.ts";
import { formatAmount } from "../money/amounts.ts";
import { Refusal } from "../refusal.ts";
import { LABELLED, NEW_SHOP, type PolicyBook, TRACKED } from "./policy.ts";
import { type ShopRule, STATUTORY_RIGHTS, shopRule } from "./shop-rules.ts";

/** The policy as it is stored. Whatever an older one lacks is as in a new shop, where no money moves by itself. */

const usual = NEW_SHOP.policy;

const terms = z.object({
  return_window_days: z.number().default(usual.return_window_days),
  assumed_transit_days: z.number().default(usual.assumed_transit_days),
  holidays: z.array(z.string()).default([]),
  roll_past_weekends: z.boolean().default(usual.roll_past_weekends),
  excluded_categories: z.array(z.string()).default([]),
  refund_shipping: z.enum(["with_last_unit", "shop_fault_only"]).default(usual.refund_shipping),
  statutory_rights: z.enum(STATUTORY_RIGHTS).default(usual.statutory_rights),
  rules: z.array(shopRule).default([]),
});

const limit = z.string().default("0");

const policy = z.object({
  shop_name: z.string().default(usual.shop_name),
  locale: z.enum(LOCALES).default(usual.locale),
  time_zone: z.string().default(usual.time_zone),
  currency: z.string().default(usual.currency),
  country: words,
  ...terms.shape,
  return_address: words,
  return_send_days: z.number().default(usual.return_send_days),
  instant_refund_limit: limit,
  goodwill_limit: limit,
  customer_daily_limit: limit,
  shop_daily_limit: limit,
  // The one exception: agents who approved claims before there was a cap go on doing so.
  agent_limit: words,
  ticket_reply_hours: z.number().default(usual.ticket_reply_hours),
  stale_claim_hours: z.number().default(usual.stale_claim_hours),
  confirm_in_host: z.boolean().default(usual.confirm_in_host),
  email_staff: z.boolean().default(usual.email_staff),
  label_price_cap: limit,
  labels_per_day: z.number().default(usual.labels_per_day),
  labels_for: z.enum(LABELLED).default(usual.labels_for),
  label_weight_grams: z.number().default(usual.label_weight_grams),
  label_name: words,
  label_line1: words,
  label_line2: words,
  label_city: words,
  label_region: words,
  label_postal_code: words,
  label_country: words,
  label_phone: words,
  track_parcels: z.enum(TRACKED).default(usual.track_parcels),
  logo_url: words,
  brand_color: words,
  sites: z.array(z.string()).default([]),
  opening_hours: z.array(z.string()).default([]),
} satisfies Record<keyof PolicyBook["policy"], z.ZodType>);

/** Most periods differ from the last by one rule at most. So each rule is stored once, and a period has their places. */
const period = z.object({
  from: z.number(),
  terms: terms.extend({ rules: z.array(z.int()).default([]), rules_currency: words }),
});

export const storedBook: z.ZodType<PolicyBook> = z
  .object({ policy, history: z.array(period).default([]), promised_rules: z.array(shopRule).default([]) })
  .transform(({ policy, history, promised_rules }) => ({
    // In the form that a save would give it, so that saving the same policy is no change.
    policy: {
      ...policy,
      label_price_cap: policy.label_price_cap === "0" ? formatAmount(0, policy.currency) : policy.label_price_cap,
    },
    history: history.map(({ from, terms }) => ({
      from,
      terms: { ...terms, rules: terms.rules.flatMap((place) => promised_rules[place] ?? []) },
    })),
  }));

export function packBook({ policy, history }: PolicyBook) {
  const promised_rules: ShopRule[] = [];
  const byText = new Map<string, number>();
  const places = new Map<ShopRule, number>();
  for (const rule of new Set(history.flatMap(({ terms }) => terms.rules))) {
    const text = JSON.stringify(rule);
    const place = byText.get(text) ?? promised_rules.push(rule) - 1;
    byText.set(text, place);
    places.set(rule, place);
  }
  return {
    policy,
    history: history.map(({ from, terms }) => ({
      from,
      terms: { ...terms, rules: terms.rules.map((rule) => places.get(rule)) },
    })),
    promised_rules,
  };
}

/** Every request needs the book, so it must stay quick to read. */
const RULES_KB = 200;
const HISTORY_MB = 2;

const bytesOf = (value: unknown) => bytesIn(JSON.stringify(value));

export function withinBounds(book: PolicyBook): PolicyBook {
  if (bytesOf(book.policy.rules) > RULES_KB * 1000) throw new Refusal(ruleInput.tooLarge(RULES_KB));
  const { policy: _, ...past } = packBook(book);
  if (bytesOf(past) > HISTORY_MB * 1_000_000) throw new Refusal(why.historyTooLarge(HISTORY_MB));
  return book;
}
