import { type Text, t } from "./text.ts";

export const signInWords = {
  title: t("Sign in", "登录"),
  intro: (client: string) => t(`Sign in to connect ${client}.`, `登录后即可连接 ${client}。`),
  contact: t("Email or phone number", "邮箱或手机号"),
  contactHint: t(
    "Shoppers: the one that you ordered with. Staff: your work email.",
    "顾客请填写下单时使用的邮箱或手机号，员工请填写工作邮箱。",
  ),
  shopperHint: t(
    "The one that you ordered with. A code signs you in as a shopper.",
    "请填写下单时使用的邮箱或手机号。验证码仅用于顾客登录。",
  ),
  staffIntro: t("Sign in to the staff console.", "登录员工工作台。"),
  staffContact: t("Work email", "工作邮箱"),
  continueAs: (email: string) => t(`Continue as ${email}`, `以 ${email} 继续`),
  singleSignOn: t("Staff: use single sign-on", "员工单点登录"),
  useAdminKey: t("Owners can also sign in with the admin key", "店主也可以用管理员密钥登录"),
  sendCode: t("Send me a code", "获取验证码"),
  codeTitle: t("Enter your code", "输入验证码"),
  codeHeldUp: (contact: string) =>
    t(
      `We are having trouble sending messages, so a code may not reach ${contact}. Try again in a few minutes, or use another email address or phone number.`,
      `本店的消息发送暂时出现故障，${contact} 可能收不到验证码。请几分钟后再试，或改用其他邮箱或手机号。`,
    ),
  codeSent: (contact: string) =>
    t(
      `If we know ${contact}, a 6-digit code is on its way. It lasts 10 minutes.`,
      `如果 ${contact} 已在本店登记，6 位验证码已发出，10 分钟内有效。`,
    ),
  sandboxCode: t("Local sandbox: nothing was sent. Your code is", "本地沙盒不会真的发送消息，您的验证码是"),
  code: t("Code", "验证码"),
  signIn: t("Sign in", "登录"),
  startAgain: t("Use another email or phone, or get a new code", "换个邮箱或手机号，或重新获取验证码"),
  newCode: t("Send a new code", "重新获取验证码"),
  anotherAccount: t("Use another account", "换一个账号"),
  anotherStaffAccount: t("Staff: use single sign-on as someone else", "用其他员工账号单点登录"),
  lapsed: t(
    "That sign-in has ended, or was begun in another browser. Please sign in again.",
    "这次登录已失效，或是在另一个浏览器中发起的，请重新登录。",
  ),
  notStaff: (contact: string) =>
    t(
      `${contact} is not on this shop's staff list. Use another account, or ask an owner to add you.`,
      `${contact} 不在本店的员工名单中。请换一个账号，或联系店主添加。`,
    ),
  thisLanguage: t("English", "中文"),
};

export const signOnWords = {
  stopped: t("You are not signed in", "尚未登录"),
  tryAgain: t("Try again", "重试"),
  otherWays: t("Back to the sign-in page", "返回登录页"),
  declined: t(
    "Single sign-on was cancelled, or your company has not given that account access to this app.",
    "单点登录已取消，或贵公司尚未允许该账号使用本应用。",
  ),
  unverified: (email: string) =>
    t(
      `Your company's sign-in did not confirm that ${email} is yours. Verify the address there, or ask whoever set up single sign-on.`,
      `公司的登录服务未确认 ${email} 属于您。请先在那里验证该邮箱，或联系单点登录的管理员。`,
    ),
  noEmail: t(
    "Your company's sign-in gave no email address for that account. Use another, or ask whoever set up single sign-on.",
    "公司的登录服务没有提供该账号的邮箱。请换一个账号，或联系单点登录的管理员。",
  ),
  failed: t(
    "Single sign-on did not finish. If it fails again, give this id to whoever set it up. An owner can still sign in with the admin key.",
    "单点登录未完成。如重试仍失败，请把下面的编号告诉单点登录的管理员。店主仍可用管理员密钥登录。",
  ),
  unset: t("Single sign-on needs these settings too:", "单点登录还缺少以下配置："),
};

