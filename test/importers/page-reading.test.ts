import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { FIELD_NAMES } from "../../src/importers/tables/format.ts";
import { FIELD_GROUPS } from "../../src/locales/import/fields.ts";
import { columnsToPick } from "../../src/ui/scripts/import/worker/own-tables.ts";
import { readFiles } from "../../src/ui/scripts/import/worker/read-files.ts";
import { csv, head, restOrder, without } from "./shopify-fixture.ts";

const SHOP = { currency: "USD", time_zone: "America/New_York" };

/** What the page would show of these files, and the orders that it would send. */
async function read(files, { answers = {}, columns, ...request } = {}) {
  const { preview, save } = await readFiles(
    {
      ...{ shop: SHOP, locale: "en", encoding: "", earlier: [], ...request },
      files: [files].flat().map((file) => (file instanceof File ? file : new File([file], "orders.csv"))),
      maps: columns ? [Object.entries(columns).map(([header, field]) => ({ header, field }))] : [],
      answers: Object.entries(answers).map(([id, value]) => ({ id, value })),
    },
    () => {},
  );
  const sent = [];
  await save(async (orders) => ({ created: sent.push(...orders), updated: 0, unchanged: 0, refused: [] }));
  return { ...preview, sent, asked: Object.fromEntries(preview.questions.map(({ id, value }) => [id, value])) };
}

const unknownColumns = (file, earlier = []) => read(file).catch(({ excerpt }) => columnsToPick(excerpt, earlier));

const OWN =
  "Spring sales\nNr;Date;Amount;Stand;Price;Unit Price\n7;03/04/2026;12,50;Shipped;;\n8;05/04/2026;20,00;Bezahlt;;\n";
const COLUMNS = { Nr: "order_id", Date: "placed_at", Amount: "total" };

test("one reading finds every question, and suggests only what has a likely answer", async () => {
  const { asked, questions } = await read(OWN, { columns: { ...COLUMNS, Stand: "status" } });
  expect(asked).toEqual({
    ...{ currency: "USD", time_zone: "America/New_York", date_order: "" },
    ...{ "status:shipped": "paid shipped", "status:bezahlt": "" },
  });
  expect(questions.find(({ id }) => id === "date_order").options.map(([, label]) => label)).toEqual([
    "Day first: April 3, 2026",
    "Month first: March 4, 2026",
    "Year first",
  ]);
});

test("the answers settle the orders", async () => {
  const answers = { currency: "EUR", time_zone: "Europe/Berlin", date_order: "mdy", "status:bezahlt": "leave_out" };
  const { sent, rejected, paid } = await read(OWN, { columns: { ...COLUMNS, Stand: "status" }, answers });
  expect(sent).toMatchObject([{ id: "7", status: "shipped", currency: "EUR", placed_at: "2026-03-03T23:00:00Z" }]);
  expect([paid, rejected.first]).toMatchObject([["EUR 12.50"], [{ order: "8", place: "orders.csv, row 4" }]]);
});

test("no answer overrules what a file or its format says", async () => {
  const answers = { currency: "EUR", time_zone: "Europe/Berlin", date_order: "mdy" };
  const taobao =
    "订单编号,总金额,买家实付金额,订单状态,订单创建时间\n1,9,9,交易成功,03/04/2026 08:00\n2,9,9,交易成功,31/03/2026 08:00\n";
  const { asked, sent } = await read(taobao, { answers, encoding: "utf-8" });
  expect(asked).toEqual({});
  expect(sent[0]).toMatchObject({ currency: "CNY", placed_at: "2026-04-03T00:00:00Z" });
});

test("shipped does not suggest paid where the table shows payment, and a table with no status is asked for one", async () => {
  const text = "Nr,Date,Amount,Stand,Paid on\n7,2026-03-04,12.50,Shipped,\n";
  const { asked, paid } = await read(text, { columns: { ...COLUMNS, Stand: "status", "Paid on": "paid_at" } });
  expect([asked["status:shipped"], paid]).toEqual(["shipped", ["USD 0.00"]]);
  expect((await read(text, { columns: COLUMNS })).asked["status:*"]).toBe("");
  const { sent, tables } = await read(text, { columns: COLUMNS, answers: { "status:*": "paid delivered" } });
  expect(sent).toMatchObject([{ status: "delivered", payments: [{ amount: "12.50" }] }]);
  expect(tables).toEqual([{ map: 0, said: expect.stringContaining("Columns left out: Stand, Paid on") }]);
});

