import { LABEL_ALERTS } from "./carriers.ts";
import { SHOP_ALERTS } from "./shops.ts";
import { type Text, t } from "./text.ts";

/** Why a claim took its course. Shoppers may read these, so they give no limit's figure. */
export const RULES = {
  order_cancelled: t(
    "The order is cancelled but still paid, so staff check it first.",
    "订单已取消但款项未退，需由客服先核实。",
  ),
  outside_refund: t(
    "Part of this order was refunded elsewhere without naming the items, so staff check it first.",
    "该订单曾在别处退款且未注明商品，需由客服先核实。",
  ),
  order_edited: t(
    "The shop has edited this order since an earlier claim, so staff check it first.",
    "上次申请之后商家修改过该订单，需由客服先核实。",
  ),
  order_unmatched: t(
    "This order's items, shipping and fees do not add up to its total, so staff check it first.",
    "该订单的商品、运费等各项金额之和与总额不符，需由客服先核实。",
  ),
  payments_unmatched: t(
    "The shop's payments on this order do not match the price differences that were collected, so staff check it first.",
    "商家记录的收款与已补的差价对不上，需由客服先核实。",
  ),
  credit_short: t(
    "This order spent more store credit than there was, so staff check it first.",
    "该订单使用的店铺余额超过了当时的可用余额，需由客服先核实。",
  ),
  compensation: t("Money back with no goods returned needs staff approval.", "仅退款、不退货的申请需由客服审核。"),
  goodwill: t(
    "It is compensation within the goodwill limit; nothing need be sent back.",
    "属于补偿额度内的补偿，无需退货。",
  ),
  goodwill_limit: t(
    "It is compensation above this order's goodwill limit, so staff must approve it.",
    "补偿金额超出该订单的补偿额度，需由客服审核。",
  ),
  not_shipped: t(
    "The goods have not shipped, so the shop must confirm it in time.",
    "商品尚未发货，需由商家在发货前确认。",
  ),
  shop_fault: t(
    "Staff check goods that are faulty, damaged, wrong, missing or not as described. No fee applies.",
    "质量问题、破损、发错货、少件、未收到货或与描述不符，需由客服核实，不扣除费用。",
  ),
  not_returnable: t(
    "The policy excludes this item from returns, so only staff can make an exception.",
    "该商品不支持无理由退货，只能由客服特批。",
  ),
  window_closed: t(
    "The return window has closed, so only staff can make an exception.",
    "已超过退货期限，只能由客服特批。",
  ),
  not_offered: t(
    "The policy does not offer this for the item, so only staff can make an exception.",
    "该商品不支持这种售后方式，只能由客服特批。",
  ),
  credit_unavailable: t(
    "The policy offers store credit for the item, and the shop cannot issue any on this order, so staff decide.",
    "该商品按政策应退至店铺余额，但此订单无法发放余额，需由客服处理。",
  ),
  photo_required: t("The policy asks for a photo of the goods, so staff look first.", "需提供商品照片，由客服先核实。"),
  staff_check: t("Staff look at this request first.", "该申请需由客服先审核。"),
  keep_goods: t(
    "It is within the return window, and the shop does not ask for these goods back.",
    "在退货期限内，且该商品无需寄回。",
  ),
  keep_goods_limit: t(
    "The shop does not ask for these goods back, but staff must approve this refund.",
    "该商品无需寄回，但退款需由客服审核。",
  ),
  nothing_to_return: t(
    "This item cannot be sent back, as with a gift card or a download, so staff decide.",
    "该商品无法寄回（如礼品卡、数字商品），需由客服处理。",
  ),
  in_transit: t("The parcel is still on its way, so staff decide.", "包裹仍在运输途中，需由客服处理。"),
  partly_shipped: t(
    "Some of these units have shipped and some have not, so staff decide.",
    "这些商品部分已发货、部分未发货，需由客服处理。",
  ),
  instant: t(
    "It is within the return window and small enough to pay before the goods are back.",
    "在退货期限内，且金额符合极速退款条件，先退款后退货。",
  ),
  return_first: t(
    "It is within the return window, and is settled once the goods are back.",
    "在退货期限内，商家收到退货后处理。",
  ),
  withdrawal: t(
    "It is a withdrawal from the contract, and is refunded once the goods are back.",
    "属于撤销合同，商家收到退货后退款。",
  ),
  withdrawal_check: t(
    "It is a withdrawal from the contract, which needs no sign-in, so staff check it first.",
    "属于撤销合同，因提交时无需登录，需由客服先核实。",
  ),
  overdue_return: t(
    "An earlier return is overdue, so this one is paid once the goods are back.",
    "此前有退货逾期未寄回，本次需商家收到退货后退款。",
  ),
  paused: t("Automatic refunds are paused, so staff must approve it.", "自动退款已暂停，需由客服审核。"),
  other_currency: t(
    "Automatic refunds do not cover this currency, so staff must approve it.",
    "该币种不支持自动退款，需由客服审核。",
  ),
  daily_limit: t(
    "It would pass today's limit on automatic refunds, so staff must approve it.",
    "将超出今日自动退款额度，需由客服审核。",
  ),
  shipped_meanwhile: t(
    "The goods shipped before the shop's confirmation, so staff decide.",
    "商家确认前商品已发出，需由客服处理。",
  ),
  disputed: t(
    "The payment has been disputed since the request, so staff decide.",
    "申请之后该笔支付出现争议，需由客服处理。",
  ),
  refunded_meanwhile: t(
    "The order has been refunded elsewhere since the request, so staff decide.",
    "申请之后该订单已在别处退款，需由客服处理。",
  ),
  returned_meanwhile: t(
    "A return of the same item has been opened in the shop since the request, so staff decide.",
    "申请之后，同一商品又在店铺中发起了退货，需由客服处理。",
  ),
  exceeds_refundable: t(
    "The order no longer has this much left to refund, so staff decide.",
    "该订单的可退金额已不足，需由客服处理。",
  ),
  price_changed: t(
    "The order has changed since the request, so staff check the amount.",
    "申请之后订单有变动，需由客服核对金额。",
  ),
  payment_changed: t(
    "The payment that this goes back to has changed, so staff decide.",
    "原支付记录有变动，需由客服处理。",
  ),
  compensation_pending: t(
    "Compensation for the same goods is still undecided, so staff settle both.",
    "同一商品的补偿申请尚未处理，需由客服一并处理。",
  ),
  amended: t(
    "The request was changed after work on this had begun, so staff look again.",
    "处理开始后申请内容有更改，需由客服重新审核。",
  ),
  written_off: t(
    "The shop is no longer waiting for the goods, so staff decide.",
    "商家不再等待退货，需由客服决定如何处理。",
  ),
  unfulfilled: t(
    "The shop could not send the replacement, so staff settle it. Nothing need be sent back for it.",
    "商家无法寄出换货商品，需由客服处理，无需再次退货。",
  ),
  unfulfilled_goods_owed: t(
    "The shop could not send the replacement, and the goods that it was for are not back yet, so staff decide.",
    "商家无法寄出换货商品，且原商品尚未退回，需由客服处理。",
  ),
  expired: t("The goods were not sent back in time.", "商品未在期限内寄回。"),
  by_staff: t("Staff arranged this.", "该售后由客服办理。"),
  owner_check: t("The shop's owner must approve this one.", "该申请需由店主审核。"),
};

