import * as z from "zod";
import { unreadable } from "../../locales/refusals/input.ts";
import { ruleInput } from "../../locales/refusals/shop-rules.ts";
import { LOCALES } from "../../locales/text.ts";
import { dayOf, startOfDay } from "../calendar.ts";
import { type Address, amountField, currencyField, label, timeField } from "../input/fields.ts";
import { NO_BLANKS } from "../input/read-input.ts";
import { formatAmount, parseAmount } from "../money/amounts.ts";
import { Refusal } from "../refusal.ts";
import { type History, termsIn, withTerms } from "./periods.ts";
import { checkedRules, hasAmounts, MOST_RULES, promised, STATUTORY_RIGHTS, shopRule } from "./shop-rules.ts";
import { shopfront } from "./shopfront.ts";

function isTimeZone(name: string): boolean {
  try {
    dayOf(0, name);
    return true;
  } catch {
    return false;
  }
}

const countryField = z
  .string()
  .toUpperCase()
  .regex(/^[A-Z]{2}$/);

/** What was promised to the shopper. An order keeps the terms in force when it was placed. */
const terms = z.object({
  return_window_days: z.int().min(0).max(36_500),
  assumed_transit_days: z.int().min(0).max(365).describe("Stands in for a missing delivery date"),
  holidays: z.array(z.iso.date()).max(500).describe("A window that ends on one of these days ends on the next"),
  roll_past_weekends: z.boolean(),
  excluded_categories: z.array(label(100)).max(200),
  refund_shipping: z
    .enum(["with_last_unit", "shop_fault_only"])
    .describe("shop_fault_only keeps the delivery charge when shipped goods come back with nothing wrong"),
  statutory_rights: z.enum(STATUTORY_RIGHTS).describe("The law's floor, which no rule goes below"),
  rules: z
    .array(shopRule)
    .max(MOST_RULES)
    // A blank condition that counted as not sent would make its rule match everything.
    .meta({ [NO_BLANKS]: true })
    .describe("In order: for each effect, the first matching rule wins"),
});
/** `rules_currency` is that of the amounts in the rules, if they have any. */
export type Terms = z.infer<typeof terms> & { rules_currency?: string };

export const LIMITS = ["instant_refund_limit", "goodwill_limit", "customer_daily_limit", "shop_daily_limit"] as const;
/** Every setting that is an amount in the shop's currency. */
export const AMOUNTS = [...LIMITS, "label_price_cap", "agent_limit"] as const;
export type Limit = (typeof AMOUNTS)[number];

export const LABELLED = ["every_return", "shop_fault_only"] as const;
export const TRACKED = ["all_parcels", "claims_only", "labels_only"] as const;

/** What carriers may be asked for. */
const carriage = z.object({
  label_price_cap: amountField.describe("The most that one prepaid return label may cost. At zero, none is bought"),
  labels_per_day: z.int().min(0).max(100_000).describe("How many labels may be bought in a day"),
  labels_for: z.enum(LABELLED).describe("Which returns get a label"),
  label_weight_grams: z.int().min(1).max(70_000).describe("The weight that every label is bought for"),
  label_name: label(100)
    .optional()
    .describe("With the other label_ fields, return_address in the parts that a carrier needs"),
  label_line1: label(200).optional(),
  label_line2: label(200).optional(),
  label_city: label(100).optional(),
  label_region: label(100).optional(),
  label_postal_code: label(30).optional(),
  label_country: countryField.optional(),
  label_phone: label(40).optional(),
  track_parcels: z
    .enum(TRACKED)
    .describe("Which parcels a carrier is paid to follow. claims_only is returns and replacements"),
});

