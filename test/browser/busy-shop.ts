import { connectWith } from "../support/clients.ts";
import { DAY, daysAgo, deliveredDaysAgo, item, LI, order, UNSHIPPED, units } from "../support/orders.ts";

const WORDS = {
  "zh-CN": {
    names: ["张三", "李四"],
    goods: ["蓝牙耳机", "纯棉衬衫", "保温杯", "落地灯"],
    note: "左耳没有声音，已发照片",
    complaint: "包装破损，联系了两次都没人回复。",
    reply: "非常抱歉，已为您安排补发。",
  },
  en: {
    names: ["Jane Doe", "John Doe"],
    goods: ["Wireless earbuds", "Cotton shirt", "Travel mug", "Floor lamp"],
    note: "No sound on the left; photos sent",
    complaint: "The box was crushed, and I have written twice.",
    reply: "We are sorry. A new one is on its way.",
  },
};

/** A return that is partly back, a replacement to send and postage to decide. */
async function addParcels(shop, make, { shirt, mug }) {
  const variants = ["M", "L"].map((size) => ({ sku: `SHIRT-${size}`, price: "299", options: { size } }));
  await shop.api("PUT", "/products", { products: [{ id: "shirt", name: shirt, variants }] });
  const items = [item("1", "200", { name: shirt, quantity: 3 }), item("2", "10", { name: mug, quantity: 8 })];
  await shop.put(
    make("1050", shirt, { total: "680.00", items }),
    make("1051", shirt, { items: [item("1", "299", { name: shirt, sku: "SHIRT-M" })] }),
    make("1052", mug),
  );
  const act = ({ claim_id }, action, body = {}) => shop.api("POST", `/claims/${claim_id}/${action}`, body);
  const ask = (tool, order_id, rest) => shop.staff.call(tool, { order_id, ...rest });

  const partly = await ask("request_return", "1050", { items: [...units("1", 3), ...units("2", 8)] });
  await act(partly, "receive", { items: units("1"), condition: "opened", final: false });
  const exchange = await ask("request_exchange", "1051", { items: [{ ...units("1")[0], new_sku: "SHIRT-L" }] });
  await act(exchange, "receive");
  const faulty = await ask("request_return", "1052", { items: units("1"), reason: "damaged" });
  await act(faulty, "approve", { pay: "on_receipt" });
  await act(faulty, "ask-postage", { amount: "12" });
  return { receipt: `/console/claims/${partly.claim_id}`, slip: new URL(partly.slip_url).pathname };
}

/** Gives a shop something in every state that the console shows. Returns the addresses of its detail pages. */
export async function makeBusy(shop, locale) {
  const { names, goods, note, complaint, reply } = WORDS[locale];
  const [earbuds, shirt, mug, lamp] = goods;
  const { currency } = await shop.api("GET", "/policy");
  const shipping_address =
    locale === "en"
      ? { name: names[0], line1: "1 Example Road", city: "Dublin", country: "IE" }
      : order("").shipping_address;
  const make = (id, name, rest = {}) =>
    order(id, {
      currency,
      shipping_address,
      customer: { ...LI, name: names[1] },
      items: [item("1", rest.total ?? "299.00", { name })],
      ...rest,
    });
  const customer = { ...order("").customer, name: names[0] };
  const shipments = [deliveredDaysAgo(3, { carrier: locale === "en" ? "Post" : "顺丰" })];
  await shop.put(
    make("1041", earbuds, { customer, shipments }),
    make("1042", lamp, {
      total: "1299.00",
      items: [item("1", "999", { name: lamp }), item("2", "150", { name: mug, quantity: 2 })],
      shipments,
    }),
    make("1043", shirt, { ...UNSHIPPED, total: "159.00" }),
    make("1044", mug, { total: "89.00", rail: "stripe", shipments }),
    make("1045", shirt, { customer, total: "159.00", shipments }),
    make("1046", mug, { total: "89.00", placed_at: daysAgo(40), shipments: [deliveredDaysAgo(30)] }),
  );
  const { token } = await shop.api("POST", "/customer-tokens", { customer_id: "c1" });
  const { key } = await shop.api("POST", "/keys", { role: "storefront", name: "Chat widget" });
  const bot = await connectWith(shop.url, fetch, key);
  const asShopper = (tool, args) => bot.call(tool, { ...args, customer_token: token });

  await asShopper("request_return", { order_id: "1045", items: units("1") });
  const claim = await asShopper("process_refund", { order_id: "1041", amount: 299, reason: "defective", note });
  await shop.staff.call("cancel_order", { order_id: "1043" });
  await shop.staff.call("process_refund", { order_id: "1044", amount: 30, reason: "goodwill" });
  await shop.staff.call("process_refund", { order_id: "1042", amount: 1299 });
  await shop.api(
    "POST",
    `/claims/${(await shop.staff.call("process_refund", { order_id: "1046", amount: 89, reason: "wrong_item" })).claim_id}/approve`,
    { keep_goods: true },
  );
  const later = [make("1047", lamp, { rail: "manual" }), make("1048", shirt, { rail: "stripe" }), make("1049", mug)];
  await shop.put(...later);
  await shop.staff.call("process_refund", { order_id: "1047", amount: 20, reason: "goodwill" });
  await shop.staff.call("process_refund", { order_id: "1048", amount: 20, reason: "goodwill", items: units("1") });
  await shop.staff.call("request_return", { order_id: "1049", items: units("1"), reason: "defective" });
  await shop.put(
    { ...later[0], disputed: true },
    { ...later[1], refunds: [{ amount: "5.00" }] },
    { ...later[2], total: "199.00", items: [item("1", "199", { name: mug })] },
  );
  const ticket = await asShopper("create_ticket", { order_id: "1045", category: "complaint", summary: complaint });
  await shop.api("POST", `/tickets/${ticket.ticket_id}/reply`, { message: reply });
  await asShopper("update_ticket", { ticket_id: ticket.ticket_id, message: note, escalate: true });
  await bot.call("create_ticket", { summary: complaint, contact: "visitor@example.com", category: "delivery" });
  await bot.client.close();

  const parcels = await addParcels(shop, make, { shirt, mug });

  // Only time can give a shop a late ticket and a month of refunds, so these are written in.
  const { DB } = await shop.harness.getWorker().getEnv();
  await DB.prepare("UPDATE tickets SET doc = json_set(doc, '$.reply_by', ?) WHERE id = ?")
    .bind(Date.now() - DAY, ticket.ticket_id)
    .run();
  const days = Array.from({ length: 27 }, (_, index) => {
    const [minds, faults] = [4000 + ((index * 7919) % 30000), index % 3 ? 0 : 9000];
    const reasons = { refunded_changed_mind: minds, refunds_changed_mind: 1, refunded_defective: faults };
    const refunds = { refunds: faults ? 2 : 1, refunds_defective: faults ? 1 : 0, refunds_unaided: 1 };
    const counters = { ...reasons, ...refunds, refunded: minds + faults, refunded_unaided: minds };
    return [daysAgo(2 + index).slice(0, 10), currency, JSON.stringify(counters)];
  });
  await DB.batch(days.map((day) => DB.prepare("INSERT OR IGNORE INTO tallies VALUES ('day', ?, ?, ?)").bind(...day)));
  await shop.sweep();
  return {
    ...parcels,
    order: "/console/order?id=1045",
    claim: `/console/claims/${claim.claim_id}`,
    ticket: `/console/tickets/${ticket.ticket_id}`,
  };
}
