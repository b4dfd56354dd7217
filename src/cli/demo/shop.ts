import { Temporal } from "temporal-polyfill";
import { uploadOrders } from "../../importers/upload.ts";
import type { Locale } from "../../locales/text.ts";
import { call, exchange, type Server } from "../client.ts";
import { sendTo } from "../import/send.ts";
import { printable } from "../output.ts";
import type { DemoShop } from "./demo-shop.ts";
import { ENGLISH_SHOP } from "./en/shop.ts";
import { CHINESE_SHOP } from "./zh/shop.ts";

export const DEMO_OWNER = "owner@example.com";
export const DEMO_SHOPS: Record<Locale, DemoShop> = { en: ENGLISH_SHOP, "zh-CN": CHINESE_SHOP };

async function putIfNeverSet(server: Server, path: string, value: object): Promise<void> {
  const { version } = await exchange(server, "GET", path);
  if (version === "0") await call(server, "PUT", path, value);
}

/** Loading it again brings the orders' dates up to today, and keeps claims and whatever the user has edited. */
export async function loadDemoShop(server: Server, locale: Locale): Promise<void> {
  const shop = DEMO_SHOPS[locale];
  await putIfNeverSet(server, "/policy", shop.policy);
  await putIfNeverSet(server, "/knowledge", shop.knowledge);
  await call(server, "PUT", "/staff", { email: DEMO_OWNER, role: "owner" });
  await call(server, "PUT", "/customers", { customers: shop.customers });
  await call(server, "PUT", "/products", { products: shop.products });
  const now = Temporal.Now.zonedDateTimeISO(shop.policy.time_zone);
  const updated_at = now.toInstant().toString({ smallestUnit: "second" });
  const orders = shop.orders(now).map((order) => ({ input: { ...order, updated_at } }));
  const { refused } = await uploadOrders(sendTo(server), orders);
  for (const { entry, cause } of refused)
    console.error(printable(`Demo order ${entry.input.id} is left out: ${cause.en}`));
}
