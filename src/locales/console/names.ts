import { type Text, t } from "../text.ts";

/** What staff call the things that the API names in code. */

export const CLAIM_STATUS = {
  awaiting_approval: t("Needs approval", "待审核"),
  awaiting_shop: t("Needs confirming", "待商家确认"),
  awaiting_return: t("Awaiting goods", "待退货"),
  awaiting_payment: t("Difference to collect", "待收差价"),
  processing: t("With the provider", "退款处理中"),
  awaiting_payout: t("Needs paying", "待打款"),
  awaiting_shipment: t("Replacement to ship", "待发换货"),
  succeeded: t("Done", "已完成"),
  unfulfilled: t("Could not be sent", "无法发货"),
  rejected: t("Rejected", "已驳回"),
  withdrawn: t("Withdrawn", "已撤回"),
};

export const CLAIM_KIND = {
  refund: t("Refund", "退款"),
  compensation: t("Compensation", "补偿"),
  exchange: t("Exchange", "换货"),
  cancellation: t("Cancellation", "取消订单"),
  change: t("Order change", "修改订单"),
};

export const REASON = {
  changed_mind: t("Changed their mind", "不想要了"),
  ordered_by_mistake: t("Ordered by mistake", "拍错了"),
  defective: t("Faulty", "质量问题"),
  wrong_item: t("Wrong item", "发错货"),
  not_received: t("Not received", "未收到货"),
  wrong_size: t("Wrong size", "尺码不合适"),
  damaged: t("Damaged", "商品破损"),
  missing_item: t("Item missing", "少件漏发"),
  not_as_described: t("Not as described", "与描述不符"),
  late: t("Late", "送达延迟"),
  price_drop: t("Price drop", "降价补差"),
  goodwill: t("Goodwill", "安抚补偿"),
  other: t("Other", "其他"),
};

export const ORDER_STATUS = {
  unpaid: t("Unpaid", "未付款"),
  paid: t("Not shipped", "待发货"),
  shipped: t("Shipped", "已发货"),
  delivered: t("Delivered", "已签收"),
  cancelled: t("Cancelled", "已取消"),
  refunded: t("Refunded", "已退款"),
  partially_refunded: t("Partly refunded", "部分退款"),
};

export const RAIL = {
  stripe: t("Stripe", "Stripe"),
  alipay: t("Alipay", "支付宝"),
  wechat_pay: t("WeChat Pay", "微信支付"),
  shopify: t("Shopify", "Shopify"),
  woocommerce: t("WooCommerce", "WooCommerce"),
  webhook: t("The shop's backend", "商家系统"),
  manual: t("By hand", "人工打款"),
  store_credit: t("Store credit", "店铺余额"),
  sandbox: t("Sandbox", "沙盒"),
};

export const ROLE = {
  shopper: t("Shopper", "顾客"),
  storefront: t("Storefront bot", "店铺机器人"),
  staff: t("Staff assistant", "员工助手"),
  admin: t("Administrator", "管理员"),
  system: t("System", "系统"),
  owner: t("Owner", "店主"),
  agent: t("Agent", "客服"),
};

export const MESSAGE_STATUS = {
  queued: t("Queued", "待发送"),
  accepted: t("Accepted by the sender", "已提交发送"),
  delivered: t("Delivered", "已送达"),
  failed: t("Failed", "发送失败"),
  unknown: t("Outcome unknown", "结果未知"),
};

export const TICKET_STATUS = {
  open: t("Waiting", "待回复"),
  answered: t("Answered", "已回复"),
  closed: t("Closed", "已关闭"),
};

export const PRIORITY = {
  low: t("Low", "低"),
  normal: t("Normal", "普通"),
  high: t("High", "高"),
  urgent: t("Urgent", "紧急"),
};

export const CATEGORY = {
  complaint: t("Complaint", "投诉"),
  refund: t("Refund", "退款"),
  delivery: t("Delivery", "物流"),
  product: t("Product", "商品"),
  account: t("Account", "账户"),
  other: t("Other", "其他"),
};

export const AUTHOR = { shopper: ROLE.shopper, assistant: ROLE.staff, staff: t("Staff", "客服"), system: ROLE.system };

