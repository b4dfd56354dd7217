import { type Text, t } from "../text.ts";

const n = (count: number) => count.toLocaleString("en");
const orders = (count: number) => t(`${n(count)} ${count === 1 ? "order" : "orders"}`, `${n(count)} 笔订单`);

type Outcome = { created: number; updated: number; unchanged: number; rejected: number };

/** What the server draws. */
export const importPageWords = {
  orders,
  ownersOnly: t("Only an owner can import orders.", "只有店主可以导入订单。"),
  needsScripts: t(
    "Your browser reads the files, so this page needs JavaScript. Turn it on, and load the page again.",
    "文件由浏览器读取，因此本页需要 JavaScript。请开启后刷新页面。",
  ),
  cutShort: (count: number, who: string, when: string) =>
    t(
      `An import of ${orders(count).en} has not finished (${who}, ${when}). Unless it is still running in another tab, choose the same files to finish it. No order is saved twice.`,
      `有一次导入（${orders(count)["zh-CN"]}，${who}，${when}）尚未完成。如果它没有在其他标签页中继续运行，重新选择同样的文件即可补完，订单不会重复。`,
    ),
  earlier: t("Earlier imports", "最近的导入"),
  finished: t("Finished", "已完成"),
  unfinished: t("Not finished", "未完成"),
  outcome: ({ created, updated, unchanged, rejected }: Outcome) =>
    t(
      `${n(created)} new, ${n(updated)} updated, ${n(unchanged)} unchanged, ${n(rejected)} rejected`,
      `新增 ${n(created)} 笔，更新 ${n(updated)} 笔，无变化 ${n(unchanged)} 笔，未导入 ${n(rejected)} 笔`,
    ),
  whichFile: t("Which file do I need?", "需要哪个文件？"),
  sources: [
    [
      t("Shopify", "Shopify"),
      t(
        "The CSV from Orders → Export. If your rules use products' tags or types, add the CSV from Products → Export.",
        "在“订单 → 导出”得到的 CSV 文件。如果规则用到商品标签或类型，请同时添加“产品 → 导出”得到的 CSV 文件。",
      ),
    ],
    [
      t("WooCommerce", "WooCommerce"),
      t(
        "A file from the Advanced Order Export plugin or WebToffee's, with the products and the refunds. You can add the CSV from Products → Export.",
        "用 Advanced Order Export 或 WebToffee 插件导出的文件，请包含商品和退款各列。也可同时添加“产品 → 导出”得到的 CSV 文件。",
      ),
    ],
    [
      t("Taobao or Tmall", "淘宝、天猫"),
      t(
        "The order file (订单报表) and the item file (宝贝报表), for the same dates.",
        "同一日期范围的订单报表和宝贝报表，两个文件一起添加。",
      ),
    ],
    [
      t("Your own spreadsheet", "自己的表格"),
      t(
        "Any table with each order's number, date and total. You say once what its columns are. Or fill in our template.",
        "有订单号、下单时间和订单总额的表格都可以，只需指定一次各列的含义。也可以填写我们的模板。",
      ),
    ],
  ] satisfies [Text, Text][],
  template: t("Download the template", "下载模板"),
  templateFile: t("orders.csv", "订单模板.csv"),
};

