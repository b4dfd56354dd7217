import { type Text, t } from "../text.ts";

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const caseWords = {
  withdrawal: t("Withdrawal", "撤销合同"),
  statedAt: t("Withdrawal stated", "撤销声明时间"),
  order: (name: string) => t(`Order ${name}`, `订单 ${name}`),
  toCollect: (amount: string) => t(`${amount} to collect`, `应补 ${amount}`),
  collected: t("Difference collected", "已收差价"),
  deducted: t("Less a deduction", "验收扣款"),
  items: t("Items", "商品"),
  allLines: (count: number) => t(`See all ${count} lines`, `查看全部 ${count} 行`),
  askedFor: t("First asked for", "最初申请金额"),
  withShipping: t("Includes shipping", "其中运费"),
  feeKept: t("Less a fee", "已扣手续费"),
  bonus: t("Bonus credit", "另赠余额"),
  shopRules: t("Rules", "适用规则"),
  waive: t("Waive the fees…", "免除手续费…"),
  waiveNow: (amount: string, paid: boolean) =>
    paid ? t(`Pay back ${amount} now`, `立即退还 ${amount}`) : t(`Add ${amount} to the refund`, `退款增加 ${amount}`),
  withFees: t("Includes order fees", "其中订单附加费"),
  reason: t("Reason", "原因"),
  note: t("Note", "备注"),
  newAddress: t("New address", "新地址"),
  theOrder: t("Order", "订单"),
  shopper: t("Shopper", "顾客"),
  unnamed: t("No name on file", "未登记姓名"),
  firstOrder: t("No other orders", "没有其他订单"),
  history: ({ orders, claims, paid, rejected }: Record<"orders" | "claims" | "paid" | "rejected", number>) =>
    t(
      `${plural(orders, "other recent order")} with ${plural(claims, "claim")} (${paid} refunded, ${rejected} rejected)`,
      `近期另有 ${orders} 笔订单、${claims} 个售后单（已退款 ${paid}，已驳回 ${rejected}）`,
    ),
  askedBy: t("Asked by", "发起方"),
  refundTo: t("Refund to", "退至"),
  goods: t("Return", "退货"),
  sendBy: (day: string) => t(`to be sent by ${day}`, `应于 ${day} 前寄出`),
  overdue: t("Overdue", "已逾期"),
  payout: t("Payout", "打款"),
  rejectedFor: t("Rejected because", "驳回理由"),
  payNow: t("Approve and pay now", "通过并立即退款"),
  sendNow: t("Approve without waiting", "通过，不等退货"),
  approve: t("Approve", "通过"),
  onReceipt: t("Approve, settle on receipt", "通过，收货后处理"),
  keepGoods: t("Approve with no return", "通过，无需退货"),
  keepGoodsAsk: t("Approve with no return…", "通过，无需退货…"),
  keepGoodsFree: (amount: string) =>
    t(`Approve ${amount}, with no return and no fees`, `通过，无需退货，不扣费用，退 ${amount}`),
  reject: t("Reject…", "驳回…"),
  rejectReason: t("Why? The shopper will be told this.", "驳回理由（将告知顾客）"),
  rejectNow: t("Reject", "确认驳回"),
  confirmStopped: t("Confirm that it is stopped", "确认已拦截发货"),
  confirmChanged: t("Confirm that it is changed", "确认已修改"),
  confirmCollected: t("Confirm that it is collected", "确认已收到差价"),
  payByHand: t("Pay this yourself, and then mark it paid.", "请先自行打款，再标记为已打款。"),
  failed: (problem: Text) =>
    t(
      `The provider did not pay it (${problem.en}). Mend the cause and try again, or pay it yourself.`,
      `支付通道未能退款（${problem["zh-CN"]}）。请排除原因后重试，或自行打款。`,
    ),
  inDoubt: (id: string, problem: Text) =>
    t(
      `The provider may have paid it (${problem.en}). Do not pay it yourself before looking for ${id} in the provider's dashboard. Trying again cannot pay twice.`,
      `支付通道可能已经退款（${problem["zh-CN"]}）。请先到支付平台后台查找 ${id}，确认之前不要自行打款。重试不会重复退款。`,
    ),
  askGateway: (problem: Text) =>
    t(
      `The payment gateway may have paid it (${problem.en}), even if the shop shows no refund. Look in the gateway's own dashboard. If the refund is there, mark it paid. Send it again only if it is not, or it will be paid twice.`,
      `支付网关可能已经退款（${problem["zh-CN"]}），即使店铺中没有退款记录。请到支付网关自己的后台核实：查到这笔退款，就标记为已打款；确认没有，才可重新发起，否则会重复退款。`,
    ),
  notPaid: t("The gateway did not pay it…", "支付网关没有退款…"),
  sendAgain: t("Send it again", "重新发起退款"),
  reference: t("Payment reference", "打款流水号"),
  referenceMissing: t(
    "Give the reference of your payment. For cash or store credit, give a receipt's number or a code.",
    "请填写打款流水号。现金或店铺余额可填写收据编号或券码。",
  ),
  referenceNeeded: t(
    "Give the provider's id for the refund that you found, or the reference of your own payment.",
    "请填写支付平台上该笔退款的单号，或您自行打款的流水号。",
  ),
  markPaid: t("Mark paid", "标记为已打款"),
  retry: t("Try the provider again", "重试支付通道"),
  sendPayout: t("Send it now", "立即退款"),
  sendAnyway: t("Send it anyway", "仍然退款"),
  paidAlready: t("It has been paid…", "这笔已经打过款…"),
  heldByPause: t("It was not sent, because refunds were paused.", "因自动退款暂停，这笔退款尚未发出。"),
  stopLifted: t(
    "It was not sent, because the order had changed. Nothing stops it now.",
    "因订单曾有变动，这笔退款尚未发出；现在可以退款。",
  ),
  noAccount: t(
    "This was paid in store credit, and the buyer has no account here. Give it as credit, not as money, and then mark it paid.",
    "这部分是用店铺余额支付的，但下单人在此没有账户。请以余额（而非现金）退还，再标记为已打款。",
  ),
  doNotPay: t("Do not pay it.", "请勿打款。"),
  doNotPayYourself: t("Do not pay it yourself.", "请勿自行打款。"),
  checkFirst: t("Check the order before anything is paid.", "打款前请先核对订单。"),
  cannotApprove: t("It cannot be approved.", "该申请无法通过。"),
  writeOff: t("Write off the goods…", "不再追回商品…"),
  writeOffReason: t("Why are they given up? Only staff see this.", "不再追回的原因（仅员工可见）"),
  writeOffNow: t("Write off", "确认不再追回"),
  writtenOff: t("Goods written off", "不再追回商品"),
};

