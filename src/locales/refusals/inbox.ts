import { t } from "../text.ts";
import { refusal } from "./wording.ts";

export const inboxRefusals = {
  notOnStaff: (email: string) =>
    refusal(
      "not_found",
      t(`${email} is not on the staff`, `${email} 不是本店员工`),
      t("choose somebody else.", "请另选一位同事。"),
    ),
  takenMeanwhile: (email: string) =>
    refusal(
      "already_assigned",
      t(`this claim has just been assigned to ${email}`, `该售后单刚刚已分配给 ${email}`),
      t("assign it again if you still mean to.", "如仍要更改，请重新分配。"),
    ),
  tooManyNotes: (most: number) =>
    refusal(
      "limit_reached",
      t(`this claim already has ${most} notes`, `该售后单已有 ${most} 条内部备注`),
      t("no more can be added.", "无法继续添加。"),
    ),
  selectClaims: (most: number) =>
    refusal(
      "invalid_input",
      t(`this takes from 1 to ${most} claims`, `每次可处理 1 至 ${most} 个售后单`),
      t("select them in the inbox.", "请在待办列表中勾选。"),
    ),
};
