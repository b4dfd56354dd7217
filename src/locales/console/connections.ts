import { senderRemedy } from "../sender-problems.ts";
import { shopRemedy } from "../shop-problems.ts";
import { type Text, t } from "../text.ts";

export const PROVIDER_KIND = {
  shops: t("Your shop", "店铺系统"),
  rails: t("Payments", "支付通道"),
  senders: t("Email and text messages", "邮件和短信"),
  carriers: t("Carriers", "物流"),
  model: t("Chat", "在线客服"),
  webhook: t("For engineers", "技术对接"),
};

export const STANDING = {
  off: t("Not connected", "未连接"),
  incomplete: t("Settings incomplete", "配置不完整"),
  not_for_demo: t("Not used in the demo", "演示店铺不使用"),
  untested: t("Connected, not tested", "已连接，未测试"),
  failing: t("Keeps failing", "持续出错"),
  test_failed: t("Test failed", "测试未通过"),
  working: t("Test passed", "测试通过"),
};

export const SETTING_STATE = {
  set: t("Set", "已设置"),
  missing: t("Missing", "未设置"),
  malformed: t("Not in the right form", "格式不正确"),
};

export const connectionWords = {
  forShoppers: t("For your shoppers", "顾客入口"),
  portal: t("Returns portal", "自助售后页面"),
  portalHow: t("Link to it from your site's footer and your order emails.", "可放在网站页脚和订单邮件中。"),
  widget: t("Chat button", "在线客服按钮"),
  widgetHow: t("Paste this into your site's pages, just before </body>.", "请粘贴到网站页面的 </body> 之前。"),
  widgetSites: (sites: string) => t(`It appears on ${sites}.`, `按钮会显示在：${sites}。`),
  noSites: t("It will not appear until you list your site in the policy.", "需先在政策中填写您的网站，按钮才会显示。"),
  assistants: t("Assistants", "AI 助手"),
  claude: t(
    "Customize → Connectors → Add custom connector, with this address:",
    "依次打开 Customize → Connectors → Add custom connector，填入以下地址：",
  ),
  chatgpt: t(
    "Turn on developer mode, and add a connector with OAuth and this address:",
    "开启开发者模式，添加连接器，认证方式选 OAuth，填入以下地址：",
  ),
  claudeCode: t("Run this, and then /mcp to sign in:", "运行以下命令，再输入 /mcp 登录："),
  cursor: t("Put this in mcp.json:", "将以下内容写入 mcp.json："),
  dify: t(
    "Add an MCP server with this address and header, using a storefront key from Access:",
    "添加 MCP 服务器，填入以下地址和请求头，密钥请在“权限”页创建（店铺机器人）：",
  ),

  incomplete: (provider: string, settings: string) =>
    settings
      ? t(`${provider} is not in use, because of ${settings}.`, `“${provider}”未启用，以下配置有问题：${settings}。`)
      : t(`${provider} is not in use, because its settings are incomplete.`, `“${provider}”未启用：配置不完整。`),
  notForDemo: (provider: string) =>
    t(`${provider} is not used, because this is the demo shop.`, `当前是演示店铺，不会使用“${provider}”。`),
  failing: (provider: string, when: string, problem: string) =>
    t(`${provider} keeps failing (${problem}, ${when}).`, `“${provider}”持续出错（${problem}，${when}）。`),
  open: t("See its settings", "查看配置"),
  all: t("All connections", "全部连接"),

  settings: t("Settings that it needs", "所需配置"),
  optional: t("Other settings", "其他配置"),
  where: t("Where to put them", "在哪里填写"),
  inDashboard: [
    t(
      "In Cloudflare's dashboard, open Workers & Pages, and then this Worker.",
      "登录 Cloudflare 控制台，打开 Workers 和 Pages，选择本 Worker。",
    ),
    t(
      "Under Settings → Variables and Secrets, choose Add, and the type Secret.",
      "在“设置 → 变量和机密”中点击“添加”，类型选“密钥”。",
    ),
    t("Enter each name with its value, and choose Deploy.", "逐项填入名称和值，然后点击“部署”。"),
    t("Reload this page, and run the test.", "刷新本页并测试。"),
  ],
  onThisMachine: [
    t(
      "Open the file .dev.vars in Aftercare's folder, or make it.",
      "打开 Aftercare 目录下的 .dev.vars 文件，没有则新建。",
    ),
    t("Add a line for each setting, as NAME=value.", "每项配置写一行，格式为 名称=值。"),
    t("Start Aftercare again, reload this page, and run the test.", "重新启动 Aftercare，刷新本页并测试。"),
  ],
  neverShown: t("Aftercare never shows a setting's value.", "Aftercare 不会显示配置的值。"),
  address: t("Webhook address", "Webhook 地址"),
  unreachable: t(
    "Only this machine can reach this address. Use the one that this page shows once you have deployed.",
    "此地址仅本机可以访问。请在部署后使用本页显示的地址。",
  ),

  test: t("Test", "测试"),
  testCredentials: t("Test the connection", "测试连接"),
  testHow: t("It moves no money, and messages nobody.", "不会动用资金，也不会发送消息。"),
  sendTo: t("Your own email address or phone number", "您本人的邮箱或手机号"),
  send: t("Send a test message", "发送测试消息"),
  noTest: t(
    "It cannot be tried without a real parcel. A return's page shows whether its parcel is being followed.",
    "没有真实包裹无法测试。是否已开始跟踪，可在退货详情页查看。",
  ),
  ownerTests: t("Only an owner can run a test.", "只有店主可以测试。"),
  passed: {
    credentials: (when: string) => t(`It accepted these settings ${when}.`, `配置有效（${when}）。`),
    message: (when: string) =>
      t(`It accepted a test message ${when}. Check that it arrived.`, `测试消息已提交（${when}），请确认是否收到。`),
  },
  failed: (when: string, problem: string) =>
    t(`The test failed ${when} (${problem}).`, `测试未通过（${when}，${problem}）。`),

  reading: t("What has been read", "同步情况"),
  orders: t("Orders", "订单"),
  products: t("Products", "商品"),
  inStep: t("Up to date", "已同步"),
  backfilling: (read: number) => t(`Still being read: ${read} so far`, `同步中，已读取 ${read} 条`),
  skipped: (count: number) => t(`${count} could not be read or saved:`, `有 ${count} 条无法读取或保存：`),
  webhooks: t("Changes", "变更"),
  subscribed: t("Arrive at once", "实时接收"),
  polled: t("Are fetched each minute", "每分钟拉取一次"),
};