export const consentWords = {
  title: (client: string) => t(`Connect ${client}?`, `要连接 ${client} 吗？`),
  asStaff: (who: string) => t(`You are signed in as staff (${who}).`, `您已以员工身份登录（${who}）。`),
  asShopper: (who: string) => t(`You are signed in as ${who}.`, `您已以 ${who} 登录。`),
  willBeAble: t("It will be able to", "它将可以"),
  read: {
    staff: t("See every order, claim and ticket", "查看所有订单、售后单和工单"),
    shopper: t("See your own orders, claims and tickets", "查看您本人的订单、售后单和工单"),
  },
  write: {
    staff: t(
      "Refund within the shop's limits, change orders and message shoppers",
      "在店铺额度内退款、修改订单并通知顾客",
    ),
    shopper: t("Ask for refunds, returns and changes on your behalf", "代您申请退款、退换货和修改订单"),
  },
  publishedBy: t("Published by", "发布方"),
  unverified: t("Not verified: this app chose its own name", "未经验证：名称由该应用自行填写"),
  goesTo: t("Access is sent to", "授权将发送至"),
  localApp: t(
    "That is an app on this computer. Go on only if you have just started connecting it yourself.",
    "这是本机上的应用。请确认是您刚刚亲自发起的连接，再继续。",
  ),
  allow: t("Allow", "允许"),
  deny: t("Deny", "拒绝"),
  connected: (client: string) => t(`${client} is connected`, `${client} 已连接`),
  goBack: t("You can close this page and go back to it.", "您可以关闭本页，返回该应用。"),
};

export const slipWords = {
  title: t("Return slip", "退货单"),
  order: t("Order", "订单"),
  purpose: t("For", "类型"),
  refund: t("A refund", "退货退款"),
  exchange: t("An exchange", "换货"),
  sendBy: t("Send by", "寄出期限"),
  sendTo: t("Send to", "退货地址"),
  askForAddress: t("Ask the shop for the address.", "退货地址请咨询商家。"),
  prepaid: t(
    "The postage is paid: print the label too, and put it on the outside.",
    "运费已预付，请同时打印面单并贴在包裹外侧。",
  ),
  openLabel: t("Open the label", "查看预付面单"),
  item: t("Item to send back", "应寄回的商品"),
  quantity: t("Quantity", "数量"),
  code: t("QR code", "二维码"),
  forStaff: t("For the shop to scan", "供商家扫码收货"),
  howTo: (order: string) =>
    t(
      `Print this page and put it inside the parcel. With no printer, write “Order ${order}” on a piece of paper instead.`,
      `请打印本页并放入包裹。如不方便打印，可在纸条上写明“订单 ${order}”一并寄回。`,
    ),
  lapsed: t(
    "This slip is no longer in use: the goods are back, the return has ended, or its date is long past. If you still have something to send, ask the shop first.",
    "这张退货单已失效：商品已收到、退货已结束，或早已超过寄出期限。如仍有商品需要寄回，请先联系商家。",
  ),
};

export const problemWords = {
  title: t("That did not work", "操作未完成"),
  badRequest: t(
    "The app's sign-in request is not valid. Go back to the app and connect again.",
    "该应用的登录请求无效，请返回应用重新连接。",
  ),
  backToApp: (host: string) => t(`Go back to ${host}`, `返回 ${host}`),
  crossSite: t("That form was sent from another site, so it was ignored.", "该表单来自其他网站，已被忽略。"),
  notFound: t("There is no such page.", "页面不存在。"),
};

const unfetched = (en: string, zh: string) =>
  t(`We could not fetch the document that identifies this app: ${en}.`, `无法获取该应用的身份文档：${zh}。`);

