import { type Text, t } from "../text.ts";

export const TASK = {
  refund: t("Refund", "退款"),
  return: t("Return", "退货"),
  exchange: t("Exchange", "换货"),
  cancel: t("Cancel", "取消订单"),
  change: t("Change a variant", "更换规格"),
  compensate: t("Compensate", "补偿"),
  address: t("Change the address", "修改地址"),
};

export const GOODS = {
  kept: t("Nothing to send back", "无需寄回"),
  on_receipt: t("Settle it when they are back", "收到退货后处理"),
  now: t("Settle it now; they still come back", "先行处理，商品仍需寄回"),
  back: t("They are already back", "商品已退回"),
};

export const EXCEPTION = {
  not_returnable: t("Accepting an item that is excluded from returns", "受理不支持退货的商品"),
  window_closed: t("Accepting it after the return window", "超过退货期限仍予受理"),
  not_offered: t("Giving a remedy that the item does not have", "采用该商品不支持的售后方式"),
  in_transit: t("Not waiting for the parcel to arrive", "不等包裹送达"),
  photo_required: t("Going without a photo", "免交商品照片"),
  fees: t("Waiving the fees", "免除手续费"),
  goods: t("Letting the shopper keep the goods", "商品无需退回"),
};

/** Where a rule's usual words would speak of limits, or of staff to the very person who is deciding. */
const IN_TIME = t("It is within the return window.", "在退货期限内。");
const COMPENSATION = t("It is compensation, so nothing comes back.", "属于补偿，无需退货。");
export const RULE_FOR_STAFF = {
  instant: IN_TIME,
  return_first: IN_TIME,
  goodwill: COMPENSATION,
  goodwill_limit: COMPENSATION,
  keep_goods_limit: t("The shop does not ask for these goods back.", "该商品无需寄回。"),
  overdue_return: t(
    "This shopper was paid for an earlier return that is overdue.",
    "该顾客此前已获退款的退货逾期未寄回。",
  ),
  staff_check: t("A rule asks staff to look at this closely.", "有规则要求客服仔细核实此类申请。"),
  shop_fault: t("The shop is at fault, so no window or fee applies.", "属于商家责任，不受退货期限限制，也不扣费用。"),
};

export const newClaimWords = {
  start: t("Start a claim", "发起售后"),
  title: (task: Text, order: string) => t(`${task.en} · Order ${order}`, `${task["zh-CN"]} · 订单 ${order}`),
  toOrder: t("Back to the order", "返回订单"),
  closed: t("Nothing in this order is left for that.", "该订单已没有可办理此项售后的商品或款项。"),
  status: t("Status", "状态"),
  paid: t("Paid", "实付"),
  left: t("Left to refund", "剩余可退"),
  earlier: t("Claims on this order", "该订单的售后单"),

  items: t("Which items?", "选择商品"),
  forItems: t("Is it for particular items? (optional)", "是否针对具体商品？（选填）"),
  forItemsHint: t(
    "They are then worth that much less if they come back later.",
    "所选商品日后退货时，将扣除这笔补偿。",
  ),
  all: t("Pick everything", "全选"),
  each: (amount: string) => t(`${amount} each`, `单件实付 ${amount}`),
  until: (day: string) => t(`Returns until ${day}`, `退货截止 ${day}`),
  ended: (day: string) => t(`Returns ended ${day}`, `退货已于 ${day} 截止`),
  excluded: t("Excluded from returns", "不支持退货"),
  quantity: (most: number) => t(`How many, of ${most}`, `数量（最多 ${most}）`),
  swapFor: t("Swap for", "换成"),
  choose: t("Choose…", "请选择…"),
  noVariants: t("The catalogue has nothing to swap this for.", "商品目录中没有可更换的规格。"),
  someVariants: t("Only the variants most like it are listed.", "仅列出最相近的规格。"),
  amount: (currency: string) => t(`Amount (${currency})`, `金额（${currency}）`),
  goods: t("The goods", "商品如何处理"),
  moneyTo: t("The money", "退款方式"),
  differenceBy: t("Any difference in price", "差价结算方式"),
  original: t("Original payment method", "原支付方式"),
  inCredit: t("Store credit", "店铺余额"),
  inShop: t("In the warehouse", "仓库处理情况"),
  notYet: t("Not seen to yet: wait until somebody confirms it", "尚未处理，等待确认"),
  stopped: t("I have stopped it from shipping", "我已拦截发货"),
  changed: t("I have made the change", "我已完成修改"),
  review: t("See the price", "查看金额"),
  pickItems: t("Pick at least one item.", "请至少选择一件商品。"),
  tooMany: t("That is too many for one claim. Pick fewer, or everything.", "所选商品过多，请减少数量或直接全选。"),
  tooManySwaps: (most: number) =>
    t(
      `One claim swaps up to ${most} items. Make another for the rest.`,
      `一次最多更换 ${most} 种商品，其余请另行办理。`,
    ),
  badQuantity: (most: number) => t(`Give a number from 1 to ${most}.`, `请填写 1 到 ${most} 之间的整数。`),

  price: t("The price", "金额明细"),
  toRefund: t("To the original payment method", "原路退回"),
  toCredit: t("To store credit", "退至店铺余额"),
  toCollect: t("To collect", "应补差价"),
  noMoney: t("Nothing to pay either way", "无需退补"),
  fromCredit: t("From store credit", "从店铺余额扣除"),
  policy: t("What the policy says", "政策规定"),
  lastDay: t("Last day to ask", "退货截止日"),
  waive: t("Waive the fees", "免除手续费"),
  rules: t("The shop's rules", "适用规则"),
  charge: t("Charge the fees after all", "仍然扣除手续费"),
  markdown: (amount: string) => t(`Less ${amount} of earlier compensation`, `已扣除此前补偿 ${amount}`),
  twin: t(
    "This order already has a claim for the very same thing. Go on only if a second one is due.",
    "该订单已有一个内容相同的售后单。确需再办一次，才请继续。",
  ),
  next: t("What happens next", "接下来"),
  override: t("You are making an exception", "本次需要特批"),
  overrideReason: t("Why?", "特批理由"),
  overrideHint: t("It is recorded with your name. The shopper never sees it.", "将与操作人一并记录，顾客不可见。"),
  edit: t("Change something", "返回修改"),
  moved: t(
    "Nothing was done, because the order or the policy changed while you were looking. Check the figures, and confirm again.",
    "您查看期间订单或政策有变动，本次未提交。请核对后再次确认。",
  ),
  madeSince: t(
    "A claim has been made on this order since you began. Nothing more was done.",
    "您开始填写后，该订单新增了售后单。本次没有重复提交。",
  ),
  goOn: t("Go on with another claim", "仍要再办一单"),

  overrode: t("Exception made", "特批事项"),
  because: t("Because", "特批理由"),
  proposed: t("The agent proposes", "客服建议"),
};

