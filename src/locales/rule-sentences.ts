import { categoryLabel } from "./categories.ts";
import { symbolOf } from "./currency-symbols.ts";
import { type Text, t } from "./text.ts";

/** A shop's rule as one sentence, which the owner reads in the editor and the shopper in `kb://policy`. */

const REASONS = {
  changed_mind: t("a change of mind", "不想要了"),
  wrong_size: t("the wrong size", "尺码不合适"),
  ordered_by_mistake: t("a mistaken order", "拍错了"),
  defective: t("a fault", "质量问题"),
  damaged: t("damage", "商品破损"),
  wrong_item: t("the wrong item", "发错货"),
  not_as_described: t("an item not as described", "与描述不符"),
  missing_item: t("a missing item", "少件漏发"),
  not_received: t("a parcel that never came", "未收到货"),
  goodwill: t("goodwill", "安抚补偿"),
  late: t("late delivery", "送达延迟"),
  price_drop: t("a price drop", "降价补差"),
  other: t("given as “other”", "其他"),
};

const KINDS = {
  refund: t("a refund", "退款"),
  exchange: t("an exchange", "换货"),
  cancellation: t("a cancellation", "取消订单"),
  change: t("a change to the order", "修改订单"),
};

const OFFERS = {
  refund: t("a refund to the original payment method", "原路退款"),
  exchange: t("an exchange", "换货"),
  store_credit: t("store credit", "退至店铺余额"),
};

// Words import nothing from the domain, so a `ShopRule` is described again here. A test holds the two together.
type Conditions = Partial<
  Record<"item_tags" | "customer_tags" | "order_tags" | "categories" | "skus" | "countries", string[]> &
    Record<"placed_from" | "placed_to" | "min_amount" | "max_amount", string> & {
      discounted: boolean;
      reasons: (keyof typeof REASONS)[];
      kinds: (keyof typeof KINDS)[];
      refund_to: "original" | "store_credit";
      min_returns: number;
    }
>;
type Effects = Partial<
  Record<"returnable" | "keep_goods" | "photo_required" | "review", boolean> &
    Record<"return_window_days" | "restocking_fee_percent" | "bonus_percent", number> &
    Record<"return_until" | "return_fee" | "return_address", string> & { offer: (keyof typeof OFFERS)[] }
>;
type Rule = { when: Conditions; then: Effects };

type Clause = Text | undefined;

/** A clause for a value that is set, where `false` and zero are values too. */
const given = <Value>(value: Value | undefined, say: (value: Value) => Text): Clause =>
  value === undefined ? undefined : say(value);

const either = (value: boolean | undefined, yes: Text, no: Text): Clause => given(value, (it) => (it ? yes : no));

const list = (parts: string[], comma: string, last: string) =>
  [parts.slice(0, -1).join(comma), ...parts.slice(-1)].filter(Boolean).join(last);

function joined(parts: Text[], [comma, last]: [Text, Text]): Text {
  const inOne = (locale: keyof Text) =>
    list([...new Set(parts.map((part) => part[locale]))], comma[locale], last[locale]);
  return t(inOne("en"), inOne("zh-CN"));
}

const anyOf = (parts: Text[]) => joined(parts, [t(", ", "、"), t(" or ", "或")]);

/** Sets words on either side of others. */
const around = (inner: Text, en: (inner: string) => string, zh: (inner: string) => string) =>
  t(en(inner.en), zh(inner["zh-CN"]));

const inQuotes = (name: string | Text): Text =>
  typeof name === "string" ? t(`“${name}”`, `“${name}”`) : t(`“${name.en}”`, `“${name["zh-CN"]}”`);

const quoted = (names: (string | Text)[] | undefined, en: (names: string) => string, zh: (names: string) => string) =>
  given(names, (all) => around(anyOf(all.map(inQuotes)), en, zh));

function dayIn(day: string): Text {
  const written = (locale: string) => new Date(day).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
  return t(written("en-GB"), written("zh-CN"));
}

