import type { Text } from "../../locales/text.ts";
import type { Row } from "./row.ts";
import type { TableBill } from "./table-bill.ts";

/** Our fields, each with its Chinese header in the template. Its English header is its name. */
export const FIELDS = {
  order_id: "订单号",
  source: "来源",
  status: "订单状态",
  payment_status: "付款状态",
  payment_method: "付款方式",
  payment_reference: "支付单号",
  currency: "币种",
  total: "订单总额",
  paid: "实付金额",
  outstanding: "未付金额",
  refunded: "已退款金额",
  subtotal: "商品小计",
  shipping: "运费",
  shipping_tax: "运费税额",
  fee: "附加费",
  fee_tax: "附加费税额",
  duties: "关税",
  tax: "税费",
  discount: "订单优惠",
  units: "商品总数量",
  placed_at: "下单时间",
  paid_at: "付款时间",
  shipped_at: "发货时间",
  delivered_at: "签收时间",
  cancelled_at: "取消时间",
  updated_at: "更新时间",
  carrier: "快递公司",
  tracking_number: "快递单号",
  note: "备注",
  tags: "订单标签",
  customer_id: "买家编号",
  customer_name: "买家姓名",
  customer_last_name: "买家姓氏",
  customer_email: "买家邮箱",
  customer_phone: "买家手机",
  customer_other_phone: "买家备用电话",
  customer_country: "买家国家",
  customer_tags: "买家标签",
  ship_name: "收货人",
  ship_last_name: "收货人姓氏",
  ship_phone: "收货电话",
  ship_line1: "收货地址",
  ship_line2: "收货地址2",
  ship_city: "收货城市",
  ship_region: "收货省份",
  ship_postal_code: "收货邮编",
  ship_country: "收货国家",
  item_name: "商品名称",
  item_options: "商品规格",
  item_sku: "商品编码",
  item_category: "商品类目",
  item_categories: "商品其他类目",
  item_tags: "商品标签",
  item_image: "商品图片",
  item_quantity: "数量",
  item_price: "单价",
  item_total: "商品实付",
  item_list_price: "商品原价",
  item_subtotal: "商品原价合计",
  item_paid: "商品折后金额",
  item_due: "商品应付",
  item_discount: "商品优惠",
  item_tax: "商品税费",
  item_taxable: "是否计税",
  item_requires_shipping: "需要发货",
  item_status: "商品状态",
} as const;

/** Only a format's `unpack` fills `tax_rates`, `product_id` and `variant_image`. */
export type Field = keyof typeof FIELDS | "tax_rates" | "product_id" | "variant_image";
export const FIELD_NAMES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
/** No table of orders can do without these. */
export const NEEDED = ["order_id", "placed_at", "total"] as const;
export const TIME_FIELDS = FIELD_NAMES.filter((field) => field.endsWith("_at"));
export const isItemField = (field: Field): boolean => field.startsWith("item_");

export type Cells = Partial<Record<Field, string>>;

/** `closed` leaves nothing to refund, whether or not the order was ever paid. */
export const PAYMENTS = ["unpaid", "paid", "partially_paid", "partially_refunded", "refunded", "closed"] as const;
const PROGRESS = ["unshipped", "partially_shipped", "shipped", "in_transit", "delivered", "cancelled"] as const;
export const MEANINGS = [...PAYMENTS, ...PROGRESS] as const;
export type Payment = (typeof PAYMENTS)[number];
export type Meaning = (typeof MEANINGS)[number];

/** One kind of table, as data. `table-order.ts` reads them all. */
export type Format = {
  name: Text;
  /** Each field's header. Of several, the first that is filled in counts. */
  columns: Partial<Record<Field, string | string[]>>;
  /** The fields that a file cannot do without, by which it is also recognised. */
  required: Field[];
  /** What each word in a status column says about payment and progress. */
  statuses: Record<string, Meaning[]>;
  /** For what its files never say. */
  defaults: Cells;
  timeZone?: string;
  /** Its rows are only the items of orders in this other format. */
  itemsOf?: Format;
  /** Its rows are products, which only label the lines of orders in other files. */
  listsProducts?: boolean;
  /** `paid` may have had refunds taken off already. */
  paidMayBeNet?: boolean;
  /** `item_price` has had the order's discount taken off already. */
  hasNetPrices?: boolean;
  /** It sells nothing by measure, so a quantity such as 1.5 is a mistake. */
  wholeUnits?: boolean;
  /** For figures that mean something else than in our template. */
  amend?(bill: TableBill, head: Row): TableBill;
  /** People type its headers, so an unknown one is worth a word. */
  typedByHand?: boolean;
  /** For cells that hold several things. `others` are the row's filled cells that no field names, by `nameKey`. */
  unpack?(cells: Cells, others: [header: string, cell: string][]): Cells[];
};

/** The form in which headers and status words are compared. `Shipping + Tax` is not `Shipping Tax`. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]/gu, "");

export const headersOf = (format: Format, field: Field): string[] => [format.columns[field] ?? []].flat();

export function meaningsOf(statuses: Format["statuses"], word: string): Meaning[] | undefined {
  if (Object.hasOwn(statuses, word)) return statuses[word];
  const key = nameKey(word);
  return Object.entries(statuses).find(([known]) => nameKey(known) === key)?.[1];
}
