import { type Text, t } from "./text.ts";

/** What to do about a sender's problem codes. */

const REMEDIES: [RegExp, Text][] = [
  [
    /^isv\.DENY_IP_RANGE$/,
    t(
      "Aliyun refuses calls from outside mainland China, where Cloudflare makes them. Set ALIYUN_BASE_URL to a relay on the mainland.",
      "阿里云不接受来自中国内地以外的调用，而 Cloudflare 的请求从境外发出。请在内地部署转发服务，并将其地址填入 ALIYUN_BASE_URL。",
    ),
  ],
  [
    /^isv\.(AMOUNT_NOT_ENOUGH|OUT_OF_SERVICE)$/,
    t("The Aliyun account has run out of money. Top it up.", "阿里云账户余额不足，请充值。"),
  ],
  [
    /^isv\.(SMS_SIGNATURE_ILLEGAL|SIGN_)/,
    t(
      "Check that ALIYUN_SIGN_NAME is a signature name that Aliyun has approved.",
      "请确认 ALIYUN_SIGN_NAME 是已通过阿里云审核的短信签名。",
    ),
  ],
  [
    /^(isv\.(ACCOUNT_|PRODUCT_UN)|twilio_30002$)/,
    t("The account may not send text messages. See its own console.", "该账户目前无法发送短信，请登录对方控制台查看。"),
  ],
  [
    /_quota_exceeded$|^(E_DAILY_LIMIT_EXCEEDED|twilio_63038|isv\.(DAY|MONTH)_LIMIT_CONTROL)$/,
    t(
      "Its quota is used up, so messages are waiting. To send them now, raise the quota and send a test message.",
      "发送额度已用完，消息正在排队。如需立即发出，请提高额度后发送一条测试消息。",
    ),
  ],
  [
    /^twilio_(30032|30034)$/,
    t(
      "US carriers block a number that is not registered. Finish its A2P 10DLC registration or toll-free verification in Twilio.",
      "美国运营商会拦截未注册号码的短信。请在 Twilio 完成 A2P 10DLC 注册或免费号码验证。",
    ),
  ],
  [
    /^twilio_(21212|21659|21660)$/,
    t("Set TWILIO_FROM to a number of this account's own.", "请将 TWILIO_FROM 设为该账户名下的号码。"),
  ],
  [
    /^twilio_21408$/,
    t("Allow that country in Twilio's messaging geo permissions.", "请在 Twilio 的短信地区权限中开通该国家或地区。"),
  ],
  [
    /^(validation_error|invalid_from_address|(missing|invalid)_api_key)$/,
    t(
      "Check that RESEND_API_KEY is a current key, and that Resend has verified the domain in RESEND_FROM.",
      "请确认 RESEND_API_KEY 仍然有效，且 RESEND_FROM 的域名已在 Resend 完成验证。",
    ),
  ],
  [
    /^E_(SENDER_|RECIPIENT_PLAN_RESTRICTED$)/,
    t(
      "Onboard the domain in CLOUDFLARE_EMAIL_FROM in Email Service. Mailing shoppers also needs Workers Paid.",
      "请在 Email Service 中接入 CLOUDFLARE_EMAIL_FROM 的域名。向顾客发送邮件还需要 Workers 付费套餐。",
    ),
  ],
];

export const senderRemedy = (problem: string): Text | undefined =>
  REMEDIES.find(([pattern]) => pattern.test(problem))?.[1];
