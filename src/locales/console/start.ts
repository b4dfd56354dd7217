import { t } from "../text.ts";

export const startWords = {
  done: t("Done", "已完成"),
  toDo: t("To do", "待完成"),
  progress: (done: number, all: number) => t(`${done} of ${all} steps are done.`, `共 ${all} 步，已完成 ${done} 步。`),
  first: t("Your first refund", "完成第一笔退款"),
  then: t("Then let it work for you", "再让它替您分担"),
  policy: t("Set your policy", "设置退换货政策"),
  policyHow: (currency: string, zone: string, days: number) =>
    t(
      `Until you do, the currency is ${currency}, the time zone is ${zone}, and shoppers have ${days} days to return goods.`,
      `当前为默认设置：币种 ${currency}，时区 ${zone}，退货期限 ${days} 天。`,
    ),
  changePolicy: t("Change the policy", "修改政策"),
  keepPolicy: t("Keep these defaults", "沿用默认设置"),
  orders: t("Bring in your orders", "导入订单"),
  ordersHow: t(
    "Drop in the file that your shop exports, or connect Shopify or WooCommerce.",
    "上传店铺导出的订单文件，或连接 Shopify、WooCommerce。",
  ),
  importFile: t("Import a file", "导入文件"),
  connectShop: t("Connect your shop", "连接店铺"),
  refund: t("Make a refund", "办理一笔退款"),
  refundHow: t("Open an order, and choose what to do with it.", "打开一个订单，选择要办理的售后。"),
  findOrder: t("Find an order", "查找订单"),
  sender: t("Connect a sender", "开通消息通道"),
  senderHow: t(
    "Shoppers and staff sign in with a code, which needs email or text messages. So do notices.",
    "顾客和员工登录所需的验证码，以及售后通知，都要通过邮件或短信发送。",
  ),
  payments: t("Connect payments", "连接支付通道"),
  paymentsHow: t(
    "Until you do, you pay each refund yourself and mark it paid.",
    "连接之前，需自行打款并标记为已支付。",
  ),
  choose: t("Choose a provider", "选择服务商"),
  assistant: t("Connect an assistant", "连接助手"),
  assistantHow: t("This is ticked once an assistant has called Aftercare.", "助手首次调用 Aftercare 后，此项即完成。"),
  seeHosts: t("See how", "查看方法"),
  limits: t("Raise the limits, when you are ready", "准备好后再调高额度"),
  limitsHow: t(
    "Until you do, each refund waits for a person, except a return whose receipt is reported through the API.",
    "在此之前，每笔退款都需人工处理，但通过 API 确认收货的退货除外。",
  ),
  setLimits: t("Set the limits", "设置额度"),
};

export const mailboxWords = {
  hint: t(
    "What the sandbox sender sent. None of it left this machine.",
    "沙盒“发出”的消息都在这里，不会真正离开本机。",
  ),
  empty: t("Nothing has been sent.", "还没有消息。"),
};
