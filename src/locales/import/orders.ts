import { type Text, t } from "../text.ts";
import { type Problem, problem } from "./problem.ts";

/** What an import says of one order. */

/** Names the cell that one of `cellProblems` is about. */
export function inCell(column: string, value: string | undefined, { en, terminal, ...other }: Problem): Problem {
  const cell = `${column} ${value ? `"${value}" ` : ""}`;
  return {
    ...t(cell + en, `“${column}”${value ? `列的“${value}”` : "列"}${other["zh-CN"]}`),
    terminal: terminal && cell + terminal,
  };
}

/** Worded to follow a column's name and the cell's value. */
export const cellProblems = {
  empty: t("is empty; fill it in, or export the orders again.", "为空，请填写，或重新导出订单。"),
  emptyOrNoOrder: t(
    "is empty; fill it in, or delete the row if it is not an order.",
    "为空，请填写；如果这一行不是订单，请删除。",
  ),
  lostDigits: t(
    "has lost digits in a spreadsheet; export the orders again and import that file unopened.",
    "被表格软件截掉了末尾几位。请重新导出订单，不要打开，直接导入。",
  ),
  unknownStatus: (known: string[]) =>
    problem(
      "has been given no meaning, so the order is left out.",
      "没有指定含义，因此不导入该订单。",
      `is not one of ${known.join(", ")}; a --map can add it under "statuses".`,
    ),
  notAFlag: t("is neither true nor false.", "无法识别，请填“是”或“否”。"),
  notACount: t("is not a whole number, such as 2.", "不是整数，请写成 2 这样的形式。"),
  noCurrency: problem("is not stated.", "为空。", "is not stated; name it, as in --currency USD."),
  notACurrency: t("is not an ISO 4217 code, such as USD.", "不是币种代码，请写成 CNY 这样的形式。"),
  notAnAmount: (currency: string) =>
    t(
      `is not a clear amount of ${currency}; write it with no sign or thousands separator.`,
      `不是明确的 ${currency} 金额，请去掉正负号和千位分隔符。`,
    ),
  notATime: t(
    "is not a date and time; write it like 2026-03-01 09:30:00 +0800.",
    "不是有效的日期和时间，请写成 2026-03-01 09:30:00 +0800 这样的形式。",
  ),
  noDateOrder: problem(
    "does not show which is the day.",
    "分不清哪个是日、哪个是月。",
    "does not show which is the day; pass --date-order dmy, mdy or ymd.",
  ),
  noTimeZone: problem(
    "names no time zone.",
    "没有注明时区。",
    "names no time zone; pass the shop's, as in --time-zone Asia/Shanghai.",
  ),
  differs: (row: number) =>
    t(
      `differs from row ${row} of the same order; make them agree, or keep one.`,
      `与同一订单的第 ${row} 行不一致，请改为一致，或只保留一行。`,
    ),
  repeats: (row: number) =>
    t(`is also the order in row ${row}; keep one copy of it.`, `与第 ${row} 行的订单重复，请只保留一份。`),
  noRefund: (payment: string) =>
    t(
      `gives no refund, but the order is ${payment}; export the orders again.`,
      "没有退款金额，但订单状态显示有退款，请重新导出订单。",
    ),
  overLines: (lines: string) =>
    t(
      `is more than the order's lines (${lines}); a row is missing or was changed.`,
      `大于各商品金额之和（${lines}），可能有行缺失或被改动。`,
    ),
  otherUnits: (units: number) =>
    t(
      `is not the ${units} in the order's lines; a row is missing, repeated or changed.`,
      `与各商品数量之和（${units}）不符，可能有行缺失、重复或被改动。`,
    ),
  strayItem: t(
    "names no order in the order file; export both for the same dates.",
    "在订单报表中找不到对应订单，请按相同的日期范围导出两份报表。",
  ),
};

