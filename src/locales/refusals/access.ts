import { t } from "../text.ts";
import { refusal } from "./wording.ts";

/** Signing in, keys and staff. */
const NO_TOKEN = {
  others: t("customer_token is missing, unknown or expired", "customer_token 缺失、无效或已过期"),
  person: t("the sign-in is missing or has expired", "尚未验证身份，或验证已过期"),
};

export const accessRefusals = {
  verificationRequired: () =>
    refusal("verification_required", NO_TOKEN, {
      assistant: t(
        "call verify_customer with the shopper's email or phone, then again with the code that they receive.",
        "请用顾客的邮箱或手机号调用 verify_customer，再带上顾客收到的验证码调用一次。",
      ),
      program: t("issue a new token for the shopper.", "请为该顾客重新签发令牌。"),
      person: t("sign in again.", "请重新登录。"),
    }),
  /** For a bot whose key may only read, and so cannot send a code. */
  tokenRequired: () =>
    refusal("verification_required", NO_TOKEN, {
      others: t(
        "this key cannot verify shoppers, so pass a token from the shop's own site, or tell the shopper to contact the shop.",
        "该密钥不能验证顾客身份，请传入商家网站签发的令牌，或请顾客联系商家。",
      ),
      person: t("sign in again.", "请重新登录。"),
    }),
  wrongCode: () =>
    refusal(
      "invalid_code",
      t("that code is wrong, used or expired", "验证码错误、已使用或已过期"),
      t("check it, or ask for a new one.", "请核对，或重新获取。"),
    ),
  lockedCode: () =>
    refusal(
      "invalid_code",
      t("that code is locked after too many wrong tries", "错误次数过多，该验证码已锁定"),
      t("ask for a new one.", "请重新获取。"),
    ),
  signInFirst: () =>
    refusal(
      "forbidden",
      t("a link from a message is not enough for that", "仅凭消息中的链接无法进行此操作"),
      t("sign in with a code first.", "请先用验证码登录。"),
    ),
  noCodeSender: () =>
    refusal(
      "no_sender",
      t("this shop cannot send a code to that kind of contact", "商家暂时无法向这类联系方式发送验证码"),
      t("try another, or ask the shop.", "请换一种方式，或联系商家。"),
    ),
  rateLimited: (minutes: number) =>
    refusal(
      "rate_limited",
      t("there have been too many of these", "操作过于频繁"),
      t(`try again in ${minutes} min.`, `请 ${minutes} 分钟后再试。`),
    ),
  unauthorized: () =>
    refusal(
      "unauthorized",
      {
        others: t("this needs an admin key", "需要管理员密钥"),
        person: t("your access has changed", "当前账号的权限已有变动"),
      },
      {
        others: t("send it as Authorization: Bearer KEY.", "请通过 Authorization: Bearer KEY 发送。"),
        person: t("sign in again, or ask an owner.", "请重新登录，或联系店主。"),
      },
    ),
  readOnly: () =>
    refusal(
      "forbidden",
      {
        others: t("this key may only read", "该密钥只有读取权限"),
        person: t("this sign-in may only read", "当前登录只有查看权限"),
      },
      {
        others: t("use one with the write scope.", "请使用带 write 权限的密钥。"),
        person: t("ask an owner.", "请联系店主。"),
      },
    ),
  ownerOnly: () => refusal("forbidden", t("Only an owner can do that.", "只有店主可以执行此操作。")),
  noSandbox: () =>
    refusal(
      "invalid_input",
      t(
        "the sandbox exists only under `aftercare dev` on a loopback address",
        "沙盒仅在本机通过 `aftercare dev` 运行时可用",
      ),
      t("use a real source and rail, or manual.", "请使用真实的来源和退款通道，或使用 manual。"),
    ),
  lastOwner: () =>
    refusal(
      "conflict",
      t("a shop needs an owner", "店铺至少需要一位店主"),
      t("add another one first.", "请先添加另一位。"),
    ),
  changedHands: () =>
    refusal(
      "forbidden",
      t(
        "this key was taken over or has outlived its maker, who may still know it, so it cannot change staff or keys",
        "该密钥已被接管，或其创建人已不是店主，原持有人可能仍知道它，因此不能用它修改员工或密钥",
      ),
      t("make a new admin key in the console.", "请在工作台新建管理员密钥。"),
    ),
  onlyForOneself: (owner: string) =>
    refusal(
      "forbidden",
      t(`a key of ${owner} can take keys over only for that owner`, `${owner} 的密钥只能为本人接管密钥`),
      {
        others: t("leave owner out, or let the other owner do it.", "请不要传 owner，或由另一位店主自己操作。"),
        person: t("let the other owner do it.", "请由另一位店主自己操作。"),
      },
    ),
  nameAnOwner: () =>
    refusal("invalid_input", t("only an owner can take a key over", "只有店主可以接管密钥"), {
      others: t("give an owner's email as owner.", "请在 owner 中填写一位店主的邮箱。"),
      person: t("ask an owner.", "请联系店主。"),
    }),
  unseenKeys: () =>
    refusal(
      "unseen_keys",
      t("keys would end with this owner", "有密钥会随这位店主一同失效"),
      t("look at them first.", "请先查看。"),
    ),
};
