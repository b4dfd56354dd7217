import { type Text, t } from "../text.ts";

export const POLICY_GROUPS = {
  limits: t("What may be paid with no person", "无需人工即可退款的额度"),
  agents: t("What agents may give", "客服的处理额度"),
  returns: t("Returns", "退货条款"),
  carriers: t("Labels and tracking", "退货面单与物流跟踪"),
  shop: t("Shop", "店铺"),
  shopfront: t("Shoppers' pages and chat", "顾客页面与在线客服"),
  staff: t("Staff and assistants", "客服与助手"),
};

/** Each field's label, and what its hint says. */
export const POLICY_FIELDS = {
  instant_refund_limit: [
    t("Instant refunds, per order", "极速退款额度（每单）"),
    t("Paid before the goods are back.", "商品退回之前先行退款。"),
  ],
  goodwill_limit: [
    t("Goodwill, per order", "补偿额度（每单）"),
    t("What a staff assistant may give with no return.", "员工助手可直接给出的不退货补偿。"),
  ],
  customer_daily_limit: [t("Per shopper and day", "每位顾客每日上限")],
  shop_daily_limit: [
    t("Whole shop, per day", "全店每日上限"),
    t(
      "At zero, each refund waits for a person, except a return whose receipt is reported through the API.",
      "设为 0 时，每笔退款都需人工处理，但通过 API 确认收货的退货除外。",
    ),
  ],
  agent_limit: [
    t("Agents' cap, per order", "客服额度（每单）"),
    t("At zero, an owner decides on every payment.", "设为 0 时，每笔款项都需由店主决定。"),
  ],
  return_window_days: [t("Days to ask for a return", "退货期限（天）")],
  return_send_days: [t("Days to send goods back", "寄回期限（天）")],
  assumed_transit_days: [
    t("Assumed days in transit", "估算运输天数"),
    t("Used when there is no delivery date.", "没有签收日期时使用。"),
  ],
  refund_shipping: [t("Refund the delivery charge", "退还运费")],
  statutory_rights: [
    t("Statutory rights", "法定退货权利"),
    t(
      "The law's floor, which no rule goes below. It is not legal advice.",
      "法定底线，任何规则都不会低于它。不构成法律意见。",
    ),
  ],
  return_address: [t("Return address", "退货地址")],
  excluded_categories: [t("Excluded categories", "不支持无理由退货的类别")],
  holidays: [
    t("Holidays", "节假日"),
    t("Dates such as 2027-05-01, separated by commas.", "日期格式如 2027-05-01，用逗号分隔。"),
  ],
  roll_past_weekends: [t("Extend a window that ends on a weekend", "截止日为周末时顺延")],
  effective_from: [
    t("Backdate to orders placed since", "追溯至此日期起的订单"),
    t("A date such as 2026-12-01, or leave it empty.", "日期格式如 2026-12-01，不追溯则留空。"),
  ],
  shop_name: [t("Name", "店铺名称")],
  locale: [t("Language for shoppers", "顾客使用的语言")],
  currency: [
    t("Currency", "币种"),
    t("Such as CNY or EUR. Limits start from zero in a new one.", "如 CNY、EUR。更换币种后，额度从 0 开始。"),
  ],
  time_zone: [t("Time zone", "时区"), t("Such as Asia/Shanghai.", "如 Asia/Shanghai。")],
  country: [
    t("Country", "国家或地区"),
    t("Such as CN. For phones with no country code.", "如 CN，用于识别没有国家代码的电话。"),
  ],
  logo_url: [
    t("Logo", "店铺标志"),
    t("The https address of a picture, or leave it empty.", "图片的 https 网址，不需要则留空。"),
  ],
  brand_color: [t("Colour", "品牌色"), t("Such as #1a73e8. For buttons and links.", "如 #1a73e8，用于按钮和链接。")],
  sites: [
    t("Your own sites", "店铺网站"),
    t(
      "Such as https://shop.example.com, with no path, separated by commas. The chat can sit only on these, and link only to these.",
      "如 https://shop.example.com，不含路径，用逗号分隔。在线客服只能嵌入这些网站，也只会给出这些网站的链接。",
    ),
  ],
  opening_hours: [
    t("Opening hours", "人工客服时间"),
    t(
      "Such as Mon-Fri 9:00-17:00, Sat 10:00-14:00, in the shop's time zone. Holidays are closed. If empty, every hour counts.",
      "如 周一至周五 9:00-18:00，周六 10:00-14:00，按店铺时区计，节假日休息。留空表示全天在线。",
    ),
  ],
  ticket_reply_hours: [
    t("Hours to answer a ticket", "工单回复时限（小时）"),
    t("If you give opening hours, only those count.", "设置人工客服时间后，只计算其中的时间。"),
  ],
  stale_claim_hours: [t("Hours before a claim is stale", "售后单超时提醒（小时）")],
  confirm_in_host: [
    t("Confirm each claim in the host", "提交前在客户端确认"),
    t("Hosts that show no forms cannot then make claims.", "开启后，不支持表单的客户端将无法提交售后申请。"),
  ],
  email_staff: [t("Email staff when work arrives", "有待办时邮件通知员工")],
  label_price_cap: [
    t("Most for one return label", "退货面单单价上限"),
    t("In the shop's currency. At zero, none is bought.", "以店铺币种计。设为 0 时不购买面单。"),
  ],
  labels_per_day: [
    t("Labels per day", "每日面单张数"),
    t("After that, shoppers get the return address.", "用完后，只告知顾客退货地址。"),
  ],
  labels_for: [t("Returns that get a label", "哪些退货提供面单")],
  label_weight_grams: [
    t("Parcel weight, in grams", "包裹重量（克）"),
    t("Every label is bought for this weight.", "每张面单都按此重量购买。"),
  ],
  label_name: [t("Labels go to", "面单收件人"), t("If empty, the shop's name.", "留空则使用店铺名称。")],
  label_line1: [t("Street", "街道地址"), t("The same place as the return address.", "应与退货地址是同一地点。")],
  label_line2: [t("Building or unit", "楼栋、门牌")],
  label_city: [t("City", "城市")],
  label_region: [t("State or province", "省或州")],
  label_postal_code: [t("Postcode", "邮编")],
  label_country: [t("Country of that address", "收件国家或地区"), t("Two letters, such as US.", "两位字母，如 US。")],
  label_phone: [t("Phone for the carrier", "收件电话")],
  track_parcels: [
    t("Parcels to track", "跟踪哪些包裹"),
    t("A carrier charges for each one.", "物流服务商按包裹收费。"),
  ],
} as const;