export const orderProblems = {
  tooManyCells: t(
    "has more cells than the header; put quotes round any that holds a separator.",
    "这一行的单元格比表头多，含分隔符的内容请用引号括起来。",
  ),
  notJson: (error: string) => t(`is not valid JSON: ${error}`, `不是有效的 JSON：${error}`),
  notAnObject: t("is not an order, which is a JSON object.", "不是订单：订单应是一个 JSON 对象。"),
  exported: t(
    "is a record that `aftercare export` wrote, which cannot be imported.",
    "这是 aftercare export 导出的记录，不能导入。",
  ),
  unknownShape: t(
    "is not an order of Shopify's, of WooCommerce's, or as PUT /api/v1/orders takes.",
    "不是 Shopify、WooCommerce 或 PUT /api/v1/orders 格式的订单。",
  ),
  noPresentment: (currency: string, field: string) =>
    t(
      `was paid in ${currency}, but has no ${field}_set; export it again with every field.`,
      `订单以 ${currency} 支付，但缺少 ${field}_set，请重新导出并包含所有字段。`,
    ),
  foreignRefund: (refundedIn: string, currency: string) =>
    t(
      `a refund is in ${refundedIn}, not ${currency}; import this order from the CSV.`,
      `有一笔退款的币种是 ${refundedIn} 而不是 ${currency}，请改用 CSV 导入该订单。`,
    ),
  noSuccessfulRefund: t(
    "financial_status is partially_refunded, but refunds shows none that succeeded; export it again.",
    "financial_status 为 partially_refunded，但 refunds 中没有成功的退款，请重新导出。",
  ),
  clashes: (file: string, row: number, field: "source" | "currency", value: string) =>
    t(
      `is also in ${file}, row ${row}, where its ${field} is ${value}.`,
      `该订单也出现在 ${file} 第 ${row} 行，但那里的${field === "source" ? "来源" : "币种"}是 ${value}。`,
    ),
  tooLarge: t("the order is over 1 MB.", "该订单超过 1 MB。"),
};

const PARTS = { goods: "商品", shipping: "运费", fees: "附加费", duties: "关税" };
export type Part = keyof typeof PARTS;

/** `gap` is how far the total is from its parts. */
export function doesNotAddUp(total: string, gap: string, isMore: boolean, parts: [Part, string][], doubt?: Text): Text {
  const en = parts.map((part) => part.join(" ")).join(", ") || "none";
  const zh = parts.map(([part, amount]) => `${PARTS[part]} ${amount}`).join("，") || "无";
  return t(
    `its total, ${total}, is ${gap} ${isMore ? "more" : "less"} than its parts (${en})${doubt ? `; ${doubt.en}` : ""}.`,
    `总额 ${total} 比各项之和（${zh}）${isMore ? "多" : "少"} ${gap}${doubt ? `；${doubt["zh-CN"]}` : ""}。`,
  );
}

/** Why an order cannot add up, where its figures do not show that. */
export const doubts = {
  taxedLines: t(
    "the file does not show which lines each tax was charged on, as Shopify's JSON does",
    "文件没有写明每项税是对哪些商品收取的，Shopify 的 JSON 文件中才有",
  ),
  edited: t(
    "it is paid but has an Outstanding Balance, so an edit removed something",
    "订单已付款却仍有 Outstanding Balance，说明修改订单时删除过商品",
  ),
};

/** What the owner should know of an order that was accepted. */
export const ORDER_NOTES = {
  one_line: t(
    "no item prices, so each is one line, to be returned whole",
    "没有商品单价，因此各记为一件商品，只能整单退货",
  ),
  refunds_unknown: t(
    "no column for refunds, so any that were already made are unknown",
    "没有退款金额列，无法得知此前是否退过款",
  ),
  rounded: t(
    "a phone number or payment reference that a spreadsheet has rounded, which is left out",
    "的电话号码或支付单号被表格软件截掉了末尾几位，这些号码没有导入",
  ),
  unpaid: t("shipped with no sign of payment, so nothing can be refunded", "已发货但没有付款记录，因此无法退款"),
  unlisted: t(
    "a line that matches no one product in the product file, so its tags and categories are unknown",
    "含有在商品文件中找不到唯一对应的商品，其标签和类目未知",
  ),
};
export type OrderNote = keyof typeof ORDER_NOTES;
