import { order } from "./orders.ts";
import { api, list, request } from "./shop.ts";

export const post = (amount, reference, rest = {}, id = "c1") =>
  request("POST", `/customers/${id}/credit`, { amount, reference, ...rest });
export const statement = (id = "c1") => api("GET", `/customers/${id}/credit`);
export const balance = async (id) => (await statement(id)).balance;
export const alerts = async () => (await list("tickets")).map(({ messages }) => messages[0].text);
export const collect = (id) => request("POST", `/orders/${id}/collect-credit`);

export const credit = (amount, reference, id = "credit") => ({ id, rail: "store_credit", amount, reference });
export const card = (amount) => ({ id: "card", rail: "sandbox", amount });
export const now = () => new Date().toISOString();

/** Placed now, and paid wholly in store credit. */
export const bought = (id, total, rest = {}) =>
  order(id, { total, placed_at: now(), payments: [credit(total)], ...rest });