function placed({ placed_from, placed_to }: Conditions): Clause {
  const [from, to] = [given(placed_from, dayIn), given(placed_to, dayIn)];
  if (from && placed_from === placed_to) return t(`the order was placed on ${from.en}`, `在${from["zh-CN"]}下单`);
  if (from && to)
    return t(`the order was placed from ${from.en} to ${to.en}`, `在${from["zh-CN"]}至${to["zh-CN"]}期间下单`);
  if (from) return t(`the order was placed on or after ${from.en}`, `在${from["zh-CN"]}当天或之后下单`);
  return to && t(`the order was placed on or before ${to.en}`, `在${to["zh-CN"]}当天或之前下单`);
}

function amounts({ min_amount, max_amount }: Conditions, symbol: string): Clause {
  const total = (en: string, zh: string) =>
    t(`all the goods claimed from the order come to ${en}`, `该订单累计申请售后的商品金额${zh}`);
  const [least, most] = [min_amount && symbol + min_amount, max_amount && symbol + max_amount];
  if (least && most) return total(`between ${least} and ${most}`, `在 ${least} 至 ${most} 之间`);
  if (least) return total(`${least} or more`, `不低于 ${least}`);
  return most ? total(`${most} or less`, `不超过 ${most}`) : undefined;
}

const REFUNDS_ONLY = ["restocking_fee_percent", "return_fee", "bonus_percent", "keep_goods"];

/** `original` also matches an exchange, in which no money need move. That shows only in effects that reach one. */
function destination({ when, then }: Rule): Clause {
  const reachesExchanges =
    Object.keys(then).some((effect) => !REFUNDS_ONLY.includes(effect)) && (when.kinds?.includes("exchange") ?? true);
  return given(when.refund_to, (to) => {
    if (to === "store_credit") return t("the refund goes to store credit", "选择退至店铺余额");
    return reachesExchanges
      ? t("store credit is not chosen", "未选择退至店铺余额")
      : t("the refund goes to the original payment method", "选择原路退款");
  });
}

function conditionsOf(rule: Rule, symbol: string): Clause[] {
  const { when } = rule;
  return [
    quoted(
      when.item_tags,
      (tags) => `the item is tagged ${tags}`,
      (tags) => `商品带有${tags}标签`,
    ),
    quoted(
      when.categories?.map(categoryLabel),
      (names) => `the item is in the category ${names}`,
      (names) => `商品属于${names}类目`,
    ),
    quoted(
      when.skus,
      (skus) => `the item's SKU is ${skus}`,
      (skus) => `商品 SKU 为${skus}`,
    ),
    either(
      when.discounted,
      t("the item was bought at a discount", "商品以优惠价购买"),
      t("the item was bought at full price", "商品以原价购买"),
    ),
    quoted(
      when.customer_tags,
      (tags) => `the customer is tagged ${tags}`,
      (tags) => `顾客带有${tags}标签`,
    ),
    given(when.min_returns, (count) =>
      t(
        `the customer has made at least ${count} earlier ${count === 1 ? "return or exchange" : "returns or exchanges"} in the last 365 days`,
        `顾客近 365 天内已有至少 ${count} 次退换货`,
      ),
    ),
    quoted(
      when.order_tags,
      (tags) => `the order is tagged ${tags}`,
      (tags) => `订单带有${tags}标签`,
    ),
    placed(when),
    quoted(
      when.countries,
      (names) => `the delivery address is in ${names}`,
      (names) => `收货国家或地区为${names}`,
    ),
    given(when.kinds, (kinds) =>
      around(
        anyOf(kinds.map((kind) => KINDS[kind])),
        (it) => `the request is for ${it}`,
        (it) => `申请的是${it}`,
      ),
    ),
    given(when.reasons, (reasons) => {
      const caught = reasons.flatMap((it) => (it === "changed_mind" ? [REASONS[it], REASONS.wrong_size] : REASONS[it]));
      const named = anyOf(caught.map((it) => t(it.en, `“${it["zh-CN"]}”`)));
      return around(
        named,
        (it) => `the reason is ${it}`,
        (it) => `申请原因为${it}`,
      );
    }),
    destination(rule),
    amounts(when, symbol),
  ];
}

