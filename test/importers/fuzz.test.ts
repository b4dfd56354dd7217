import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { unseen } from "../../src/cli/import/progress.ts";
import { readDiskFiles } from "../../src/cli/import/read-disk-files.ts";
import { openSpool } from "../../src/cli/import/spool.ts";
import { readInput } from "../../src/domain/input/read-input.ts";
import { sum } from "../../src/domain/money/arithmetic.ts";
import { orderInput, toOrder } from "../../src/domain/orders/order-input.ts";
import { csvSheet } from "../../src/importers/files/csv.ts";
import { FORMATS } from "../../src/importers/formats/index.ts";
import { BadFile } from "../../src/importers/problems.ts";
import { asText, fuzzer, SCALE } from "../support/fuzz.ts";
import { order } from "../support/orders.ts";
import { saved, table } from "./import-fixture.ts";
import { csv, head, line, restOrder, restRefund } from "./shopify-fixture.ts";

vi.setConfig({ testTimeout: 60_000 * SCALE });

const RUNS = 50 * SCALE;
const LOCAL = { currency: "EUR", timeZone: "Europe/Berlin" };

const template = (name) => readFileSync(join(import.meta.dirname, "../../docs/templates", name), "utf8");

const TABLES = {
  shopify: csv([head("#1", { Subtotal: "81.00", Total: "86.00" }), line("#1"), head("#2", { "Refunded Amount": "5" })]),
  advancedOrderExport: table(
    ["Soap", "Balm"].map((name) => ({
      "Order Number": "501",
      "Order Status": "Completed",
      "Order Date": "2026/01/31 11:23",
      "Item Name": name,
      "Item Cost": "15.50",
      Quantity: "1",
      "Order Total Amount": "37.00",
      "Order Shipping Amount": "6",
    })),
  ),
  webToffee: table([
    {
      order_id: "9",
      order_number: "W-9",
      order_date: "16-05-2026 07:32:06",
      status: "wc-completed",
      order_total: "30.00",
      order_currency: "GBP",
      refund_items: "amount:4.00|reason:late|date:2026-06-19 12:13:48;amount:-1.50|reason:|date:2026-06-20 09:00:00",
      line_item_1: "name:Shoe: brown|product_id:13|sku:A12|quantity:3|total:30.00",
    },
  ]),
  taobao: table([
    {
      订单编号: "35150000000000001",
      买家会员名: "示例买家",
      总金额: "90.00",
      买家实际支付金额: "90.00",
      订单状态: "卖家已发货，等待买家确认",
      收货地址: "浙江省 杭州市 西湖区 示例路1号(000000)",
      联系手机: "'13800138000",
      订单创建时间: "2026-07-08 00:42:32",
      宝贝标题: "不锈钢锅",
      物流单号: "No:7001",
      宝贝总数量: "1",
      退款金额: "0.00",
    },
  ]),
  taobaoItems: table([{ 订单编号: "35150000000000001", 标题: "不锈钢锅", 价格: "90.00", 购买数量: "1" }]),
  shopifyProducts: table([
    { Handle: "stool", Title: "Oak stool", Type: "Seats", Tags: "a, b", "Variant SKU": "STOOL" },
  ]),
  wooProducts: table([{ ID: "1", SKU: "STOOL", Name: "Stool", Categories: "Home > Seats", Tags: "a, b", Parent: "" }]),
  template: template("orders.csv"),
  chineseTemplate: template("orders.zh.csv"),
};

const DOCUMENTS = {
  shopify: { orders: [restOrder("#1", { refunds: [restRefund("10.00")] })] },
  woocommerce: {
    id: 7,
    number: "W-7",
    status: "completed",
    currency: "USD",
    total: "39.00",
    shipping_total: "10.00",
    customer_id: 3,
    date_created_gmt: "2026-03-21T19:16:00",
    date_paid_gmt: "2026-03-21T19:17:00",
    billing: { email: "jane@example.com", phone: "6175550142", country: "US" },
    line_items: [{ id: 1, name: "Mug &ndash; blue", quantity: 3, subtotal: "30.00", total: "29.00", total_tax: "0" }],
    refunds: [{ id: 8, total: "-10.00" }],
  },
  own: [order("1", { source: "api", rail: "manual" })],
};

