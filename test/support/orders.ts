export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString();

export const ZHANG = { id: "c1", name: "张三", phone: "+8613800138000", email: "zhang@example.com" };
export const LI = { id: "c2", name: "李四", phone: "+8613900139000", email: "li@example.com" };

export const POLICY = {
  preset: "china",
  shop_name: "示例小店",
  return_address: "杭州市示例路 9 号",
  instant_refund_limit: "500",
  goodwill_limit: "50",
  customer_daily_limit: "2000",
  shop_daily_limit: "20000",
  agent_limit: "2000",
};

export const item = (id, unit_price, rest = {}) => ({
  id,
  sku: `SKU-${id}`,
  name: `商品 ${id}`,
  quantity: 1,
  unit_price,
  ...rest,
});

export const deliveredDaysAgo = (days, rest = {}) => ({
  carrier: "顺丰",
  tracking_number: "SF1",
  shipped_at: daysAgo(days + 2),
  delivered_at: daysAgo(days),
  ...rest,
});

/** An order of 张三's, paid in full through the sandbox and delivered three days ago. */
export function order(id, { total = "299.00", rail = "sandbox", ...rest } = {}) {
  return {
    id,
    source: "sandbox",
    status: "delivered",
    currency: "CNY",
    placed_at: daysAgo(6),
    customer: ZHANG,
    shipping_address: { name: "张三", line1: "示例路 1 号", city: "杭州", postal_code: "310000", country: "CN" },
    items: [item("1", total)],
    total,
    payments: [{ id: "p1", rail, reference: `pay-${id}`, amount: total }],
    shipments: [deliveredDaysAgo(3)],
    ...rest,
  };
}

export const UNSHIPPED = { status: "paid", shipments: [] };

export const units = (item_id, quantity = 1) => [{ item_id, quantity }];

/** The settings with which the shop pays for every return's label. */
export const LABELS = {
  labels_for: "every_return",
  labels_per_day: 10,
  label_price_cap: "30",
  label_line1: "示例路 9 号",
  label_city: "杭州",
  label_postal_code: "310000",
  label_country: "CN",
};
