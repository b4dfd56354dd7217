import { t } from "../text.ts";
import { CATEGORY } from "./names.ts";

export const KIND = { ...CATEGORY, withdrawal: t("Withdrawal", "撤销合同"), alert: t("Alert", "系统提醒") };

/** What will close a ticket that Aftercare opened. */
export const CLOSED_BY = {
  itself: t("This ticket closes by itself once that is dealt with.", "上述事项处理完毕后，本工单会自动关闭。"),
  person: t(
    "Aftercare cannot see when that is dealt with, so close this ticket yourself.",
    "系统无法判断上述事项是否已处理，请在处理后手动关闭本工单。",
  ),
  answer: t(
    "That has been dealt with. The ticket stays open because somebody has written on it, or reopened it.",
    "上述事项已处理。因有人留言或重新打开了工单，本工单未自动关闭。",
  ),
};

export const ticketWords = {
  none: t("There are no tickets here.", "这里没有工单。"),
  allAnswered: t("No ticket is waiting for an answer.", "没有等待回复的工单。"),
  kind: t("Subject", "类型"),
  anyKind: t("All subjects", "全部类型"),
  next: t("Next ticket", "下一个工单"),
  visitor: t("A visitor", "访客"),
  replyBy: (when: string) => t(`Reply by ${when}`, `应于 ${when} 前回复`),
  escalated: t("Escalated", "已升级"),
  undelivered: t("Not delivered", "消息未送达"),
  openClaim: t("Open the claim", "查看售后单"),

  conversation: t("Conversation", "对话记录"),
  transcript: t("The chat so far", "此前的在线对话"),
  chatAssistant: t("AI assistant", "AI 助手"),
  erased: t("(Erased)", "（已删除）"),
  ended: t("Dealt with", "已处理"),
  acknowledgement: t("The email that acknowledges the withdrawal", "撤销声明的回执邮件"),
  sentTo: (contact: string) => t(`To ${contact}`, `收件人 ${contact}`),
  notSent: t("No email or text message was sent", "未发送邮件或短信"),
  onlyInChat: t("Only in the chat", "仅显示在在线对话中"),
  sendAgain: t("Write it again", "重新编辑发送"),

  replyTab: t("Reply", "回复"),
  reply: t("Your reply", "回复内容"),
  to: t("Send to", "发送至"),
  goesTo: (contact: string) => t(`It is sent to ${contact}.`, `将发送至 ${contact}。`),
  goesToUnverified: (contact: string) =>
    t(
      `It is sent to ${contact}, which nobody has verified. Give no order details.`,
      `将发送至 ${contact}。该联系方式未经验证，请勿透露订单信息。`,
    ),
  goesNowhere: t("No message can be sent: the reply stays on the ticket.", "无法发送消息，回复只会保留在工单中。"),
  goesToPortal: t(
    "No message can be sent: the shopper sees the reply only if they look for it.",
    "无法发送消息，顾客只有主动查看才能看到回复。",
  ),
  goesToChat: t(
    "No message can be sent: the reply appears only in the chat, if that is still going on.",
    "无法发送消息，回复只会显示在尚未结束的在线对话中。",
  ),
  send: t("Send reply", "发送回复"),
  sendAndClose: t("Send and close", "发送并关闭"),
  unsentReply: t(
    "This reply has not been sent. Send it or clear it, and then close the ticket.",
    "这条回复还没有发送。请先发送或清空，再关闭工单。",
  ),
  note: t("Internal note", "内部备注"),
  noteHint: t("Only your colleagues see it.", "仅员工可见，顾客看不到。"),
  addNote: t("Add note", "添加备注"),
  close: t("Close ticket", "关闭工单"),
  reopen: t("Reopen", "重新打开"),

  priority: t("Priority", "优先级"),
  setPriority: t("Change", "修改"),
  contact: t("Contact", "联系方式"),
  callback: t("Callback (unverified)", "回访方式（未验证）"),
  openedAt: t("Opened", "创建时间"),
  assignedTo: t("Handled by", "处理人"),
  id: t("Ticket", "工单号"),
  claims: t("Claims", "售后单"),
  otherTickets: t("Other tickets", "其他工单"),

  replied: t("You have replied.", "已回复。"),
  repliedAndClosed: t("You have replied, and the ticket is closed.", "已回复并关闭工单。"),
  closed: t("The ticket is closed.", "工单已关闭。"),
  reopened: t("The ticket is open again.", "工单已重新打开。"),
  noted: t("The note is added.", "备注已添加。"),
};
