import { t } from "../text.ts";

export const QUEUE = {
  decision: t("To decide", "待处理"),
  shipment: t("To send", "待发换货"),
  goods: t("Coming back", "待收退货"),
};

export const NOTHING_IN = {
  decision: t(
    "Nothing is waiting. Whatever an assistant may not settle alone appears here.",
    "暂无待办。助手无法自行处理的事项会出现在这里。",
  ),
  shipment: t("No replacement is waiting to be sent.", "暂无待发的换货。"),
  goods: t("No goods are on their way back.", "暂无待收的退货。"),
};

export const inboxWords = {
  noMatch: t("Nothing here fits these filters.", "没有符合筛选条件的售后单。"),
  status: t("Status", "状态"),
  anyStatus: t("Any status", "全部状态"),
  beforeShipping: t("Before it ships", "需赶在发货前"),
  heldUp: t("Refund held up", "退款受阻"),
  needsOwner: t("Needs an owner", "需店主审核"),
  waitingLong: t("Waiting long", "等待过久"),
  finishSetUp: t("Set-up is not finished.", "尚未完成设置。"),
  seeChecklist: t("See the checklist", "查看设置清单"),
  acted: (order: string, status: string) =>
    t(`Done. The claim on order ${order} is now: ${status}.`, `操作成功。订单 ${order} 的售后单当前状态：${status}。`),
  next: t("Next claim", "下一个售后单"),
  select: (order: string) => t(`Select the claim on order ${order}`, `勾选订单 ${order} 的售后单`),
  selectAll: t("Select all", "全选"),
  selected: t("selected", "个已选"),
  approveSelected: t("Approve…", "批量通过…"),
  assignSelected: t("Assign those selected to", "将所选售后单分配给"),
  assigned: (email: string) => (email ? t(`Assigned to ${email}`, `已分配给 ${email}`) : t("Unassigned", "已取消分配")),
  activity: t("Activity", "处理记录"),
  note: t("Internal note", "内部备注"),
  noteHint: t("Only staff see it.", "仅员工可见。"),
  addNote: t("Add note", "添加备注"),
  noted: t("Note added.", "备注已添加。"),
  email: t("Email", "邮箱"),
  phone: t("Phone", "电话"),
  history: t("History", "历史"),
  placed: t("Placed", "下单时间"),
  paid: t("Paid", "实付"),
  refunded: t("Refunded", "已退"),
  allClaims: (count: number) => t(`See all ${count}`, `查看全部 ${count} 个`),
  otherClaims: t("Other claims on this order", "该订单的其他售后单"),
  tickets: t("Tickets on this order", "该订单的工单"),
};
