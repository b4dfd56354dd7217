import * as fc from "fast-check";
import { applyAction } from "../../../src/domain/claims/actions/apply.ts";
import { newClaim } from "../../../src/domain/claims/new-claim.ts";
import { readInput } from "../../../src/domain/input/read-input.ts";
import { formatAmount } from "../../../src/domain/money/amounts.ts";
import { sum } from "../../../src/domain/money/arithmetic.ts";
import { orderInput, toOrder } from "../../../src/domain/orders/order-input.ts";
import { amend, NEW_SHOP } from "../../../src/domain/policy/policy.ts";
import { orRefusal, Refusal } from "../../../src/domain/refusal.ts";
import { item, order } from "../../support/orders.ts";

/** Random orders, and random things that shoppers, staff, providers and the shop then do to them. */

const NOW = Date.parse("2026-03-10T09:00:00Z");
const caller = { id: "k", name: "k", kind: "owner", scopes: ["read", "write"] };

const often = (arbitrary) => fc.oneof(fc.constant(0), arbitrary);
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(0), weight: 5 }, { arbitrary, weight: 1 });

const purchase = fc.record({
  currency: fc.constantFrom("CNY", "USD", "JPY", "KWD"),
  lines: fc.array(
    fc.record({
      price: fc.integer({ min: 500, max: 20_000 }),
      quantity: fc.integer({ min: 1, max: 3 }),
      discount: often(fc.nat(300)),
    }),
    { minLength: 1, maxLength: 4 },
  ),
  shipping: often(fc.nat(1500)),
  fee: seldom(fc.nat(500)),
  duties: seldom(fc.nat(900)),
  tax: fc.constantFrom("none", "on top", "included", "unsaid"),
  misstated: seldom(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -150, max: 9000 }))),
  mispaid: seldom(fc.integer({ min: -40, max: 20 })),
  inCredit: seldom(fc.nat(100)),
  covered: fc.constantFrom(100, 40),
  rail: fc.constantFrom("sandbox", "manual"),
  status: fc.constantFrom("delivered", "delivered", "delivered", "paid", "paid", "unpaid"),
  fromEarlierRelease: seldom(fc.constant(true)),
});

function orderOf({ currency, lines, shipping, fee, duties, tax, misstated, mispaid, inCredit, ...rest }) {
  const money = (minor) => formatAmount(minor, currency);
  const part = (whole, percent) => Math.floor((whole * percent) / 100);
  const net = sum(lines, ({ price, quantity, discount }) => price * quantity - discount);
  const [onGoods, onShipping] = [net, shipping].map((base) => (tax === "none" ? 0 : part(base, 8)));
  const total = net + shipping + fee + duties + misstated + (tax === "included" ? 0 : onGoods + onShipping);
  const paid = part(total, 100 + mispaid);
  const credit = part(paid, inCredit);
  const written = order("1", {
    currency,
    status: rest.status,
    placed_at: "2026-03-01T09:00:00Z",
    shipments: rest.status === "delivered" ? [{ delivered_at: "2026-03-08T09:00:00Z" }] : [],
    items: lines.map(({ price, quantity, discount }, at) =>
      item(`${at}`, money(price), { quantity, discount: money(discount), product_id: `p${at}` }),
    ),
    total: money(total),
    shipping: money(shipping),
    fees: [{ name: "Gift wrap", amount: money(fee) }],
    duties: money(duties),
    ...(tax === "unsaid" ? {} : { tax: money(onGoods + onShipping), shipping_tax: money(onShipping) }),
    payments: [
      { id: "card", rail: rest.rail, amount: money(paid - credit) },
      { id: "credit", rail: "store_credit", amount: money(credit) },
    ],
  });
  const read = { ...toOrder(readInput(orderInput, written), "CN"), credit_covered: part(credit, rest.covered) };
  if (!rest.fromEarlierRelease) return read;
  return { ...read, shipping_tax: undefined, items: read.items.map(({ tax, discount, ...older }) => older) };
}

const productsOf = ({ items, currency }) =>
  items.map(({ product_id, sku, unit_price }) => ({
    id: product_id,
    name: product_id,
    currency,
    variants: [-200, 0, 300].map((more) => ({
      sku: more ? `${sku}${more}` : sku,
      options: {},
      price: unit_price + more,
      available: true,
    })),
  }));

const asking = (request) => (situation, pick) => {
  const { state } = situation;
  const context = { ...situation, caller, products: productsOf(state.order), claimId: `c${state.claims.length}` };
  return { claims: [...state.claims, newClaim(request(pick), context)] };
};

