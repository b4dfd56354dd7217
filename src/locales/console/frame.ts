import { t } from "../text.ts";

export const NAV = {
  inbox: t("Inbox", "待办"),
  tickets: t("Tickets", "工单"),
  orders: t("Orders", "订单"),
  overview: t("Overview", "概览"),
  policy: t("Policy", "政策"),
  rules: t("Rules", "规则"),
  knowledge: t("Knowledge", "知识库"),
  replies: t("Saved replies", "快捷回复"),
  connections: t("Connections", "连接"),
  import: t("Import", "导入订单"),
  export: t("Export", "导出"),
  access: t("Access", "权限"),
  start: t("Set-up", "开始使用"),
  mailbox: t("Mailbox", "沙盒信箱"),
};

export const frameWords = {
  sections: t("Sections", "导航"),
  skip: t("Skip to the page", "跳到正文"),
  menu: t("More", "更多"),
  shopGroup: t("Shop", "店铺"),
  settingsGroup: t("Settings", "设置"),
  find: t("Search", "搜索"),
  findAnything: t("Find an order, claim or ticket", "查找订单、售后单或工单"),
  list: t("List", "列表"),
  details: t("Details", "详情"),
  backToList: t("Back to the list", "返回列表"),
  cancel: t("Cancel", "取消"),
  signOut: t("Sign out", "退出"),
  otherLanguage: t("中文", "English"),
  paused: t(
    "Automatic refunds are paused. Every payment that no person approved is held, including those already queued.",
    "自动退款已暂停。所有未经人工审核的退款都不会支付，包括已在排队的。",
  ),
  running: t(
    "Automatic refunds are on. Pausing holds every payment that no person approved, including those already queued.",
    "自动退款已开启。暂停后，所有未经人工审核的退款都不会支付，包括已在排队的。",
  ),
  pause: t("Pause automatic refunds", "暂停自动退款"),
  resume: t("Resume automatic refunds", "恢复自动退款"),
  more: t("Next page", "下一页"),
  saved: t("Saved.", "已保存。"),
  required: t("Fill this in.", "请填写此项。"),
  tooLong: (most: number) => t(`Use at most ${most} characters.`, `最多 ${most} 个字符。`),
  overtaken: (what: string, who: string, when: string) =>
    t(
      `Nothing was done, because this changed after your page was loaded: ${what} (${who}, ${when}). It now stands as below.`,
      `页面打开后内容已有变动，本次操作未执行：${what}（${who}，${when}）。最新情况如下。`,
    ),
  justNow: t("just now", "刚刚"),
  copy: t("Copy", "复制"),
  copied: t("Copied", "已复制"),
};

export const draftWords = {
  back: t("What you typed is back. It has not been sent.", "已恢复您输入的内容，尚未提交。"),
  changed: t(
    "What you typed is back. There have been changes here since, so check it before you send it.",
    "已恢复您输入的内容。此后这里有过变动，请核对后再提交。",
  ),
  clash: t(
    "This has been changed since you typed your own version, so the form shows the newer one. Yours was:",
    "您输入之后，这部分内容已被修改，表单中显示的是较新的版本。您输入的是：",
  ),
  unanswered: t(
    "No answer came when you sent this. Check whether it arrived before you send it again:",
    "以下内容提交后没有收到回应。请先确认是否已生效，再决定是否重新提交：",
  ),
  stranded: t(
    "You typed this, and it has not been sent. Its form is not on this page now:",
    "以下内容尚未提交，但对应的表单已不在本页：",
  ),
  ended: t("Your session had ended, so your last action was not carried out.", "登录已过期，刚才的操作没有执行。"),
  use: t("Use mine", "使用我的版本"),
  discard: t("Discard", "放弃"),
};

export const endedWords = {
  title: t("Your session has ended", "登录已过期"),
  steps: t(
    "Nothing was done, and this page holds what you typed. Sign in, which opens a new tab, and then come back and send it again.",
    "操作没有执行，您输入的内容保留在本页。请在新标签页中登录，然后回到这里重新提交。",
  ),
  signIn: t("Sign in", "登录"),
  sendAgain: t("Send again", "重新提交"),
};
