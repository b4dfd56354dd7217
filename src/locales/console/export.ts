import { t } from "../text.ts";
import { CLAIM_KIND } from "./names.ts";

/** The file's columns, in order. */
export const COLUMN = {
  paid_at: t("Paid at", "退款时间"),
  order: t("Order", "订单号"),
  kind: t("Kind", "类型"),
  reason: t("Reason", "原因"),
  currency: t("Currency", "币种"),
  goods: t("Goods", "商品金额"),
  shipping: t("Shipping", "运费"),
  order_fees: t("Order fees", "订单附加费"),
  fees: t("Fees kept", "扣除的费用"),
  refunded: t("Refunded", "退款金额"),
  tax: t("Tax included", "所含税额"),
  bonus: t("Bonus credit", "赠送余额"),
  postage: t("Return postage", "报销的退货运费"),
  paid_as: t("Paid as", "退款形式"),
  rail: t("Rail", "退款渠道"),
  reference: t("Reference", "退款流水号"),
  payment: t("Original payment", "原支付流水号"),
  claim_id: t("Claim", "售后单号"),
  id: t("Payout", "打款编号"),
};

export const ROW_KIND = {
  ...CLAIM_KIND,
  waived_fees: t("Fees waived", "退还扣除的费用"),
  postage: t("Return postage", "报销退货运费"),
};

export const PAID_AS = { money: t("Money", "资金退回"), credit: t("Store credit", "店铺余额") };

export const exportWords = {
  title: t("Export refunds", "导出退款明细"),
  intro: (zone: string) =>
    t(
      `A row for each sum that went back to a shopper, with its tax, fees, rail and reference. Days are the shop's (${zone}). Refunds made outside Aftercare are not in it.`,
      `每笔退给顾客的款项一行，含税额、扣除的费用、退款渠道和流水号。日期按店铺时区（${zone}）计算。不含在 Aftercare 之外办理的退款。`,
    ),
  ranges: t("Common ranges", "常用时间段"),
  thisMonth: t("This month", "本月"),
  lastMonth: t("Last month", "上月"),
  lastQuarter: t("Last quarter", "上季度"),
  thisYear: t("This year", "今年"),
  lastYear: t("Last year", "去年"),
  from: t("First day", "开始日期"),
  to: t("Last day", "结束日期"),
  show: t("Show the totals", "查看合计"),
  download: t("Download the file", "下载文件"),
  opens: t(
    "It is a CSV file, which Excel, WPS and Numbers open.",
    "文件为 CSV 格式，可用 Excel、WPS 或 Numbers 打开。",
  ),
  notADay: t("Enter a date, such as 2027-03-31.", "请填写日期，例如 2027-03-31。"),
  backwards: t("The last day must not be before the first.", "结束日期不能早于开始日期。"),
  rows: (count: number) => t(count === 1 ? "1 row" : `${count} rows`, `共 ${count} 行`),
  none: t("Nothing was refunded on these days.", "这段时间没有退款。"),
  withoutTax: (count: number) =>
    t(
      `The tax is left blank in ${count === 1 ? "1 row" : `${count} rows`}, because the order did not state it. Importing those orders again with their tax fills it in.`,
      `有 ${count} 行的税额留空，因为订单没有注明税额。重新导入带税额的订单即可补全。`,
    ),
  tooMany: (most: number) =>
    t(
      `One file holds up to ${most.toLocaleString("en")} rows. Choose fewer days, and download the rest as another file.`,
      `每个文件最多 ${most} 行。请缩短时间段，分多次下载。`,
    ),
};