export const policySchema = z.object({
  shop_name: label(60),
  locale: z.enum(LOCALES),
  time_zone: label(60).refine(isTimeZone, "not an IANA time zone, such as Asia/Shanghai"),
  currency: currencyField,
  country: countryField.optional().describe("Settles phone numbers that have no country code. A zh-CN shop assumes CN"),
  ...terms.shape,
  return_address: label(500).optional(),
  return_send_days: z.int().min(1).max(365).describe("Days that a shopper has to send goods back"),
  instant_refund_limit: amountField.describe("Paid per order before the goods are back"),
  goodwill_limit: amountField.describe("Compensation per order that a staff assistant may give"),
  customer_daily_limit: amountField.describe("Paid with no person, per shopper and day"),
  shop_daily_limit: amountField.describe("Paid with no person, per day"),
  agent_limit: amountField
    .optional()
    .describe("What agents may give per order in the console. With none, they approve any claim that others ask for"),
  ticket_reply_hours: z
    .int()
    .min(1)
    .max(720)
    .describe("For a normal ticket: high gets half, urgent a quarter, low double"),
  stale_claim_hours: z.int().min(1).max(720).describe("A claim that waits this long opens a ticket"),
  confirm_in_host: z
    .boolean()
    .describe("Show the person the figures in a form before each claim. Hosts with no forms cannot then make claims"),
  email_staff: z.boolean().describe("Email staff when something arrives for them or goes stale"),
  ...carriage.shape,
  ...shopfront.shape,
});
export type Policy = z.infer<typeof policySchema>;

const PRESETS = {
  china: {
    locale: "zh-CN",
    time_zone: "Asia/Shanghai",
    currency: "CNY",
    country: "CN",
    statutory_rights: "china",
    return_window_days: 7,
    return_send_days: 7,
    roll_past_weekends: false,
    refund_shipping: "with_last_unit",
    excluded_categories: ["custom_made", "perishable", "digital", "periodical"],
  },
  eu: {
    locale: "en",
    time_zone: "Europe/Brussels",
    currency: "EUR",
    country: undefined,
    statutory_rights: "eu",
    return_window_days: 14,
    return_send_days: 14,
    roll_past_weekends: true,
    refund_shipping: "with_last_unit",
    excluded_categories: ["custom_made", "perishable", "digital", "periodical", "sealed_hygiene"],
  },
} satisfies Record<string, Partial<Policy>>;

// Strict, because a misspelt limit that was silently dropped would leave the old one in force.
export const policyChange = z.strictObject({
  ...policySchema.partial().shape,
  preset: z.enum(["china", "eu"]).optional().describe("Applied first; the other fields override it"),
  effective_from: timeField.or(z.iso.date()).optional().describe("Backdates the terms to orders placed since then"),
});
export type PolicyChange = z.infer<typeof policyChange>;

/** Today's policy, and the terms of earlier days, oldest first. */
export type PolicyBook = { policy: Policy; history: History };

export const NEW_SHOP: PolicyBook = {
  history: [],
  policy: {
    shop_name: "Aftercare",
    locale: "en",
    time_zone: "UTC",
    currency: "USD",
    return_window_days: 14,
    assumed_transit_days: 5,
    holidays: [],
    roll_past_weekends: false,
    excluded_categories: [],
    refund_shipping: "with_last_unit",
    statutory_rights: "none",
    rules: [],
    return_send_days: 14,
    instant_refund_limit: "0.00",
    goodwill_limit: "0.00",
    customer_daily_limit: "0.00",
    shop_daily_limit: "0.00",
    agent_limit: "0.00",
    ticket_reply_hours: 24,
    stale_claim_hours: 48,
    confirm_in_host: false,
    email_staff: true,
    label_price_cap: "0.00",
    labels_per_day: 0,
    labels_for: "every_return",
    label_weight_grams: 1000,
    track_parcels: "all_parcels",
    sites: [],
    opening_hours: [],
  },
};

const startOf = (written: string, timeZone: string): number =>
  written.includes("T") ? Date.parse(written) : startOfDay(written, timeZone);

function termsOf(policy: Policy): Terms {
  const { return_window_days, assumed_transit_days, holidays, roll_past_weekends, excluded_categories } = policy;
  const rules = promised(policy.rules);
  return {
    return_window_days,
    assumed_transit_days,
    holidays,
    roll_past_weekends,
    excluded_categories,
    refund_shipping: policy.refund_shipping,
    statutory_rights: policy.statutory_rights,
    rules,
    rules_currency: rules.some(hasAmounts) ? policy.currency : undefined,
  };
}

