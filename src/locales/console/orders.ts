import { t } from "../text.ts";

export const searchWords = {
  title: t("Search results", "搜索结果"),
  search: t("Search orders", "搜索订单"),
  hint: t(
    "A name, phone or its last four digits, email, postcode, order or tracking number, or claim or ticket id. Two clues narrow it: Smith 4821",
    "姓名、手机号或尾号四位、邮箱、邮编、订单号、运单号、售后单号或工单号。可以组合，如：张 4821",
  ),
  go: t("Search", "搜索"),
  none: t("There are no orders yet.", "还没有订单。"),
  noMatch: t(
    "Nothing matches that. Try the surname alone, or the last four digits of the phone.",
    "没有找到。可以试试只输入姓氏，或手机尾号四位。",
  ),
  partial: t(
    "These were found by only a part of what you typed, so check that it is the right person.",
    "以下订单仅根据输入的部分内容找到，请核对是否为同一位顾客。",
  ),
  filing: t(
    "Older orders are still being indexed after an upgrade. Until that ends, find them by order number, email, or a whole name or phone number.",
    "升级后正在为较早的订单建立索引。完成之前，请用订单号、邮箱、完整姓名或完整手机号查找这些订单。",
  ),
  claims: t("Claims", "售后单"),
  tickets: t("Tickets", "工单"),
  orders: t("Orders", "订单"),
  otherMatches: t("Other matches", "其他匹配结果"),
};

export const sumWords = {
  goods: t("Subtotal", "商品小计"),
  discount: t("Discount", "优惠"),
  shipping: t("Shipping", "运费"),
  tax: t("Tax", "税费"),
  duties: t("Duties", "关税"),
  rounding: t("Rounding", "尾差"),
  unmatched: t("Not explained by the shop's figures", "店铺数据未说明的差额"),
  total: t("Total", "订单总额"),
  includesTax: (amount: string) => t(`Includes ${amount} of tax`, `其中含税 ${amount}`),
  payments: t("Payments and refunds", "支付与退款"),
  paid: t("Paid", "实付"),
  refundable: t("Left to refund", "可退"),
  doubtful: (amount: string) =>
    t(
      `The shop reports a further ${amount} as refunded. That may be a payout above that is not yet known to have been paid.`,
      `店铺另显示已退 ${amount}，可能就是上面尚未确认到账的打款。`,
    ),
  bonus: (amount: string) =>
    t(`Besides this, the shop gave ${amount} of bonus credit.`, `此外，店铺另赠余额 ${amount}。`),
  postage: (amount: string) =>
    t(`Besides this, the shop paid back ${amount} of return postage.`, `此外，店铺已补偿退货运费 ${amount}。`),
};

export const STEP = {
  unpaid: t("Not paid", "未付"),
  overpaid: t("Paid beyond the total", "超出总额的付款"),
  credit_short: t("Store credit that the balance lacked", "余额不足未扣到的部分"),
  collected: t("Price difference collected", "已收差价"),
  refunded: t("Refunded", "已退"),
  outside: t("Refunded outside Aftercare", "在 Aftercare 之外已退"),
  unexplained: t("Refunded outside Aftercare, with no details", "在 Aftercare 之外已退（无明细）"),
  held: t("Held for a refund", "待退，已预留"),
  reserved: t("Held until the swap is made", "换货完成前预留"),
  returning: t("Held for the shop's own return", "为店铺中的退货单预留"),
  kept: t("Kept by the shop", "店铺扣留"),
  excess: t("Refunded or claimed beyond what was paid", "退款和申请超出实付的部分"),
};

export const orderWords = {
  placed: (time: string) => t(`Placed ${time}`, `下单于 ${time}`),
  sentTo: (name: string) => t(`to ${name}`, `收件人 ${name}`),
  unshipped: (units: number) => t(`${units} not shipped`, `${units} 件未发货`),
  coming: (units: number) => t(`${units} to be replaced`, `${units} 件待补发`),
  returning: (units: number) => t(`${units} in the shop's own return`, `${units} 件在店铺退货中`),
  claimed: (units: number) => t(`${units} claimed or refunded`, `${units} 件已申请售后或已退`),
  swapped: (units: number, variant: string) => t(`${units} swapped for ${variant}`, `${units} 件已换为 ${variant}`),
  email: t("Email", "邮箱"),
  phone: t("Phone", "电话"),
  erased: t("This shopper's details have been erased", "该顾客的个人信息已删除"),
  ownWords: t("In the shopper's words", "顾客原话"),
  atCheckout: t("At checkout", "下单备注"),
  ticket: t("Ticket", "工单"),
  otherOrders: t("Other orders and claims", "其他订单与售后"),
  noOthers: t("No other orders.", "没有其他订单。"),
  allOrders: t("All of this shopper's orders", "该顾客的全部订单"),
  delivery: t("Delivery", "配送"),
  notShipped: t("Not shipped", "未发货"),
  units: (units: number) => t(units === 1 ? "1 item" : `${units} items`, `${units} 件`),
  shopsReturns: t("Returns in the shop", "店铺中的退货单"),
  passed: t("Passed", "已过期"),
  deadline: t("Return deadline", "退货截止"),
  assumed: t("assumed", "估算"),
  disputed: t(
    "This payment is disputed. Nothing can be refunded until that ends.",
    "该笔支付存在争议，结束前无法退款。",
  ),
  address: t("Address", "收货地址"),
  parcel: t("Parcel", "包裹"),
  claims: t("Claims", "售后单"),
  timeline: t("Timeline", "时间线"),
  orderPlaced: t("Order placed", "顾客下单"),
  shipped: t("Shipped", "已发货"),
  delivered: t("Delivered", "已签收"),
};
