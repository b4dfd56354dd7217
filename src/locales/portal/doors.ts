import { t } from "../text.ts";

export const doorWords = {
  title: t("Returns and exchanges", "退换货"),
  lead: t(
    "Return or exchange something, change an order, or follow a refund.",
    "申请退货、换货，修改订单，或查看退款进度。",
  ),
  contactHint: t("The one that you ordered with. You need no password.", "请填写下单时使用的邮箱或手机号，无需密码。"),
  linkExpired: t("That link no longer works. Sign in with a code instead.", "该链接已失效，请改用验证码登录。"),
  anotherContact: t("Use another email or phone", "换个邮箱或手机号"),
  newCode: t("Send a new code", "重新获取验证码"),
  vouched: (shop: string) => t(`You are signed in at ${shop}, so you need no code.`, `您已在${shop}登录，无需验证码。`),
  enter: t("See my orders", "查看我的订单"),
};

export const noContactWords = {
  offer: t("Was it a gift, or bought on a marketplace?", "收到的是礼物，或在第三方平台下单？"),
  offerHint: t(
    "If we have no email or phone for you, leave us a message.",
    "如果本店没有您的联系方式，可以给我们留言。",
  ),
  title: t("Tell us about your order", "填写订单信息"),
  lead: t("Our staff will look it up, and reply to you.", "客服核对订单后会回复您。"),
  order: t("Order number", "订单号"),
  orderHint: t("It is on the packing slip or the receipt.", "可在装箱单或收据上找到。"),
  postcode: t("Postcode that it was sent to", "收货地址的邮编"),
  postcodeHint: t("Leave it empty if the address had none.", "地址没有邮编可不填。"),
  contact: t("Your email or phone number", "您的邮箱或手机号"),
  contactHint: t("Our reply goes here.", "我们会通过它回复您。"),
  message: t("What do you need?", "您需要什么帮助？"),
  messageHint: t("Such as which item you want to return, and why.", "例如想退哪件商品，原因是什么。"),
  send: t("Send", "提交"),
  badOrder: t("Type the order number as it is printed.", "请按单据填写订单号。"),
  badPostcode: t("That is not a postcode.", "邮编格式不正确。"),
  badMessage: (most: number) => t(`Write a few words, up to ${most} characters.`, `请简要说明，最多 ${most} 个字。`),
  sentTitle: t("We have your message", "已收到您的留言"),
  sent: t(
    "Our staff will check it against the order, and reply to the email or phone number that you gave.",
    "客服会核对订单，并通过您留下的邮箱或手机号回复。",
  ),
};

/** What staff read in the ticket. */
export const noContactNotes = {
  given: (said: string, order: string, postcode = "—") =>
    t(`${said}\n(Order ${order}, postcode ${postcode}.)`, `${said}\n（订单号 ${order}，邮编 ${postcode}。）`),
  unproven: t("From somebody who could not sign in: nothing proves who wrote it.", "留言人无法登录，身份未经核实。"),
  noSuchOrder: t("No order has that number.", "没有这个订单号。"),
  orderExists: (order: string) => t(`Order ${order} exists.`, `订单 ${order} 存在。`),
  samePostcode: t("The postcode matches.", "邮编一致。"),
  otherPostcode: t("The postcode does not match.", "邮编不一致。"),
  noPostcode: t("There is no postcode to compare.", "没有可供核对的邮编。"),
  buyersContact: t("The contact is the buyer's.", "联系方式与买家的一致。"),
  otherContact: t("The contact is not on the order.", "该联系方式不在订单上。"),
};