export const EVENT: Record<string, Text> = {
  "order.create": t("Order received", "订单已导入"),
  "order.update": t("Order updated by the shop", "商家更新了订单"),
  "order.erase_former": t("A former buyer's details erased", "原下单人的个人信息已删除"),
  "order.erase": t("Personal details erased", "个人信息已删除"),
  "photo.add": t("Photo added", "已添加照片"),
  "photo.remove": t("Photo removed", "已删除照片"),
  "credit.spend": t("Store credit taken", "已扣除店铺余额"),
  "credit.return": t("Store credit given back", "已退回店铺余额"),
  "credit.match": t("Set against the shop's debit of store credit", "已与商家的余额扣款对账"),
  "credit.collect": t("Missing store credit collected", "已补扣店铺余额"),
  "claim.create": t("Claim made", "提交了售后申请"),
  "claim.approve": t("Approved", "审核通过"),
  "claim.reject": t("Rejected", "已驳回"),
  "claim.withdraw": t("Withdrawn", "已撤回"),
  "claim.confirm": t("Confirmed by the shop", "商家已确认"),
  "claim.receive": t("Goods received", "已收到退货"),
  "claim.track": t("Return tracking recorded", "登记了退货单号"),
  "claim.settle": t("The provider answered", "支付通道返回结果"),
  "claim.mark_paid": t("Marked paid", "已标记打款"),
  "claim.retry": t("Sent to the provider again", "已重新提交支付通道"),
  "claim.write_off": t("Goods written off", "不再追回商品"),
  "claim.waive_fees": t("Fees waived", "免除了手续费"),
  "claim.label": t("Return label updated", "退货面单有更新"),
  "claim.scan": t("The carrier reported on a parcel", "包裹有物流更新"),
  "parcel.moving": t("The carrier scanned the parcel", "包裹运输中"),
  "parcel.turned_back": t("The parcel is going back to its sender", "包裹正在退回"),
  "parcel.delivered": t("The carrier delivered the parcel", "物流显示已签收"),
  "claim.shop_report": t("The shop reported on the replacement", "店铺系统更新了换货发货情况"),
  "claim.ship": t("Replacement shipped", "换货商品已寄出"),
  "claim.refund_instead": t("Replacement called off", "取消了换货发货"),
  "claim.ask_postage": t("Postage asked for", "申请报销退货运费"),
  "claim.pay_postage": t("Postage paid back", "已报销退货运费"),
  "claim.reject_postage": t("Postage refused", "驳回了运费报销"),
  "claim.amend": t("Claim changed", "修改了售后申请"),
  "claim.restore": t("Booked again after a restore", "数据库恢复后补记"),
  "claim.remind": t("Fell due", "已到期"),
  "inbox.assign": t("Claim assigned", "分配了售后单"),
  "inbox.note": t("Internal note added", "添加了内部备注"),
  "payment.refunded": t("The provider reported a refund", "支付通道报告了一笔退款"),
  "payment.disputed": t("The payment was disputed", "支付出现争议"),
  "payment.lost": t("The dispute was lost", "争议败诉"),
  "payment.won": t("The dispute ended in the shop's favour", "争议已结束，商家胜诉"),
  "payment.void": t("The provider reported a failed refund", "支付通道报告了一笔失败的退款"),
  "ticket.create": t("Ticket opened", "创建了工单"),
  "ticket.update": t("Added to a ticket", "补充了工单"),
  "ticket.answer": t("Ticket answered", "回复了工单"),
  "ticket.assign": t("Ticket assigned", "分配了工单"),
  "ticket.escalate": t("Ticket escalated", "工单已升级"),
  "ticket.close": t("Ticket closed", "关闭了工单"),
  "ticket.reopen": t("Ticket reopened", "重新打开了工单"),
  "ticket.note": t("Internal note on a ticket", "在工单上添加了内部备注"),
  "ticket.prioritise": t("Ticket's priority changed", "调整了工单优先级"),
  "ticket.undelivered": t("A ticket's message did not arrive", "工单消息未送达"),
  "ticket.resolve": t("A ticket's cause ended", "工单提醒的事项已处理"),
  "ticket.erase": t("Personal details erased", "个人信息已删除"),
  "policy.update": t("Policy changed", "修改了政策"),
  "knowledge.update": t("Knowledge changed", "修改了知识库"),
};