function effectsOf({ when, then }: Rule, symbol: string): Clause[] {
  return [
    either(
      then.returnable,
      t("the item can be returned even if its category is excluded", "即使所属类目不支持退货也可退换"),
      when.kinds
        ? t("the item is not taken back", "不予受理")
        : t("the item cannot be returned or exchanged", "不支持退换货"),
    ),
    given(then.return_window_days, (days) =>
      days === 0
        ? t("the return window ends on the day of delivery", "退货期限截至签收当天")
        : t(`the return window is ${days} ${days === 1 ? "day" : "days"} from delivery`, `退货期限为签收后 ${days} 天`),
    ),
    given(then.return_until, (day) =>
      around(
        dayIn(day),
        (it) => `the return window stays open until at least ${it}`,
        (it) => `退货期限至少延长至${it}`,
      ),
    ),
    given(then.offer, (offers) =>
      new Set(offers).size === Object.keys(OFFERS).length
        ? t("a refund, an exchange and store credit are all offered", "可选择原路退款、换货或退至店铺余额")
        : around(
            anyOf(offers.map((offer) => OFFERS[offer])),
            (it) => `only ${it} is offered`,
            (it) => `仅支持${it}`,
          ),
    ),
    given(then.restocking_fee_percent, (percent) =>
      percent
        ? t(`a restocking fee of ${percent}% is deducted`, `退款时按商品实付金额的 ${percent}% 扣除手续费`)
        : t("there is no restocking fee", "不按比例扣除手续费"),
    ),
    given(then.return_fee, (fee) =>
      Number(fee) === 0
        ? t("there is no return fee", "不按次收取退货费")
        : t(`a fee of ${symbol}${fee} is deducted for each return`, `每次退货扣除 ${symbol}${fee} 退货费`),
    ),
    given(then.bonus_percent, (percent) => {
      if (percent === 0) return t("there is no store credit bonus", "不额外赠送店铺余额");
      return when.refund_to === "store_credit"
        ? t(`${percent}% extra credit is added`, `额外赠送 ${percent}% 的余额`)
        : t(`a refund taken as store credit earns ${percent}% extra`, `退至店铺余额可额外获赠 ${percent}%`);
    }),
    either(
      then.keep_goods,
      t("the item need not be sent back for a refund", "退款时无需寄回商品"),
      t("the item must be sent back", "商品必须寄回"),
    ),
    either(
      then.photo_required,
      t("staff must see a photo first", "需先提供商品照片供客服核实"),
      t("no photo is needed", "无需提供照片"),
    ),
    given(then.return_address, (address) => t(`returns go to “${address}”`, `退货寄至“${address}”`)),
    either(
      then.review,
      t("staff review the request first", "申请需先由客服审核"),
      t("no later rule sends the request for review", "不因后面的规则转交客服审核"),
    ),
  ];
}

const present = (clauses: Clause[]) => clauses.filter((clause) => !!clause);

/** The rule's amounts are in their stored form. The owner's own text is quoted, and not escaped. */
export function ruleSentence(rule: Rule, currency: string): Text {
  const symbol = symbolOf(currency);
  const conditions = present(conditionsOf(rule, symbol));
  const effects = joined(present(effectsOf(rule, symbol)), [t(", ", "，"), t(", and ", "，且")]);
  if (conditions.length === 0) return t(`For every order, ${effects.en}.`, `所有订单：${effects["zh-CN"]}。`);
  // With several on each side, a comma alone would not show where the conditions end.
  const condition = joined(conditions, [t(", ", "，"), t(" and ", "，且")]);
  const then = conditions.length > 1 ? "then " : "";
  return t(`If ${condition.en}, ${then}${effects.en}.`, `若${condition["zh-CN"]}，则${effects["zh-CN"]}。`);
}