/** How many orders the files give. It throws unless each is whole and each rejection says why. */
async function ordersFrom(files, options) {
  const spool = openSpool();
  try {
    const { rejected, orders: check } = await readDiskFiles(files, { ...LOCAL, ...options }, spool, unseen);
    const found = await Array.fromAsync(check());
    for (const { cause } of rejected)
      expect([cause.en, cause["zh-CN"]]).toEqual([
        expect.stringMatching(/\S/),
        expect.stringMatching(/\p{Script=Han}/u),
      ]);
    // As the server will get them, after a trip through JSON.
    const orders = JSON.parse(JSON.stringify(found)).map(({ input }) =>
      toOrder(readInput(orderInput, input), undefined),
    );
    for (const { total, shipping, items, fees, duties = 0, unmatched = 0 } of orders)
      expect(sum(items, (it) => it.share) + shipping + sum(fees, (it) => it.amount) + duties + unmatched).toBe(total);
    return orders.length;
  } catch (error) {
    if (error instanceof BadFile) return 0;
    throw error;
  } finally {
    spool.close();
  }
}

/** `read` takes a file's content, and `damage` makes one. `least` is the share that must still give orders. */
async function expectSound(name, good, damage, read, least = 0.04) {
  expect(await read(good)).toBeGreaterThan(0);
  const fuzz = fuzzer(name);
  const faults = [];
  let accepted = 0;
  for (let run = 0; run < RUNS; run++) {
    const content = fuzz.below(4) ? await damage(fuzz) : fuzz.bytes(good);
    const count = await read(content).catch((error) => {
      faults.push(`${error.stack.split("\n", 3).join()} for ${String(content).slice(0, 1500)}`);
    });
    if (count) accepted++;
  }
  expect(faults).toEqual([]);
  expect(accepted).toBeGreaterThan(RUNS * least);
  expect(accepted).toBeLessThan(RUNS);
}

function damagedRows(text, fuzz) {
  const rows = parse(text, { bom: true });
  const at = fuzz.below(4) ? 1 + fuzz.below(rows.length - 1) : 0;
  const column = fuzz.below(rows[at].length);
  const cell = () => rows.with(at, rows[at].with(column, fuzz.text(rows[at][column])));
  return fuzz.oneOf(
    ...Array(5).fill(cell),
    () => rows.toSpliced(at, 1),
    () => [...rows, rows[at]],
    () => rows.with(at, rows[at].toSpliced(column, 1)),
    () => rows.map((row) => row.toSpliced(column, 1)),
  );
}

const asCsv = (rows) => rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`)}\n`).join("");

test("every format of table has a sample here", () => {
  const found = Object.values(TABLES).map((text) => csvSheet("a.csv", text.replace("\ufeff", ""), [], FORMATS).format);
  expect(new Set(found)).toEqual(new Set(FORMATS));
});

test.each(Object.entries(TABLES))("a damaged %s table gives whole orders or a clear refusal", (name, text) => {
  const list = { taobaoItems: TABLES.taobao, shopifyProducts: TABLES.shopify, wooProducts: TABLES.shopify }[name];
  const others = list ? [saved("list.csv", list)] : [];
  const read = (content) => ordersFrom([saved("orders.csv", content), ...others]);
  return expectSound(name, text, (fuzz) => asCsv(damagedRows(text, fuzz)), read);
});

test.each(Object.entries(DOCUMENTS))("damaged %s JSON gives whole orders or a clear refusal", async (name, value) => {
  const damage = (fuzz) => asText(fuzz.mutate(value));
  await expectSound(name, asText(value), damage, (content) => ordersFrom([saved("orders.json", content)]));
  const lines = (fuzz) => `${damage(fuzz)}\n${damage(fuzz)}\n`;
  await expectSound(`${name} lines`, asText(value), lines, (content) => ordersFrom([saved("orders.jsonl", content)]));
});

test("a damaged workbook gives whole orders or a clear refusal", async () => {
  const book = (rows) => writeExcelFile(rows.length ? rows : [[""]]).toBuffer();
  const damage = (fuzz) => book(damagedRows(TABLES.template, fuzz));
  const good = await book(parse(TABLES.template, { bom: true }));
  await expectSound("workbook", good, damage, (content) => ordersFrom([saved("orders.xlsx", content)]));
});

test("a damaged --map gives whole orders or a clear refusal", () => {
  const file = saved("own.csv", "Nr,Datum,Betrag,Stand\n7,31.01.2026,12.50,Erledigt\n");
  const columns = { Nr: "order_id", Datum: "placed_at", Betrag: "total", Stand: "status" };
  const map = { columns, statuses: { erledigt: ["shipped", "paid"] } };
  const read = (content) => ordersFrom([file], { map: saved("map.json", content) });
  return expectSound("map", asText(map), (fuzz) => asText(fuzz.mutate(map)), read, 0);
});