test("a known export's own status word, and JSON's missing currency, are asked about too", async () => {
  const json = new File([JSON.stringify([restOrder("#2", { currency: "" })])], "orders.json");
  expect((await read([csv([head("#1", { "Financial Status": "settled" })])])).asked).toEqual({ "status:settled": "" });
  expect((await read(json, { answers: { currency: "CAD" } })).total).toEqual(["CAD 45.50"]);
});

test("a column that holds no statuses does not make a question of every row", async () => {
  const rows = Array.from({ length: 90 }, (_, at) => head(`#${at}`, { "Financial Status": `word ${at}` }));
  const { questions, rejected } = await read(csv(rows));
  expect([questions.length, rejected.count]).toEqual([40, 50]);
});

test("an unknown table's columns come with examples and guesses, from text or a workbook", async () => {
  const workbook = new File([await writeExcelFile(parse(OWN, { delimiter: ";", from_line: 2 })).toBuffer()], "a.xlsx");
  for (const file of [OWN, workbook])
    expect(await unknownColumns(file, [{ header: "nr", field: "order_id" }])).toEqual([
      { header: "Nr", examples: ["7", "8"], likely: "order_id" },
      { header: "Date", examples: ["03/04/2026", "05/04/2026"], likely: "placed_at" },
      { header: "Amount", examples: ["12,50", "20,00"], likely: "total" },
      { header: "Stand", examples: ["Shipped", "Bezahlt"] },
      { header: "Price", examples: [], likely: "item_price" },
      { header: "Unit Price", examples: [] },
    ]);
});

test("every field can be picked, but those that only a platform's file has", () => {
  const offered = FIELD_GROUPS.flatMap(({ fields }) => Object.keys(fields));
  expect([...offered, "source", "item_paid", "item_due"].sort()).toEqual(FIELD_NAMES.toSorted());
});

test("the examples show names that an encoding could garble, however far down they are", async () => {
  const rows = Array.from({ length: 20 }, (_, at) => head(`#${at}`, at === 19 ? { "Billing Name": "张三" } : {}));
  const { examples } = await read(iconv.encode(csv(rows), "gbk"), { encoding: "gb18030" });
  expect(examples.map(({ id }) => id)).toEqual(["0", "1", "2", "19"]);
  expect(examples[3]).toMatchObject({
    buyer: "张三 · ann@example.com",
    placed: expect.stringMatching(/^March 14, 2026 at 9:30\sPM$/),
  });
});

test("a product's file labels the orders", async () => {
  const products = new File(["Handle,Title,Tags,Variant SKU\nstool,Oak stool,clearance,STOOL\n"], "products.csv");
  expect((await read([csv([head("#1")]), products])).sent).toMatchObject([{ items: [{ tags: ["clearance"] }] }]);
});

test("the list of rejected rows is whole, in her language, and holds no formula", async () => {
  const rows = Array.from({ length: 12 }, (_, at) => head(`=1+${at}`, { Total: "free" }));
  const { rejected } = await read(csv(rows), { locale: "zh-CN" });
  const lines = parse(await rejected.file.text(), { bom: true });
  expect([rejected.first.length, lines.length]).toEqual([10, 13]);
  expect(lines[1]).toEqual([
    "orders.csv",
    "2",
    "'=1+0",
    expect.stringContaining("“Total”列的“free”不是明确的 USD 金额"),
  ]);
});

test.each([
  ["a missing column", new File([csv([head("#1")], without("Total"))], "a.csv"), "say what its columns are"],
  ["an archive", new File(["PK\x03\x04\x14\0\0\0orders,csv"], "a.zip"), "unpack it"],
  ["an old workbook", new File(["not a zip"], "a.xls"), "save it as .xlsx or CSV"],
  ["too much", new File([new Uint8Array(20_000_001)], "a.xlsx"), "20 MB of .xlsx"],
])("%s is refused in words that name no command", async (_, file, words) => {
  const { problem } = await read(file).catch((error) => error);
  expect(problem.en).toContain(words);
  expect(problem.en + problem["zh-CN"]).not.toContain("--");
});
