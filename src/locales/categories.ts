import { type Text, t } from "./text.ts";

/** The presets' categories have codes. Any other is the shop's own word. */
export const CATEGORY_LABELS = new Map<string, Text>([
  ["custom_made", t("Made to order", "定制商品")],
  ["perishable", t("Perishable", "鲜活易腐")],
  ["digital", t("Digital", "数字化商品")],
  ["periodical", t("Periodicals", "报纸期刊")],
  ["sealed_hygiene", t("Health and hygiene", "健康卫生用品")],
]);

export const categoryLabel = (category: string): Text =>
  CATEGORY_LABELS.get(category.toLowerCase()) ?? t(category, category);

export const categoryWords = {
  comma: t(", ", "、"),
  whichGoods: t("Which goods are these?", "哪些商品属于这些类别？"),
  byCode: t("Those whose category in your orders is the code beside the name.", "订单数据中，类别为对应代码的商品。"),
  own: t("Your own categories", "店铺自己的类别"),
  ownHint: t("As your orders name them, separated by commas.", "与订单数据中的名称一致，用逗号分隔。"),
};