const acting = (action) => (situation, pick) => {
  const { claim } = pick;
  const wanted = claim && action(pick);
  const after = wanted && applyAction(claim, wanted, situation, caller);
  return after && { claims: situation.state.claims.map((it) => (it === claim ? after : it)) };
};

const answering = (paid) =>
  acting(({ claim }) => {
    const payout = claim.payouts.find(({ status }) => status === "processing");
    return payout && { type: "settle", payout_id: payout.id, paid, in_doubt: !paid };
  });

const reporting =
  (change) =>
  ({ state: { order } }, pick) => ({ order: { ...order, ...change(order, pick) } });

const swapping = (kind, more) =>
  asking(({ line, units }) => ({ kind, items: [{ ...units[0], new_sku: `${line.sku}${more}` }] }));

const withRefund = (order, refund) => ({
  refunds: [...order.refunds, refund],
  refunded: order.refunded + refund.amount,
});

const MOVES = {
  return: asking(({ units }) => ({ kind: "refund", reason: "changed_mind", items: units })),
  "return all": asking(() => ({ kind: "refund", reason: "defective" })),
  "return for credit": asking(({ units }) => ({ kind: "refund", items: units, method: "store_credit" })),
  compensate: asking(({ small }) => ({ kind: "refund", reason: "goodwill", amount: small })),
  cancel: asking(({ units }) => ({ kind: "cancellation", items: units })),
  "exchange down": swapping("exchange", -200),
  "exchange up": swapping("exchange", 300),
  "change up": swapping("change", 300),
  approve: acting(() => ({ type: "approve" })),
  "pay now": acting(() => ({ type: "approve", pay: "now" })),
  confirm: acting(() => ({ type: "confirm" })),
  receive: acting(() => ({ type: "receive" })),
  deduct: acting(({ small }) => ({ type: "receive", deduction: { amount: small, reason: "Scuffed" } })),
  "mark paid": acting(() => ({ type: "mark_paid", reference: "BANK-1" })),
  settle: answering(true),
  fail: answering(false),
  waive: acting(() => ({ type: "waive_fees" })),
  reject: acting(() => ({ type: "reject" })),
  withdraw: acting(() => ({ type: "withdraw" })),
  "refund outside": reporting((order, { amount, units }) => withRefund(order, { amount, items: units })),
  "echo ours": reporting(
    (order, { claim }) => claim && withRefund(order, { amount: claim.amount, claim_id: claim.id }),
  ),
  "raise the running total": reporting(({ refunded }, { amount }) => ({ refunded: refunded + amount })),
  "return in the shop": reporting((_, { units }) => ({ returns: [{ reference: "R1", items: units }] })),
  "drop a line": reporting(({ items, total }, { line }) =>
    items.length > 1 ? { items: items.filter((it) => it !== line), total: total - line.share } : {},
  ),
  "take less": reporting(({ payments: [first, ...rest] }, { amount }) => ({
    payments: [{ ...first, amount: Math.max(0, first.amount - amount) }, ...rest],
  })),
  "take more": reporting(({ payments }, { claim }) => ({
    payments: [...payments, { id: `more${payments.length}`, rail: "manual", amount: claim?.charge?.amount ?? 70 }],
  })),
};

const move = fc.record({
  name: fc.constantFrom(...Object.keys(MOVES)),
  which: fc.nat(11),
  amount: fc.integer({ min: 1, max: 12_000 }),
});

export const histories = fc.record({ purchase, moves: fc.array(move, { maxLength: 30, size: "max" }) });

/** The order with its claims as it was bought, and after each move that was allowed. */
export function statesIn({ purchase, moves }) {
  const { currency } = purchase;
  const limits = { instant_refund_limit: "60", customer_daily_limit: "99999", shop_daily_limit: "99999" };
  const book = amend(NEW_SHOP, { preset: "china", currency, ...limits }, 0);
  const facts = { version: 1, credit: 0, spent: { shop: 0, shopper: 0 }, paused: false, overdue: false };
  const states = [{ ...facts, order: orderOf(purchase), claims: [] }];
  for (const { name, which, amount } of moves) {
    const state = states.at(-1);
    const line = state.order.items[which % state.order.items.length];
    const claim = state.claims.at(which % 3 ? -1 : which % state.claims.length);
    const small = formatAmount((amount % 250) + 1, currency);
    const pick = { line, claim, amount, small, units: [{ item_id: line.id, quantity: 1 }] };
    const change = orRefusal(() => MOVES[name]({ state, book, now: NOW }, pick));
    if (change && !(change instanceof Refusal)) states.push({ ...state, ...change });
  }
  return states;
}
