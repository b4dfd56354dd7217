import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { TOOLS } from "../../../src/mcp/tools/index.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, nextPageOn } from "../../support/console.ts";
import { meter, times } from "../../support/database.ts";
import { order, UNSHIPPED, units } from "../../support/orders.ts";
import { searchPath } from "../../support/search.ts";
import {
  api,
  connect,
  cron,
  newKey,
  newToken,
  put,
  setClock,
  setPolicy,
  shopper,
  staff,
  useShop,
  wait,
} from "../../support/shop.ts";

// Rows read are what D1 bills, and what makes a page slow in a large shop.

useShop();

/** Half of the orders that have a case wait for staff. The console counts up to 100, so the small shop has that many. */
const [SMALL, LARGE] = env.FULL_SIZE
  ? [
      { orders: 10_000, cases: 200 },
      { orders: 100_000, cases: 2000 },
    ]
  : [
      { orders: 200, cases: 200 },
      { orders: 800, cases: 400 },
    ];

const buyer = (number) => ({
  id: `G${number}`,
  name: "常见名",
  email: `g${number}@example.com`,
  phone: `+86138${String(Math.floor(number / 2))
    .padStart(4, "0")
    .slice(-4)}${number % 2 ? "0142" : "0177"}`,
});

async function inBatches(from, to, size, work) {
  for (let start = from; start < to; start += size) {
    await work(await times(size, (index) => start + index));
    // The meter's spies would keep every statement.
    vi.clearAllMocks();
  }
}

/** More of everything: other shoppers' orders, claims in several states, tickets, messages, products and tokens. */
async function grow(assistant, from, to) {
  await inBatches(from.orders, to.orders, 100, (numbers) =>
    put(...numbers.map((number) => order(`G${number}`, { total: "20.00", customer: buyer(number) }))),
  );
  await inBatches(from.cases, to.cases, 50, async (numbers) => {
    const customers = numbers.map(buyer);
    const products = customers.map(({ id }) => ({ id, name: "衬衫", variants: [{ sku: id, price: "1" }] }));
    await api("PUT", "/customers", { customers });
    await api("PUT", "/products", { products });
    await times(customers.length, async (index) => {
      const order_id = customers[index].id;
      await newToken(order_id);
      await assistant.call("process_refund", {
        order_id,
        amount: 20,
        reason: index % 2 ? "defective" : "changed_mind",
      });
      await assistant.call("create_ticket", { order_id, summary: "问题" });
      await assistant.call("send_notification", { order_id });
    });
    // A busy minute passes, so that the sweep is not measured while it catches up.
    wait(60_000);
    await cron();
  });
}

const SORTS = ["urgent", "oldest", "newest"];
const LISTS = [
  ...[...SORTS, "largest"].flatMap((sort) =>
    ["", "&who=nobody", "&who=me", "&status=awaiting_approval", "&status=awaiting_shop"].map(
      (it) => `?sort=${sort}${it}`,
    ),
  ),
  ...SORTS.flatMap((sort) =>
    ["", "&who=nobody", "&who=me", "&status=closed", "&kind=other"].map((it) => `/tickets?sort=${sort}${it}`),
  ),
  "/shipments",
  "/goods",
  "/orders",
  ...["常见名", "常", "0142", "310000", "常见名 0142", "常见名 310000", "310000 0177", "SF1", "nobody"].map(searchPath),
];

const PLAIN_PAGES =
  "overview export policy rules knowledge start mailbox access connections connections/stripe import replies".split(
    " ",
  );

