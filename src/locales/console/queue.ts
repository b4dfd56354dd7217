import { t } from "../text.ts";

/** What the lists of claims and of tickets share. */

export const queueWords = {
  lists: t("Lists", "列表"),
  assignee: t("Assigned to", "负责人"),
  assignedTo: (email: string) => t(`Assigned to ${email}`, `负责人：${email}`),
  anybody: t("Everyone's", "全部负责人"),
  mine: t("Mine", "我负责的"),
  unassigned: t("Unassigned", "未分配"),
  nobody: t("Nobody", "暂不分配"),
  assign: t("Assign", "分配"),
  take: t("Assign to me", "分配给我"),
  sort: t("Sort", "排序"),
  apply: t("Apply", "筛选"),
  firstPage: t("First page", "回到第一页"),
  nextPage: t("Next page", "下一页"),
};

export const SORT = {
  urgent: t("Urgent first", "紧急优先"),
  oldest: t("Oldest first", "最早优先"),
  newest: t("Newest first", "最新优先"),
  largest: t("Largest first", "大额优先"),
};

export const shortcutWords = {
  title: t("Keyboard shortcuts", "键盘快捷键"),
  use: t("Use these shortcuts", "启用快捷键"),
  close: t("Close", "关闭"),
};

export const SHORTCUTS = {
  moving: {
    j: t("Open the next in the list", "打开下一条"),
    k: t("Open the one before", "打开上一条"),
  },
  claims: {
    a: t("Go to the claim's main button. Enter then presses it", "定位到主要操作按钮，再按回车执行"),
    r: t("Write a reason for rejecting it", "填写驳回理由"),
    x: t("Select it, or unselect it", "勾选或取消勾选"),
    b: t("Review those selected for approval", "批量审核已勾选的售后单"),
  },
  tickets: {
    r: t("Write a reply", "撰写回复"),
    e: t("Go to the button that closes it. Enter then presses it", "定位到关闭工单按钮，再按回车执行"),
  },
  anywhere: {
    n: t("Write an internal note", "写内部备注"),
    m: t("Assign it to me", "分配给我"),
    "Ctrl/⌘ Enter": t("Send what you are writing", "提交正在填写的内容"),
    Esc: t("Leave the field that you are in", "离开当前输入框"),
    "/": t("Search", "搜索"),
    "g i": t("Go to the inbox", "前往待办"),
    "g t": t("Go to the tickets", "前往工单"),
    "?": t("Show this list", "显示本列表"),
  },
};