export const fileWords = {
  title: t("Files", "文件"),
  drop: t("Drop your order files here", "把订单文件拖到这里"),
  dropMore: t("Drop more files here", "可继续拖入文件"),
  choose: t("Choose files", "选择文件"),
  kinds: t(
    "CSV, Excel (.xlsx) or JSON. You see a preview before anything is saved.",
    "支持 CSV、Excel（.xlsx）和 JSON。保存之前会先显示预览。",
  ),
  remove: t("Remove", "移除"),
  removeFile: (name: string) => t(`Remove ${name}`, `移除 ${name}`),
  encoding: t("Text encoding", "文字编码"),
  encodingHint: t("Change this if names or columns look garbled.", "如果姓名或列名是乱码，请在这里更改。"),
  encodings: [
    ["", t("Detect it", "自动识别")],
    ["utf-8", t("Unicode (UTF-8)", "Unicode（UTF-8）")],
    ["gb18030", t("Simplified Chinese (GBK)", "简体中文（GBK）")],
    ["big5", t("Traditional Chinese (Big5)", "繁体中文（Big5）")],
    ["windows-1252", t("Western European", "西欧语言")],
    ["windows-1250", t("Central European", "中欧语言")],
    ["windows-1251", t("Cyrillic", "西里尔文")],
    ["windows-1253", t("Greek", "希腊文")],
    ["windows-1254", t("Turkish", "土耳其文")],
    ["windows-1255", t("Hebrew", "希伯来文")],
    ["windows-1256", t("Arabic", "阿拉伯文")],
    ["shift_jis", t("Japanese (Shift JIS)", "日文（Shift JIS）")],
    ["euc-kr", t("Korean", "韩文")],
    ["utf-16le", t("Unicode (UTF-16)", "Unicode（UTF-16）")],
  ] satisfies [string, Text][],
  reading: t("Reading the files", "正在读取文件"),
  readingHint: t(
    "A large file can take a few minutes. Nothing is saved yet.",
    "大文件可能需要几分钟，此时还不会保存任何内容。",
  ),
  cannotRead: t("Nothing was saved", "没有保存任何内容"),
  tooLarge: (text: number, workbooks: number) =>
    t(
      `This page reads up to ${text} MB of CSV or JSON at a time, or ${workbooks} MB of .xlsx. Export fewer dates, and import the files one after another.`,
      `本页每次最多读取 ${text} MB 的 CSV 或 JSON 文件，或 ${workbooks} MB 的 .xlsx 文件。请缩小导出的日期范围，分几次导入。`,
    ),
  stopped: t("The import stopped", "导入已中断"),
  crashed: t(
    "The browser could not go on. Load this page again in an up-to-date browser, and choose the same files, or smaller ones. No order is saved twice.",
    "浏览器无法继续处理。请用最新版本的浏览器重新打开本页，再选择同样的文件或更小的文件，订单不会重复。",
  ),
};

export const columnWords = {
  title: t("What is in each column?", "各列是什么内容？"),
  hint: t(
    "The order's number, date and total are needed. If each row is one item, repeat the order's number on every row. Your choices are remembered for the next file.",
    "订单号、下单时间和订单总额必须指定。如果每行是一件商品，每行都要有订单号。您的选择会保存下来，下次导入时沿用。",
  ),
  skip: t("Leave out", "不导入"),
  blank: t("Empty in the first rows", "前几行为空"),
  missing: (fields: Text[]) =>
    t(
      `Choose a column for: ${fields.map(({ en }) => en).join(", ")}.`,
      `请为以下内容指定一列：${fields.map((field) => field["zh-CN"]).join("、")}。`,
    ),
  twice: (field: Text) => t(`Choose only one column for: ${field.en}.`, `“${field["zh-CN"]}”只能指定一列。`),
  noHeader: t(
    "The table's first row is an order. Add a row of column names above it, and choose the file again.",
    "表格的第一行就是订单。请在上方加一行列名，再重新选择文件。",
  ),
  next: t("Continue", "继续"),
};

