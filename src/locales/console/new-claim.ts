import { t } from "../text.ts";

export const TASK = {
  refund: t("Refund", "退款"),
  return: t("Return", "退货"),
  exchange: t("Exchange", "换货"),
  cancel: t("Cancel", "取消订单"),
  change: t("Change a variant", "更换规格"),
  compensate: t("Compensate", "补偿"),
  address: t("Change the address", "修改地址"),
};

export const newClaimWords = {
  start: t("Start a claim", "发起售后"),
};