export const documentWords = {
  refused: (host: string, status: string) =>
    unfetched(
      `${host} refused our request (HTTP ${status}), as a bot filter does`,
      `${host} 拒绝了请求（HTTP ${status}），可能是被防爬规则拦截`,
    ),
  answered: (host: string, status: string) =>
    unfetched(`${host} answered HTTP ${status}`, `${host} 返回了 HTTP ${status}`),
  slow: (host: string) => unfetched(`${host} did not answer in time`, `${host} 响应超时`),
  unreachable: (host: string) => unfetched(`${host} could not be reached`, `无法连接 ${host}`),
  invalid: (host: string) => unfetched(`what ${host} publishes is not a valid one`, `${host} 提供的文档无效`),
  withRemedy: (cause: Text) =>
    t(
      `${cause.en} Try again later. If it lasts, the shop's owner can turn off identity documents in the console, under Access, and the app will register instead.`,
      `${cause["zh-CN"]}请稍后重试。如仍不行，店主可在后台的“权限”页关闭身份文档，应用将改为直接注册。`,
    ),
  turnedOff: t(
    "This shop has turned off apps' identity documents. Remove the shop from the app and add it again, so that the app registers instead.",
    "本店已关闭应用身份文档。请在应用中移除本店后重新添加，应用将改为直接注册。",
  ),
};

export const setupWords = {
  unfinished: t("Set-up is not finished", "尚未完成设置"),
  noAdminKey: t(
    "The ADMIN_KEY secret is missing, shorter than 16 characters, or easy to guess. Make a random one with the first command below, keep it safe, and set it with the second. Locally, npm start does this for you.",
    "ADMIN_KEY 密钥未设置、不足 16 个字符，或太容易被猜到。请用下面第一条命令生成随机密钥并妥善保存，再用第二条命令完成设置。本地运行时，npm start 会自动完成。",
  ),
  notMigrated: t(
    "The database needs its migrations. Apply them with the command below. Locally, npm start does this for you.",
    "数据库尚未完成迁移。请运行下面的命令。本地运行时，npm start 会自动完成。",
  ),
  noOwner: t("The shop has no owner yet.", "店铺还没有店主。"),
  title: t("Set the shop's owner", "设置店主"),
  intro: t(
    "Enter your email and the admin key to become the shop's first owner.",
    "填写您的邮箱和管理员密钥，即可成为本店的第一位店主。",
  ),
  emailHint: t("Check the spelling: sign-in codes will go there.", "请核对拼写，以后的登录验证码会发到这个邮箱。"),
  keyTitle: t("Sign in with the admin key", "用管理员密钥登录"),
  keyIntro: t(
    "This is the way back in for an owner who cannot sign in otherwise.",
    "店主无法用其他方式登录时，可从这里进入。",
  ),
  notAnOwner: (email: string, owners: string[]) =>
    t(
      `${email} is not an owner. Check the spelling against the shop's owners: ${owners.join(", ")}.`,
      `${email} 不是店主，请核对拼写。本店的店主是：${owners.join("、")}。`,
    ),
  makeOwner: (email: string) => t(`It is right: make ${email} an owner too`, `没有写错，把 ${email} 也设为店主`),
  keyAgain: t("Enter it once more.", "请再输入一次。"),
  email: t("Owner's email", "店主邮箱"),
  adminKey: t("Admin key (ADMIN_KEY)", "管理员密钥（ADMIN_KEY）"),
  wrongKey: t("That is not the admin key.", "管理员密钥不正确。"),
  badEmail: t("That is not an email address.", "邮箱格式不正确。"),
  save: t("Sign in as owner", "以店主身份登录"),
  ready: t("The after-sales desk is running", "售后服务台已就绪"),
  openConsole: t("Open the staff console", "进入员工工作台"),
  connect: t(
    "Add this address to your AI assistant as a remote MCP server:",
    "请在 AI 助手中把下面的地址添加为远程 MCP 服务器：",
  ),
};
