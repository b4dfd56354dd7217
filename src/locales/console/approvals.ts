import { t } from "../text.ts";

const claims = (count: number) => (count === 1 ? "1 claim" : `${count} claims`);

export const approvalWords = {
  ask: (count: number) => t(`Approve ${claims(count)}?`, `通过这 ${count} 个售后单？`),
  none: t("None of these can be approved together", "所选售后单均无法批量通过"),
  means: t(
    "Each shopper is told, and each refund goes as soon as nothing else holds it. This cannot be undone. A claim that changes before you confirm is skipped.",
    "通过后将通知每位顾客，没有其他待办的退款会立即发出，且无法撤销。确认前如有售后单发生变动，将自动跳过。",
  ),
  total: t("Total", "合计"),
  withGoods: t("Of which, for goods that are to come back", "其中需退货的"),
  bonus: t("Bonus credit on top", "另赠余额"),
  noted: (author: string, text: string) => t(`Note from ${author}: ${text}`, `${author} 的内部备注：${text}`),
  goodsToCome: t("Goods to come back", "需退货"),
  when: t("Where goods are to come back", "需退货的售后单"),
  onReceipt: t("Refund or replace once they are back", "收到退货后再退款或换货"),
  now: t("Refund or replace now. The goods are still owed", "立即退款或换货，顾客仍需退回商品"),
  approve: (count: number) => t(`Approve ${claims(count)}`, `通过 ${count} 个售后单`),
  leftOut: (count: number) => t(`Left out: ${claims(count)}`, `${count} 个售后单不在本次之列`),
  approved: (count: number) => t(`Approved ${claims(count)}`, `已通过 ${count} 个售后单`),
  skipped: (count: number) => t(`Skipped ${claims(count)}`, `已跳过 ${count} 个售后单`),
  again: t("Review those that still wait", "重新审核仍在等待的售后单"),
  back: t("Back to the inbox", "返回待办"),
};

/** Why a claim is not approved with the others. */
export const LEFT_OUT = {
  decided: t("It is not waiting for approval.", "该售后单当前不是待审核状态。"),
  disputed: t("Its payment is disputed.", "该笔支付存在争议。"),
  orderChanged: t(
    "Its order has changed since it was asked for. Open it to decide.",
    "申请之后订单有变动，请打开后单独处理。",
  ),
  noPhoto: t(
    "A rule asks for a photo, which has not come. Open it to decide.",
    "规则要求的照片尚未提供，请打开后单独处理。",
  ),
  exception: t(
    "A colleague has made an exception on it, or asks for one. Open it to decide.",
    "同事为该售后单作了特批或申请了特殊处理，请打开后单独处理。",
  ),
  sameOrder: t(
    "Another claim on its order comes first, and may change its amount.",
    "同一订单另有售后单需先处理，其金额可能因此变动。",
  ),
  changed: t("It changed after you saw the total.", "您查看合计之后，该售后单或其订单有变动。"),
  noRoom: t("The others took too long, so it was not tried.", "前面的售后单耗时较长，这一单尚未处理。"),
  failed: t("Something went wrong. Open it to see how it stands.", "处理时出错，请打开查看当前状态。"),
};
