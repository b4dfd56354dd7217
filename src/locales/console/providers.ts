import { type Text, t } from "../text.ts";

/** Each provider and its settings, for an owner who has never seen them. */

type About = {
  title: Text;
  purpose: Text;
  /** What to do with its webhook address. With no words, it has none. */
  notices?: Text;
  settings: Record<string, Text>;
  /** Settings that it could do without, and that most shops need. */
  usual?: string[];
};

const named = (name: string) => t(name, name);

const OTHER_ADDRESS = t("Another address for its API, such as a relay's.", "其他接口地址，例如中转服务的地址。");
const FROM = t(
  "Who mail is from, on a domain that you have verified there: help@shop.example.",
  "发件人地址，域名须已通过验证，例如 help@shop.example。",
);
const SUBSCRIBES = t(
  "Aftercare adds its webhooks itself. Do not add any by hand.",
  "Aftercare 会自动添加 Webhook，请勿手动添加。",
);
const NOTHING_TO_ADD = t(
  "Aftercare gives it this address with each request, so there is nothing to add.",
  "Aftercare 每次请求都会带上此地址，无需另行配置。",
);

export const PROVIDERS: Record<string, About> = {
  shopify: {
    title: named("Shopify"),
    purpose: t("Brings in orders and products, and books returns and refunds.", "同步订单和商品，记录退货并退款。"),
    notices: SUBSCRIBES,
    usual: ["SHOPIFY_CLIENT_ID", "SHOPIFY_CLIENT_SECRET"],
    settings: {
      SHOPIFY_SHOP: t("Your shop's address, NAME.myshopify.com.", "店铺地址，形如 NAME.myshopify.com。"),
      SHOPIFY_CLIENT_ID: t(
        "The client id of an app that you make in Shopify's Dev Dashboard and install. The test names each scope that it lacks.",
        "在 Shopify Dev Dashboard 中创建并安装应用后得到的 Client ID。测试会列出该应用缺少的权限。",
      ),
      SHOPIFY_CLIENT_SECRET: t("That app's secret.", "该应用的密钥。"),
      SHOPIFY_ACCESS_TOKEN: t(
        "An Admin API token that does not expire, in place of the client id.",
        "长期有效的 Admin API 令牌，可代替 Client ID。",
      ),
      SHOPIFY_BASE_URL: OTHER_ADDRESS,
      SHOPIFY_TEST_ORDERS: t("true, to read test orders too.", "填 true 则同时读取测试订单。"),
    },
  },
  woocommerce: {
    title: named("WooCommerce"),
    purpose: t("Brings in orders and products, refunds and restocks.", "同步订单和商品，退款并恢复库存。"),
    notices: SUBSCRIBES,
    settings: {
      WOOCOMMERCE_URL: t("Your shop's home page, starting with https://.", "店铺首页地址，以 https:// 开头。"),
      WOOCOMMERCE_KEY: t(
        "A Read/Write consumer key, from WooCommerce → Settings → Advanced → REST API.",
        "具有读写权限的 Consumer key，在 WooCommerce → 设置 → 高级 → REST API 中创建。",
      ),
      WOOCOMMERCE_SECRET: t("Its consumer secret.", "对应的 Consumer secret。"),
      WOOCOMMERCE_KEYS_IN_URL: t("true, only if the test tells you to set it.", "仅在测试结果提示时填 true。"),
    },
  },
  stripe: {
    title: named("Stripe"),
    purpose: t("Refunds to the card that paid, and stops while it is disputed.", "原路退款；支付有争议时暂停退款。"),
    notices: t(
      "Add it in Stripe as a webhook endpoint, with snapshot payloads, for refund.created, refund.updated, refund.failed, charge.dispute.created, charge.dispute.updated and charge.dispute.closed.",
      "请在 Stripe 中将其添加为 Webhook 端点，负载选 snapshot，并勾选 refund.created、refund.updated、refund.failed、charge.dispute.created、charge.dispute.updated 和 charge.dispute.closed。",
    ),
    settings: {
      STRIPE_SECRET_KEY: t(
        "A secret key (sk_…), or a restricted one (rk_…) that can write refunds and read disputes.",
        "密钥（sk_…），或可写退款、可读争议的受限密钥（rk_…）。",
      ),
      STRIPE_WEBHOOK_SECRET: t("The webhook endpoint's signing secret, whsec_….", "Webhook 端点的签名密钥，whsec_…。"),
      STRIPE_BASE_URL: OTHER_ADDRESS,
    },
  },
  alipay: {
    title: t("Alipay", "支付宝"),
    purpose: t("Refunds Alipay payments.", "支付宝订单原路退款。"),
    notices: t(
      "There is nothing to add. Your own system may pass Alipay's notices on to it.",
      "无需配置。您的系统可将支付宝的异步通知原样转发到此地址。",
    ),
    usual: ["ALIPAY_PUBLIC_KEY", "ALIPAY_APP_CERT", "ALIPAY_PUBLIC_CERT"],
    settings: {
      ALIPAY_APP_ID: t("The number of the application that took the payments.", "收款应用的 APPID，为纯数字。"),
      ALIPAY_PRIVATE_KEY: t("The application's private key.", "应用私钥。"),
      ALIPAY_PUBLIC_KEY: t(
        "In public key mode: Alipay's public key, and not the application's.",
        "公钥模式填写：支付宝公钥，注意不是应用公钥。",
      ),
      ALIPAY_APP_CERT: t(
        "In certificate mode: the contents of appCertPublicKey_….crt.",
        "证书模式填写：应用公钥证书 appCertPublicKey_….crt 的内容。",
      ),
      ALIPAY_PUBLIC_CERT: t(
        "In certificate mode: the contents of alipayCertPublicKey_RSA2.crt.",
        "证书模式填写：支付宝公钥证书 alipayCertPublicKey_RSA2.crt 的内容。",
      ),
      ALIPAY_ROOT_CERT: t(
        "Only if Alipay changes its roots: alipayRootCert.crt, with its line ends removed so that it fits.",
        "仅在支付宝更换根证书后填写：alipayRootCert.crt 的内容，须去掉换行，否则超出长度限制。",
      ),
      ALIPAY_BASE_URL: OTHER_ADDRESS,
    },
  },
  wechat_pay: {
    title: t("WeChat Pay", "微信支付"),
    purpose: t("Refunds WeChat Pay payments.", "微信支付订单原路退款。"),
    notices: NOTHING_TO_ADD,
    usual: ["WECHAT_PAY_PUBLIC_KEY", "WECHAT_PAY_PUBLIC_KEY_ID"],
    settings: {
      WECHAT_PAY_MCH_ID: t("Your merchant number.", "商户号。"),
      WECHAT_PAY_SERIAL_NO: t("The serial number of your API certificate.", "商户 API 证书的序列号。"),
      WECHAT_PAY_PRIVATE_KEY: t("The contents of apiclient_key.pem.", "apiclient_key.pem 文件的内容。"),
      WECHAT_PAY_PUBLIC_KEY: t(
        "WeChat Pay's public key, and not your own. Leave it and its id out if you use platform certificates, which Aftercare downloads itself.",
        "微信支付公钥，注意不是商户公钥。使用平台证书的商户无需填写公钥及其 ID，Aftercare 会自动下载证书。",
      ),
      WECHAT_PAY_PUBLIC_KEY_ID: t("That key's id, PUB_KEY_ID_….", "微信支付公钥 ID，PUB_KEY_ID_…。"),
      WECHAT_PAY_API_V3_KEY: t("The APIv3 key, of 32 characters.", "APIv3 密钥，共 32 位。"),
      WECHAT_PAY_BASE_URL: OTHER_ADDRESS,
    },
  },
  aliyun: {
    title: t("Aliyun SMS", "阿里云短信"),
    purpose: t("Text messages in mainland China.", "向中国大陆手机号发送短信。"),
    settings: {
      ALIYUN_ACCESS_KEY_ID: t(
        "The key of a RAM user that is allowed SendSms, QuerySendDetails and GetSmsSign.",
        "RAM 用户的 AccessKey ID，需有 SendSms、QuerySendDetails 和 GetSmsSign 权限。",
      ),
      ALIYUN_ACCESS_KEY_SECRET: t("Its secret.", "对应的 AccessKey Secret。"),
      ALIYUN_SIGN_NAME: t("Your approved signature name.", "已通过审核的短信签名。"),
      ALIYUN_TEMPLATES: t(
        "Your approved templates, such as code=SMS_1001,paid=SMS_1002.",
        "已通过审核的模板，例如 code=SMS_1001,paid=SMS_1002。",
      ),
      ALIYUN_BASE_URL: OTHER_ADDRESS,
    },
  },
  twilio: {
    title: named("Twilio"),
    purpose: t("Text messages outside mainland China.", "向中国大陆以外的手机号发送短信。"),
    notices: t(
      "Set it in Twilio as your number's webhook for incoming messages, so that STOP is heard.",
      "请在 Twilio 中将其设为号码的上行短信 Webhook，以便接收退订回复。",
    ),
    settings: {
      TWILIO_ACCOUNT_SID: t("The account's SID: AC and 32 more characters.", "账户 SID，由 AC 加 32 位字符组成。"),
      TWILIO_AUTH_TOKEN: t("The account's auth token.", "账户的 Auth Token。"),
      TWILIO_FROM: t(
        "Your number, sender ID or Messaging Service id.",
        "发信号码、Sender ID 或 Messaging Service ID。",
      ),
      TWILIO_BASE_URL: OTHER_ADDRESS,
    },
  },
  resend: {
    title: named("Resend"),
    purpose: t("Email.", "发送邮件。"),
    notices: t(
      "To hear of bounces and complaints, add it in Resend as a webhook for the email events, and set RESEND_WEBHOOK_SECRET.",
      "如需获知退信和投诉，请在 Resend 中将其添加为 email 事件的 Webhook，并设置 RESEND_WEBHOOK_SECRET。",
    ),
    settings: {
      RESEND_API_KEY: t("An API key. Sending access is enough.", "API 密钥，有发送权限即可。"),
      RESEND_FROM: FROM,
      RESEND_WEBHOOK_SECRET: t("The webhook's signing secret, whsec_….", "Webhook 的签名密钥，whsec_…。"),
      RESEND_BASE_URL: OTHER_ADDRESS,
    },
  },
  cloudflare_email: {
    title: t("Cloudflare Email Service", "Cloudflare 邮件服务"),
    purpose: t("Email, from your Cloudflare account.", "通过您的 Cloudflare 账户发送邮件。"),
    settings: {
      EMAIL: t(
        "A binding, and not a secret: uncomment send_email in wrangler.toml, and deploy.",
        "这是绑定而非密钥：请取消 wrangler.toml 中 send_email 的注释后重新部署。",
      ),
      CLOUDFLARE_EMAIL_FROM: FROM,
    },
  },
  easypost: {
    title: named("EasyPost"),
    purpose: t("Return labels and tracking.", "购买退货面单，跟踪物流。"),
    notices: t("Add it in EasyPost as a webhook, with a secret.", "请在 EasyPost 中将其添加为 Webhook，并设置密钥。"),
    settings: {
      EASYPOST_API_KEY: t("A production key, or a test key for free labels.", "正式密钥；用测试密钥则面单不计费。"),
      EASYPOST_WEBHOOK_SECRET: t("The webhook's secret.", "Webhook 的密钥。"),
      EASYPOST_BASE_URL: OTHER_ADDRESS,
    },
  },
  kuaidi100: {
    title: t("Kuaidi100", "快递100"),
    purpose: t("Tracking in mainland China.", "跟踪中国大陆的快递。"),
    notices: NOTHING_TO_ADD,
    settings: {
      KUAIDI100_KEY: t(
        "The key of an enterprise account with push subscriptions.",
        "已开通订阅推送的企业账号的授权 key。",
      ),
      KUAIDI100_SALT: t("16 or more random characters of your own.", "自行设定的随机字符，至少 16 位。"),
      KUAIDI100_BASE_URL: OTHER_ADDRESS,
    },
  },
  model: {
    title: t("Language model", "大语言模型"),
    purpose: t("Answers shoppers in the chat on your site.", "在店铺网站的在线客服中回答顾客。"),
    usual: ["MODEL_API_KEY"],
    settings: {
      MODEL_BASE_URL: t(
        "An OpenAI-compatible address, such as https://api.deepseek.com/v1.",
        "兼容 OpenAI 的接口地址，例如 https://api.deepseek.com/v1。",
      ),
      MODEL_NAME: t("The model's name.", "模型名称。"),
      MODEL_API_KEY: t("Your key for it.", "API 密钥。"),
      MODEL_TOKENS_PER_CHAT: t("The most tokens for one conversation.", "单次对话的 token 上限。"),
      MODEL_TOKENS_PER_NETWORK: t("The most for one visitor's network in a day.", "同一网络每天的 token 上限。"),
      MODEL_TOKENS_PER_DAY: t("The most for the shop in a day.", "全店每天的 token 上限。"),
    },
  },
  webhook: {
    title: t("Your own system", "自有系统"),
    purpose: t(
      "Pays refunds, sends messages or hears of each change. It needs at least one of the three addresses.",
      "由您的系统退款、发送消息或接收变更。三个地址至少填写一个。",
    ),
    notices: t(
      "Your system sends its own news here, signed with the secret.",
      "您的系统用密钥签名后，将通知发到此地址。",
    ),
    usual: ["WEBHOOK_EVENTS_URL", "WEBHOOK_REFUNDS_URL", "WEBHOOK_MESSAGES_URL"],
    settings: {
      WEBHOOK_SECRET: t(
        "whsec_ and at least 24 random bytes in base64.",
        "whsec_ 加至少 24 个随机字节的 base64 编码。",
      ),
      WEBHOOK_EVENTS_URL: t("Where events go.", "接收事件的地址。"),
      WEBHOOK_REFUNDS_URL: t("Where refunds go.", "接收退款请求的地址。"),
      WEBHOOK_MESSAGES_URL: t("Where messages go.", "接收待发消息的地址。"),
      WEBHOOK_MESSAGES_ONLY: t("sms or email, if it sends only one kind.", "只发送一种消息时，填 sms 或 email。"),
    },
  },
};

export const providerTitle = (name: string): Text => PROVIDERS[name]?.title ?? named(name);
