import { applyAction } from "../../src/domain/claims/actions/apply.ts";
import { staffClaim } from "../../src/domain/claims/by-staff/staff-claim.ts";
import { newClaim } from "../../src/domain/claims/new-claim.ts";
import { readInput } from "../../src/domain/input/read-input.ts";
import { orderInput, toOrder } from "../../src/domain/orders/order-input.ts";
import { amend, NEW_SHOP } from "../../src/domain/policy/policy.ts";
import { item, order } from "./orders.ts";

const callerOf = (kind, person = undefined) => ({ id: kind, name: kind, kind, person, scopes: ["read", "write"] });
export const OWNER = callerOf("owner", "owner@example.com");
export const AGENT = callerOf("agent", "agent@example.com");
export const ASSISTANT = callerOf("assistant", AGENT.person);
export const PROGRAM = callerOf("program");

const variant = (sku, price) => ({ sku, price, available: true, options: {} });
const products = [{ id: "shirt", currency: "CNY", variants: [variant("SILK", 13_000), variant("PLAIN", 8000)] }];

/** Three shirts at 100, whose claims are made and moved with no desk. No limit lets anything be paid unless `policy` does. */
export function shirtOrder(policy = {}, snapshot = {}) {
  const items = [item("s", "100", { sku: "M", product_id: "shirt", quantity: 3 })];
  const read = toOrder(readInput(orderInput, order("1", { total: "300.00", items, ...snapshot })), "CN");
  const daily = { customer_daily_limit: "9999", shop_daily_limit: "9999" };
  const book = amend(NEW_SHOP, { preset: "china", statutory_rights: "none", ...daily, ...policy }, 0);
  const state = { order: read, claims: [], credit: 0, spent: { shop: 0, shopper: 0 }, paused: false };
  const situation = () => ({ state, book, now: Date.now() });
  const asking = (caller) => ({ ...situation(), caller, products, claimId: `clm_${state.claims.length}` });
  const whole = (request) => ({ kind: "refund", reason: "changed_mind", ...request });
  const keep = (claim) => {
    state.claims[Number(claim.id.slice(4))] = claim;
    return claim;
  };
  return {
    state,
    book,
    ask: (request) => keep(newClaim(whole(request), asking(ASSISTANT))),
    start(caller, request, choices = {}) {
      const started = staffClaim(whole(request), choices, asking(caller));
      return { ...started, ...keep(started.claim) };
    },
    act: (caller, { id }, action) => keep(applyAction(state.claims[Number(id.slice(4))], action, situation(), caller)),
  };
}

/** The code of the refusal that `attempt` ends in. */
export function codeOf(attempt) {
  try {
    attempt();
  } catch (refusal) {
    return refusal.code ?? refusal;
  }
}
