import { t } from "../text.ts";

export const inboxWords = {
  decision: t("Waiting for you", "等待处理"),
  shipment: t("Replacements to send", "待发换货"),
  goods: t("Goods coming back", "待收退货"),
  tickets: t("Tickets waiting for a reply", "待回复的工单"),
  empty: t(
    "Nothing is waiting. Whatever an assistant may not settle alone appears here.",
    "暂无待办。助手无法自行处理的事项会出现在这里。",
  ),
  seeAll: t("See all", "查看全部"),
  finishSetUp: t("Set-up is not finished.", "尚未完成设置。"),
  seeChecklist: t("See the checklist", "查看设置清单"),
  acted: (order: string, status: string) =>
    t(`Done. The claim on order ${order} is now: ${status}.`, `操作成功。订单 ${order} 的售后单当前状态：${status}。`),
};
