import { t } from "../text.ts";
import { askStaff, refusal } from "./wording.ts";

const lookAtOrder = t("look at the order, and choose again.", "请查看订单后重新选择。");
const askAnOwner = t("an owner has to decide.", "需由店主处理。");
const none = (choices: string) => t(choices || "none", choices || "无");

/** Asking for a refund, an exchange, a cancellation or a change. */
export const newClaimRefusals = {
  notPaid: () =>
    refusal(
      "not_paid",
      t("no payment has been captured for this order, so there is nothing to pay back", "该订单没有已收款项，无款可退"),
      {
        assistant: t("offer create_ticket so that staff can help.", "可调用 create_ticket 转人工处理。"),
        others: askStaff,
      },
      t("This order has not been paid, so there is nothing to pay back.", "该订单尚未付款，无款可退。"),
    ),
  exceedsRefundable: (left: string) =>
    refusal(
      "exceeds_refundable",
      t(
        `only ${left} is left to refund on this order, counting claims that are still open`,
        `算上处理中的售后单，该订单仅剩 ${left} 可退`,
      ),
      {
        assistant: t(
          "call query_order to see them, or quote_refund for the figure.",
          "可调用 query_order 查看售后单，或调用 quote_refund 获取金额。",
        ),
        others: t(
          "look at the order's claims, and ask for no more than that.",
          "请查看该订单的售后单，申请金额不要超过此数。",
        ),
      },
      t(`Only ${left} is left to refund on this order.`, `该订单仅剩 ${left} 可退。`),
    ),
  amountMismatch: (stated: string, quote: string) =>
    refusal(
      "amount_mismatch",
      t(`the refund for these items is ${quote}, not ${stated}`, `这些商品应退 ${quote}，而不是 ${stated}`),
      {
        assistant: t(
          "call quote_refund for its parts, tell the shopper, and send that amount, without any bonus. For a smaller sum with no goods returned, give the reason goodwill, late or price_drop.",
          "请调用 quote_refund 查看明细，告知顾客后按该金额（不含赠送的余额）提交。如果是不退货的补偿，请把 reason 设为 goodwill、late 或 price_drop。",
        ),
        others: t(
          "ask for that amount, or for a smaller sum as goodwill with no goods returned.",
          "请按该金额申请；如不退货，可申请小额补偿。",
        ),
      },
    ),
  unknownItem: (id: string, open: string) =>
    refusal(
      "invalid_input",
      {
        others: t(`this order has no item_id ${id}`, `该订单中没有 item_id ${id}`),
        person: t("that item is not in this order", "该订单中没有这件商品"),
      },
      {
        others: t(`choose from: ${none(open).en}.`, `可选：${none(open)["zh-CN"]}。`),
        person: lookAtOrder,
      },
    ),
  tooManyUnits: (id: string, asked: number, left: number, open: string) =>
    refusal(
      "exceeds_refundable",
      {
        others: t(
          `${asked} of item_id ${id} were asked for, but ${left} are not already claimed`,
          `item_id ${id} 申请了 ${asked} 件，但仅剩 ${left} 件未申请售后`,
        ),
        person: t(
          `${asked} of that item were asked for, but ${left} are not already claimed`,
          `该商品申请了 ${asked} 件，但仅剩 ${left} 件未申请售后`,
        ),
      },
      {
        others: t(`still possible: ${none(open).en}.`, `目前可申请：${none(open)["zh-CN"]}。`),
        person: lookAtOrder,
      },
      t("Some of these are already in another request.", "其中部分商品已申请过售后。"),
    ),
  tooManyClaims: (most: number) =>
    refusal(
      "limit_reached",
      t(`this order already has ${most} claims`, `该订单已有 ${most} 个售后单`),
      {
        assistant: t("offer create_ticket.", "可调用 create_ticket 转人工处理。"),
        others: askStaff,
      },
      t("This order has as many requests as it can take.", "该订单的售后申请已达上限。"),
    ),
  withdrawalsLapsed: (count: number) =>
    refusal(
      "limit_reached",
      t(
        `${count} earlier withdrawals from this order were taken back or expired`,
        `该订单此前已有 ${count} 次撤销被撤回或已过期`,
      ),
      t("ask the buyer whether this one is hers.", "请向买家核实是否为本人提交。"),
    ),
  claimsTooLarge: (megabytes: number, staff: boolean) =>
    refusal(
      "limit_reached",
      t(`this order's claims would pass ${megabytes} MB`, `该订单的售后单合计将超过 ${megabytes} MB`),
      staff
        ? t("name fewer items, or settle it in the shop's own system.", "请减少商品项，或在店铺自己的系统中处理。")
        : { assistant: t("offer create_ticket.", "可调用 create_ticket 转人工处理。"), others: askStaff },
    ),
  changePending: (id: string) =>
    refusal("wrong_status", t(`claim ${id} is changing part of this order`, `售后单 ${id} 正在修改该订单的部分商品`), {
      assistant: t(
        "withdraw it with update_claim first, or name the items to cancel.",
        "请先用 update_claim 撤回，或指明要取消的商品。",
      ),
      others: t("withdraw it first, or name the items to cancel.", "请先撤回该申请，或指明要取消的商品。"),
    }),
  nothingLeft: () =>
    refusal("wrong_status", t("every unit of this order is already in a claim", "该订单的商品都已申请售后"), {
      assistant: t("call query_order to see them.", "可调用 query_order 查看。"),
      others: t("look at the order's claims.", "请查看该订单的售后单。"),
    }),
  alreadyShipped: (unshipped: string) =>
    refusal(
      "wrong_status",
      t("some of these units have shipped, and can be neither cancelled nor changed", "部分商品已发货，无法取消或修改"),
      {
        assistant: t(
          `use request_return or request_exchange for them. Not yet shipped: ${none(unshipped).en}.`,
          `已发货的商品请使用 request_return 或 request_exchange。尚未发货：${none(unshipped)["zh-CN"]}。`,
        ),
        others: t("return or exchange them instead.", "已发货的商品请申请退货或换货。"),
      },
    ),
  notShipped: (shipped: string) =>
    refusal(
      "wrong_status",
      t("some of these units have not shipped, so there is nothing to exchange", "部分商品尚未发货，无需换货"),
      {
        assistant: t(
          `use change_order or cancel_order for them. Shipped: ${none(shipped).en}.`,
          `未发货的商品请使用 change_order 或 cancel_order。已发货：${none(shipped)["zh-CN"]}。`,
        ),
        others: t("change or cancel them instead.", "未发货的商品请修改或取消。"),
      },
    ),
  orderCancelled: () =>
    refusal("wrong_status", t("this order is already cancelled", "该订单已取消"), {
      assistant: t(
        "call query_order to see whether anything is left for process_refund.",
        "可调用 query_order 查看是否还有款项可通过 process_refund 退回。",
      ),
      others: t("look at the order to see whether anything is left to refund.", "请查看订单是否还有款项可退。"),
    }),
  addressFixed: () =>
    refusal(
      "wrong_status",
      t(
        "nothing in this order is waiting to ship, so its address cannot change",
        "该订单没有待发货的商品，无法修改地址",
      ),
      {
        assistant: t(
          "offer create_ticket so that staff can ask the carrier, or request_return after delivery.",
          "可调用 create_ticket 请客服联系快递，或签收后调用 request_return。",
        ),
        others: t("ask the carrier, or return the goods after delivery.", "可联系快递，或签收后申请退货。"),
      },
    ),
  sameVariant: (id: string) =>
    refusal(
      "invalid_input",
      {
        others: t(`item_id ${id} is already that variant`, `item_id ${id} 已经是该规格`),
        person: t("that item is already that variant", "该商品已经是这个规格"),
      },
      {
        assistant: t(
          "leave it out, or call query_product for the others.",
          "请去掉这一项，或调用 query_product 查看其他规格。",
        ),
        others: t("leave it out, or choose another.", "请去掉这一项，或改选其他规格。"),
      },
    ),
  unavailable: (sku: string, name: string, choices: string) =>
    refusal(
      "variant_unavailable",
      t(`${sku} is out of stock`, `${sku} 暂时缺货`),
      t(
        `offer a refund, or another variant of ${name}: ${none(choices).en}.`,
        `可为顾客退款，或改选 ${name} 的其他规格：${none(choices)["zh-CN"]}。`,
      ),
      t(`That option of ${name} has sold out.`, `${name}的该规格已售罄。`),
    ),
  otherProduct: (sku: string, name: string, choices: string) =>
    refusal(
      "wrong_product",
      t(`${sku} is not a variant of ${name}`, `${sku} 不是 ${name} 的规格`),
      t(
        `offer a refund, or one of its variants: ${none(choices).en}.`,
        `可为顾客退款，或改选该商品的规格：${none(choices)["zh-CN"]}。`,
      ),
      t(`That option of ${name} is not on sale.`, `${name}目前没有该规格。`),
    ),
  nothingToSwapFor: (name: string) =>
    refusal(
      "variant_unavailable",
      t(`there is no other size or colour of ${name} in stock.`, `${name}暂无其他规格可换。`),
    ),
  unknownMethod: (method: string, choices: string) =>
    refusal(
      "invalid_input",
      {
        others: t(
          `"${method}" is not a payment method that this request can use`,
          `“${method}”不是本次申请可用的支付方式`,
        ),
        person: t("that way of paying cannot be used here", "本次申请不能使用该支付方式"),
      },
      {
        others: t(`choose from: ${choices}.`, `可选：${choices}。`),
        person: t("choose another.", "请改选其他方式。"),
      },
    ),
  shortOfCredit: (balance: string, needed: string, choices: string, atShop: boolean) =>
    refusal(
      "insufficient_credit",
      t(
        `the difference is ${needed}, but there is ${balance} of store credit${atShop ? " here, and credit that the shop issued is spent only at its checkout" : ""}`,
        `需补差价 ${needed}，但店铺余额只有 ${balance}${atShop ? "（网店发放的余额或代金券只能在网店结账时使用）" : ""}`,
      ),
      {
        others: t(`choose a cheaper variant, or pay by: ${choices}.`, `请改选更便宜的规格，或改用：${choices}。`),
        person: t("choose a cheaper variant, or another way to pay.", "请改选更便宜的规格，或换一种支付方式。"),
      },
    ),
  unknownEarlierClaim: (choices: string) =>
    refusal(
      "invalid_input",
      {
        others: t("after_claim_id is not a claim on this order", "after_claim_id 不是该订单的售后单"),
        person: t("the earlier claim is not on this order", "之前的售后单不属于该订单"),
      },
      {
        others: t(
          `leave it out, or use one of: ${none(choices).en}.`,
          `请不传，或从以下选择：${none(choices)["zh-CN"]}。`,
        ),
        person: lookAtOrder,
      },
    ),
  overCap: (amount: string, left: string) =>
    refusal(
      "over_cap",
      t(
        `this comes to ${amount}, and agents may give only ${left} more on this order`,
        `本次涉及 ${amount}，而客服在该订单上的剩余额度为 ${left}`,
      ),
      askAnOwner,
    ),
  noCapLeft: () =>
    refusal("over_cap", t("the cap on agents leaves nothing for this order", "客服在该订单上没有可用额度"), askAnOwner),
  overrideNeedsReason: () => refusal("reason_needed", t("say why you are making this exception.", "请填写特批理由。")),
  cannotConfirm: () =>
    refusal(
      "confirmation_unavailable",
      t(
        "this shop wants each claim confirmed in a form, and this host cannot show one",
        "本店要求每次售后申请都经表单确认，但当前客户端无法显示表单",
      ),
      {
        assistant: t("offer create_ticket.", "可调用 create_ticket 转人工处理。"),
        others: askStaff,
      },
    ),
  notConfirmed: () =>
    refusal(
      "not_confirmed",
      t("the person did not confirm the figures, so nothing was done", "对方没有确认，本次未作任何操作"),
      {
        assistant: t("ask what they would like instead.", "请询问对方希望如何处理。"),
        others: t("confirm them to go on.", "如需继续，请先确认。"),
      },
    ),
};