/** What confirming will do, and the button that does it. */
export const nextWords = {
  pays: (amount: string, rail: Text) =>
    t(`${amount} goes back now, through ${rail.en}.`, `${amount} 将立即通过${rail["zh-CN"]}原路退回。`),
  credits: (amount: string) => t(`${amount} is given as store credit.`, `${amount} 将退至店铺余额。`),
  byHand: (amount: string) =>
    t(
      `No provider can send this ${amount}, so you pay it yourself. Mark it paid on the next page.`,
      `${amount} 没有可用的支付通道。下一步请自行打款，再标记为已打款。`,
    ),
  owner: t(
    "It waits in the inbox for an owner. Nothing is paid before that.",
    "该售后单将等待店主审核，审核前不会打款。",
  ),
  shopAsked: t(
    "The shop is asked to stop or change it. It is settled once the shop has.",
    "将通知店铺系统拦截或修改，完成后自动处理。",
  ),
  shopConfirms: t(
    "It waits in the inbox until somebody confirms that it was stopped or changed.",
    "该售后单将留在待办中，直到有人确认已拦截或已修改。",
  ),
  collect: (amount: string) =>
    t(
      `The shop collects ${amount} first, and confirms that in the inbox.`,
      `需先向顾客收取 ${amount}，再在待办中确认。`,
    ),
  onReceipt: t("It is settled when the goods are back.", "收到退货后处理。"),
  sendBy: (day: string) => t(`The shopper is asked to send the goods by ${day}.`, `将通知顾客于 ${day} 前寄回商品。`),
  nothingBack: t("Nothing is sent back.", "商品无需寄回。"),
  back: t("The goods are recorded as back.", "商品将登记为已退回。"),
  ships: t("The replacement is cleared to ship.", "换货商品可以发出。"),
  recorded: t("The change is recorded as made.", "修改将登记为已完成。"),

  refund: (amount: string) => t(`Refund ${amount}`, `确认退款 ${amount}`),
  give: (amount: string) => t(`Give ${amount}`, `确认补偿 ${amount}`),
  toOwner: t("Send to an owner", "提交店主审核"),
  confirm: {
    refund: t("Start the return", "确认发起退货"),
    exchange: t("Start the exchange", "确认换货"),
    cancellation: t("Confirm the cancellation", "确认取消"),
    change: t("Confirm the change", "确认修改"),
  },
  made: t("The claim is made.", "售后单已创建。"),
  madeForOwner: t("It now waits for an owner.", "已提交，等待店主审核。"),
};