export const previewWords = {
  title: t("Preview", "预览"),
  hint: t("Nothing is saved yet. Compare these figures with your shop's.", "尚未保存。请先与店铺后台的数字核对。"),
  orders: t("Orders", "订单数"),
  total: t("Total", "订单总额"),
  paid: t("Paid", "已付款"),
  refunded: t("Refunded", "已退款"),
  dates: (first: string, last: string) =>
    first === last
      ? t(`Placed on ${first}.`, `下单时间为${first}。`)
      : t(`Placed from ${first} to ${last}.`, `下单时间为${first}至${last}。`),
  readAs: (file: string, format: Text) =>
    t(`${file} was read as ${format.en}.`, `${file} 识别为：${format["zh-CN"]}。`),
  leftOut: (columns: string[]) => t(` Columns left out: ${columns.join(", ")}.`, `未导入的列：${columns.join("、")}。`),
  changeColumns: t("Change its columns", "重新指定各列"),
  examples: t("Some orders, as they were read", "部分订单的读取结果"),
  examplesHint: (zone: string) =>
    t(
      `Times are on your shop's clock (${zone}). If the names are garbled, change the text encoding above.`,
      `时间按店铺时区（${zone}）显示。如果姓名是乱码，请在上方更改文字编码。`,
    ),
  rejected: (count: number) => t(`Rejected: ${n(count)}`, `无法导入：${n(count)} 笔`),
  rejectedHint: t(
    "These are left out, and hold up no others. Mend their rows, and import the file again.",
    "这些订单不会导入，也不影响其他订单。改正对应的行之后，再导入一次即可。",
  ),
  unmatched: (count: number) => t(`Do not add up: ${n(count)}`, `金额对不上：${n(count)} 笔`),
  unmatchedHint: t(
    "These are imported, but staff must approve each claim on them.",
    "这些订单会导入，但它们的售后申请都需要人工审核。",
  ),
  place: (file: string, row: number) => t(`${file}, row ${row}`, `${file} 第 ${row} 行`),
  download: (count: number) => t(`Download the list (${n(count)})`, `下载完整清单（${n(count)} 笔）`),
  rejectedFile: t("rejected.csv", "无法导入的订单.csv"),
  unmatchedFile: t("do-not-add-up.csv", "金额对不上的订单.csv"),
  listHeader: [t("File", "文件"), t("Row", "行号"), t("Order", "订单号"), t("Cause", "原因")],
  nothing: t("No order in these files can be imported.", "这些文件中没有可以导入的订单。"),
  save: (count: number) => t(`Import ${orders(count).en}`, `导入 ${orders(count)["zh-CN"]}`),
  saveHint: t(
    "Orders that are here already are brought up to date. Their claims stay, and an older export never replaces a newer one.",
    "已有的订单会被更新，其售后单不受影响；较早的导出文件不会覆盖较新的数据。",
  ),
};

export const savingWords = {
  title: t("Importing", "正在导入"),
  progress: (done: number, count: number) => t(`${n(done)} of ${n(count)}`, `${n(done)} / ${n(count)}`),
  keepOpen: t(
    "Keep this tab open. If it closes, import the same files again to finish: no order is saved twice.",
    "请不要关闭本页。万一关闭了，重新导入同样的文件即可补完，订单不会重复。",
  ),
  pause: t("Pause", "暂停"),
  paused: t("Paused. What has been saved stays saved.", "已暂停，已导入的订单会保留。"),
  resume: t("Go on", "继续导入"),
  offline: t(
    "The connection was lost. The import goes on by itself when it is back.",
    "网络连接已断开，恢复后会自动继续导入。",
  ),
  busy: t("The server asked for a short wait. The import goes on by itself.", "服务器繁忙，稍后会自动继续导入。"),
  failed: t(
    "The server could not save these orders. The import keeps trying by itself.",
    "服务器暂时无法保存这批订单，正在自动重试。",
  ),
  signedOut: t(
    "You have been signed out. Sign in again in a new tab, and come back: the import goes on from here.",
    "登录已失效。请在新标签页中重新登录，再回到本页，导入会从中断处继续。",
  ),
  signIn: t("Sign in", "重新登录"),
  done: (count: number) => t(`${orders(count).en} imported`, `已导入 ${orders(count)["zh-CN"]}`),
  created: t("New", "新增"),
  updated: t("Updated", "更新"),
  unchanged: t("Unchanged", "无变化"),
  seeOrders: t("See the orders", "查看订单"),
  again: t("Import other files", "导入其他文件"),
};
