import { t } from "../text.ts";

export const overviewWords = {
  period: t("The last 30 days", "最近 30 天"),
  refunded: t("Refunded", "退款金额"),
  refunds: t("Refunds", "退款笔数"),
  automatic: t("Settled with no person", "无需人工的比例"),
  byDay: t("Refunds by day", "每日退款"),
  byReason: t("Refunds by reason", "退款原因"),
  noPerson: t("No person", "自动"),
  withPerson: t("With a person", "人工"),
  asTable: t("As a table", "查看数据表"),
  day: t("Day", "日期"),
  none: t("No refunds have been paid in the last 30 days.", "最近 30 天没有退款。"),
  otherCurrencies: (amounts: string) =>
    t(`Not charted, in other currencies: ${amounts}.`, `另有其他币种的退款未计入图表：${amounts}。`),
  today: t("Today's use of the limits", "今日额度使用情况"),
  shop: t("The whole shop", "全店"),
  topShopper: t("The shopper paid most", "金额最高的顾客"),
};
