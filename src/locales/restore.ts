import { type Text, t } from "./text.ts";

/** What the owner is told when the database has been restored to an earlier time. */

export const restoreWords = {
  restored: (claims: number) =>
    t(
      `The database was restored to an earlier time, so automatic refunds are paused. Claims made or changed since then: ${claims}. They are booked again with what they paid or credited, and none will be paid twice.`,
      `数据库已恢复到较早的时间点，自动退款因此暂停。此后新建或变动的售后单共 ${claims} 个，系统会连同其退款（含退至店铺余额的）一并补记，不会重复退款。`,
    ),
  missing: (count: number, orders: string) =>
    t(
      `Orders with such claims that are no longer here: ${count}. Import them again, and their claims will follow: ${orders}`,
      `其中有 ${count} 笔订单已不在数据库中，请重新导入，售后单会随之补记：${orders}`,
    ),
  redo: t(
    "These were undone by the restore. Do them again (up to 100 of each are listed):",
    "以下操作已被恢复撤销，请重新执行（每类最多列出 100 项）：",
  ),
  credit: t(
    "Any store credit that was spent since that time is back in its balance, and shoppers can spend it again. The pause does not stop that. Stop taking store credit at checkout until your shop has repeated its credit calls and sent those orders again.",
    "该时间点之后消费的店铺余额已回到顾客账户，顾客可以再次使用，暂停退款也无法阻止。请先在结账时停用店铺余额，待商城重新提交余额变动并重新导入这些订单后再恢复。",
  ),
  finish: t(
    "Also gone since that time: imported orders, customers and products, tickets, shoppers' notes and photos, new addresses and tracking numbers, and whatever else was done too late for this list. Import again what has changed, have your payment provider resend its notices of refunds and disputes, and then resume refunds.",
    "该时间点之后的以下内容也已丢失：导入的订单、客户和商品，工单，顾客的备注、照片、新地址和退货单号，以及未来得及列入上述清单的其他操作。请重新导入有变动的数据，让支付平台重发退款和争议通知，然后再恢复自动退款。",
  ),
};

/** By the type of its event. */
export const DEEDS: Record<string, Text> = {
  "key.create": t("Key made", "创建密钥"),
  "key.revoke": t("Key revoked", "吊销密钥"),
  "key.take_over": t("Key taken over", "接管密钥"),
  "connection.revoke": t("Assistant disconnected", "断开助手连接"),
  "staff.save": t("Staff member added or changed", "添加或修改员工"),
  "staff.remove": t("Staff member removed", "移除员工"),
  "policy.update": t("Policy changed", "修改政策"),
  "knowledge.update": t("Knowledge changed", "修改知识库"),
  "reply.save": t("Saved reply added or changed", "添加或修改快捷回复"),
  "reply.delete": t("Saved reply deleted", "删除快捷回复"),
  "shopper.erase": t("Shopper erased", "删除顾客信息"),
  "order.erase": t("Buyer erased on order", "删除下单人信息，订单"),
  "order.erase_former": t("Former buyer erased on order", "删除原下单人信息，订单"),
  "credit.adjust": t("Store credit spent, given or corrected, by reference", "店铺余额的消费、发放或调整，reference"),
  "credit.spend": t("Store credit taken for an order, which must be sent again", "订单扣除了店铺余额，需重新导入订单"),
  "credit.return": t(
    "Store credit given back for an order, which must be sent again",
    "订单退回了店铺余额，需重新导入订单",
  ),
  "credit.collect": t("Missing store credit collected on order", "补扣店铺余额，订单"),
  "contact.opt_out": t("A shopper opted out of messages", "有顾客退订消息"),
  "payment.refunded": t("Refund reported by the provider", "支付平台报告退款"),
  "payment.disputed": t("Dispute reported by the provider", "支付平台报告争议"),
  "payment.lost": t("Lost dispute reported by the provider", "支付平台报告争议败诉"),
};
