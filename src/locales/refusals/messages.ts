import { t } from "../text.ts";
import { refusal } from "./wording.ts";

export const messageRefusals = {
  notOnFile: () =>
    refusal(
      "contact_not_on_file",
      t(
        "messages go only to a contact that the shop has on file for this shopper",
        "消息只能发给商家已登记的该顾客联系方式",
      ),
      {
        others: t(
          "leave out user and channel, and pass order_id to reach the buyer.",
          "请不传 user 和 channel，改传 order_id 以通知下单人。",
        ),
        person: t("use the contact on the order.", "请使用订单上的联系方式。"),
      },
    ),
  noContact: () =>
    refusal(
      "contact_not_on_file",
      t("the shop has no email address or phone number for this buyer", "商家没有该下单人的邮箱或手机号"),
      {
        assistant: t("give them the news in this conversation.", "请直接在对话中告知顾客。"),
        others: t("reach the shopper another way.", "请通过其他方式联系顾客。"),
      },
    ),
  noSender: () =>
    refusal("no_sender", t("this shop has no way to send to that contact yet", "商家尚未开通对应的消息通道"), {
      assistant: t("give the news in this conversation.", "请直接在对话中告知顾客。"),
      others: t("reach the shopper another way.", "请通过其他方式联系顾客。"),
    }),
  notReached: () =>
    refusal(
      "no_sender",
      t("this provider does not send to that kind of contact", "该服务商不支持这类联系方式"),
      t("try another.", "请换一个。"),
    ),
  untrueTemplate: (template: string, choices: string) =>
    refusal(
      "wrong_status",
      {
        others: t(
          `the template "${template}" is not true of this order now`,
          `模板“${template}”与该订单的当前情况不符`,
        ),
        person: t("that message is not true of this order now", "该消息与订单的当前情况不符"),
      },
      {
        others: t(`leave it out, or use one of: ${choices}.`, `请不传，或从以下选择：${choices}。`),
        person: t("choose another.", "请改选其他消息。"),
      },
    ),
};
