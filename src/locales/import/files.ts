import { type Text, t } from "../text.ts";
import { problem } from "./problem.ts";

/** What an import says of whole files. */

export const FORMAT_NAMES = {
  shopify: t("Shopify's order CSV", "Shopify 订单 CSV"),
  advancedOrderExport: t("WooCommerce's Advanced Order Export", "WooCommerce 的 Advanced Order Export 导出文件"),
  webToffee: t("WooCommerce's WebToffee export", "WooCommerce 的 WebToffee 导出文件"),
  taobao: t("Taobao's or Tmall's order file", "淘宝或天猫的订单报表"),
  taobaoItems: t("Taobao's or Tmall's item file", "淘宝或天猫的宝贝报表"),
  template: t("Aftercare's template", "Aftercare 模板"),
  shopifyProducts: t("Shopify's product CSV", "Shopify 商品 CSV"),
  wooProducts: t("WooCommerce's product CSV", "WooCommerce 商品 CSV"),
  picked: t("your own table", "您自己的表格"),
  described: (map: string) => t(`the table that ${map} describes`, `${map} 所描述的表格`),
};

export const steps = {
  reading: (file: string) => t(`Reading ${file}`, `正在读取 ${file}`),
  checking: t("Checking orders", "正在检查订单"),
  saving: t("Saving orders", "正在保存订单"),
};

export const fileNotes = {
  unreadColumns: (file: string, columns: string[]) =>
    t(
      `${file}: these columns are not the template's, and were not read: ${columns.join(", ")}`,
      `${file}：以下各列不在模板中，没有读取：${columns.join("、")}`,
    ),
  unreadSheet: (sheet: string) =>
    t(
      `${sheet}: not a sheet of orders in a known format, so it was not read`,
      `${sheet}：不是已知格式的订单工作表，没有读取`,
    ),
  replacements: (count: number) =>
    t(
      `Replacements that Aftercare made are no sales, and were left out: ${count}`,
      `Aftercare 创建的换货补发订单不算销售，已跳过 ${count} 笔`,
    ),
  someOrders: (count: number, note: Text) =>
    t(`${count} of the orders: ${note.en}`, `有 ${count} 笔订单${note["zh-CN"]}`),
};

const ENCODING = "If its text is garbled, pass --encoding.";

/** Each stops the whole import. `advice` is how to write a map. */
export const fileProblems = {
  cannotOpen: (file: string, error: string) =>
    problem(
      `${file} cannot be opened. If you have changed or moved it since you chose it, choose it again.`,
      `无法打开 ${file}。如果选择文件后修改或移动过它，请重新选择。`,
      `Cannot read ${file}: ${error}`,
    ),
  notAWorkbook: (file: string, error: string) =>
    problem(
      `${file} cannot be read as a workbook. Open it in your spreadsheet program, and save it as .xlsx or CSV, with no password.`,
      `${file} 无法作为工作簿读取。请用 Excel 或 WPS 打开，另存为不带密码的 .xlsx 或 CSV 文件。`,
      `Cannot read ${file}: ${error}`,
    ),
  notText: (file: string, encoding: string) =>
    problem(
      `${file} is not text in ${encoding}. Choose another encoding, or save it as CSV or .xlsx. If it is a zip archive, unpack it first.`,
      `${file} 不是 ${encoding} 编码的文本。请改选其他编码，或另存为 CSV 或 .xlsx 文件。如果是压缩包，请先解压。`,
      `${file} is not text in ${encoding}. Save it as UTF-8 text or CSV, or name its encoding with --encoding.`,
    ),
  empty: (file: string) => t(`${file} is empty.`, `${file} 是空文件。`),
  noOrders: (file: string) => t(`${file} has no orders.`, `${file} 中没有订单。`),
  onlyHeader: (file: string, ofProducts: boolean) =>
    t(
      `${file} has a header but no ${ofProducts ? "products" : "orders"}.`,
      `${file} 只有表头，没有${ofProducts ? "商品" : "订单"}。`,
    ),
  brokenQuotes: (file: string, row: number, code: string) =>
    problem(
      `${file}, row ${row}: broken quotation marks. Export it again.`,
      `${file} 第 ${row} 行的引号不成对，请重新导出。`,
      `${file}, row ${row}: broken quotation marks (${code}). Export it again.`,
    ),
  notJson: (file: string, error: string) =>
    t(`${file} is not valid JSON: ${error}`, `${file} 不是有效的 JSON：${error}`),
  columnTwice: (file: string, column: string) =>
    t(
      `${file} has two columns named ${column}. Delete the wrong one.`,
      `${file} 有两列都叫“${column}”，请删除多余的一列。`,
    ),
  missingColumns(file: string, format: Text, columns: string[], advice: string) {
    const cause = `${file} looks like ${format.en}, but has no column ${columns.join(" or ")}.`;
    return problem(
      `${cause} Export it again with every column, or say what its columns are.`,
      `${file} 像是${format["zh-CN"]}，但缺少这些列：${columns.join("、")}。请重新导出并包含所有列，或指定各列的含义。`,
      `${cause} Export it again with every column.\n${advice}`,
    );
  },
  unknownColumns: (file: string, formats: Text[], advice: string) =>
    problem(
      `${file} is not an export that Aftercare knows, so say what its columns are.`,
      `${file} 不是已知的导出格式，请指定各列的含义。`,
      `${file} has no header of ${formats.map(({ en }) => en).join("; ")}. ${ENCODING}\n${advice}`,
    ),
  notATable: (file: string, formats: Text[]) =>
    problem(
      `${file} is not a table with a row of column names. Choose a CSV, .xlsx or JSON file. If it is a zip archive, unpack it first.`,
      `${file} 不是带表头的表格。请选择 CSV、.xlsx 或 JSON 文件。如果是压缩包，请先解压。`,
      `${file} has no header of ${formats.map(({ en }) => en).join("; ")}. ${ENCODING}\nIt is not a table: give CSV, TSV, xlsx, JSON or JSON Lines.`,
    ),
  onlyItems(file: string, format: Text, needed: Text) {
    const cause = `${file} is ${format.en}, which says nothing of payment.`;
    return problem(
      `${cause} Add ${needed.en} too.`,
      `${file} 是${format["zh-CN"]}，其中没有付款信息。请再添加${needed["zh-CN"]}。`,
      `${cause} Name ${needed.en} in the same command.`,
    );
  },
  onlyProducts() {
    const cause = "A file of products only gives tags and categories to the lines of orders.";
    return problem(
      `${cause} Add the file of orders too.`,
      "商品文件只用来给订单中的商品补充标签和类目，请再添加订单文件。",
      `${cause} Name the file of orders in the same command.`,
    );
  },
  badMap: (map: string, cause: string) =>
    t(
      `${map} is not a map as docs/integrator/order-files.md describes it:\n${cause}`,
      `${map} 不符合 docs/integrator/order-files.md 所述的映射格式：\n${cause}`,
    ),
  unmapped: (map: string, fields: string[]) =>
    t(`${map} maps no column to ${fields.join(" or ")}.`, `${map} 没有指定这些字段对应的列：${fields.join("、")}。`),
};