/** For staff, when a cancellation or a change at the shop has crossed with something else, or a restore with store credit. */
export const CROSSINGS = {
  ...LABEL_ALERTS,
  ...SHOP_ALERTS,
  closed: (claimId: string) =>
    t(
      `The shop had already cancelled or changed this order when claim ${claimId} was withdrawn or rejected. Nothing was refunded: check the order with the shopper.`,
      `售后单 ${claimId} 撤回或被拒绝时，店铺已取消或修改了该订单。尚未退款：请与顾客核对订单。`,
    ),
  credit: (claimId: string) =>
    t(
      `Claim ${claimId} had spent store credit that the restored database no longer shows. The balance is now zero: check it with the shopper.`,
      `售后单 ${claimId} 用掉的店铺余额在恢复后的数据库中已不存在，余额现为零：请与顾客核对。`,
    ),
  replaced: (claimId: string) =>
    t(
      `The shop says that it has shipped the replacement on claim ${claimId}, which had been called off. Stop the parcel, or do not pay the refund that took its place.`,
      `店铺系统称售后单 ${claimId} 的换货商品已寄出，但该换货此前已取消。请拦截包裹，或不要支付改为退款的款项。`,
    ),
  unrefunded: (claimId: string) =>
    t(
      `The replacement on claim ${claimId} will not be sent, and no refund could be opened for it, because the order is disputed or no longer has those units. Check whether the shopper is still owed money.`,
      `售后单 ${claimId} 的换货商品不再寄出，但因订单存在争议或已没有这些商品，未能生成退款单。请核对是否仍需向顾客退款。`,
    ),
  shipped: (claimId: string) =>
    t(
      `This order was fulfilled while claim ${claimId} was cancelling or changing it, and the shop may no longer show the parcel. Find out where it is before you confirm the claim.`,
      `售后单 ${claimId} 取消或修改该订单的同时，订单已发货，店铺可能不再显示该包裹。请先查明包裹去向，再确认售后单。`,
    ),
};

/** For staff, about a claim that waits for one of them. */
export const REMINDERS = {
  shipmentInShop: (claimId: string, day: Text) =>
    t(
      `The replacement on claim ${claimId} was to ship by ${day.en}. The shop was asked for it, so look for it there and send no other, or refund it instead.`,
      `售后单 ${claimId} 的换货商品应于${day["zh-CN"]}前寄出。该换货已交由店铺发货，请到店铺中查看，勿另行补发；也可改为退款。`,
    ),
  shipment: (claimId: string, day: Text) =>
    t(
      `The replacement on claim ${claimId} was to ship by ${day.en}. Ship it, or refund it instead.`,
      `售后单 ${claimId} 的换货商品应于${day["zh-CN"]}前寄出。请尽快发货，或改为退款。`,
    ),
  unopened: (claimId: string) =>
    t(
      `The carrier has delivered the return on claim ${claimId}, and nobody has recorded what is in it.`,
      `售后单 ${claimId} 的退货包裹已签收，尚未验收登记。`,
    ),
  postage: (claimId: string, amount: string) =>
    t(
      `The shopper on claim ${claimId} is still waiting to hear about ${amount} of return postage.`,
      `售后单 ${claimId} 的顾客申请报销退货运费 ${amount}，尚未处理。`,
    ),
};