const REMEDIES: [RegExp, Text][] = [
  [/^no_reply$/, t("No answer came. Check its address, or try again later.", "没有收到响应。请检查地址，或稍后再试。")],
  [/429|rate_?limit/i, t("It is limiting our calls. Try again in a minute.", "对方限制了调用频率，请一分钟后再试。")],
  [/^http_5/, t("The fault is on its side. Try again later.", "对方服务异常，请稍后再试。")],
  [/^sign_name_not_approved$/, t("The signature name has not been approved yet.", "短信签名尚未通过审核。")],
  [
    /^alipay_certificate_changed$/,
    t(
      "Alipay signs with another certificate. Download its current one, and set ALIPAY_PUBLIC_CERT again.",
      "支付宝公钥证书已更换。请下载最新证书，并重新设置 ALIPAY_PUBLIC_CERT。",
    ),
  ],
  [
    /^wechat_public_key_needed$/,
    t(
      "This merchant needs WeChat Pay's current public key. Set WECHAT_PAY_PUBLIC_KEY and WECHAT_PAY_PUBLIC_KEY_ID.",
      "该商户号需使用当前的微信支付公钥，请设置 WECHAT_PAY_PUBLIC_KEY 和 WECHAT_PAY_PUBLIC_KEY_ID。",
    ),
  ],
  [
    /^wrong_api_v3_key$/,
    t(
      "The APIv3 key does not open the platform certificates. Set WECHAT_PAY_API_V3_KEY again.",
      "APIv3 密钥无法解密平台证书，请重新设置 WECHAT_PAY_API_V3_KEY。",
    ),
  ],
  [/^account_/, t("The account is not active. See its own console.", "账户状态异常，请登录对方控制台查看。")],
];

const CHECK_SETTINGS = t(
  "Check that each setting was copied whole, from the right account, and that the key has the rights that it needs.",
  "请确认各项配置复制完整、来自正确的账户，且密钥具备所需的权限。",
);

export const remedyFor = (problem: string): Text =>
  shopRemedy(problem) ??
  senderRemedy(problem) ??
  REMEDIES.find(([pattern]) => pattern.test(problem))?.[1] ??
  CHECK_SETTINGS;
