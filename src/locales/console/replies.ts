import { t } from "../text.ts";

/** As they are typed between braces. */
export const BLANKS = { name: t("name", "姓名"), order: t("order", "订单号"), shop: t("shop", "店名") };

export const replyWords = {
  savedReplies: t("Saved replies", "快捷回复"),
  find: t("Find a saved reply", "查找快捷回复"),
  noMatch: t("None has those words.", "没有匹配的快捷回复。"),
  manage: t("Manage saved replies", "管理快捷回复"),
  none: t("There are no saved replies yet.", "还没有快捷回复。"),
  add: t("New saved reply", "新建快捷回复"),
  edit: t("Edit saved reply", "编辑快捷回复"),
  intro: t(
    "Everyone on the staff can put these into a reply, and change the words before sending.",
    "所有员工回复顾客时都可以插入快捷回复，发送前还可以修改。",
  ),
  title: t("Title", "标题"),
  titleHint: t("Only staff see it.", "仅员工可见。"),
  text: t("Text", "内容"),
  textHint: t(
    "{name}, {order} and {shop} become the shopper's name, the order's number and your shop's name.",
    "{姓名}、{订单号}、{店名} 会自动替换为顾客姓名、订单号和店铺名称。",
  ),
  misspelt: (blank: string) =>
    t(
      `${blank} would not be filled in. Use {name}, {order} or {shop}.`,
      `${blank} 无法自动替换，请使用 {姓名}、{订单号} 或 {店名}。`,
    ),
  unfilled: (blank: string) => t(`Fill in ${blank} before you send this.`, `请先把 ${blank} 替换为实际内容再发送。`),
  asItStands: t("As it stands now", "当前已保存的内容"),
  save: t("Save reply", "保存"),
  saved: (title: string) => t(`“${title}” is saved.`, `已保存“${title}”。`),
  delete: t("Delete", "删除"),
  askDelete: (title: string) => t(`Delete “${title}”?`, `删除“${title}”？`),
  deleting: t(
    "Nobody on the staff will be able to use it again. Replies that have been sent stay as they are.",
    "删除后所有员工都无法再使用，已发出的回复不受影响。",
  ),
  deleted: t("The saved reply is deleted.", "快捷回复已删除。"),
};
