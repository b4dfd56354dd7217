import { t } from "../text.ts";
import { refusal } from "./wording.ts";

export const ticketRefusals = {
  ticketNotFound: (id: string) =>
    refusal("ticket_not_found", t(`there is no ticket ${id} that you can see`, `未找到可查看的工单 ${id}`), {
      assistant: t(
        "call query_ticket with no ticket_id for the list.",
        "可不带 ticket_id 调用 query_ticket 查看列表。",
      ),
      others: t("look for it in the list of tickets.", "请在工单列表中查找。"),
    }),
  ticketClosed: (id: string) =>
    refusal("wrong_status", t(`ticket ${id} is closed`, `工单 ${id} 已关闭`), {
      assistant: t("call create_ticket for a new one.", "请调用 create_ticket 新建工单。"),
      others: t("anything more needs a new ticket.", "如需继续沟通，请另建工单。"),
    }),
  ticketFull: (most: number) =>
    refusal(
      "limit_reached",
      t(`this ticket already has ${most} messages`, `该工单已有 ${most} 条留言`),
      t("wait for staff to reply.", "请等待客服回复。"),
    ),
  tooManyReplies: (most: number) =>
    refusal(
      "limit_reached",
      t(`this ticket already has ${most} messages and replies`, `该工单的留言和回复已达 ${most} 条`),
      t("close it, and go on in a new one.", "请关闭后另建工单继续沟通。"),
    ),
  callbackNeeded: () =>
    refusal("invalid_input", t("staff would have no way to reply", "客服将无法回复"), {
      others: t(
        "ask for an email address or phone number, and pass it as contact.",
        "请向顾客询问邮箱或手机号，并通过 contact 传入。",
      ),
      person: t("give an email address or phone number.", "请填写邮箱或手机号。"),
    }),
  tooManyTicketNotes: (most: number) =>
    refusal("limit_reached", t(`This ticket already has ${most} notes.`, `该工单的内部备注已达 ${most} 条。`)),
  ticketTaken: (email: string) =>
    refusal(
      "conflict",
      t(
        `Nothing was done, because the ticket has just been assigned to ${email}.`,
        `该工单刚刚分配给了 ${email}，本次操作未执行。`,
      ),
    ),
  replyChanged: () =>
    refusal(
      "stale",
      t(
        "Nothing was done, because a colleague has changed this saved reply since you opened it.",
        "这条快捷回复在您打开后已被同事修改，本次操作未执行。",
      ),
    ),
  replyTitleTaken: (title: string) =>
    refusal(
      "conflict",
      t(`a saved reply is called “${title}” already`, `已有名为“${title}”的快捷回复`),
      t("give this one another title.", "请换一个标题。"),
    ),
  tooManySavedReplies: (most: number) =>
    refusal(
      "limit_reached",
      t(`there are ${most} saved replies already`, `快捷回复已达 ${most} 条`),
      t("delete one that you no longer use.", "请先删除不再使用的。"),
    ),
  notStaff: (email: string) =>
    refusal(
      "conflict",
      t(`Nothing was done, because ${email} is no longer on the staff.`, `${email} 已不是本店员工，本次操作未执行。`),
    ),
};
