import * as z from "zod";
import { FORMAT_NAMES, fileProblems } from "../../locales/import/files.ts";
import type { ImportFile } from "../files/file.ts";
import { readText } from "../files/text.ts";
import { FORMATS } from "../formats/index.ts";
import { template } from "../formats/template.ts";
import { BadFile, messageOf } from "../problems.ts";
import { FIELD_NAMES, type Field, type Format, MEANINGS, NEEDED, nameKey } from "./format.ts";

const mapFile = z.strictObject({
  columns: z.record(z.string(), z.enum([...FIELD_NAMES, ""])),
  statuses: z.record(z.string(), z.array(z.enum(MEANINGS))).default({}),
  defaults: z.partialRecord(z.enum(FIELD_NAMES), z.coerce.string()).default({}),
});

function parseMap(file: string, text: string) {
  try {
    return mapFile.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new BadFile("invalid_map", fileProblems.badMap(file, cause));
  }
}

/** The part of a format that says which field each of a user's own columns is. */
export function withColumns(columns: { header: string; field: string }[]): Pick<Format, "columns" | "required"> {
  const headersFor = (field: Field) => columns.filter((it) => it.field === field).map(({ header }) => header);
  const required = FIELD_NAMES.filter((field) => headersFor(field).length > 0);
  return { required, columns: Object.fromEntries(required.map((field) => [field, headersFor(field)])) };
}

/** A user's own declaration of a table. */
export async function readMap(file: ImportFile): Promise<Format> {
  const { columns, statuses, defaults } = parseMap(file.name, await readText(file));
  const mapped = withColumns(Object.entries(columns).map(([header, field]) => ({ header, field })));
  const absent = NEEDED.filter((field) => !mapped.required.includes(field));
  if (absent.length) throw new BadFile("invalid_map", fileProblems.unmapped(file.name, absent));
  // The user's words replace ours, however they are spelled.
  const theirs = new Set(Object.keys(statuses).map(nameKey));
  const ours = Object.entries(template.statuses).filter(([word]) => !theirs.has(nameKey(word)));
  return {
    name: FORMAT_NAMES.described(file.name),
    ...mapped,
    statuses: { ...Object.fromEntries(ours), ...statuses },
    defaults: { ...template.defaults, ...defaults },
  };
}

/** What people call the columns of their own spreadsheets. */
const USUAL_HEADERS: Format["columns"] = {
  order_id: ["Order", "Order No", "单号"],
  placed_at: ["Date", "Created", "日期", "下单日期", "订单日期"],
  total: ["Amount", "Total Amount", "Grand Total", "金额", "总额", "订单金额"],
  status: "状态",
  refunded: ["Refund", "退款"],
  tracking_number: ["Tracking", "运单号"],
  customer_name: ["Customer", "Buyer", "客户", "客户姓名", "顾客", "买家", "姓名"],
  customer_email: ["Email", "Email Address", "邮箱"],
  customer_phone: ["Phone", "Mobile", "电话", "手机", "手机号"],
  ship_line1: ["Address", "地址"],
  item_name: ["Product", "Item", "商品", "品名"],
  item_quantity: "Qty",
  item_price: ["Price", "Unit Price"],
};

export function likelyField(header: string) {
  const names = ({ columns }: Pick<Format, "columns">, field: Field) =>
    [columns[field] ?? []].flat().map(nameKey).includes(nameKey(header));
  // Shopify's headers are too bare to mean the same elsewhere: its Name is the order's.
  const formats = FORMATS.filter(
    ({ defaults, listsProducts }) => defaults.source !== "shopify" && !listsProducts,
  ).toReversed();
  return [...formats, { columns: USUAL_HEADERS }].flatMap((format) =>
    FIELD_NAMES.filter((field) => names(format, field)),
  )[0];
}

/** How to read a table with this header after all. */
export function mapAdvice(header: string[]): string {
  const columns = Object.fromEntries(header.filter(nameKey).map((name) => [name, likelyField(name) ?? ""]));
  return [
    "To read it as it is, save this as map.json, check and fill in our field for each column that matters " +
      `(${NEEDED.join(", ")} at least), and add --map map.json:`,
    JSON.stringify({ columns, statuses: {}, defaults: {} }, null, 2),
    `The fields are ${FIELD_NAMES.join(", ")}.`,
  ].join("\n");
}
