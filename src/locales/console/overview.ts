import { type Text, t } from "../text.ts";

export const BAND = {
  hour: t("Within an hour", "1 小时内"),
  day: t("1 to 24 hours", "1 至 24 小时"),
  three_days: t("1 to 3 days", "1 至 3 天"),
  week: t("3 to 7 days", "3 至 7 天"),
  fortnight: t("7 to 14 days", "7 至 14 天"),
  longer: t("Over 14 days", "超过 14 天"),
};

export const overviewWords = {
  period: t("Period", "时间段"),
  recent: t("Last 30 days", "最近 30 天"),
  earlier: t("Earlier", "更早"),
  currency: t("Currency", "币种"),
  between: (from: Text, to: Text) => t(`${from.en} to ${to.en}`, `${from["zh-CN"]}至${to["zh-CN"]}`),
  counting: t(
    "Earlier claims are still being counted, so these figures are short and cannot be exported yet. Come back in a few minutes.",
    "此前的售后单仍在统计中，数字尚不完整，暂时无法导出。请几分钟后再来查看。",
  ),
  unreadable: (ids: string[]) =>
    t(
      `These orders cannot be read, so their claims may be missing here: ${ids.join(", ")}. Import them again.`,
      `以下订单无法读取，其售后单可能未计入：${ids.join("、")}。请重新导入。`,
    ),

  refunded: t("Refunded", "退款金额"),
  refundedMeans: (count: number) =>
    t(
      `Paid back in ${count === 1 ? "1 refund" : `${count} refunds`}, as money or store credit.`,
      `共 ${count} 笔，含退到店铺余额的部分。`,
    ),
  kept: t("Money kept", "留存金额"),
  keptMeans: t("What exchanges, store credit and fees kept in the shop.", "通过换货、店铺余额和扣费留在店内的金额。"),
  unaided: t("Paid with no person", "无需人工的比例"),
  unaidedMeans: t("The share of refunds that nobody had to approve or pay.", "无需人工审核或打款的退款占比。"),
  time: t("Time to resolve", "处理时长"),
  timeMeans: t("The average from a request until it is done or rejected.", "从提交申请到完成或驳回的平均时间。"),
  atOnce: t("Under a minute", "不到 1 分钟"),

  byDay: t("Refunded by day", "每日退款"),
  noPerson: t("No person", "自动"),
  withPerson: t("With a person", "人工"),
  asTable: t("As a table", "查看数据表"),
  day: t("Day", "日期"),
  none: t("Nothing was refunded in this period.", "这段时间没有退款。"),
  byReason: t("Refunded by reason", "退款原因"),

  keptBy: t("How money was kept", "留存金额的构成"),
  exchanges: t("Exchanges", "换货"),
  exchangesMeans: t(
    "What was paid for goods that were replaced, less any difference paid back.",
    "已换货商品的实付金额，减去退还的差价。",
  ),
  credit: t("Store credit", "退到店铺余额"),
  creditMeans: t(
    "Refunds of money that shoppers took as credit. They also count as refunded.",
    "本可原路退回、顾客选择退到余额的金额，同时计入退款金额。",
  ),
  fees: t("Fees", "扣除的费用"),
  feesMeans: t(
    "Fees and deductions taken off refunds, less those paid back.",
    "从退款中扣除的费用，减去事后退还的部分。",
  ),
  onTop: t("Given on top of refunds", "退款之外的支出"),

  speed: t("How long claims took", "处理时长分布"),
  noneResolved: t("No claim was resolved in this period.", "这段时间没有处理完的售后单。"),

  returns: t("Return rate", "退货率"),
  returnsMeans: (months: Text) =>
    t(
      `Of the units ordered from ${months.en}, the share that has been refunded or exchanged after shipping.`,
      `${months["zh-CN"]}下单的商品中，发货后已退款或换货的件数占比。`,
    ),
  returnedOf: (returned: number, sold: number) =>
    t(`${returned} of ${sold} ${sold === 1 ? "unit" : "units"}`, `售出 ${sold} 件，退换 ${returned} 件`),
  countingSales: t(
    "Earlier orders are still being counted. The rates will be here once they all are.",
    "此前的订单仍在统计中，完成后将显示退货率。",
  ),
  noReturns: t("Nothing from these orders has come back.", "这些订单还没有退换货。"),
  mostReturned: t("Products that come back most", "退换最多的商品"),
  returnReasons: t("By reason", "按原因"),
  sold: t("Sold", "售出"),
  returned: t("Returned", "退换"),
  rate: t("Rate", "退货率"),

  today: t("Today's limits", "今日额度"),
  todayMeans: (currency: string) =>
    t(
      `They cover refunds in ${currency} that no person approved. One that is promised takes its room at once, and keeps it until midnight even if it is never paid.`,
      `额度只针对无需人工审核的 ${currency} 退款。退款一经承诺即占用额度，即使最终未支付，也要到次日零点才释放。`,
    ),
  paid: t("Paid", "已支付"),
  promised: t("Promised, not paid", "已承诺未支付"),
  left: (limit: string) => t(`Left of ${limit}`, `剩余（总额度 ${limit}）`),
  topShopper: t("Most paid or promised to one shopper", "单个顾客最高占用（含未支付）"),
};
