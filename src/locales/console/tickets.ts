import { t } from "../text.ts";

export const ticketWords = {
  none: t("There are no tickets here.", "这里没有工单。"),
  ticket: (category: string) => t(`Ticket: ${category}`, `工单：${category}`),
  replyBy: (when: string) => t(`Reply by ${when}`, `应于 ${when} 前回复`),
  escalated: t("Escalated", "已升级"),
  assignee: t("Assigned to", "负责人"),
  nobody: t("Nobody", "未分配"),
  assign: t("Assign", "分配"),
  reply: t("Your reply", "回复内容"),
  goesTo: (contact: string) => t(`It is sent to ${contact}.`, `将发送至 ${contact}。`),
  goesToUnverified: (contact: string) =>
    t(
      `It is sent to ${contact}, which nobody has verified. Give no order details.`,
      `将发送至 ${contact}。该联系方式未经验证，请勿透露订单信息。`,
    ),
  goesNowhere: t("No message can be sent: the reply stays on the ticket.", "无法发送消息，回复只会保留在工单中。"),
  goesToChat: t(
    "No message can be sent: the reply appears only in the chat.",
    "无法发送消息，回复只会显示在在线对话中。",
  ),
  note: t("Internal note", "内部备注"),
  erased: t("(Erased)", "（已删除）"),
  claim: t("Claim", "售后单"),
  transcript: t("The chat so far", "此前的在线对话"),
  chatAssistant: t("AI assistant", "AI 助手"),
  callback: t("Callback (unverified)", "回访方式（未验证）"),
  send: t("Send reply", "发送回复"),
  close: t("Close ticket", "关闭工单"),
};
