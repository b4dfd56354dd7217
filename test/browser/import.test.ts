import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { csv, head, restOrder } from "../importers/shopify-fixture.ts";
import { startShop } from "../support/harness.ts";
import { launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

let shop;
let browser;
beforeAll(async () => {
  [shop, browser] = await Promise.all([startShop({ AFTERCARE_SANDBOX: "1" }), launch()]);
  await signInAsOwner(await newPage(browser), shop);
});
afterAll(() => Promise.all([browser?.close(), shop?.close()]));

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** The owner at the import page. `faults` gathers what is wrong with each look, and any error. */
async function atImport(locale, options) {
  await shop.api("PUT", "/policy", { locale });
  const page = await newPage(browser, { delay: 30, ...options });
  onTestFinished(() => page.context().close());
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  await signInAsOwner(page, shop);
  await page.goto(`${shop.url}/console/import`);
  const main = page.locator("main");
  return {
    ...{ page, faults },
    choose: (...files) => main.locator("input[type=file]").setInputFiles(files),
    press: (name) => main.getByRole("button", { name, exact: true }).click(),
    pick: (name, label) => main.getByLabel(name, { exact: true }).selectOption({ label }),
    sees: (text) => main.getByText(text).first().waitFor(),
    figures: () => main.locator("dd").allTextContents(),
    look: async (name) => faults.push(...(await faultsOf(page, locale, `import-${name}`))),
  };
}

const stored = async (id) => await shop.staff.call("query_order", { order_id: id });

test("an owner on a laptop drops an export, and it is all saved through a lost connection, an ended session and a closed tab", async () => {
  const { page, faults, choose, press, sees, figures, look } = await atImport("en");
  const good = Array.from({ length: 450 }, (_, at) => head(`#${at + 1}`));
  const text = csv([...good, head("#bad", { Total: "<b>free" })]);
  await look("empty");
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "orders_export.csv"));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, text);
  await sees("orders_export.csv was read as Shopify's order CSV.");
  expect(await figures()).toEqual(["450", "USD 20,475.00", "USD 20,475.00", "USD 0.00"]);
  await sees('Total "<b>free" is not a clear amount');
  await look("preview");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download the list (1)")]);
  expect(readFileSync(await download.path(), "utf8")).toContain('"orders_export.csv","452","bad"');

  // The first batch must go in halves. The second is saved and its reply lost. The third is asked to wait, and then
  // meets the session's end.
  const mishaps = [
    (route) => route.fulfill({ status: 413, json: {} }),
    (route) => route.continue(),
    (route) => route.continue(),
    (route) => route.fetch().then(() => route.abort()),
    (route) => route.continue(),
    (route) => route.fulfill({ status: 429, headers: { "retry-after": "1" } }),
    (route) =>
      page
        .context()
        .clearCookies()
        .then(() => route.continue()),
    (route) => press("Pause").then(() => route.continue()),
  ];
  await page.route("**/import/orders", (route) => mishaps.shift()?.(route) ?? route.continue());
  await page.getByRole("button", { name: "Import 450 orders" }).dblclick();
  await sees("You have been signed out.");
  await look("signed-out");

  const other = await page.context().newPage();
  await signInAsOwner(other, shop);
  await other.close();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await sees("Paused.");
  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(warnings).toEqual(["beforeunload"]);

  await sees("An import of 450 orders has not finished");
  await look("unfinished");
  await choose(file("orders_export.csv", text));
  await press("Import 450 orders");
  await sees("450 orders imported");
  expect(await figures()).toEqual(["150", "0", "300", "USD 20,475.00"]);
  await look("done");
  expect(await stored("450")).toMatchObject({ total: "45.50" });
  await page.reload();
  expect(await page.locator("main .tag").allTextContents()).toEqual(["Finished", "Not finished"]);
  expect(faults).toEqual([]);
});

test("an owner on a phone picks her own table's columns in Chinese, and next week's file needs none picked", async () => {
  const { page, faults, choose, press, pick, sees, figures, look } = await atImport("zh-CN", { viewport: PHONE });
  const table = (...rows) => ["流水号,日期,实收,客户,进度,内部备注", ...rows].join("\r\n");
  const rows = ["T1,03/04/2026 09:30,299.00,张三,已发货,老客户", "T2,05/04/2026 10:00,58.50,李四,搞定,"];
  await choose(file("四月订单.csv", iconv.encode(table(...rows), "gbk")));
  await sees("文字编码");
  await pick("文字编码", "简体中文（GBK）");
  await sees("张三 · 李四");
  await press("继续");
  await sees("请为以下内容指定一列：订单号、订单总额。");
  await look("columns");
  await pick("流水号", "订单号");
  await pick("实收", "订单总额");
  await pick("进度", "订单状态");
  await press("继续");

  await pick("日期“03/04/2026 09:30”", "月/日/年：2026年3月4日");
  await press("确认无误");
  expect(await page.locator("main select:invalid").count()).toBe(1);
  await look("questions");
  await pick("状态“搞定”", "已付款且已签收");
  await press("确认无误");
  await sees("下单时间为2026年3月4日至2026年5月4日。");
  expect(await figures()).toEqual(["2", "CNY 357.50", "CNY 357.50", "CNY 0.00"]);
  await look("preview");

  // A changed answer takes the preview away until it has been read with that answer.
  await pick("日期“03/04/2026 09:30”", "日/月/年：2026年4月3日");
  await page.locator("main dd").first().waitFor({ state: "detached" });
  await press("确认无误");
  await press("导入 2 笔订单");
  await sees("已导入 2 笔订单");
  expect(await stored("T1")).toMatchObject({ status: "shipped", placed_at: "2026-04-03T09:30:00+08:00" });

  await page.reload();
  const next = parse(table("T3,06/04/2026 11:00,10.00,王五,搞定,"));
  await choose(
    file("下周.xlsx", await writeExcelFile(next).toBuffer()),
    file("shopify.json", JSON.stringify({ orders: [restOrder("#J1")] })),
  );
  await press("确认无误");
  await sees("2026年4月6日 11:00");
  expect((await figures()).slice(0, 3)).toEqual(["2", "CNY 10.00", "USD 45.50"]);
  await press("重新指定各列");
  expect(await page.getByLabel("实收").inputValue()).toBe("total");

  await choose(file("下周.xlsx", "not a workbook"));
  await sees("下周.xlsx 无法作为工作簿读取");
  await look("unreadable");
  expect(faults).toEqual([]);
});
