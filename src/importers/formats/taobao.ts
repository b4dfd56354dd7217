import { FORMAT_NAMES } from "../../locales/import/files.ts";
import type { Cells, Format } from "../tables/format.ts";

/** `省 市 区 street(postcode)`, with `000000` for no postcode. */
function addressOf(cell = ""): Cells {
  const [, place = "", postcode] = /^(.*?)\s*(?:[(（](\d{6})[)）])?$/s.exec(cell) ?? [];
  const [, region, city, street] = /^(\S+(?:省|市|区)|北京|上海|天津|重庆)\s+(\S+)\s+(.+)$/s.exec(place) ?? [];
  return {
    ship_region: region,
    ship_city: city,
    ship_line1: street ?? place,
    ship_postal_code: postcode === "000000" ? undefined : postcode,
  };
}

export const taobao: Format = {
  name: FORMAT_NAMES.taobao,
  defaults: { source: "taobao", currency: "CNY", tax: "0", ship_country: "CN" },
  timeZone: "Asia/Shanghai",
  required: ["order_id", "total", "paid", "placed_at"],
  paidMayBeNet: true,
  unpack: (cells) => [
    { ...cells, ...addressOf(cells.ship_line1), tracking_number: cells.tracking_number?.replace(/^No[:：]\s*/i, "") },
  ],
  columns: {
    order_id: "订单编号",
    status: "订单状态",
    payment_reference: "支付单号",
    total: "总金额",
    paid: ["买家实际支付金额", "买家实付金额"],
    refunded: "退款金额",
    shipping: "买家应付邮费",
    units: "宝贝总数量",
    placed_at: "订单创建时间",
    paid_at: "订单付款时间",
    shipped_at: "发货时间",
    delivered_at: "确认收货时间",
    carrier: "物流公司",
    tracking_number: "物流单号",
    note: "买家留言",
    customer_id: "买家会员名",
    // These are the recipient's, who need not be the buyer.
    ship_name: "收货人姓名",
    ship_phone: ["联系手机", "联系电话"],
    ship_line1: ["修改后的收货地址", "收货地址"],
    item_name: ["宝贝标题", "商品标题"],
  },
  // After the first, these leave payment to the amount paid.
  statuses: {
    等待买家付款: ["unpaid"],
    "买家已付款，等待卖家发货": ["unshipped"],
    买家已付款: ["unshipped"],
    卖家部分发货: ["partially_shipped"],
    "卖家已发货，等待买家确认": ["shipped"],
    卖家已发货: ["shipped"],
    交易成功: ["delivered"],
    交易关闭: ["cancelled", "closed"],
  },
};

export const taobaoItems: Format = {
  name: FORMAT_NAMES.taobaoItems,
  itemsOf: taobao,
  defaults: {},
  wholeUnits: true,
  statuses: taobao.statuses,
  required: ["order_id", "item_name", "item_price", "item_quantity"],
  columns: {
    order_id: ["主订单编号", "订单编号"],
    item_name: ["标题", "商品标题"],
    item_options: "商品属性",
    item_sku: ["商家编码", "外部系统编号"],
    item_quantity: "购买数量",
    item_price: ["价格", "商品价格"],
    item_paid: ["买家实付金额", "买家实际支付金额"],
    item_due: "买家应付货款",
    item_status: "订单状态",
  },
};
