import { randomBytes } from "node:crypto";
import * as z from "zod";
import { CREDIT_PREFIX } from "../../../domain/claims/coupon-codes.ts";
import { formatAmount } from "../../../domain/money/amounts.ts";
import { sum, totalOf } from "../../../domain/money/arithmetic.ts";
import { originOf } from "../../../domain/orders/ledger/swaps.ts";
import type { Standing } from "../../../domain/orders/order-state.ts";
import type { RefundOrder } from "../../../domain/outbox/jobs.ts";
import { CallFailed, type RefundAnswer } from "../../connector.ts";
import { type Api, ShopError } from "./api.ts";
import { type Coupon, coupon, creditLinesOf, ISSUED, issuedOn } from "./coupon-balances.ts";
import { firstIdOf } from "./marks.ts";
import { fetchBooks, hasNews, isUnpaid } from "./records.ts";

/** WooCommerce has no store credit, so a payout of credit is a coupon for the order's email address. */

const setting = z.object({ id: z.string(), value: z.unknown() });

async function settingsIn(api: Api, group: string): Promise<Record<string, unknown>> {
  const settings = await api.get(`/settings/${group}`, {}, z.array(setting));
  return Object.fromEntries(settings.map(({ id, value }) => [id.replace(/^woocommerce_/, ""), value]));
}

/** A coupon has no currency but the shop's own. Nothing, if the shop takes no coupons. */
const currencyIn = ({ enable_coupons, currency }: Record<string, unknown>) =>
  enable_coupons === "yes" ? String(currency) : undefined;

export const couponCurrency = async (api: Api): Promise<string | undefined> =>
  currencyIn(await settingsIn(api, "general"));

type Buyer = { currency: string; billing: { email?: string | null } };

/** A guest can have one too: it takes an email address, and no account. */
export function whyNoCoupon({ currency, billing }: Buyer, shops: string | undefined): string | undefined {
  if (!shops) return "coupons_off";
  if (currency !== shops) return "other_currency";
  return billing.email ? undefined : "no_email";
}

const figure = z.coerce.number();

const sale = z.object({
  number: z.coerce.string(),
  currency: z.string(),
  billing: z.object({ email: z.string().nullish() }),
  line_items: z.array(z.object({ id: z.int(), subtotal: figure, subtotal_tax: figure })),
  coupon_lines: z.unknown(),
});
type Sale = z.output<typeof sale>;

/** The part of these prices that is not tax. */
function untaxed(parts: { net: number; tax: number }[]): number {
  const gross = sum(parts, ({ net, tax }) => net + tax);
  return gross > 0 ? sum(parts, ({ net }) => net) / gross : 1;
}

/** Of the claim's goods, or of all the order's if it names none. */
function untaxedInGoods({ line_items }: Sale, { claim, order }: Standing): number {
  const all = line_items.map(({ id, subtotal, subtotal_tax }) => ({ id, net: subtotal, tax: subtotal_tax }));
  const goods = [...claim.lines.map((it) => ({ ...it, amount: it.worth })), ...claim.compensates];
  const soldAs = (item_id: string) => all.filter(({ id }) => String(id) === order.live_lines?.[originOf(item_id)]);
  const worth = totalOf(goods);
  return worth > 0 ? sum(goods, (it) => it.amount * untaxed(soldAs(it.item_id))) / worth : untaxed(all);
}

/**
 * Where tax is added to prices, a coupon saves the tax as well, so its face value leaves that out. What a coupon paid
 * goes back at the face value that it had, or credit would grow each time that it was spent and returned.
 */
function beforeTax(worth: number, { id }: RefundOrder, found: Sale, standing: Standing): number {
  const coupons = standing.order.payments.filter(({ tender }) => tender === "coupon").map((it) => it.id);
  const shares = standing.claim.payouts.find((payout) => payout.id === id)?.shares ?? [];
  const fromCoupons = totalOf(shares.filter(({ payment_id }) => coupons.includes(payment_id)));
  const face = fromCoupons * untaxed(creditLinesOf(found)) + (worth - fromCoupons) * untaxedInGoods(found, standing);
  return Math.round(face);
}