/** An amount that was written in one currency is not carried over to another. */
function rulesIn(policy: Policy, before: Policy): Policy["rules"] {
  const old = new Set(before.rules.filter(hasAmounts).map((rule) => JSON.stringify(rule)));
  const carried = policy.currency !== before.currency && policy.rules.find((rule) => old.has(JSON.stringify(rule)));
  if (carried) throw new Refusal(ruleInput.oldCurrency(carried.name, before.currency));
  return checkedRules(policy.rules, policy.currency);
}

/** Fields that a change leaves out stay as they are. `claimed` says whether the shop has ever made a claim. */
export function amend(
  book: PolicyBook,
  { preset, effective_from, ...fields }: PolicyChange,
  now: number,
  claimed = true,
): PolicyBook {
  const policy: Policy = { ...book.policy, ...(preset && PRESETS[preset]), ...fields };
  for (const limit of AMOUNTS) {
    if (policy[limit] === undefined) continue;
    // 500 yen is not 500 dollars: a new currency starts from zero.
    const written = fields[limit] ?? (policy.currency === book.policy.currency ? policy[limit] : "0");
    policy[limit] = formatAmount(parseAmount(written, policy.currency, limit), policy.currency);
  }
  policy.rules = rulesIn(policy, book.policy);
  const from = effective_from ? startOf(effective_from, policy.time_zone) : now;
  if (from > now) throw new Refusal(unreadable.future("effective_from"));
  return { policy, history: withTerms(book.history, termsOf(policy), { from, backdated: !!effective_from, claimed }) };
}

/** The limits that a whole policy, read and sent back with a new currency, still has in the old one. */
export function carriedLimits(policy: Policy, change: PolicyChange): Limit[] {
  // A program may know nothing of the rules, of carriers, of the portal or of agents, and still mean to send everything.
  const { rules: _, statutory_rights: __, agent_limit: ___, ...settings } = policy;
  const isWhole = Object.entries(settings).every(
    ([name, value]) => value === undefined || name in change || name in carriage.shape || name in shopfront.shape,
  );
  if (!isWhole || change.currency === policy.currency) return [];
  return AMOUNTS.filter((limit) => change[limit] === policy[limit] && limitOf(policy, limit) > 0);
}

export function termsAt({ policy, history }: PolicyBook, placedAt: number): Terms {
  const then = termsIn(history, placedAt) ?? termsOf(policy);
  // Holidays are announced year by year, and one more can only lengthen a window.
  return { ...then, holidays: [...then.holidays, ...policy.holidays] };
}

/** The book of a shop that has always had today's policy. */
export const asIfAlways = ({ policy }: PolicyBook): PolicyBook => ({
  policy,
  history: [{ from: 0, terms: termsOf(policy) }],
});

export const countsReturns = ({ policy, history }: PolicyBook): boolean =>
  [policy, ...history.map(({ terms }) => terms)].some(({ rules }) => rules.some(({ when }) => when.min_returns));

export const limitOf = (policy: Policy, limit: Limit): number => parseAmount(policy[limit] ?? "0", policy.currency);

/** Where labels go to. Nothing, while a part that every carrier needs is missing. */
export function labelAddress(policy: Policy): Address | undefined {
  const { label_line1: line1, label_city: city, label_postal_code: postal_code, label_country: country } = policy;
  if (!line1 || !city || !postal_code || !country) return undefined;
  const { label_name: name = policy.shop_name, label_line2: line2, label_region: region, label_phone: phone } = policy;
  return { name, line1, line2, city, region, postal_code, country, phone };
}

export const buysLabels = (policy: Policy): boolean =>
  policy.labels_per_day > 0 && limitOf(policy, "label_price_cap") > 0 && !!labelAddress(policy);

export const phoneCountry = (policy: Policy): string | undefined =>
  policy.country ?? (policy.locale === "zh-CN" ? "CN" : undefined);
