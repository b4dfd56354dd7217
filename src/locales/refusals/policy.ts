import { writtenDay } from "../dates.ts";
import { type Text, t } from "../text.ts";
import { askStaff, refusal } from "./wording.ts";

const askForException = {
  assistant: t("offer create_ticket so that staff can consider it.", "可调用 create_ticket 请客服酌情处理。"),
  others: askStaff,
};

const onlyIfFaulty = (name: string) =>
  t(`${name} can be returned only if something is wrong with it.`, `${name}非质量问题不支持退换。`);

const OFFERED = {
  refund: t("a refund to the original payment", "原路退款"),
  exchange: t("an exchange", "换货"),
  store_credit: t("store credit", "退至店铺余额"),
};

/** What the policy rules out, and changes to the policy itself. */
export const policyRefusals = {
  windowClosed: (deadline: string, days: number, assumed: boolean) =>
    refusal(
      "window_closed",
      t(
        `the ${days}-day return window ended on ${deadline}${assumed ? ", counted from an assumed delivery date" : ""}`,
        `${days} 天退货期限已于 ${deadline} 截止${assumed ? "（按估算的签收日期计算）" : ""}`,
      ),
      askForException,
      t(
        `The time for returns ended on ${writtenDay(deadline).en}.`,
        `退换期限已于${writtenDay(deadline)["zh-CN"]}截止。`,
      ),
    ),
  notReturnable: (name: string, category: Text) =>
    refusal(
      "not_returnable",
      t(
        `${name} is in the category "${category.en}", which the policy excludes from returns unless faulty`,
        `${name} 属于“${category["zh-CN"]}”类商品，非质量问题不支持退换`,
      ),
      askForException,
      onlyIfFaulty(name),
    ),
  finalSale: (name: string, rule: string) =>
    refusal(
      "not_returnable",
      t(
        `${name} cannot be returned unless faulty, by the shop's rule “${rule}”`,
        `按店铺规则“${rule}”，${name} 非质量问题不支持退换`,
      ),
      askForException,
      onlyIfFaulty(name),
    ),
  ruleWindowClosed: (name: string, deadline: string, rule: string) =>
    refusal(
      "window_closed",
      t(
        `the time to return ${name} ended on ${deadline}, by the shop's rule “${rule}”`,
        `按店铺规则“${rule}”，${name} 的退货期限已于 ${deadline} 截止`,
      ),
      askForException,
      t(
        `The time to return ${name} ended on ${writtenDay(deadline).en}.`,
        `${name}的退换期限已于${writtenDay(deadline)["zh-CN"]}截止。`,
      ),
    ),
  notOffered(name: string, rule: string, offers: (keyof typeof OFFERED)[]) {
    const offered = Object.entries(OFFERED).flatMap(([offer, words]) =>
      offers.some((it) => it === offer) ? words : [],
    );
    const either = t(offered.map(({ en }) => en).join(" or "), offered.map((words) => words["zh-CN"]).join("或"));
    return refusal(
      "not_offered",
      t(
        `for ${name} the shop offers only ${either.en}, by its rule “${rule}”`,
        `按店铺规则“${rule}”，${name} 仅支持${either["zh-CN"]}`,
      ),
      {
        assistant: t("offer the shopper that, or create_ticket.", "可建议顾客改用该方式，或调用 create_ticket。"),
        others: t("ask for that instead.", "请改用该方式。"),
      },
      t(`For ${name} we offer only ${either.en}.`, `${name}仅支持${either["zh-CN"]}。`),
    );
  },
  inTransit: () =>
    refusal(
      "wrong_status",
      t("the parcel is still on its way", "包裹仍在运输途中"),
      {
        assistant: t(
          "call request_exchange once it has arrived, or request_return now for staff to consider.",
          "请签收后再调用 request_exchange，或现在调用 request_return 交由客服处理。",
        ),
        others: t(
          "ask for the exchange once it has arrived, or for a return now.",
          "请签收后再申请换货，或现在申请退货。",
        ),
      },
      t(
        "Your parcel is still on its way. You can exchange it once it has arrived.",
        "包裹仍在运输途中，签收后即可申请换货。",
      ),
    ),
  tooManyRules: (most: number) =>
    refusal(
      "limit_reached",
      t(`a policy holds at most ${most} rules`, `最多只能有 ${most} 条规则`),
      t("remove one first.", "请先删除一条。"),
    ),
  carriedLimits: (limits: string[], currency: string) =>
    refusal(
      "invalid_input",
      {
        others: t(
          `the currency is new, but these are still the figures in ${currency}: ${limits.join(", ")}.`,
          `币种已更改，但以下额度仍是 ${currency} 的数字：${limits.join("、")}。`,
        ),
        person: t(
          `the currency is new, but some limits are still the figures in ${currency}`,
          `币种已更改，但部分额度仍是 ${currency} 的数字`,
        ),
      },
      {
        others: t(
          "Give new figures, or leave them out to start from zero; to keep the same figures, change the currency by itself first.",
          "请填写新的额度，或不传以从 0 开始；如确需沿用相同数字，请先单独修改币种。",
        ),
        person: t("type new figures, or save the currency by itself first.", "请填写新的额度，或先单独保存币种。"),
      },
    ),
  historyTooLarge: (megabytes: number) =>
    refusal(
      "limit_reached",
      t(`the policy's earlier terms would pass ${megabytes} MB`, `政策的历史条款将超过 ${megabytes} MB`),
      {
        others: t(
          "give effective_from, which replaces the terms since that day.",
          "请填写 effective_from，以替换自该日起的条款。",
        ),
        person: t(
          "choose an earlier day for the change to apply from, which replaces the terms since then.",
          "请为本次修改选择较早的生效日期，以替换自该日起的条款。",
        ),
      },
    ),
};