/** No look-alike letters, and 80 bits. */
function newCode(): string {
  const letters = Array.from(randomBytes(16), (byte) => "0123456789abcdefghjkmnpqrstvwxyz"[byte % 32]).join("");
  return CREDIT_PREFIX + letters.replace(/.{4}(?!$)/g, "$&-");
}

/** A payout that is tried again may have a new id, and is still to make one coupon. */
const markFor = ({ id }: RefundOrder) => firstIdOf(id);

/** A coupon's description is saved first, and only that and its code can be searched. No shopper writes either. */
async function couponFor(api: Api, order: RefundOrder): Promise<Coupon | undefined> {
  const found = await api.all("/coupons", { search: markFor(order), orderby: "id", order: "asc" }, coupon);
  return found.find(({ description }) => description.split(/\W+/).includes(markFor(order)));
}

const worthOf = ({ amount, credit }: RefundOrder) => amount + (credit?.bonus ?? 0);

/** Nothing, if PHP died before it had saved the whole coupon. */
function answerOf(found: Coupon | undefined, order: RefundOrder): RefundAnswer | undefined {
  const issued = found && issuedOn(found);
  if (!found || !issued) return undefined;
  const before_tax = issued.face === worthOf(order) ? undefined : issued.face;
  return { state: "paid", reference: `coupon-${found.id}`, coupon: { code: found.code, before_tax } };
}

export const findCoupon = async (api: Api, order: RefundOrder): Promise<RefundAnswer | { state: "absent" }> =>
  answerOf(await couponFor(api, order), order) ?? { state: "absent" };

type Plan = { id?: number; fields: object };

async function lookFirst(api: Api, order: RefundOrder, standing: Standing): Promise<Plan | RefundAnswer> {
  const general = await settingsIn(api, "general");
  // A shop that takes no coupons refuses even to list them.
  const begun = currencyIn(general) ? await couponFor(api, order) : undefined;
  const made = answerOf(begun, order);
  if (made) return made;
  const books = order.live_id && (await fetchBooks(api, order.live_id));
  if (!books) return { state: "failed", problem: "order_not_found" };
  if (hasNews(books, standing)) return { state: "failed", problem: "refunded_meanwhile" };
  if (isUnpaid(books.order)) return { state: "failed", problem: "payment_changed" };
  const found = await api.get(`/orders/${order.live_id}`, {}, sale);
  const { currency } = order;
  const problem = whyNoCoupon({ ...found, currency }, currencyIn(general));
  if (problem) return { state: "failed", problem };

  const addsTax = general.calc_taxes === "yes" && (await settingsIn(api, "tax")).prices_include_tax !== "yes";
  const face = addsTax ? beforeTax(worthOf(order), order, found, standing) : worthOf(order);
  const fields = {
    code: begun?.code ?? newCode(),
    description: `Store credit for order ${found.number}. Aftercare ${markFor(order)}`,
    discount_type: "fixed_cart",
    amount: formatAmount(face, currency),
    usage_limit: 1,
    email_restrictions: [found.billing.email],
    meta_data: [{ key: ISSUED, value: `${formatAmount(face, currency)} ${currency}` }],
  };
  return { id: begun?.id, fields };
}

/** Nothing has been sent, however a look fails. */
function notSent(error: unknown): RefundAnswer {
  if (!(error instanceof CallFailed)) throw error;
  return { state: "retry", problem: error.problem, ...error.wait };
}

export async function giveCoupon(api: Api, order: RefundOrder, standing: Standing): Promise<RefundAnswer> {
  const plan = await lookFirst(api, order, standing).catch(notSent);
  if ("state" in plan) return plan;
  try {
    const { id, fields } = plan;
    const made = await (id ? api.put(`/coupons/${id}`, fields, coupon) : api.post("/coupons", fields, coupon));
    return answerOf(made, order) ?? { state: "unknown", problem: "bad_reply" };
  } catch (error) {
    // WooCommerce checks a coupon before it saves any of it.
    if (error instanceof ShopError && error.status === 400) return { state: "failed", problem: error.problem };
    throw error;
  }
}
