import { type Text, t } from "../text.ts";

/** What the import page asks, where the files do not say. */
export const questionWords = {
  title: t("What the files do not say", "文件中没有写明的内容"),
  hint: t(
    "Check each of these. They decide what can be refunded, and until when.",
    "请逐项确认。它们决定了能退多少、能退到什么时候。",
  ),
  choose: t("Choose…", "请选择"),
  confirm: t("These are right", "确认无误"),
  currency: t("Currency", "币种"),
  currencyHint: t("For the orders that name none.", "用于没有注明币种的订单。"),
  timeZone: t("Time zone", "时区"),
  timeZoneHint: (written: string) => t(`For times such as “${written}”.`, `用于“${written}”这样的时间。`),
  dateOrder: (written: string) => t(`The date “${written}”`, `日期“${written}”`),
  dateOrders: { dmy: t("Day first", "日/月/年"), mdy: t("Month first", "月/日/年"), ymd: t("Year first", "年/月/日") },
  readsAs: (order: Text, day: Text) => t(`${order.en}: ${day.en}`, `${order["zh-CN"]}：${day["zh-CN"]}`),
  status: (written: string) => t(`The status “${written}”`, `状态“${written}”`),
  everyOrder: t("The status of every order", "所有订单的状态"),
  everyOrderHint: t("The table has no column for it.", "表格中没有状态列。"),
};

/** What a status word can mean. Each key but the last lists its meanings. */
export const STATUS_CHOICES = {
  unpaid: t("Not paid", "未付款"),
  paid: t("Paid", "已付款"),
  "paid shipped": t("Paid and shipped", "已付款且已发货"),
  "paid delivered": t("Paid and delivered", "已付款且已签收"),
  partially_paid: t("Partly paid", "部分付款"),
  partially_refunded: t("Partly refunded", "部分退款"),
  refunded: t("Refunded in full", "已全额退款"),
  cancelled: t("Cancelled", "已取消"),
  "cancelled closed": t("Cancelled, with nothing left to refund", "已关闭，没有可退的款项"),
  unshipped: t("Not shipped (says nothing of payment)", "待发货（不代表已付款）"),
  partially_shipped: t("Partly shipped (says nothing of payment)", "部分发货（不代表已付款）"),
  shipped: t("Shipped (says nothing of payment)", "已发货（不代表已付款）"),
  in_transit: t("On its way (says nothing of payment)", "运输中（不代表已付款）"),
  delivered: t("Delivered (says nothing of payment)", "已签收（不代表已付款）"),
  leave_out: t("Leave these orders out", "不导入这些订单"),
};
