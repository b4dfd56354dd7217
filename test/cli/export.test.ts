import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { csvLine } from "../../src/domain/figures/csv.ts";
import { startShop } from "../support/harness.ts";
import { item, order } from "../support/orders.ts";

const LONG_ID = "035153131473293579";
const NOTE = '=HYPERLINK("https://elsewhere.example"), 好';
const folder = mkdtempSync(join(tmpdir(), "aftercare-"));
let shop;

async function aftercare(...args) {
  const env = { ...process.env, AFTERCARE_URL: shop.url, AFTERCARE_KEY: shop.adminKey };
  return (
    await promisify(execFile)(process.execPath, [join(import.meta.dirname, "../../bin/aftercare.js"), ...args], {
      env,
      cwd: folder,
    })
  ).stdout;
}

const rowsOf = async (what) => parse(await aftercare("export", what), { bom: true, columns: true });

beforeAll(async () => {
  shop = await startShop({ AFTERCARE_SANDBOX: "1" });
  await shop.put(order(LONG_ID, { items: [item("1", "299", { name: "@SUM(1)" })] }));
  await shop.staff.call("process_refund", { order_id: LONG_ID, amount: 299, note: NOTE });
});

afterAll(() => shop.close().then(() => rmSync(folder, { recursive: true })));

test("the bookkeeper's files keep text as text, and amounts as numbers", async () => {
  expect(await rowsOf("claims")).toMatchObject([
    { order_id: `'${LONG_ID}`, amount: "299.00", items: "'@SUM(1) × 1", note: `'${NOTE}` },
  ]);
  expect(await rowsOf("payouts")).toMatchObject([
    { amount: "299.00", status: "succeeded", paid_at: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:/) },
  ]);
});

test("no formula starts a cell in a spreadsheet that splits at semicolons or tabs", () => {
  expect(csvLine(["ok;=1+1;", 'ok; "@A1', "ok\t+1\n-1", "a; b-c"])).toBe(
    `"ok;'=1+1;","ok; ""'@A1","ok\t'+1\n'-1","a; b-c"\r\n`,
  );
});

test("the JSON Lines hold the records and no credential, and a failed export leaves no file", async () => {
  await expect(aftercare("export", "--out", "bad.jsonl", "--key", "wrong")).rejects.toThrow(/refused the key/);
  await aftercare("export", "--out", "all.jsonl");
  expect(readdirSync(folder)).toEqual(["all.jsonl"]);
  const records = readFileSync(join(folder, "all.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([...new Set(records.map(({ record }) => record))]).toEqual([
    "documents",
    "orders",
    "claims",
    "outbox",
    "events",
  ]);
  expect(records.find(({ record }) => record === "orders").doc).toMatchObject({ id: LONG_ID, total: 29900 });
});

test("erase only counts, until it is told yes", async () => {
  const isThere = async () => (await aftercare("export")).includes("张三");
  expect([await aftercare("erase", "--customer", "c1"), await isThere()]).toEqual([
    expect.stringContaining("Add --yes"),
    true,
  ]);
  expect([JSON.parse(await aftercare("erase", "--customer", "c1", "--yes", "--json")), await isThere()]).toMatchObject([
    { orders: 1, erased: true },
    false,
  ]);
});

test("postage that was paid back is in both files", async () => {
  await shop.put(order("faulty", { customer: { id: "c9" } }));
  const { claim_id } = await shop.staff.call("process_refund", { order_id: "faulty", amount: 299, reason: "damaged" });
  await shop.api("POST", `/claims/${claim_id}/approve`);
  await shop.api("POST", `/claims/${claim_id}/pay-postage`, { amount: "12", reference: "wx-1" });
  expect((await rowsOf("claims"))[0]).toMatchObject({ amount: "299.00", postage: "12.00", postage_status: "paid" });
  expect((await rowsOf("payouts")).slice(0, 2)).toMatchObject([
    { amount: "299.00", goods: "299.00" },
    { payout_id: `${claim_id}_postage`, amount: "12.00", rail: "manual", reference: "wx-1", goods: "" },
  ]);
});

test("a claim that cannot be read stops the bookkeeper's file, and is in the whole export", async () => {
  await shop.put(order("damaged"));
  const { claim_id } = await shop.staff.call("process_refund", { order_id: "damaged", amount: 299 });
  const { DB } = await shop.harness.getWorker().getEnv();
  await DB.exec("UPDATE claims SET doc = 'what is left' WHERE order_id = 'damaged'");
  await expect(aftercare("export", "claims")).rejects.toThrow(`cannot read ${claim_id}`);
  expect(await aftercare("export", "all")).toContain('"doc":"what is left"');
});
