import { type Text, t } from "../text.ts";

/** Why a message did not go. */

const NO_WORD = t("The sender has not said whether it went.", "发送平台未告知是否已发出。");

const PROBLEMS = new Map([
  ["opted_out", t("They have opted out of messages.", "对方已退订消息。")],
  ["sender_not_set_up", t("Its sender is no longer connected.", "对应的发送平台已断开连接。")],
  ["template_not_set_up", t("The sender has no approved template for it.", "发送平台没有对应的已审核模板。")],
  ["expired", t("The code lapsed before it could go.", "验证码在发出前已过期。")],
  ["email_bounced", t("The address sent it back.", "邮件被退回。")],
  ["no_reply", NO_WORD],
  ["no_receipt", NO_WORD],
]);

export const sendingProblem = (code: string): Text =>
  PROBLEMS.get(code) ?? t(`The sender's code: ${code}`, `发送平台错误码：${code}`);

export const sendingWords = {
  to: (contact: string) => t(`Message to ${contact}`, `发给 ${contact} 的消息`),
  failedTo: (contact: string) => t(`A message did not reach ${contact}`, `发给 ${contact} 的消息未送达`),
};