export const POLICY_CHOICES = {
  with_last_unit: t("With the last item", "随最后一件商品退还"),
  shop_fault_only: t("Only when the shop is at fault", "仅限商家责任"),
  every_return: t("Every return", "所有退货"),
  all_parcels: t("Orders, returns and replacements", "订单、退货和换货包裹"),
  claims_only: t("Returns and replacements", "退货和换货包裹"),
  labels_only: t("Only prepaid labels", "仅预付面单"),
  none: t("None", "不适用"),
  eu: t("EU: 14 days", "欧盟：14 天"),
  china: t("China: 7 days", "中国：七天无理由"),
  "zh-CN": t("简体中文", "简体中文"),
  en: t("English", "English"),
  true: t("Yes", "是"),
  false: t("No", "否"),
};

export const policyPageWords = {
  startFrom: t("Fill in from a preset:", "套用预设："),
  china: t("China", "中国（七天无理由）"),
  eu: t("EU", "欧盟（14 天）"),
  beyondLimits: t(
    "A return whose receipt is reported through the API is paid whatever these limits are, though never while refunds are paused.",
    "通过 API 确认收货的退货会直接退款，不受以下额度限制；自动退款暂停期间则不会退款。",
  ),
  aboutCap: t(
    "It counts what agents start, approve, waive or pay on one order, all together. Anything more waits for an owner, as does an order in another currency.",
    "客服在同一订单上发起、通过、免除或支付的金额合并计算。超出额度或使用其他币种的，需由店主审核。",
  ),
  aboutNoCap: t(
    "No cap is set. Agents can approve any amount that a shopper or an assistant asks for, and a payment that they start themselves waits for an owner.",
    "尚未设置额度。顾客或助手提交的申请，客服可不限金额通过；客服自己发起的款项，则需由店主审核。",
  ),
  noCap: t("No cap", "未设额度"),
  review: t("Review changes", "预览修改"),
  save: t("Save these changes", "确认保存"),
  readOnly: t("Only an owner can change the policy.", "只有店主可以修改政策。"),
  mend: t("Nothing was saved. Correct the marked fields.", "未保存，请更正标出的字段。"),
  badDay: t("Choose today or an earlier day.", "请选择今天或更早的日期。"),
  badValue: t("This cannot be read.", "无法识别该内容。"),
  changes: t("What will change", "将要修改的内容"),
  noChanges: t("Nothing differs from the policy in force.", "与当前政策没有区别。"),
  whatIf: t("What each would have done in the last 30 days", "按这两份政策，最近 30 天的情况"),
  whatIfBasis: (claims: number, cut: boolean) =>
    t(
      `Paid with no person, out of ${cut ? "the latest " : ""}${claims} claims:`,
      `${cut ? "最近" : "共 "}${claims} 个售后单中，无需人工即可退款的有：`,
    ),
  current: t("Current policy", "当前政策"),
  proposed: t("New policy", "新政策"),
  outcome: (count: number, amount: string) => t(`${count}, for ${amount}`, `${count} 笔，共 ${amount}`),
  preview: t("What assistants read (kb://policy)", "助手看到的内容（kb://policy）"),
  versions: t("Past versions", "历史版本"),
  version: (number: number) => t(`Version ${number}`, `版本 ${number}`),
  noVersions: t("Nothing has been saved yet.", "还没有保存过。"),
  oldVersion: (number: number) =>
    t(
      `The form shows version ${number}. Saving it brings back its settings and rules, and undoes any backdating since.`,
      `表单中是版本 ${number} 的内容。保存后将恢复该版本的设置和规则，并撤销此后的追溯修改。`,
    ),
  restored: (number: unknown) => t(`Restored version ${number}`, `恢复自版本 ${number}`),
  backdated: t("Backdated", "追溯修改"),
  whichOrders: t("Which orders it covers", "适用于哪些订单"),
  periods: t("Which orders get which terms", "各时段订单适用的条款"),
  stillFollowing: (time: string) =>
    t(
      `Until your shop's first claim, orders placed before ${time} follow each change of terms. Then theirs are fixed.`,
      `在店铺产生第一个售后单之前，${time} 之前下的订单会跟随每次条款修改；此后它们的条款即固定不变。`,
    ),
  inBrief: (days: number, rules: number) =>
    t(
      `${days} ${days === 1 ? "day" : "days"} to ask for a return, and ${rules || "no"} ${rules === 1 ? "rule" : "rules"}`,
      `退货期限 ${days} 天，${rules ? `${rules} 条规则` : "没有规则"}`,
    ),
  rulesElsewhere: t("Fees, final sale and other exceptions:", "手续费、不可退商品等特殊约定："),
  ruleCount: (count: number) => t(`Rules (${count})`, `规则（${count} 条）`),
  ruleChanges: (count: number) => t(`${count} changes to the rules`, `${count} 处规则修改`),
  ruleAdded: (name: string) => t(`Added the rule “${name}”:`, `新增规则“${name}”：`),
  ruleRemoved: (name: string) => t(`Removed the rule “${name}”:`, `删除规则“${name}”：`),
  ruleChanged: (name: string) => t(`Changed the rule “${name}”:`, `修改规则“${name}”：`),
  rulesMoved: (names: string[]) =>
    t(`Put the rules in a new order: ${names.join(", ")}`, `规则顺序调整为：${names.join("、")}`),
  warnings: t("Worth checking", "请留意"),
  moreWarnings: (count: number) => t(`${count} more`, `还有 ${count} 条`),
  currencyKept: (currency: string, why: Text) =>
    t(`The currency stays ${currency}, because ${why.en}`, `币种仍为 ${currency}，因为${why["zh-CN"]}`),
  newer: (who: string, when: string) =>
    t(
      `Nothing was saved, because ${who} saved a newer version ${when}. Below are your own changes, laid on top of it.`,
      `未保存：${who} 保存了更新的版本（${when}）。下面列出的是在该版本基础上您所做的修改。`,
    ),
  editedSince: t(
    "Nothing was saved yet, because you edited the form after the review. This review includes that edit.",
    "尚未保存：预览之后您又修改了表单。下面的预览已包含这些修改，请再次确认。",
  ),
  newCurrency: (currency: string) =>
    t(
      `Limits do not carry over to a new currency. Check each one below, in ${currency}.`,
      `更换币种后，原有额度不会沿用。请在下方按 ${currency} 逐项核对。`,
    ),
};