/** Why the gate stops a claim. */
export const stopWords = {
  disputed: () => t("The payment is disputed.", "该笔支付存在争议。"),
  exceeds_refundable: (left: string) =>
    t(`The order has only ${left} left for this claim.`, `该订单只剩 ${left} 可用于本售后单。`),
  refunded_meanwhile: () =>
    t(
      "The order has been refunded elsewhere since this was decided, and that may have been this refund.",
      "审定之后，该订单已在别处退过款，可能就是这一笔。",
    ),
  returned_meanwhile: () =>
    t(
      "The shop has a return of its own for the same item, which may be for these very units.",
      "店铺中另有同一商品的退货单，退的可能就是这几件。",
    ),
  payment_changed: () =>
    t(
      "The payment that it was to go back to has changed, so it cannot be sent there.",
      "原支付记录有变动，无法原路退回。",
    ),
  price_changed: (amount: string) =>
    t(
      `The shop has changed the order, and this now comes to ${amount}.`,
      `商家修改过订单，本售后单现在应退 ${amount}。`,
    ),
};

export const unreadableOrder = (fault: string) =>
  t(
    `This order or one of its claims cannot be read (error ${fault}). Import the order again. If that does not mend it, give this error id to whoever runs Aftercare.`,
    `无法读取该订单或其售后单（错误编号 ${fault}）。请重新导入该订单；如仍无法读取，请把错误编号告知 Aftercare 的维护人员。`,
  );