/** The rows that each tool, each console page and the sweep read, for a shopper whose own records are the same each time. */
async function rowsRead(measure, round) {
  const id = `me${round}`;
  const customer = { id, email: `${id}@example.com` };
  const [a, b, c] = ["a", "b", "c"].map((suffix) => id + suffix);
  await api("PUT", "/customers", { customers: [customer] });
  await put(basket(a, { customer }), basket(b, { customer, ...UNSHIPPED }), basket(c, { customer }));
  const [me, desk, bot, owner] = [
    await shopper(id),
    await staff(),
    await connect(await newKey("storefront")),
    await colleague(),
  ];
  const { claim_id } = await me.call("request_return", { order_id: c, items: units("m") });
  const { ticket_id } = await me.call("create_ticket", { order_id: c, summary: "问题" });
  const address = { line1: "新路", city: "上海" };
  const calls = [
    [me, "query_order", { order_id: a }],
    [me, "find_orders", {}],
    ...[
      {},
      { name: "常见名" },
      { postal_code: "310000" },
      { claim_status: "succeeded" },
      { email: customer.email },
      { name: "常见名", postal_code: "310000" },
      { name: "常见名", claim_status: "awaiting_approval" },
      { postal_code: "310000", claim_status: "succeeded" },
    ].map((args) => [desk, "find_orders", args]),
    [me, "search_knowledge", { query: "退货" }],
    [me, "quote_refund", { order_id: a }],
    [me, "process_refund", { order_id: a, amount: 50, items: units("m") }],
    [me, "request_return", { order_id: a, items: units("s") }],
    [me, "request_exchange", { order_id: a, items: swap("L") }],
    [me, "change_order", { order_id: b, shipping_address: address }],
    [me, "cancel_order", { order_id: b }],
    [me, "update_claim", { claim_id, tracking_number: `T${round}` }],
    [me, "send_notification", { order_id: c }],
    [desk, "send_notification", { user: id, msg: "您好" }],
    [me, "create_ticket", { summary: "另一个" }],
    [me, "query_ticket", {}],
    [desk, "query_ticket", {}],
    [me, "update_ticket", { ticket_id, message: "补充" }],
    ...[{}, { query: "衬衫" }, { product_id: "shirt" }].map((args) => [me, "query_product", args]),
    [me, "query_customer", {}],
    [me, "update_customer", { address }],
    [bot, "verify_customer", { contact: customer.email }],
  ];
  expect(new Set(calls.map(([, tool]) => tool)).size).toBe(TOOLS.length);
  const rows = {};
  for (const [index, [who, tool, args]] of calls.entries())
    rows[`${index} ${tool}`] = (await measure(() => who.call(tool, args))).rows;
  const open = async (name, path) => {
    let page;
    rows[name] = (await measure(async () => (page = await owner.get(path)))).rows;
    expect(page.status, path).toBeLessThan(400);
    return page;
  };
  for (const path of LISTS) {
    const next = nextPageOn(await open(`list ${path}`, path));
    if (next) await open(`next of ${path}`, next);
  }
  const own = {
    order: `/order?id=${c}`,
    claim: `/claims/${claim_id}`,
    "new claim": `/new-claim?order=${c}&do=refund`,
    "its price": `/new-claim/review?order=${c}&do=refund&all=1&reason=damaged&goods=kept`,
    "by claim": searchPath(claim_id),
    customer: `/customer?id=${id}`,
    ticket: `/tickets/${ticket_id}`,
    trial: `/rules/try?order=${c}`,
    "by email": searchPath(customer.email),
    "by tracking number": searchPath(`T${round}`),
  };
  for (const [name, path] of Object.entries(own)) await open(name, path);
  for (const name of PLAIN_PAGES) await open(name, `/${name}`);
  wait(31_000);
  await cron();
  rows.sweep = (await measure(cron)).rows;
  return rows;
}

test("no tool, console page, search or sweep reads more rows in a larger shop", { timeout: 1_800_000 }, async () => {
  setClock("2027-03-01T09:00:00+08:00");
  await setPolicy({ shop_daily_limit: "999999" });
  await stockShop();
  const assistant = await staff();
  await grow(assistant, { orders: 0, cases: 0 }, SMALL);
  const measure = meter();
  const small = await rowsRead(measure, 1);
  await grow(assistant, SMALL, LARGE);
  const large = await rowsRead(measure, 2);
  const beyond = (slack) =>
    Object.entries(large).flatMap(([what, rows]) =>
      rows <= small[what] + slack ? [] : `${what}: ${small[what]} → ${rows}`,
    );
  if (env.FULL_SIZE)
    console.log(`${Object.keys(large).length} measured, at most ${Math.max(...Object.values(large))} rows`, beyond(0));
  // A list's page may hold a few richer rows. Anything that grew with the shop would read over a hundred more.
  expect(beyond(40)).toEqual([]);
  expect(Math.min(...Object.values(large))).toBeGreaterThan(0);
});
